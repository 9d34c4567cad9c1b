"""What is assumed of a person before their first answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from msggen.learners.checks import Array, Numbers


@dataclass(frozen=True, eq=False)
class Difficulty:
    """Something that a few people have, and that makes some features take them longer."""

    name: str
    chance: float
    """The share of people who have it, at most 0.4."""
    costs: Numbers
    """The seconds that it usually adds to one unit of each feature."""
    spread: float = 0.6
    """The standard deviation in the logarithm of its size, among those who have it."""


@dataclass(frozen=True, eq=False)
class Delay:
    """A long wait in every time that involves some features, however little of them.

    The person may never find a mark, and give up. A delay on a constant feature is other work that
    the clock takes in.
    """

    name: str
    chance: float
    shares: Numbers
    """The part of the wait that `costs` shows for a unit of each feature, or 0 if not involved."""


@dataclass(frozen=True, eq=False)
class Prior:
    """Each array has one entry for each feature."""

    costs: Array
    """The starting seconds per unit."""
    typical: Array
    """The feature's usual size where it occurs."""
    covariance: Array | None = None
    """How the logarithms of the costs vary among people who have no difficulty."""
    difficulties: Sequence[Difficulty] | None = None
    delays: Sequence[Delay] | None = None
