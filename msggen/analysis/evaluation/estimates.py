"""What a policy of fixed costs would have cost, estimated from choices that another one made.

A time that the log does not show may be anything from 0 to the cap, and every interval allows for
both. That goes for a turn on which the policy's choice was impossible, and for the rest of a time
that the person cut short.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from msggen.analysis.evaluation.audit import Audit, Hidden
from msggen.analysis.evaluation.clusters import ClusterSums, SharedDraws, bounded_mean
from msggen.analysis.evaluation.prediction import Prediction
from msggen.analysis.evaluation.trials import LEAST_PROBABILITY, TIE, Batch, Trials
from msggen.analysis.intervals import Interval
from msggen.learners.checks import Array

LEAST_COVERAGE = 0.95
LEAST_SAMPLE = 10
# Turns on which the choice had less than this chance count as unseen, for as many of them as could
# all have gone without it. Chances that add up to 3.7 give nothing in 2.5% of logs.
_SLIM_CHANCE, _MISSABLE = 0.02, 3.7
_WORTH_A_CAVEAT = 0.05  # seconds


@dataclass(frozen=True)
class Estimate:
    """Mean seconds a message, doubly robust. With no figure, `reason` says why."""

    seconds: float | None = None
    low: float | None = None
    high: float | None = None
    coverage: float | None = None
    """The share of turns on which the logged policy could have made this policy's choice."""
    effective_sample_size: float | None = None
    self_normalised: Interval | None = None
    difference: Interval | None = None
    """This policy less the logged one, turn by turn. Above zero, the logged one is faster."""
    prediction: Prediction | None = None
    reason: str | None = None
    caveat: str | None = None
    """Why the intervals are wider than the noise alone would make them."""


