"""Going forwards and backwards through a finished run."""

from tutor_demo.checker.report import printable, quoted
from tutor_demo.dialogs.forms import Command, Menu, Notice
from tutor_demo.locales import Sentence, tr, tr_in
from tutor_demo.session.base import Session
from tutor_demo.tracing import Step, Trace
from tutor_demo.tracing.telling import left_out, value_in_words, what_happened

_LONGEST_CODE = 150


class Stepper:
    """It is on while its notice is on show. After another notice, it goes on where it was."""

    def __init__(self, session: Session, trace: Trace) -> None:
        self.trace = trace
        self._session = session
        self._position = 0
        self._notice: Notice | None = None

    @property
    def step(self) -> Step:
        return self.trace.steps[self._position]

    @property
    def is_on(self) -> bool:
        # A notice that is repeated is a copy, with the same place.
        return self._notice is not None and self._session.notice.place is self._notice.place

    @property
    def commands(self) -> list[Command]:
        return [
            Command("next", tr_in("key label", "Next"), tr("go one step forwards"), self.forward),
            Command("back", tr_in("key label", "Back"), tr("go one step back"), self.back),
            Command("first", tr_in("key label", "First"), tr("go to the first step"), self.first),
            Command("last", tr_in("key label", "Last"), tr("go to the last step"), self.last),
            Command(
                "values", tr_in("key label", "Values"), tr("list all the values"), self.list_values
            ),
        ]

    def forward(self, steps: int = 1) -> None:
        self.go_to(self._position + steps)

    def back(self, steps: int = 1) -> None:
        self.go_to(self._position - steps)

    def first(self) -> None:
        self.go_to(0)

    def last(self) -> None:
        self.go_to(len(self.trace.steps) - 1)

    def go_to_number(self, number: int) -> None:
        """Or to the next step that was kept."""
        self.go_to(sum(step.number < number for step in self.trace.steps))

    def go_to(self, position: int) -> None:
        """Show one of `trace.steps`, or the nearest."""
        session, trace, before = self._session, self.trace, self._position
        self._position = min(max(position, 0), len(trace.steps) - 1)
        step = self.step
        where = {"number": step.number, "total": trace.total, "line": step.span.line}
        if step.call.routine:
            name = quoted(step.call.routine)
            headline = tr(
                "Step {number} of {total}, in {name}, on line {line}:", name=name, **where
            )
        else:
            headline = tr("Step {number} of {total}, on line {line}:", **where)
        remarks = [what_happened(step, trace)]
        if trace.gap and (before < trace.gap) != (self._position < trace.gap):
            remarks.insert(0, left_out(trace.left_out))
        if position < 0:
            remarks.append(tr("This is the first step."))
        elif step is trace.steps[-1] and step.is_finished:
            is_end = step.number == trace.total
            remarks.append(tr("This is the last step.") if is_end else left_out(trace.left_out))
        tip = Sentence("{next} to go on, {back} to go back, or {leave} to stop.")
        detail = f"    {printable(step.span.text)[:_LONGEST_CODE]}\n{' '.join(remarks).strip()}"
        session.pointer.drop()
        session.draft.move(step.span.start)
        self._notice = session.notice = Notice(
            headline, detail.rstrip(), "" if self.is_on else session.tip(tip), place=step.span
        )

    def list_values(self) -> None:
        listed = map(value_in_words, self.step.values.values())
        title = tr("The values after step {number}", number=self.step.number)
        self._session.dialog = Menu(title, "\n".join(listed) or tr("There are no variables here."))
