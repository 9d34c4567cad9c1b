"""From estimates to probabilities, and from probabilities to a pick."""

import math
from bisect import bisect_left

import numpy as np

from msggen.learners.checks import Array

# A matrix product may round two equal rows differently, so a tie is not quite an equality.
_TIE = 1e-12
_WORD = 2**64 - 1


def _tie_level(best: float) -> float:
    return best - _TIE * abs(best)


def greedy_probabilities(estimates: Array) -> Array:
    """Share all the probability equally among the best alternatives."""
    tied = estimates >= _tie_level(estimates.item(estimates.argmax()))
    shares: Array = tied / float(np.count_nonzero(tied))
    return shares


def inverse_gap_probabilities(
    estimates: Array, sharpness: float, lowest: float = -math.inf
) -> Array:
    """Give each alternative 1 / (n + sharpness * gap), and share the rest among the best.

    One whose estimate is below `lowest` gets nothing, and is not counted in n.
    """
    # For the few dozen alternatives of a trial, lists take half the time of arrays.
    values = estimates.tolist()
    ranked = sorted(values)
    best, tie, lowest = ranked[-1], _tie_level(ranked[-1]), _tie_level(lowest)
    n = len(ranked) - bisect_left(ranked, lowest)
    chances = [1 / (n + sharpness * (best - y)) if lowest <= y < tie else 0.0 for y in values]
    probabilities = np.array(chances)
    probabilities[estimates >= tie] = (1 - sum(chances)) / (len(ranked) - bisect_left(ranked, tie))
    return probabilities


def sample(probabilities: Array, draw: float) -> int:
    """The index on which a uniform `draw` in [0, 1) falls. Its probability is never zero."""
    totals = np.add.accumulate(probabilities)
    return int(totals.searchsorted(draw * totals.item(-1), "right"))


def sample_with_coin(greedy: Array, exploring: Array, draw: float) -> tuple[int, Array, bool]:
    """Draw a coin and a row at once, given each row's joint chance with tails and with heads."""
    heads, index = divmod(sample(np.concatenate((greedy, exploring)), draw), len(greedy))
    return index, greedy + exploring, bool(heads)


def uniform(seed: int, count: int) -> float:
    """Number `count` of the SplitMix64 sequence, in [0, 1). Two integers are its whole state."""
    bits = (seed + (count + 1) * 0x9E3779B97F4A7C15) & _WORD
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _WORD
    return ((bits ^ bits >> 31) >> 11) / 2**53
