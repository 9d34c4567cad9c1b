"""A drill that measures whether adapting helps this person.

Places come in matched pairs. A coin decides which of the two gets the adaptive message and which
gets the fixed one, and nothing on the screen says which is which.
"""

import math
import random
import secrets
from dataclasses import asdict, replace
from functools import partial

from msggen import (
    NoReferenceError,
    Program,
    Reference,
    Span,
    StudyAnswer,
    StudyPlace,
    Synthesiser,
    references,
    study_result,
)
from tutor_demo.clock import Now
from tutor_demo.locales import tr, tr_plural
from tutor_demo.session.dialogs import Command, Menu, Option
from tutor_demo.session.drill import TEMPLATE, Drill
from tutor_demo.session.pointing import Pointing
from tutor_demo.session.resilient_agent import ResilientAgent
from tutor_demo.study.wording import own_result

# A longer wait is taken for a break, and does not use up the study's time.
_LONGEST_PLACE_SECONDS = 60
_PLACES_TO_MATCH_FROM = 16
_ATTEMPTS = 50
# These would show what has been learned, or change the messages in the middle of a pair.
_HIDDEN_COMMANDS = ("me", "options")


class Study(Drill):
    """It ends with the pair that is under way after `minutes`, or after `rounds` places.

    `seed` repeats the places but not the `coins`, which must differ from person to person.
    """

    def __init__(
        self,
        program: Program,
        name: str,
        agent: ResilientAgent,
        synthesiser: Synthesiser,
        now: Now,
        *,
        minutes: float,
        rounds: int,
        seed: int | None = None,
        coins: random.Random | None = None,
    ) -> None:
        super().__init__(program, name, agent, synthesiser, now, rounds=rounds, seed=seed)
        self._agents = {"adaptive": agent}
        self._coins = coins or random.SystemRandom()
        self._sitting = secrets.token_hex(6)
        self._seconds_left = 60 * minutes
        self._asked: list[tuple[StudyPlace, Pointing]] = []
        self._now = now
        self._asked_at = now()
        self._to_match: Reference | None = None

    @property
    def title(self) -> str:
        if self._is_over():
            return tr("Study on {name}", name=self._name)
        return tr_plural(
            "Study on {name}: place {number}, up to {count} minute left",
            "Study on {name}: place {number}, up to {count} minutes left",
            max(math.ceil(self._seconds_left / 60), 1),
            name=self._name,
            number=max(self._round, 1),
        )

    @property
    def introduction(self) -> str:
        return tr(
            "I name a place in the program. Go there and {confirm}, as "
            "quickly as you can without mistakes. To go by words, {go}. "
            "Half of my messages adapt to you and half do not, and I do not say which. At the end "
            "you see whether adapting helped. Your times are kept, and you may stop at any time.",
            confirm=self.display.how("confirm"),
            go=self.display.how("go"),
        )

    @property
    def commands(self) -> list[Command]:
        return [command for command in super().commands if command.name not in _HIDDEN_COMMANDS]

    @property
    def storage_problem(self) -> str:
        return max(agent.storage_problem for agent in self._agents.values())

    @property
    def answers(self) -> list[StudyAnswer]:
        """How the first message about each place ended, where it has ended."""
        user = self.pointer.agent.settings.user
        return [
            StudyAnswer(user, place, pointing.seconds, pointing.understood)
            for place, pointing in self._asked
            if pointing.seconds is not None
        ]

    def begin(self) -> None:
        # Only now is it known which channels the display can show.
        settings = replace(self.pointer.agent.settings, learner="fixed", explore=0.0)
        self._agents["fixed"] = ResilientAgent(settings)
        super().begin()
        start = Option.lettered(tr("&Start"), self.confirm)
        self.dialog = Menu(tr("Study"), self.introduction, [start])

    def close(self) -> str:
        if "fixed" in self._agents:
            self._agents["fixed"].close()
        return self._summary() if self.answers else ""

    def _summary(self) -> str:
        return f"{own_result(study_result(self.answers))}\n\n{self.storage_problem}".strip()

    def _next(self, verdict: str = "") -> None:
        if self._asked and not self._is_over():
            self._seconds_left -= min(self._now() - self._asked_at, _LONGEST_PLACE_SECONDS)
        super()._next(verdict)

    def _is_over(self) -> bool:
        between_pairs = self._round % 2 == 0 and not self.pointer.pointing
        return between_pairs and (self._seconds_left <= 0 or self._round >= self._goal)

    def _conclude(self) -> None:
        """No more places are offered: stopping when the result looks good would bias it."""
        finish = Option.lettered(tr("&Finish"), self.finish)
        self.dialog = Menu(tr("The result"), self._summary(), [finish])

    def _point_at_next(self, visible: Span | None) -> None:
        if self._round % 2 == 0:
            target = self._first_of_pair(visible)
            adaptive = self._coins.random() < 0.5
        else:
            target = self._second_of_pair(visible)
            adaptive = self._asked[-1][0].condition == "fixed"
        place = StudyPlace(self._sitting, self._round // 2 + 1, "adaptive" if adaptive else "fixed")
        self.pointer.agent = self._agents[place.condition]
        self.pointer.point(TEMPLATE(), target, visible, {"activity": "study", **asdict(place)})
        assert self.pointer.pointing
        self._asked.append((place, self.pointer.pointing))
        self._asked_at = self._now()

    def _first_of_pair(self, visible: Span | None) -> Span:
        self._to_match = self._any_place(visible)
        return self._to_match.span

    def _second_of_pair(self, visible: Span | None) -> Span:
        """The place whose fixed message is most like that of the first. The coin has no part."""
        first = self._to_match
        assert first

        def unlikeness(other: Reference) -> tuple[bool, bool, float]:
            # The person has just read the first one's line, which would make this one easy.
            same_line = other.span.line == first.span.line
            other_marks = _styles(other) != _styles(first)
            return same_line, other_marks, abs(other.cost - first.cost)

        others = (self._any_place(visible) for _ in range(_PLACES_TO_MATCH_FROM))
        return min(others, key=unlikeness).span

    def _any_place(self, visible: Span | None) -> Reference:
        """A random place, as the reference that a fixed message would use for it."""
        grammar = self.pointer.agent.settings.grammar
        ways_to = partial(
            references,
            channels=self.channels,
            grammar=grammar,
            visible=visible,
            cursor=self.draft.place,
        )
        for _ in range(_ATTEMPTS):
            if cheapest := next(ways_to(self._pick(visible)), None):
                return cheapest
        raise NoReferenceError(
            f'The grammar has no words for the places in {self._name}. The grammar "full" has.'
        )


def _styles(reference: Reference) -> list[str]:
    return [mark.style for mark in reference.marks]
