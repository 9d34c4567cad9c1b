import numpy as np
import pytest

from msggen import learners

PLAIN = ("CRW", "CRO", "CAW", "CAU", "BW", "BU", "OFUL", "Conversion")


class Kind:
    """Makes one kind of learner, and rewards that it accepts."""

    def __init__(self, name):
        self.name = name

    def __call__(self, dimension=3, seed=0):
        if self.name in PLAIN:
            return getattr(learners, self.name)(dimension, seed=seed)
        if self.name == "SeqSEW":
            return learners.Conversion(
                dimension, predictor=learners.SeqSEW(dimension, 1), seed=seed
            )
        costs = np.ones(dimension)
        return learners.for_times(self.name, costs, typical=2 * costs, seed=seed)

    def reward(self, size):
        """`size` is in [0, 1]."""
        return -4 * size if self.name in learners.NAMES else size

    def play(self, learner, trials, seed=0):
        """Random trials with a changing n. Gives what was picked, and with what chances."""
        generator = np.random.default_rng(seed)
        picks = []
        for _ in range(trials):
            choice = learner.choose(generator.random((generator.integers(1, 7), learner.dimension)))
            learner.update(choice, self.reward(generator.random()))
            picks.append((choice.index, choice.explored, choice.probabilities.tolist()))
        return picks


@pytest.fixture(params=[*PLAIN, "SeqSEW", *learners.NAMES])
def kind(request):
    return Kind(request.param)
