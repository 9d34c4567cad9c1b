"""What another learner would have done on a log."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from numbers import Real
from typing import Any

import numpy as np

from msggen.analysis.evaluation.clusters import ClusterSums, bounded_mean
from msggen.analysis.evaluation.estimates import Estimate, FixedPolicy
from msggen.analysis.evaluation.policies import Policy, checked_policies
from msggen.analysis.evaluation.prediction import predict
from msggen.analysis.evaluation.priors import FeatureTotals
from msggen.analysis.evaluation.time_model import TimeModel
from msggen.analysis.evaluation.trials import Trials
from msggen.analysis.intervals import Interval
from msggen.errors import UsageError
from msggen.learners import Learner
from msggen.logs.reading import Skipped
from msggen.operators.vocabulary import Vocabulary, checked_vocabulary
from msggen.store.location import Location
from msggen.store.reading import Log

DEFAULT_CAP = 20.0
MAX_CAP = 1e12
_LEFT_OUT = ("multi_target", "rephrased", "no_target", "too_quick")
_ADAPTIVE = "An adaptive learner would have had another history, so it is judged by prediction."


@dataclass(frozen=True)
class Evaluation:
    turns: int
    """The observed turns: those that were `used`, and those `left_out`."""
    used: int
    left_out: dict[str, int]
    unobserved: int
    users: int
    cap: float
    capped: int
    lower_bounds: int
    """The used turns on which the person skipped ahead, so that the true time is longer."""
    other_version: int
    """The used turns that were written with other features or default costs than today's."""
    logged: Interval | None
    estimates: dict[str, Estimate]
    skipped: Skipped

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def evaluate(
    log: Location,
    learners: Iterable[Location | Learner] | Mapping[str, Policy] | Location | Learner = ("fixed",),
    *,
    cap: float = DEFAULT_CAP,
    skip_bad: bool = False,
    vocabulary: Vocabulary | None = None,
) -> Evaluation:
    """Judge learners on a store, a JSONL log, or a file of minimal rows.

    Each learner is a name, a `Learner`, or the path of a JSON file of costs. To give costs
    directly, pass a mapping such as `{"mine": {"ordinal_sum": 0.4}}`. Times count as at most `cap`
    seconds. `vocabulary` is the one that the logging agents had.
    """
    if not isinstance(cap, Real) or not 0 < float(cap) <= MAX_CAP:
        raise UsageError(f"The cap is a number of seconds above 0, at most 1e12, not {cap!r}.")
    cap, asked = float(cap), checked_policies(learners)
    with Log(log, skip_bad) as source:
        trials = Trials(source, checked_vocabulary(vocabulary))
        fixed = {
            label: FixedPolicy(policy, trials, cap)
            for label, policy in asked.items()
            if isinstance(policy, dict)
        }
        tally = _Tally(trials, list(fixed.values()), cap)
        estimates = {}
        for label, policy in asked.items():
            if not tally.totals.turns:
                estimates[label] = Estimate(reason="The log has no turn that can be used.")
            elif isinstance(policy, dict):
                estimates[label] = _judge(label, fixed[label], trials, tally.totals)
            else:
                prior = tally.totals.prior(trials)
                prediction = predict(trials, policy, prior, tally.turns_by_user(), cap)
                estimates[label] = Estimate(prediction=prediction, reason=_ADAPTIVE)
        return tally.evaluation(estimates)


class _Tally:
    """One pass over the log. It feeds the fixed policies, and counts what is reported."""

    def __init__(self, trials: Trials, policies: list[FixedPolicy], cap: float) -> None:
        self.totals = FeatureTotals()
        self._trials, self._cap = trials, cap
        self._times = ClusterSums()
        self._capped = self._lower_bounds = 0
        self._by_defaults = Counter[int]()
        model = TimeModel()
        for batch in trials:
            seconds = np.minimum(batch.seconds, cap)
            self.totals.add(batch)
            self._times.add(batch.users, seconds=seconds, cut_off=(cap - seconds) * batch.skipped)
            self._capped += int(np.count_nonzero(batch.seconds > cap))
            self._lower_bounds += int(np.count_nonzero(batch.skipped))
            self._by_defaults.update(dict(enumerate(np.bincount(batch.defaults).tolist())))
            if policies:
                predicted = model.predict(batch, seconds).clip(0, cap)
                for policy in policies:
                    policy.add(batch, seconds, predicted)
        self._left_out = Counter(trials.left_out)

    def turns_by_user(self) -> list[int]:
        if len(self._trials.users) == 1:
            return [self.totals.turns]
        return [int(count) for count in self._times["turns"]]

    def _logged_mean(self) -> Interval:
        times = self._times
        return bounded_mean(times["seconds"], times["turns"], (0, self._cap), up=times["cut_off"])

    def evaluation(self, estimates: dict[str, Estimate]) -> Evaluation:
        trials, used = self._trials, self.totals.turns
        left_out = {reason: self._left_out[reason] for reason in _LEFT_OUT}
        others = trials.digests.keys() - trials.defaults.current_digests() - {None}
        return Evaluation(
            turns=used + sum(left_out.values()),
            used=used,
            left_out=left_out,
            unobserved=self._left_out["unobserved"],
            users=len(trials.users),
            cap=self._cap,
            capped=self._capped,
            lower_bounds=self._lower_bounds,
            other_version=sum(self._by_defaults[trials.digests[digest]] for digest in others),
            logged=self._logged_mean() if used else None,
            estimates=estimates,
            skipped=trials.log.skipped,
        )


def _judge(label: str, policy: FixedPolicy, trials: Trials, totals: FeatureTotals) -> Estimate:
    costs = policy.costs
    if unknown := [name for name in costs if name not in trials.features]:
        raise UsageError(f"{label}: neither msggen nor the log has a feature {unknown[0]!r}.")
    present = [
        name for name, amount in zip(trials.features, totals.amounts, strict=False) if amount
    ]
    if unpriced := [name for name in present if name not in costs]:
        listed = ", ".join(f"{name!r:.40}" for name in unpriced[:5])
        reason = f"It has no cost for the log's {listed}. Give a file of costs, as from fit."
        return Estimate(reason=reason)
    return policy.estimate(policy.audit.hidden(trials.log, costs, trials.defaults))