class FixedPolicy:
    """Always says a reference that is cheapest under the default costs with these `overrides`."""

    def __init__(self, overrides: Mapping[str, float], trials: Trials, cap: float) -> None:
        self.audit = Audit()
        self._overrides = overrides
        self._trials = trials
        self._cap = cap
        self._sums = ClusterSums()
        self._shared_draws = SharedDraws()
        self._impossible = 0
        self._slimmest = np.zeros(0)
        self._squares = self._expected_squares = self._residuals = 0.0
        # These three are about the turns that give only the chosen candidate's chance.
        self._unproven = self._unproven_squares = 0.0
        self._may_lack_choices = False

    @property
    def costs(self) -> dict[str, float]:
        return self._trials.defaults.costs | dict(self._overrides)

    def add(self, batch: Batch, seconds: Array, model: Array) -> None:
        """Take in a batch, with its capped times and the model's time for each candidate."""
        costs = self.costs
        price = batch.rows @ np.array([costs.get(name, 0.0) for name in self._trials.features])
        wanted = np.minimum.reduceat(price, batch.firsts)
        price[batch.chances < LEAST_PROBABILITY] = np.inf
        possible = np.minimum.reduceat(price, batch.firsts)
        listed = possible <= wanted * TIE
        self._impossible += int(np.count_nonzero(~listed))
        if not self._trials.minimal:
            self.audit.consider(batch.lines, listed & ~self._trials.always_offered(batch, costs))

        best = price <= (possible * TIE)[batch.turns]
        shares = best / np.bincount(batch.turns, best)[batch.turns]
        weight = shares[batch.chosen] / batch.probability
        residual = seconds - model[batch.chosen]
        robust = np.bincount(batch.turns, shares * model) + weight * residual
        self._squares += float(weight.dot(weight))
        self._expected_squares += float(np.nansum(shares[best] ** 2 / batch.chances[best]))
        self._residuals += float(residual.dot(residual))
        self._add_slim_chances(np.add.reduceat(best * batch.chances, batch.firsts)[listed])
        self._shared_draws.add(batch, (weight - 1) * residual)
        self._add_unknown_chances(batch, weight)
        self._add_sums(batch, seconds, weight, robust)

    def _add_slim_chances(self, chances: Array) -> None:
        slim = np.sort(np.concatenate([self._slimmest, chances[chances < _SLIM_CHANCE]]))
        self._slimmest = slim[slim.cumsum() < _MISSABLE]

    def _add_unknown_chances(self, batch: Batch, weight: Array) -> None:
        """A weight has a mean of 1 on a turn where the choice was possible, and of 0 elsewhere."""
        shortfall = (1 - weight)[batch.chances_unknown]
        self._unproven += float(shortfall.sum())
        self._unproven_squares += float(shortfall.dot(shortfall))
        # Where one of k candidates is impossible, another has a chance of 1 / (k − 1) or more.
        # A log in which no such chance ever comes up was uniform.
        sizes = np.bincount(batch.turns)
        uneven = batch.probability * (sizes - 0.5) > 1
        self._may_lack_choices |= bool((uneven & batch.chances_unknown).any())

    def _add_sums(self, batch: Batch, seconds: Array, weight: Array, robust: Array) -> None:
        cut_off = (self._cap - seconds) * batch.skipped
        # The model guesses a time even where the choice was impossible. These put 0 or the cap.
        with_zero = weight * seconds
        with_cap = with_zero + (1 - weight) * self._cap
        self._sums.add(
            batch.users,
            weight=weight,
            weighted=weight * seconds,
            robust=robust,
            gap=robust - seconds,
            impossible_down=(with_zero - robust) * batch.chances_unknown,
            impossible_up=(with_cap - robust) * batch.chances_unknown,
            skipped_up=weight * cut_off,
            skipped_gap_down=np.minimum(weight - 1, 0) * cut_off,
            skipped_gap_up=np.maximum(weight - 1, 0) * cut_off,
        )

    def estimate(self, hidden: Hidden) -> Estimate:
        """`hidden` counts the turns on which pruning kept the policy's choice out of the log."""
        turns, mass = float(self._sums["turns"].sum()), float(self._sums["weight"].sum())
        # A rare choice that never came up leaves the weights looking even, so expect it too.
        squares = max(self._squares, self._expected_squares)
        sample = min(mass**2 / self._squares, turns**2 / squares) if mass else 0.0
        lacking = self._impossible + hidden.likely + self._may_lack_choices * self._unproven
        coverage = float(np.clip(1 - lacking / turns, 0, 1))
        margin = 2 * self._may_lack_choices * self._unproven_squares**0.5 / turns
        if coverage + margin < LEAST_COVERAGE:
            reason = _uncovered(coverage, hidden, self._trials.minimal)
            return Estimate(coverage=coverage, effective_sample_size=sample, reason=reason)
        if sample < LEAST_SAMPLE:
            reason = _too_small(sample)
            return Estimate(coverage=coverage, effective_sample_size=sample, reason=reason)

        unseen = min((self._impossible + len(self._slimmest) + hidden.most) / turns, 1)
        cap, spread = self._cap, unseen * self._cap
        caveat = _UNKNOWN_CHANCES if self._may_lack_choices else _partly_covered(unseen, spread)
        if self._trials.shares_draws:
            spread += self._shared_draws.margin(turns)
            caveat = f"{caveat or ''} {_SHARED_SEED}".strip()
        mean, normalised, gap = self._intervals(turns, squares, sample)
        mean = mean.widened(spread, (0, cap))
        return Estimate(
            mean.seconds,
            mean.low,
            mean.high,
            coverage,
            sample,
            normalised.widened(spread, (0, cap)),
            gap.widened(spread, (-cap, cap)),
            caveat=caveat,
        )

    def _intervals(
        self, turns: float, squares: float, sample: float
    ) -> tuple[Interval, Interval, Interval]:
        """The doubly robust mean, the self-normalised one, and the difference."""
        # The few turns with large weights may happen to hold no long time, and then the clusters
        # agree too well. So no variance is taken to be less than all the residuals imply.
        noise, cap, sums = self._residuals / turns, self._cap, self._sums
        down = self._may_lack_choices * sums["impossible_down"]
        up = self._may_lack_choices * sums["impossible_up"]
        mean = bounded_mean(
            sums["robust"],
            sums["turns"],
            (0, cap),
            down=down,
            up=up + sums["skipped_up"],
            least_variance=noise * squares / turns**2,
        )
        gap = bounded_mean(
            sums["gap"],
            sums["turns"],
            (-cap, cap),
            down=down + sums["skipped_gap_down"],
            up=up + sums["skipped_gap_up"],
            least_variance=noise * (squares - turns) / turns**2,
        )
        normalised = bounded_mean(
            sums["weighted"],
            sums["weight"],
            (0, cap),
            up=sums["skipped_up"],
            least_variance=noise / sample,
        )
        if self._may_lack_choices:  # It averages the turns on which the choice was possible.
            normalised = normalised.reaching(mean.low, mean.high)
        return mean, normalised, gap


_UNKNOWN_CHANCES = (
    "The log does not show that this policy's choice was possible on every turn, so the "
    'intervals allow for turns on which it was not. Give each row "probabilities" to narrow them.'
)
_SHARED_SEED = (
    "Version 0.1 made users with one seed explore on the same turns, so the intervals also allow "
    "for luck that they had in common."
)


def _partly_covered(share: float, seconds: float) -> str | None:
    if seconds < _WORTH_A_CAVEAT:
        return None
    return (
        f"This policy's choice may have been impossible, or nearly so, on {share:.1%} of turns. "
        f"So the intervals are {seconds:.2f} s wider at each end."
    )


def _uncovered(coverage: float, hidden: Hidden, minimal: bool) -> str:
    if minimal:
        advice = "Log with a policy that gives every candidate a chance."
    else:
        advice = hidden.obstacle or (
            "Log with explore above 0; for costs other than the defaults, also with a higher "
            "threshold."
        )
    return (
        f"The log shows that this policy's choice was possible on only {int(100 * coverage)}% of "
        f"turns, and {LEAST_COVERAGE:.0%} are needed. {advice}"
    )


def _too_small(sample: float) -> str:
    return (
        f"The log is worth only {sample:.1f} turns of this policy, and {LEAST_SAMPLE} are needed. "
        "Log more turns, or explore more."
    )
