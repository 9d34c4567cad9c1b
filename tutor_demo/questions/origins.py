"""The values of the last run, and where a value or a printed text came from."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msggen import Span
from tutor_demo.checker.meaning.kinds import Symbol
from tutor_demo.checker.report import as_code
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.checker.syntax.walking import arguments_of, ends_of
from tutor_demo.locales import Sentence, tr
from tutor_demo.questions.facts import code_of, has_values
from tutor_demo.questions.flow import Flow, listed_values
from tutor_demo.questions.places import Answer
from tutor_demo.questions.statements import WRITES, is_call_of
from tutor_demo.speech.words import folded
from tutor_demo.tracing import Step

_MOST_ORIGINS = 4
_LONGEST_OUTPUT = 150
_NOT_KEPT = Sentence("The run was long, and I did not keep where {name} was last set.")
_NOT_SET = Sentence("I saw nothing give {name} a value before that.")


class _Setting(NamedTuple):
    """A step gave a value to a variable, or to a `part` of it such as `a[2]`."""

    step: Step
    part: str
    value: str


class _Fit(NamedTuple):
    """How well a write fits a question. Each field counts only if those before it are equal."""

    shared_digits: int
    is_the_statement: bool
    shared_letters: int
    has_a_name: bool
    step_number: int


class Origins:
    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._places = flow.places
        self._facts = flow.places.facts

    def values_of(self, symbol: Symbol, line: Span | None = None) -> Answer:
        """All that a variable held, and what it held just after each run of a line."""
        flow, name, key = self._flow, as_code(symbol.name), symbol.name.lower()
        history = self._history(symbol)
        if not history and self._is_all_kept(symbol):
            text = tr("In the last run, I saw nothing give {name} a value.", name=name)
            return Answer(text, self._places.declaration(symbol).place)
        in_sight = (step for step in flow.steps if key in step.values and symbol.storage != "field")
        seen = [step for step in in_sight if self._facts.sees(step.node, symbol)]
        there = [step for step in seen if line and step.span.line == line.line]
        rows = []
        if there:
            values = flow.in_order([(step, step.values[key].shown) for step in there])
            said = tr("Just after that, {name} held: {values}.", name=name, values=values)
            rows.append(self._places.on_line(there[0].span, said))
        if history:
            texts = [
                (step, value if part.lower() == key else f"{part} = {value}")
                for step, part, value in history
            ]
            given = Sentence("In the last run, {name} was given: {values}.")
            rows.append(given(name=name, values=flow.in_order(texts)))
        # Each call has its own locals, so those have no one last value.
        has_copies = bool(symbol.owner) and len({step.call for step in seen}) > 1
        if seen and len(history) != 1 and not has_copies:
            last = as_code(seen[-1].values[key].shown)
            rows.append(tr("Its last value was {value}.", value=last))
        steps = there or [setting.step for setting in history[-1:]]
        return Answer("\n".join(rows) or _NOT_KEPT(name=name), steps[0].span if steps else None)

    def of_value(self, symbol: Symbol) -> Answer:
        history = self._history(symbol)
        if not history:
            return self.values_of(symbol)
        rows = self._origins([symbol], self._flow.trace.total + 1)
        return Answer("\n".join(rows), history[-1].step.span)

    def last_values(self) -> Answer | None:
        values = self._flow.steps[-1].values.values() if self._flow.steps else ()
        if not values:
            return None
        return Answer(tr("At the end, the values were: {values}.", values=listed_values(values)))

    def of_output(self, question: str, statement: Node | None) -> Answer | None:
        """What a write printed, why it was reached, and where its values came from.

        It is the one whose text has most of the question's numbers, or else the `statement`, or
        the one with most of its words, or the last that printed the value of a variable.
        """
        flow, said = self._flow, set(_words_in(question))

        def fit(written: tuple[Step, str]) -> _Fit:
            step, text = written
            shared = said.intersection(_words_in(text))
            numbers = sum(len(word) for word in shared if not word[0].isalpha())
            letters = sum(len(word) for word in shared if len(word) > 3)
            has_a_name = bool(self._facts.symbols_in(step.span))
            digits = numbers if has_a_name else 0
            return _Fit(digits, step.node is statement, letters, has_a_name, step.number)

        best = max(self._output(), key=fit, default=None)
        is_silent = statement and is_call_of(statement, WRITES) and not flow.times(statement)
        if best is None or (is_silent and not fit(best).shared_digits):
            return None
        step, text = best
        printed = tr("That statement printed {text}.", text=as_code(text[:_LONGEST_OUTPUT]))
        rows = [f"{printed} {flow.values_at(step)}".strip(), *flow.leading_to(step)]
        rows += self._origins(self._symbols_in(step.span), step.number)
        return Answer("\n".join(dict.fromkeys(rows)), step.span)

    def _output(self) -> list[tuple[Step, str]]:
        """Each write with its text. Some of that is noted with the steps of calls inside it."""
        found, text = [], ""
        for step in self._flow.steps:
            text += step.printed
            if is_call_of(step.node, WRITES):
                if text.strip():
                    found.append((step, text))
                text = ""
        return found

    def _origins(self, symbols: Sequence[Symbol], before: int) -> list[str]:
        """The step that last set each variable, and then those that set what it used."""
        rows: list[str] = []
        told: set[Symbol] = set()
        waiting = [(symbol, before) for symbol in symbols]
        while waiting and len(told) < _MOST_ORIGINS:
            symbol, before = waiting.pop(0)
            if symbol in told:
                continue
            told.add(symbol)
            earlier = [each for each in self._history(symbol) if each.step.number < before]
            has_gap = self._flow.has_gap_between(earlier[-1].step.number if earlier else 0, before)
            if has_gap and not self._is_all_kept(symbol):
                rows.append(_NOT_KEPT(name=as_code(symbol.name)))
            elif earlier:
                step = earlier[-1].step
                rows += self._last_of(earlier)
                waiting += [(each, step.number) for each in self._sources(symbol, step)]
            elif symbol.role == "variable" and symbol.storage != "typed constant":
                rows.append(_NOT_SET(name=as_code(symbol.name)))
        return list(dict.fromkeys(rows))

    def _sources(self, symbol: Symbol, step: Step) -> list[Symbol]:
        """What an assignment to a variable used, or the parameter by which a call changed it."""
        facts, parts = self._facts, step.node.children
        if step.kind == "assignment" and symbol.role == "variable":
            is_its_own = facts.own_symbol(parts[0].first) is symbol
            return self._symbols_in(step.span) if is_its_own else []
        routine = facts.own_symbol(step.node.first) if step.kind == "call" else None
        if routine is None:
            return []
        given = [facts.own_symbol(ends_of(each)[0]) for each in arguments_of(parts[0])]
        parameters = (each for each in facts.symbols if each.owner is routine and each.passing)
        return [own for own, each in zip(parameters, given, strict=False) if each is symbol]

    def _last_of(self, history: Sequence[_Setting]) -> list[str]:
        step, part, value = history[-1]
        became = Sentence("{name} became {value} in {code}.")
        said = became(name=as_code(part), value=as_code(value), code=code_of(step.span))
        if before := [(each.step, each.value) for each in history[:-1] if each.part == part]:
            said += " " + tr("Before that, it was: {values}.", values=self._flow.in_order(before))
        is_worked_out = step.kind in ("assignment", "update")
        around = self._flow.leading_to(step) if is_worked_out else []
        return [self._places.on_line(step.span, said), *around]

    def _history(self, symbol: Symbol) -> list[_Setting]:
        is_field = symbol.storage == "field"
        start = r".*\." if is_field else ""
        pattern = re.compile(rf"{start}{re.escape(symbol.name)}\b", re.IGNORECASE)
        return [
            _Setting(step, part, value)
            for step in self._flow.steps
            for part, value in step.stored.items()
            if pattern.match(part) and (is_field or self._facts.sees(step.node, symbol))
        ]

    def _is_all_kept(self, symbol: Symbol) -> bool:
        """Whether nothing that sets a variable ran in the part of the run that was left out."""
        setters = self._places.homes(symbol, sets=True)
        if symbol.owner and (routine := self._facts.routine_of(symbol.owner)):
            setters.append(routine)
        return all(map(self._flow.is_all_kept, setters))

    def _symbols_in(self, place: Span) -> list[Symbol]:
        """The variables and functions, without arrays and records: one part tells too little."""
        return [
            each
            for each in dict.fromkeys(self._facts.symbols_in(place))
            if has_values(each)
            and each.storage != "field"
            and each.type.kind not in ("array", "record", "file", "pointer")
        ]


def _words_in(text: str) -> list[str]:
    """30.00 and 30 are one number."""
    found = re.findall(r"\d+(?:\.\d+)?|\w+", folded(text))
    return [word.rstrip("0").rstrip(".") if "." in word else word for word in found]
