"""A pointing exercise: the agent names a place, and the person goes there and confirms."""

import random
import statistics

from msggen import NoReferenceError, Program, Span, Synthesiser, UsageError
from msggen.toolkit import PlacePicker
from tutor_demo.dialogs.forms import Command, Menu, Notice, Option
from tutor_demo.editor.draft import Draft
from tutor_demo.locales import Sentence, decimal, tr, tr_in
from tutor_demo.memory.resilient_agent import ResilientAgent
from tutor_demo.pointing.clock import Now
from tutor_demo.session.base import Session

ROUNDS = 20
TEMPLATE = Sentence("Go to {}.")
_FOR_THE_NEXT = Sentence("{confirm} for the next place.")
_ATTEMPTS = 50


class Drill(Session):
    def __init__(
        self,
        program: Program,
        name: str,
        agent: ResilientAgent,
        synthesiser: Synthesiser,
        now: Now,
        *,
        rounds: int = ROUNDS,
        seed: int | None = None,
    ) -> None:
        super().__init__(agent, synthesiser, now)
        self.draft = Draft(program.text, program.language)
        self._picker = PlacePicker(PlacePicker.places_in(program), random.Random(seed))
        if len(self._picker.places) < 2:
            raise UsageError(
                tr("{name} is too short for a drill. Choose a longer program.", name=name)
            )
        self.draft.move(self._picker.places[0].start)
        self._starting_cursor = self.draft.cursor
        self._name = name
        self._rounds = self._goal = rounds
        self._round = self._summarised = 0
        self._times: list[float] = []
        self._first_try = True

    @property
    def title(self) -> str:
        return tr(
            "Drill on {name}: place {number} of {total}",
            name=self._name,
            number=max(self._round, 1),
            total=self._goal,
        )

    @property
    def introduction(self) -> str:
        return tr(
            "I name a place in the program. Go there and {confirm}. "
            "From the time that you take, I learn which ways of pointing suit you.",
            confirm=self.display.how("confirm"),
        )

    @property
    def commands(self) -> list[Command]:
        return [
            Command(
                "confirm",
                tr_in("key label", "It is here"),
                tr("say that the cursor is on the place"),
                self.confirm,
            ),
            Command(
                "again",
                tr_in("key label", "Say it another way"),
                tr("have the place said another way"),
                self.reword,
            ),
            Command(
                "hint",
                tr_in("key label", "Show me"),
                tr("give up on this place and be taken there"),
                self.reveal,
            ),
            *self.shared_commands,
            Command("quit", tr_in("key label", "Quit"), tr("leave"), self.finish),
        ]

    def begin(self) -> None:
        self.tell(tr("Ready?"), tip=self.tip(Sentence("{confirm} to start.")), aloud=False)
        start = Option.lettered(tr("&Start"), self.confirm)
        self.dialog = Menu(tr("Drill"), self.introduction, [start])

    def locale_changed(self) -> None:
        if self.pointer.pointing:
            self._restate(TEMPLATE())
        else:
            self.tell(tr("Ready?"), tip=self.tip(_FOR_THE_NEXT))

    def cursor_rested(self) -> None:
        """Do nothing: in a drill, a place is reached only when the person confirms it."""

    def visit(self, place: Span) -> None:
        self.draft.move(place.start)

    def found(self) -> None:
        self.confirm()

    def confirm(self) -> None:
        pointing = self.pointer.pointing
        if pointing is None:
            self._next()
        elif self._holds_cursor(pointing.target):
            if self._first_try:
                self._times.append(self.pointer.clock.looking)
            self.pointer.arrived()
            self._next(tr("Right."))
        elif self.draft.cursor == self._starting_cursor:
            # A key pressed twice is not a wrong answer.
            self.announce(verdict=tr("The cursor has not moved."))
        else:
            self.pointer.went_wrong()
            self.reword(tr("Not there."))

    def reword(self, verdict: str = "") -> None:
        if pointing := self.pointer.pointing:
            self._first_try = False
            self.pointer.reword(pointing, self.display.visible())
            self.announce(verdict=verdict)

    def reveal(self) -> None:
        if pointing := self.pointer.pointing:
            self.pointer.missed()
            self.pointer.drop()
            self.draft.move(pointing.target.start)
            self.tell(tr("The cursor is on it now."), tip=self.tip(_FOR_THE_NEXT))

    def announce(self, *, reached: bool = False, verdict: str = "") -> None:
        self._starting_cursor = self.draft.cursor
        if self.pointer.pointing:
            message = self.pointer.pointing.message
            tip = self.tip(Sentence("Go there and {confirm}."))
            self.notice = Notice(
                f"{verdict} {message.text}".lstrip(), tip=tip, spoken_headline=[verdict, message]
            )

    def close(self) -> str:
        return self._summary() if self._answered > self._summarised else ""

    @property
    def _answered(self) -> int:
        return self._round - bool(self.pointer.pointing)

    def _summary(self) -> str:
        if self._times:
            score = tr(
                "You found {found} of {total} at once, typically in {seconds} s of looking.",
                found=len(self._times),
                total=self._answered,
                seconds=decimal(statistics.median(self._times), ".1f"),
            )
        else:
            score = tr("You found {found} of {total} at once.", found=0, total=self._answered)
        return f"{score}\n\n{self.learned}"

    def _holds_cursor(self, place: Span) -> bool:
        return place.start <= self.draft.cursor < place.end

    def _next(self, verdict: str = "") -> None:
        self.pointer.drop()
        if self._is_over():
            self.tell(tr("That was the last place."), tip=self.tip(Sentence("{quit} to leave.")))
            self._conclude()
            return
        self._point_at_next(self.display.visible())
        if self.pointer.pointing:
            self._picker.named.append(self.pointer.pointing.target)
        self._round += 1
        self._first_try = True
        self.announce(verdict=verdict)

    def _is_over(self) -> bool:
        return self._round == self._goal

    def _conclude(self) -> None:
        self._summarised = self._round
        options = [
            Option.lettered(tr("&Finish"), self.finish),
            Option.lettered(tr("&More places"), self._more),
        ]
        self.dialog = Menu(tr("What I have learned about you"), self._summary(), options)

    def _point_at_next(self, visible: Span | None) -> None:
        for attempt in range(1, _ATTEMPTS + 1):
            try:
                target = self._picker.pick(visible, self.draft.cursor)
                self.pointer.point(TEMPLATE(), target, visible, {"activity": "drill"})
                return
            except NoReferenceError:  # a small grammar may have no words for this place
                if attempt == _ATTEMPTS:
                    raise

    def _more(self) -> None:
        self._goal += self._rounds
        self._next()
