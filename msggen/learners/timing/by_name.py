"""Learners made ready for timing a person: the reward is minus the seconds."""

from collections.abc import Callable, Sequence

from msggen.errors import LearnerError
from msggen.learners import checks
from msggen.learners.base import KINDS, Learner
from msggen.learners.checks import Array, Numbers
from msggen.learners.optimistic.oful import OFUL
from msggen.learners.paper.cau import CAU
from msggen.learners.paper.caw import CAW
from msggen.learners.paper.crw import CRW
from msggen.learners.prior import Delay, Difficulty, Prior
from msggen.learners.timing.fixed import Fixed
from msggen.learners.timing.robust_caw import RobustCAW
from msggen.learners.timing.scaled import Scaled

# Each takes its first weights. `Scaled` makes the draws, so the inner seeds are never used.
_SCALED: dict[str, Callable[[Array], Learner]] = {
    "caw": lambda start: CAW(len(start), step=0.08, sharpness=100, start=start, seed=0),
    "cau": lambda start: CAU(
        len(start), explore=0.03, step=0.08, explore_step=0.2, start=start, seed=0
    ),
    "crw": lambda start: CRW(len(start), start=start, seed=0),
    "oful": lambda start: OFUL(
        len(start), noise=0.2, weight_norm=0.3, regularisation=0.5, start=start, seed=0
    ),
}
_CLICKS = "it learns the chance of a success, and a time is not a success or a failure"
_WIDE = "its confidence set takes thousands of trials to shrink"
_UNFIT = {
    "cro": "it takes each reward as exact, and a person's times are noisy",
    "bw": _CLICKS,
    "bu": _CLICKS,
    "conversion": _WIDE,
    "sparse": _WIDE,
}

NAMES = (RobustCAW.kind, Fixed.kind, *_SCALED)


def timing_names() -> tuple[str, ...]:
    """`NAMES`, and the kind of each learner that has been defined outside msggen."""
    outside = (
        kind for kind, cls in KINDS.classes.items() if not cls.__module__.startswith("msggen.")
    )
    return (*NAMES, *outside)


def for_times(
    name: str,
    costs: Numbers,
    *,
    typical: Numbers,
    covariance: Numbers | None = None,
    difficulties: Sequence[Difficulty] | None = None,
    delays: Sequence[Delay] | None = None,
    seed: int | None = None,
) -> Learner:
    """Make the learner of one of `timing_names()`, to choose among raw, non-negative feature rows.

    `costs` are the starting seconds per unit of each feature, and `typical` is each feature's
    usual size when present. The other three are as for `RobustCAW`.
    """
    if name not in NAMES and name not in timing_names():
        reason = _UNFIT.get(str(name))
        cause = (
            f"{name} cannot time a person: {reason}" if reason else f"No learner is called {name!r}"
        )
        raise LearnerError(f"{cause}. Use one of {', '.join(timing_names())}.")
    start = checks.positive_vector("costs", costs, None)
    sizes = checks.positive_vector("typical", typical, len(start))
    if name in _SCALED:
        return Scaled(_SCALED[name](-start * sizes), start, sizes, seed=seed)
    if covariance is not None:
        covariance = checks.array("covariance", covariance, len(start), len(start))
    try:
        return KINDS.find(name).from_prior(
            Prior(start, sizes, covariance, difficulties, delays), seed
        )
    except TypeError as error:
        raise LearnerError(
            f"{name} cannot be made by its name: {error}. Override its from_prior."
        ) from error
