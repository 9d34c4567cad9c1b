"""What the last run did: the values, the way that it took, and where a value came from."""

import re
from collections.abc import Iterator, Sequence

from msggen import Span
from tutor_demo.checker.meaning.kinds import Symbol
from tutor_demo.checker.report import as_code, quoted
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.checker.syntax.walking import LOOPS, holds
from tutor_demo.locales import tr, tr_plural
from tutor_demo.questions.facts import ACTIONS, code_of, name_of
from tutor_demo.questions.places import Answer, Places
from tutor_demo.questions.statements import READS, is_call_of
from tutor_demo.tracing import Step, Trace

_DECIDING = LOOPS | {"if", "case"}
_FIRST_VALUES, _LAST_VALUES = 8, 3
_FIRST_TESTS, _LAST_TESTS = 3, 2
_MOST_ORIGINS = 4
_MORE = "..."


class Run:
    """`places` must be about the trace's own tree."""

    def __init__(self, trace: Trace, places: Places) -> None:
        self.trace = trace
        self._places = places
        self._facts = places.facts
        self._counts = {id(count.node): count for count in trace.counts.values()}
        self._steps = [step for step in trace.steps if step.is_finished]

    def values_of(self, symbol: Symbol, line: Span | None = None) -> Answer:
        """All that a variable held, and what it held just after each run of a line."""
        name, key = as_code(symbol.name), symbol.name.lower()
        history = list(self._history(symbol))
        seen = [s for s in self._steps if key in s.values and self._facts.sees(s.node, symbol)]
        rows = []
        if there := [step for step in seen if line and step.span.line == line.line]:
            values = self._in_order([(step, step.values[key].shown) for step in there])
            rows.append(
                self._places.on_line(
                    there[0].span,
                    tr("Just after that, {name} held: {values}.", name=name, values=values),
                )
            )
        if not history:
            rows.append(tr("In the last run, I saw nothing give {name} a value.", name=name))
            return Answer("\n".join(rows), self._places.declaration(symbol).place)
        if not (seen and seen[-1].values[key].has_parts):
            texts = [
                (step, text if part.lower() == key else f"{part} = {text}")
                for step, part, text in history
            ]
            rows.append(
                tr(
                    "In the last run, {name} was given: {values}.",
                    name=name,
                    values=self._in_order(texts),
                )
            )
        if seen and (len(history) > 1 or seen[-1].values[key].has_parts):
            rows.append(
                tr("Its last value was {value}.", value=as_code(seen[-1].values[key].shown))
            )
        return Answer("\n".join(rows), (there[0] if there else history[-1][0]).span)

    def flow(self, statement: Node) -> Answer:
        """How often a statement or a routine ran, and the tests that decided it."""
        rows, node = [self.how_often(statement), *self._tests(statement)], statement
        # A statement that never ran is explained by the nearest test that did.
        while (node is statement and node.kind not in LOOPS) or not self._times(node):
            if not (outer := self._facts.innermost(node, _DECIDING | {"routine"})):
                break
            rows += [self._row(outer, self.how_often(outer)), *self._tests(outer)]
            node = outer
        if not self._times(node) and self.trace.ending != "ended":
            rows.append(tr("The program stopped before it could finish."))
        return Answer("\n".join(rows), self._place_of(statement))

    def loops(self) -> Answer | None:
        """The loop in which the run was stopped, or else how often each loop went round."""
        loops = [node for node in self._facts.tree.nodes if node.kind in LOOPS]
        endless = [loop for loop in loops if loop.kind != "for" and self._was_stopped_in(loop)]
        if len(endless or loops) == 1:
            return self.flow((endless or loops)[0])
        if endless:  # each of these ran on, and the one that was started least often never ended
            return self.flow(min(reversed(endless), key=self._times))
        rows = self._places.listed(self._row(loop, self.how_often(loop)) for loop in loops)
        return Answer("\n".join(rows)) if rows else None

    def how_often(self, statement: Node) -> str:
        times, count = self._times(statement), self._counts.get(id(statement))
        if not times or count is None:
            return tr("In the last run, this never ran.")
        if statement.kind not in LOOPS:
            return tr_plural(
                "In the last run, this ran {count} time.",
                "In the last run, this ran {count} times.",
                times,
            )
        said = [
            tr_plural(
                "In the last run, this loop went round {count} time.",
                "In the last run, this loop went round {count} times.",
                count.turns,
            )
        ]
        if times > 1:
            said.append(tr("That is the total of its {count} starts.", count=times))
        if self._was_stopped_in(statement):
            said.append(tr("It was still going when the program was stopped."))
        return " ".join(said)

    def origin_of(self, symbol: Symbol) -> Answer:
        history = list(self._history(symbol))
        if not history:
            return self.values_of(symbol)
        last = history[-1][0]
        return Answer("\n".join(self._origins([symbol], last.number + 1)), last.span)

    def printing(self, step: Step) -> Answer:
        """What a step printed, and where its values came from, or else why it was reached."""
        rows = [tr("That statement printed {text}.", text=quoted(step.printed))]
        symbols = self._symbols_in(step.span)
        if not symbols or self._times(step.node) > 1:
            rows.append(self.flow(step.node).text)
        return Answer("\n".join([*rows, *self._origins(symbols, step.number)]), step.span)

    def steps_that_print(self) -> list[Step]:
        return [step for step in self._steps if step.printed.strip()]

    def _origins(self, symbols: Sequence[Symbol], before: int) -> list[str]:
        """The step that last set each variable, and then those that set what it used."""
        rows: list[str] = []
        waiting, told = [(symbol, before) for symbol in symbols], set()
        while waiting and len(told) < _MOST_ORIGINS:
            symbol, before = waiting.pop(0)
            if symbol in told:
                continue
            told.add(symbol)
            earlier = [each for each in self._history(symbol) if each[0].number < before]
            if self._is_gap_between(earlier[-1][0].number if earlier else 0, before):
                rows.append(
                    tr(
                        "The run was long, and I did not keep where {name} was last set.",
                        name=as_code(symbol.name),
                    )
                )
            elif earlier:
                step, part, text = earlier[-1]
                rows += self._setting(
                    step, part, text, [(each, text) for each, name, text in earlier if name == part]
                )
                if not is_call_of(step.node, READS) and step.kind != "routine":
                    waiting += [(each, step.number) for each in self._symbols_in(step.span)]
            elif symbol.role == "variable" and symbol.storage != "typed constant":
                rows.append(
                    tr("I saw nothing give {name} a value before that.", name=as_code(symbol.name))
                )
        return list(dict.fromkeys(rows))

    def _setting(
        self, step: Step, part: str, text: str, history: Sequence[tuple[Step, str]]
    ) -> Iterator[str]:
        said = tr(
            "{name} became {value} in {code}.",
            name=as_code(part),
            value=as_code(text),
            code=code_of(step.span),
        )
        if len(history) > 1:
            said += " " + tr("Before that, it was: {values}.", values=self._in_order(history[:-1]))
        yield self._places.on_line(step.span, said)
        outer = self._facts.innermost(step.node, _DECIDING)
        if outer and step.kind in ("assignment", "update"):
            yield self._row(
                outer,
                self.how_often(outer)
                if outer.kind in LOOPS
                else self._tests(outer, step.number)[-1],
            )

    def _history(self, symbol: Symbol) -> Iterator[tuple[Step, str, str]]:
        """Each step that gave a value to a variable or to a part of it, with the part and value."""
        is_field = symbol.storage == "field"
        start = r".*\." if is_field else ""
        pattern = re.compile(rf"{start}{re.escape(symbol.name)}\b", re.IGNORECASE)
        for step in self._steps:
            for part, text in step.stored.items():
                if pattern.match(part) and (is_field or self._facts.sees(step.node, symbol)):
                    yield step, part, text

    def _symbols_in(self, place: Span) -> list[Symbol]:
        symbols = map(self._facts.own_symbol, self._facts.lexemes_in(place))
        kept = (each for each in symbols if each and each.role in ("variable", "routine"))
        return [each for each in dict.fromkeys(kept) if each.storage != "field"]

    def _tests(self, statement: Node, before: float = float("inf")) -> list[str]:
        """The first and the last few times that a condition was tested, each with its values."""
        steps = [step for step in self._steps if step.node is statement and step.number < before]
        if statement.kind not in _DECIDING or not steps:
            return [""] * (before < float("inf"))
        if statement.kind in ("for", "for_in"):
            return [self._counting(statement, steps)]
        rows = list(map(self._test, steps))
        if len(rows) > 1 and len(set(rows)) == 1:
            return (
                [rows[0], tr("It was the same at every test that I kept.")]
                if before == float("inf")
                else rows[:1]
            )
        if len(rows) > _FIRST_TESTS + _LAST_TESTS:
            rows[_FIRST_TESTS:-_LAST_TESTS] = [_MORE]
        outcomes = self._counts[id(statement)].outcomes
        if statement.kind == "if" and len(steps) > 1:
            rows.insert(
                0,
                tr(
                    "Times true: {true}. Times false: {false}.",
                    true=outcomes[True],
                    false=outcomes[False],
                ),
            )
        return rows

    def _test(self, step: Step) -> str:
        code = self._facts.code(step.node.children[step.kind == "repeat"])
        if isinstance(step.outcome, bool):
            said = (
                tr("{code} was true.", code=code)
                if step.outcome
                else tr("{code} was false.", code=code)
            )
        elif step.outcome:
            said = tr("It took the branch {branch}.", branch=as_code(step.outcome))
        else:
            said = tr("No branch fitted.")
        return f"{said} {self._values_at(step)}".strip()

    def _counting(self, loop: Node, steps: Sequence[Step]) -> str:
        counter = loop.children[0]
        turns = [
            (s, s.values[counter.key].shown) for s in steps if s.outcome and counter.key in s.values
        ]
        said = (
            tr(
                "In the last run, {name} was given: {values}.",
                name=self._facts.code(counter),
                values=self._in_order(turns),
            )
            if turns
            else tr("Its first value was already past its last.")
        )
        return f"{said} {self._values_at(steps[-1], but=counter.key)}".strip()

    def _values_at(self, step: Step, but: str = "") -> str:
        values = [
            each for each in self.trace.values_in(step.span, step) if each.name.lower() != but
        ]
        listed = ", ".join(as_code(f"{value.name} = {value.shown}") for value in values)
        return tr("The values were: {values}.", values=listed) if values else ""

    def _in_order(self, values: Sequence[tuple[Step, str]]) -> str:
        """Dots stand for what is left out, here or in the trace."""
        texts: list[str] = []
        for at, (step, text) in enumerate(values):
            is_shown = at < _FIRST_VALUES or at >= len(values) - _LAST_VALUES
            has_gap = at > 0 and self._is_gap_between(values[at - 1][0].number, step.number)
            if (has_gap or not is_shown) and texts[-1] != _MORE:
                texts.append(_MORE)
            texts += [as_code(text)] * is_shown
        return ", ".join(texts)

    def _is_gap_between(self, one: int, other: int) -> bool:
        steps, gap = self.trace.steps, self.trace.gap
        return gap is not None and one <= steps[gap - 1].number < other - 1

    def _was_stopped_in(self, loop: Node) -> bool:
        """The last step may be in a routine that the loop called, so its last test tells too."""
        if self.trace.ending != "stopped" or not self.trace.steps:
            return False
        last = next((s for s in reversed(self.trace.steps) if s.node is loop), None)
        goes_on = last is not None and last.outcome is (loop.kind != "repeat")
        in_its_call = [s for s in self.trace.steps if last and s.call is last.call]
        return holds(loop, self.trace.steps[-1].span.start) or (
            goes_on and holds(loop, in_its_call[-1].span.start)
        )

    def _times(self, statement: Node) -> int:
        count = self._counts.get(id(statement))
        return count.reached if count else 0

    def _place_of(self, node: Node) -> Span:
        return (
            self._facts.heading(node) if node.kind in ACTIONS else self._facts.span(name_of(node))
        )

    def _row(self, node: Node, text: str) -> str:
        place = self._place_of(node)
        return self._places.on_line(place, f"{code_of(place)}: {text}")
