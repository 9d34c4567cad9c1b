"""One user's learner over named features: how it is saved, taught and carried over."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from msggen.adapting.priors import NOT_UNDERSTOOD_PENALTY
from msggen.errors import AlreadyObservedError, LearnerError
from msggen.learners import Choice, Learner, carry_over, restore
from msggen.logs.records import FORMAT, Outcome, Start, Turn
from msggen.operators.features import DEFAULT_COSTS, FEATURES, Feature
from msggen.operators.vocabulary import Vocabulary

SHORTEST_REACTION = 0.2


@dataclass(frozen=True, slots=True)
class Observation:
    """What the host saw. With no `seconds`, the time since the message was said counts."""

    seconds: float | None
    understood: bool
    skipped: bool = False


@dataclass(slots=True)
class Profile:
    """`features` names the learner's dimensions. The last two fields are as in `Start`."""

    user: str
    name: str
    features: tuple[str, ...]
    learner: Learner
    observations: int = 0
    format: int = FORMAT
    host_features: tuple[Feature, ...] = ()

    @classmethod
    def new(cls, user: str, name: str, vocabulary: Vocabulary, learner: Learner) -> Self:
        own = tuple(feature for feature in vocabulary.features if feature.name not in DEFAULT_COSTS)
        return cls(user, name, vocabulary.feature_names, learner, host_features=own)

    @classmethod
    def of(cls, start: Start) -> Self:
        learner = restore(start.state)
        if not learner.dimension == len(start.features) == len(set(start.features)):
            raise LearnerError("The saved learner does not have one name for each feature.")
        return cls(
            user=start.user,
            name=start.learner,
            features=tuple(start.features),
            learner=learner,
            observations=start.after,
            format=start.format,
            host_features=start.host_features,
        )

    def saved(self) -> Start:
        return Start(
            user=self.user,
            learner=self.name,
            after=self.observations,
            features=list(self.features),
            state=self.learner.state(),
            format=self.format,
            host_features=self.host_features,
        )

    @property
    def costs(self) -> dict[str, float]:
        return dict(zip(self.features, self.learner.costs.tolist(), strict=True))

    def observe(self, turn: Turn, seen: Observation, now: float) -> None:
        """Give an open turn its outcome, and learn from it."""
        if turn.observed:
            raise AlreadyObservedError(f"Message {turn.id} has been observed already.")
        # Clocks differ between machines, so a turn may seem to lie in the future.
        spent = max(now - turn.at, 0.0) if seen.seconds is None else float(seen.seconds)
        counted = spent if seen.understood else spent + NOT_UNDERSTOOD_PENALTY
        taught = counted if counted >= SHORTEST_REACTION else None
        outcome = Outcome(self.observations + 1, now, spent, seen.understood, taught, seen.skipped)
        self.learn(turn, outcome)
        turn.outcome = outcome

    def learn(self, turn: Turn, outcome: Outcome) -> None:
        """The one update of a learner: in memory, in a store, in a replay and in a rebuild."""
        if outcome.taught is not None and turn.slots:
            first = turn.slots[0]
            chances = np.array([candidate.probability for candidate in first.candidates])
            row = np.array([turn.features.get(name, 0.0) for name in self.features])
            choice = Choice(first.choice, chances, row, turn.trial, first.explored)
            self.learner.update(choice, -outcome.taught, censored=outcome.skipped)
        self.observations = outcome.number

    def widened(self, vocabulary: Vocabulary) -> Vocabulary:
        """The vocabulary with this profile's other features too, in this profile's order.

        Left out are only those that were built in once, and that a release has retired.
        """
        if self.features == vocabulary.feature_names:
            return vocabulary
        known = {f.name: f for f in (*FEATURES, *self.host_features, *vocabulary.features)}
        kept = [name for name in self.features if name in known]
        if not set(kept) >= set(vocabulary.feature_names):
            kept = list(dict.fromkeys([*vocabulary.feature_names, *kept]))
        return Vocabulary(vocabulary.nouns, vocabulary.selectors, [known[name] for name in kept])

    def carried_to(self, fresh: "Profile") -> "Profile":
        """This profile over the features of `fresh`. Those that are new to it start as there."""
        shared = [name for name in fresh.features if name in self.features]
        theirs, ours = map(self.features.index, shared), map(fresh.features.index, shared)
        heir = carry_over(self.learner, fresh.learner, theirs, ours)
        return replace(fresh, learner=heir, observations=self.observations)
