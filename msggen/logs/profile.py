"""One user's learner over named features: how it is saved, taught and carried over."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from msggen.errors import LearnerError
from msggen.learners import Choice, Learner, carry_over, restore
from msggen.logs.records import Start, Turn
from msggen.priors import FEATURE_NAMES


@dataclass(slots=True)
class Profile:
    user: str
    name: str
    features: tuple[str, ...]
    learner: Learner
    observations: int = 0

    @classmethod
    def of(cls, start: Start) -> Self:
        learner = restore(start.state)
        if not learner.dimension == len(start.features) == len(set(start.features)):
            raise LearnerError("The saved learner does not have one name for each feature.")
        return cls(start.user, start.learner, tuple(start.features), learner, start.after)

    def saved(self) -> Start:
        state = self.learner.state()
        return Start(self.user, self.name, self.observations, list(self.features), state)

    @property
    def costs(self) -> dict[str, float]:
        return dict(zip(self.features, self.learner.costs.tolist(), strict=True))

    def learn(self, turn: Turn) -> None:
        """Apply a turn's outcome. A live agent and a rebuild both learn by this alone."""
        if turn.outcome is None:
            return
        if turn.outcome.taught is not None and turn.slots:
            first = turn.slots[0]
            chances = np.array([candidate.probability for candidate in first.candidates])
            row = np.array([turn.features.get(name, 0.0) for name in self.features])
            choice = Choice(first.choice, chances, row, turn.trial, first.explored)
            self.learner.update(choice, -turn.outcome.taught)
        self.observations = turn.outcome.number

    def carried_to(self, fresh: Learner) -> "Profile":
        """This profile over today's features. Those that are new to it start as in `fresh`."""
        shared = [name for name in FEATURE_NAMES if name in self.features]
        theirs, ours = map(self.features.index, shared), map(FEATURE_NAMES.index, shared)
        heir = carry_over(self.learner, fresh, theirs, ours)
        return Profile(self.user, self.name, FEATURE_NAMES, heir, self.observations)
