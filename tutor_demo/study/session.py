"""A drill that measures whether adapting helps this person.

Places come in matched pairs. A coin decides which of the two gets the adaptive message and which
gets the fixed one, and nothing on the screen says which is which.
"""

import math
import random
import secrets
from dataclasses import asdict, replace

from msggen import Program, Reference, Span, StudyAnswer, Synthesiser, references, study_result
from msggen.toolkit import PlacePicker, StudyPlace
from tutor_demo.dialogs.forms import Command, Menu, Option
from tutor_demo.locales import current_locale, tr, tr_plural
from tutor_demo.memory.resilient_agent import ResilientAgent
from tutor_demo.pointing.clock import Now
from tutor_demo.pointing.pointer import Pointing
from tutor_demo.session.drill import TEMPLATE, Drill

# A longer wait is taken for a break, and does not use up the study's time.
_LONGEST_PLACE_SECONDS = 60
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
        self._last_way: Reference | None = None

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
        result = study_result(self.answers)
        lines = result.lines(current_locale())
        if result.gain is None:
            lines.append(tr('Take the study again, and then run "msggen-tutor study --report".'))
        return "\n".join([*lines, "", self.storage_problem]).strip()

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
        def fixed_way(target: Span) -> Reference | None:
            ways = references(
                target,
                channels=self.channels,
                grammar=self.pointer.agent.settings.grammar,
                visible=visible,
                cursor=self.draft.place,
                locale=current_locale(),
            )
            return next(ways, None)

        first = self._last_way if self._round % 2 else None
        self._last_way = self._picker.pick_for_pair(first, fixed_way, visible, self.draft.cursor)
        target, asked = self._last_way.span, [place for place, _ in self._asked]
        place = PlacePicker.place_after(self._sitting, asked, self._coins)
        self.pointer.agent = self._agents[place.condition]
        self.pointer.point(TEMPLATE(), target, visible, {"activity": "study", **asdict(place)})
        assert self.pointer.pointing
        self._asked.append((place, self.pointer.pointing))
        self._asked_at = self._now()
