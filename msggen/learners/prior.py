"""What is assumed of a person before their first answer."""

from dataclasses import dataclass

from msggen.learners.checks import Array


@dataclass(frozen=True, eq=False)
class Prior:
    """Each array has one entry for each feature."""

    costs: Array
    """The starting seconds per unit."""
    typical: Array
    """The feature's usual size where it occurs."""
    covariance: Array | None = None
    """How the logarithms of the costs vary from person to person."""
