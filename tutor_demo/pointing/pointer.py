"""One place being pointed at, and the rules for what its timing teaches."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msggen import Error, Mark, Message, Program, Span, resolve
from tutor_demo.locales import current_locale
from tutor_demo.memory.resilient_agent import ResilientAgent
from tutor_demo.pointing.clock import Clock

SECONDS_PER_WORD = 0.3
# Nobody has read a message and looked for its place in less time than this.
IMPATIENT_SECONDS = 1.0


@dataclass
class Pointing:
    """A message on show. `target` and `marks` follow the text as it is edited.

    `needs_review` holds from an edit elsewhere until the message is known to be still true.
    """

    message: Message
    target: Span
    marks: tuple[Mark, ...]
    tags: Mapping[str, Any]
    cursor_when_shown: int
    reached: bool = False
    needs_review: bool = False
    other_reading: float = 0.0
    """The seconds that it takes to read whatever is shown with the message."""
    landed_after: float | None = None
    seconds: float | None = None
    """The time that the agent was told, if it has been told one."""
    understood: bool = False

    @property
    def observed(self) -> bool:
        return self.seconds is not None

    def fits(self, visible: Span | None) -> bool:
        return _are_within(self.marks, visible)


def _are_within(marks: Sequence[Mark], visible: Span | None) -> bool:
    return visible is None or all(
        visible.start <= mark.span.start and mark.span.end <= visible.end for mark in marks
    )


def is_at(target: Span, cursor: int) -> bool:
    """Whether the cursor is on the target or at its edge.

    For an insertion point, anywhere in the same run of blanks counts.
    """
    if target.start <= cursor <= target.end:
        return True
    between = target.program.text[min(cursor, target.start) : max(cursor, target.start)]
    return not target.text and not between.strip(" \t")


def still_means(phrase: str, marks: tuple[Mark, ...], target: Span) -> bool:
    try:
        return resolve(target.program, phrase, marks, locale=current_locale()) == target
    except Error:
        return False


class PlacePointer:
    """Shows one message at a time, and tells the agent how long the learner took over it.

    A message is timed until its place is reached. With `until_next_query` it is timed as in the
    paper: until the learner next asks something, with nothing taken off.
    """

    def __init__(
        self,
        agent: ResilientAgent,
        clock: Clock,
        cursor: Callable[[], Span],
        *,
        until_next_query: bool = False,
    ) -> None:
        self.agent = agent
        self.clock = clock
        self.pointing: Pointing | None = None
        self.until_next_query = until_next_query
        self._cursor = cursor
        self._timed: Pointing | None = None

    def point(
        self,
        template: str,
        target: Span,
        visible: Span | None,
        tags: Mapping[str, Any],
        *,
        timed: bool = True,
    ) -> Message:
        self.drop()
        tags = {**tags, "clock": "query" if self.until_next_query else "reach"}
        message = self.agent.say(template, target, visible, self._cursor(), tags)
        return self._show(message, target, tags, timed)

    def allow_for_reading(self, words: str) -> None:
        """These words are shown with the message, and reading them is not looking for its place."""
        if self.pointing:
            self.pointing.other_reading = len(words.split()) * SECONDS_PER_WORD

    def reword(self, pointing: Pointing, visible: Span | None, *, timed: bool = True) -> Message:
        """Say it by other means, or afresh if their marks would be out of sight."""
        old, target = pointing.message, pointing.target
        self.missed()
        if not pointing.observed:
            # The agent would count an open message as not understood. This teaches it nothing.
            self.agent.observe(old, 0, skipped=True)
        new = self.agent.rephrase(old, target.program)
        if new and new.references[0].span == target and _are_within(new.marks, visible):
            return self._show(new, target, pointing.tags, timed)
        return self.point(old.template, target, visible, pointing.tags, timed=timed)

    def queried(self) -> None:
        """The learner has asked the tutor something."""
        if self.until_next_query:
            self._observe(self.clock.elapsed)

    def skipped(self) -> None:
        """The learner went on without the place. Finding it would have taken longer than this."""
        self._observe_looking(self.clock.looking, skipped=True)

    def missed(self) -> None:
        """The learner says that they cannot find the place. Said at once, that is impatience."""
        at_once = self.clock.looking + self.clock.last_effort < IMPATIENT_SECONDS
        if at_once and not self.clock.takes_lines:
            self.skipped()
        else:
            self.went_wrong()

    def went_wrong(self) -> None:
        """The learner took the message to mean another place, or could not use it."""
        self._observe_looking(self.clock.looking, understood=False)

    def note_cursor(self, cursor: int) -> None:
        """Record when the cursor lands on the place. It counts only if the cursor stays there."""
        if pointing := self.pointing:
            if not is_at(pointing.target, cursor):
                pointing.landed_after = None
            elif pointing.landed_after is None:
                pointing.landed_after = self.clock.looking

    def arrived(self) -> None:
        if pointing := self.pointing:
            pointing.reached = True
            landed = pointing.landed_after
            self._observe_looking(self.clock.looking if landed is None else landed)

    def follow(self, program: Program) -> bool:
        """Move the place and its marks into an edited text. Returns False if one is gone."""
        pointing = self.pointing
        target = program.follow(pointing.target) if pointing else None
        if pointing is None or target is None:
            return False
        marks = []
        for mark in pointing.marks:
            if (span := program.follow(mark.span)) is None:
                return False
            marks.append(Mark(mark.style, span))
        pointing.target, pointing.marks, pointing.needs_review = target, tuple(marks), True
        return True

    def withdraw(self) -> None:
        """Take the message off the screen. With `until_next_query`, it is still timed."""
        self.pointing = None
        if not self.until_next_query:
            self._timed = None

    def drop(self) -> None:
        """Take the message off the screen, and learn nothing more from it."""
        self.pointing = self._timed = None

    def _show(
        self, message: Message, target: Span, tags: Mapping[str, Any], timed: bool
    ) -> Message:
        self.pointing = Pointing(message, target, message.marks, tags, self._cursor().start)
        self._timed = self.pointing if timed else None
        self.clock.restart()
        return message

    def _observe_looking(
        self, seconds: float, *, understood: bool = True, skipped: bool = False
    ) -> None:
        if self.until_next_query or self._timed is None:
            return
        if self._timed.needs_review:
            self._timed = None
        else:
            looking = max(seconds - self._timed.other_reading, 0.0)
            self._observe(looking, understood=understood, skipped=skipped)

    def _observe(self, seconds: float, *, understood: bool = True, skipped: bool = False) -> None:
        timed, self._timed = self._timed, None
        if timed:
            self.agent.observe(timed.message, seconds, understood=understood, skipped=skipped)
            timed.seconds, timed.understood = seconds, understood and not skipped
