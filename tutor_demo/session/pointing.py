"""One place being pointed at, and the rules for what its timing teaches."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from msggen import Error, Mark, Message, Program, Span, resolve
from tutor_demo.clock import Clock
from tutor_demo.editor.draft import Edit
from tutor_demo.session.resilient_agent import ResilientAgent


@dataclass
class Pointing:
    """A message on show. `target` and `marks` follow the text as it is edited.

    `needs_review` holds from an edit elsewhere until the message is known to be still true.
    """

    message: Message
    target: Span
    marks: tuple[Mark, ...]
    tags: Mapping[str, Any]
    reached: bool = False
    needs_review: bool = False
    landed_after: float | None = None
    seconds: float | None = None
    """The time that the agent was told, if it has been told one."""
    understood: bool = False

    @property
    def observed(self) -> bool:
        return self.seconds is not None

    def fits(self, visible: Span | None) -> bool:
        return visible is None or all(
            visible.start <= mark.span.start and mark.span.end <= visible.end for mark in self.marks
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
        return resolve(target.program, phrase, marks) == target
    except Error:
        return False


class PlacePointer:
    """Shows one message at a time, and tells the agent how long the learner took over it.

    A message is timed until its place is reached. With `until_next_query` it is timed as in the
    paper: until the learner next asks something, with nothing taken off.
    """

    def __init__(
        self, agent: ResilientAgent, clock: Clock, *, until_next_query: bool = False
    ) -> None:
        self.agent = agent
        self.clock = clock
        self.pointing: Pointing | None = None
        self._until_next_query = until_next_query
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
        tags = {**tags, "clock": "query" if self._until_next_query else "reach"}
        return self._show(self.agent.say(template, target, visible, tags), target, tags, timed)

    def reword(self, pointing: Pointing, visible: Span | None, *, timed: bool = True) -> Message:
        """Say it by other means, or afresh if the text or the view has moved on since."""
        old, target = pointing.message, pointing.target
        self.missed()
        # The agent counts a rephrased open message as a failure, so only a closed one is passed.
        if pointing.observed and old.references[0].span == target:
            new = self.agent.rephrase(old)
            if new and Pointing(new, target, new.marks, {}).fits(visible):
                return self._show(new, target, pointing.tags, timed)
        return self.point(old.template, target, visible, pointing.tags, timed=timed)

    def queried(self) -> None:
        """The learner has asked the tutor something."""
        if self._until_next_query:
            self._observe(self.clock.elapsed, understood=True)

    def missed(self) -> None:
        """The learner asked for more before reaching the place."""
        if not self._until_next_query:
            self._observe(self.clock.looking, understood=False)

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
            if not self._until_next_query:
                landed = pointing.landed_after
                self._observe(self.clock.looking if landed is None else landed, understood=True)

    def carry(self, edit: Edit, program: Program) -> None:
        if pointing := self.pointing:
            pointing.target = edit.carry(pointing.target, program)
            pointing.marks = tuple(
                Mark(mark.style, edit.carry(mark.span, program)) for mark in pointing.marks
            )
            pointing.needs_review = True

    def withdraw(self) -> None:
        """Take the message off the screen. With `until_next_query`, it is still timed."""
        self.pointing = None
        if not self._until_next_query:
            self._timed = None

    def drop(self) -> None:
        """Take the message off the screen, and learn nothing more from it."""
        self.pointing = self._timed = None

    def _show(
        self, message: Message, target: Span, tags: Mapping[str, Any], timed: bool
    ) -> Message:
        self.pointing = Pointing(message, target, message.marks, tags)
        self._timed = self.pointing if timed else None
        self.clock.restart()
        return message

    def _observe(self, seconds: float, *, understood: bool) -> None:
        timed, self._timed = self._timed, None
        if timed and (self._until_next_query or not timed.needs_review):
            self.agent.observe(timed.message, seconds, understood=understood)
            timed.seconds, timed.understood = seconds, understood
