"""Where learning starts for a log's features: msggen's defaults, or a guess for foreign names."""

from dataclasses import dataclass

import numpy as np

from msggen.adapting.priors import new_learner, prior_covariance, start_of
from msggen.analysis.evaluation.feature_table import widened
from msggen.analysis.evaluation.trials import Batch, Trials
from msggen.errors import UsageError
from msggen.learners import Learner, for_times, restore
from msggen.learners.checks import Array, Positions
from msggen.operators.vocabulary import Vocabulary

_OWN_SPREAD, _SHARED_SPREAD = 0.7, 0.4


@dataclass(frozen=True)
class Prior:
    """`columns` picks `features` out of a batch's rows. Foreign rows have no `vocabulary`."""

    features: list[str]
    columns: Positions
    costs: Array
    covariance: Array
    typical: Array
    vocabulary: Vocabulary | None

    def rows(self, chosen: Array) -> Array:
        width = max(chosen.shape[1], int(self.columns.max()) + 1)
        rows = widened(chosen, len(chosen), width)[:, self.columns].astype(float)
        rows[:, self.features.index("constant")] = 1
        return rows

    def learner(self, model: str | Learner) -> Learner:
        """A new user's learner: the one of a name, or a copy of an instance."""
        if isinstance(model, Learner):
            if model.dimension != len(self.features):
                raise UsageError(
                    f"The learner has {model.dimension} features, and the log has "
                    f"{len(self.features)}: {', '.join(self.features):.300}."
                )
            return restore(model.state())
        if self.vocabulary:
            return new_learner(model, self.vocabulary.default_costs, self.vocabulary)
        return for_times(
            model, self.costs, typical=self.typical, covariance=self.covariance, seed=0
        )


class FeatureTotals:
    """What one pass over the trials shows of their features."""

    def __init__(self) -> None:
        self.turns = self._candidates = 0
        self.amounts = np.zeros(0)
        self._chosen_with = np.zeros(0)
        self._log_seconds = 0.0

    def add(self, batch: Batch) -> None:
        candidates, width = batch.rows.shape
        self.turns += len(batch.seconds)
        self._candidates += candidates
        self.amounts = widened(self.amounts, width) + np.ones(candidates) @ batch.rows
        self._chosen_with = widened(self._chosen_with, width) + (batch.said > 0).sum(axis=0)
        self._log_seconds += float(np.log(np.maximum(batch.seconds, 1e-3)).sum())

    def prior(self, trials: Trials) -> Prior:
        known = len(trials.defaults.vocabulary.features)
        if trials.minimal and self.amounts[known:].any():
            return self._guessed_prior(trials)
        vocabulary = trials.defaults.vocabulary_with(list(trials.features))
        features = vocabulary.features
        return Prior(
            list(vocabulary.feature_names),
            np.arange(len(features)),
            start_of(vocabulary.default_costs, vocabulary),
            prior_covariance(vocabulary),
            np.array([feature.typical for feature in features]),
            vocabulary,
        )

    def _guessed_prior(self, trials: Trials) -> Prior:
        """Nothing is known of foreign features, so each starts with an equal share of the time."""
        constant = trials.features["constant"]
        means = self.amounts / self._candidates
        often = np.maximum(self._chosen_with, 1) / self.turns
        means[constant] = often[constant] = 1
        columns = np.flatnonzero(means)
        typical = np.clip(means[columns] / often[columns], 1e-9, 1e12)
        share = np.exp(self._log_seconds / self.turns) / often[columns].sum()
        names = list(trials.features)
        return Prior(
            [names[column] for column in columns],
            columns,
            np.clip(share / typical, 1e-12, 1e12),
            _OWN_SPREAD**2 * np.eye(len(columns)) + _SHARED_SPREAD**2,
            typical,
            vocabulary=None,
        )
