"""The threshold (Appendix A.4): which references the learner may choose among.

A target has too many references to offer them all, so the learner gets only the rivals of the
cheapest. A higher threshold lets it explore more, and a lower one is quicker.

The threshold is a multiple of the cheapest cost, and not a number of references, because a
multiple lets the search prune. Costs never fall as a reference grows, so `branch_and_bound.py`
drops a partial reference as soon as it costs more than the dearest rival of a complete one.
"""

from collections.abc import Mapping
from math import inf

DEFAULT_THRESHOLD = 1.3
# Sums of the same costs differ in their last bits with the order of adding.
ROUNDING = 1 + 1e-12


def dearest_rival(cheapest: float, threshold: float, costs: Mapping[str, float]) -> float:
    """The most that a reference may cost, beside one that costs `cheapest`.

    Every reference pays the constant, so the threshold applies to the rest. Otherwise a slow clock,
    which raises only the constant, would let poor references in.
    """
    if threshold == inf:
        return inf
    shared = costs["constant"]
    return (shared + (cheapest - shared) * threshold) * ROUNDING
