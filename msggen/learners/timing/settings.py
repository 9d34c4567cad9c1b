"""The constants of `RobustCAW`."""

from dataclasses import dataclass

from msggen.learners import checks

LEAST_NOISE, MOST_NOISE = 0.01, 100.0
_RANGES = {
    "noise": (LEAST_NOISE, MOST_NOISE),
    "degrees": (0.01, 1e6),
    "reach": (1, 1e6),
    "long_seconds": (0.001, 1e6),
    "patience": (1.5, 30),
    "change": (1e-12, 1),
    "drift": (0, 1),
    "own_spread": (0.001, 10),
    "shared_spread": (0, 10),
    "stray": (1e-12, 1),
    "walk_away": (0, 1),
}


@dataclass(frozen=True)
class RobustSettings:
    """The defaults were tuned on simulated listeners."""

    noise: float = 0.3
    """The first guess at the scale of the noise in log time."""
    degrees: float = 1.5
    """How many times that guess is worth."""
    sharpness: float = 400.0
    """The factor on the relative gap is this times √t."""
    reach: float = 1.3
    """Only rows within this multiple of the cheapest are ever picked."""
    long_seconds: float = 15.0
    """The usual length of a delay."""
    away_seconds: float = 15.0
    """A time longer than this may be a walk-away."""
    patience: float = 3.0
    """With no delays given: the chance of having one is about a half to this power."""
    drift: float = 0.0025
    """The share of its weight that all earlier evidence loses at each update."""
    own_spread: float = 0.6
    """With no covariance given: the prior standard deviation of each log cost alone."""
    shared_spread: float = 0.4
    """With no covariance given: the prior standard deviation that all log costs share."""
    stray: float = 0.015
    """The density, in log time, of times that say nothing of the person."""
    walk_away: float = 0.07
    """What is added to that density above `away_seconds`."""
    change: float = 0.03
    """The chance that a trait begins between two messages, as a multiple of its own chance."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            low, high = _RANGES.get(name, (0, 1e6))
            object.__setattr__(self, name, checks.number(name, value, low, high))
