"""From estimates to probabilities, and from probabilities to a pick."""

import numpy as np

from msggen.learners.checks import Array

# A matrix product may round two equal rows differently, so a tie is not quite an equality.
_TIE = 1e-12
_WORD = 2**64 - 1


def greedy_probabilities(estimates: Array) -> Array:
    """Share all the probability equally among the best alternatives."""
    best = estimates.item(estimates.argmax())
    tied = estimates >= best - _TIE * abs(best)
    shares: Array = tied / float(np.count_nonzero(tied))
    return shares


def inverse_gap_probabilities(estimates: Array, sharpness: float) -> Array:
    """Give each alternative 1 / (n + sharpness * gap), and share the rest among the best."""
    gaps = estimates.item(estimates.argmax()) - estimates
    probabilities = 1 / (len(estimates) + sharpness * gaps)
    rest = max(0.0, 1 - sum(probabilities.tolist()))
    return probabilities + rest * greedy_probabilities(estimates)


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
