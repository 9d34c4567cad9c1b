"""The way that the last run took: how often a statement ran, and the tests that decided it."""

from collections.abc import Iterable, Sequence

from msggen import Span
from tutor_demo.checker.report import as_code, quoted
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.checker.syntax.walking import LOOPS, holds
from tutor_demo.locales import Sentence, tr, tr_plural
from tutor_demo.questions.facts import ACTIONS, code_of, name_of
from tutor_demo.questions.places import Answer, Places
from tutor_demo.questions.statements import condition_of
from tutor_demo.tracing import Step, Trace
from tutor_demo.tracing.telling import values_at_end
from tutor_demo.tracing.values import Value

_DECIDING = LOOPS | {"if", "case"}
_FIRST_VALUES, _LAST_VALUES = 10, 3
_FIRST_TESTS, _LAST_TESTS = 3, 2
_MORE = "..."
_OUTCOMES = {True: Sentence("{code} was true."), False: Sentence("{code} was false.")}


class Flow:
    """`places` must be about the trace's own tree."""

    def __init__(self, trace: Trace, places: Places) -> None:
        self.trace = trace
        self.places = places
        self.steps = [step for step in trace.steps if step.is_finished]
        self._facts = places.facts
        self._counts = {id(count.node): count for count in trace.counts.values()}

    def of(self, statement: Node) -> Answer:
        """A statement or a routine. One that never ran is explained by the nearest that did."""
        rows, node = [self._how_often(statement), *self._tests(statement)], statement
        while (node is statement and node.kind not in LOOPS) or not self.times(node):
            if not (outer := self._facts.innermost(node, _DECIDING | {"routine"})):
                break
            rows += [self._row(outer, self._how_often(outer)), *self._tests(outer)]
            node = outer
        if not self.times(node) and self.trace.ending != "ended":
            rows.append(tr("The program stopped before its end."))
        return Answer("\n".join(rows), self._place_of(statement))

    def overall(self) -> Answer | None:
        """The loop in which the run was stopped, or else how each loop and each choice went."""
        nodes = [node for node in self._facts.tree.nodes if node.kind in _DECIDING]
        loops = [node for node in nodes if node.kind in LOOPS]
        endless = [loop for loop in loops if loop.kind != "for" and self._was_stopped_in(loop)]
        if endless or len(nodes) == 1:
            # A loop that started again and again has also ended again and again.
            return self.of(min(reversed(endless or nodes), key=self.times))
        choices = [node for node in nodes if node.kind not in LOOPS]
        rows = self.places.listed(self._row(n, self.in_brief(n)) for n in [*loops, *choices])
        return Answer("\n".join(rows)) if rows else None

    def in_brief(self, statement: Node) -> str:
        """How often it ran, and the values that it met the last time."""
        if statement.kind not in ACTIONS:
            return ""
        said = [self._how_often(statement)]
        last = next((step for step in reversed(self.steps) if step.node is statement), None)
        if last and statement.kind in ("if", "case", "while", "repeat"):
            if self.times(statement) > 1 or statement.kind in LOOPS:
                said.append(tr("The last time:"))
            said.append(self._test(last))
        elif last and (values := self._listed_at(last)):
            said.append(tr("Just after it last ran, the values were: {values}.", values=values))
        return " ".join(said)

    def leading_to(self, step: Step) -> list[str]:
        """How often the loop round a step went round, or how the test before it came out."""
        outer = self._facts.innermost(step.node, _DECIDING)
        if outer is None:
            return []
        if outer.kind in LOOPS:
            is_counted = outer.kind in ("for", "for_in")
            return [
                self._row(outer, self._how_often(outer) if is_counted else self.in_brief(outer))
            ]
        tests = [each for each in self.steps if each.node is outer]
        earlier = [each for each in tests if each.number < step.number and each.call is step.call]
        return [self.places.on_line(each.span, self._test(each)) for each in earlier[-1:]]

    def times(self, statement: Node) -> int:
        count = self._counts.get(id(statement))
        return count.reached if count else 0

    def is_all_kept(self, statement: Node) -> bool:
        count = self._counts.get(id(statement))
        kept = sum(step.node is statement for step in self.trace.steps)
        return not self.trace.gap or count is None or kept >= count.reached + count.turns

    def in_order(self, values: Sequence[tuple[Step, str]]) -> str:
        """Dots stand for what is left out, here or in the trace."""
        texts: list[str] = []
        for at, (step, text) in enumerate(values):
            is_shown = at < _FIRST_VALUES or at >= len(values) - _LAST_VALUES
            has_gap = at > 0 and self.has_gap_between(values[at - 1][0].number, step.number)
            if (has_gap or not is_shown) and texts[-1] != _MORE:
                texts.append(_MORE)
            if is_shown:
                texts.append(quoted(text) if text == "''" else as_code(text))
        return ", ".join(texts)

    def has_gap_between(self, one: int, other: int) -> bool:
        """Whether steps were left out between those of two numbers."""
        steps, gap = self.trace.steps, self.trace.gap
        return gap is not None and one <= steps[gap - 1].number < other - 1

    def _how_often(self, statement: Node) -> str:
        if not (times := self.times(statement)):
            return tr("In the last run, this never ran.")
        if statement.kind not in LOOPS:
            return tr_plural(
                "In the last run, this ran {count} time.",
                "In the last run, this ran {count} times.",
                times,
            )
        said = tr_plural(
            "In the last run, this loop went round {count} time.",
            "In the last run, this loop went round {count} times.",
            self._counts[id(statement)].turns,
        )
        if times > 1:
            said += " " + tr("That is the total of its {count} starts.", count=times)
        if self._was_stopped_in(statement):
            said += " " + tr("It was still going when the program was stopped.")
        return said

    def _tests(self, statement: Node) -> list[str]:
        """The first and the last few times that a condition was tested, each with its values."""
        steps = [step for step in self.steps if step.node is statement]
        if statement.kind not in _DECIDING or not steps:
            return []
        if statement.kind in ("for", "for_in"):
            return [self._counting(statement, steps)]
        if self._was_stopped_in(statement):
            return [self._test(steps[-1]), *values_at_end(self.trace, steps[-1].span)]
        if len(steps) <= _FIRST_TESTS + _LAST_TESTS:
            rows = list(map(self._test, steps))
        else:
            first, last = steps[:_FIRST_TESTS], steps[-_LAST_TESTS:]
            rows = [*map(self._test, first), _MORE, *map(self._test, last)]
        if all(row in (rows[0], _MORE) for row in rows):
            rows = rows[:1]  # Every test came out the same, so one tells it all.
        if statement.kind == "if" and len(steps) > 1:
            outcomes = self._counts[id(statement)].outcomes
            tally = Sentence("Times true: {true}. Times false: {false}.")
            rows.insert(0, tally(true=outcomes[True], false=outcomes[False]))
        return rows

    def _test(self, step: Step) -> str:
        if isinstance(step.outcome, bool):
            said = _OUTCOMES[step.outcome](code=self._facts.code(condition_of(step.node)))
        elif step.outcome:
            said = tr("It took the branch {branch}.", branch=as_code(step.outcome))
        else:
            said = tr("No branch fitted.")
        return f"{said} {self.values_at(step)}".strip()

    def _counting(self, loop: Node, steps: Sequence[Step]) -> str:
        counter = loop.children[0]
        turns = [step for step in steps if step.outcome and counter.key in step.values]
        if turns:
            name = self._facts.code(counter)
            values = self.in_order([(step, step.values[counter.key].shown) for step in turns])
            said = tr("{name} was, in turn: {values}.", name=name, values=values)
        else:
            said = tr("Its first value was already past its last.")
        return f"{said} {self.values_at(steps[-1])}".strip()

    def values_at(self, step: Step) -> str:
        listed = self._listed_at(step)
        return tr("The values were: {values}.", values=listed) if listed else ""

    def _listed_at(self, step: Step) -> str:
        return listed_values(self.trace.values_in(step.span, step))

    def _was_stopped_in(self, loop: Node) -> bool:
        """The run's last step may be in a routine that the loop called."""
        if self.trace.ending != "stopped" or loop.kind not in LOOPS:
            return False
        latest = {step.call.number: step for step in self.trace.steps}
        call = self.trace.steps[-1].call if self.trace.steps else None
        while call and (step := latest.get(call.number)):
            has_left = step.node is loop and step.leaves_loop
            if holds(loop, step.span.start):
                return not has_left
            call = call.caller
        return False

    def _place_of(self, node: Node) -> Span:
        is_routine = node.kind not in ACTIONS
        return self._facts.span(name_of(node)) if is_routine else self._facts.heading(node)

    def _row(self, node: Node, text: str) -> str:
        place = self._place_of(node)
        return self.places.on_line(place, f"{code_of(place)}: {text}")


def listed_values(values: Iterable[Value]) -> str:
    return ", ".join(as_code(f"{value.name} = {value.shown}") for value in values)
