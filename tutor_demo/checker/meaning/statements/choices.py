"""The choices of a `case`: each is a constant of the right type, and no two overlap."""

from bisect import bisect_right
from typing import Any, NamedTuple

from msggen import Span
from tutor_demo.checker.meaning.analysis import Analysis
from tutor_demo.checker.meaning.demands import (
    expect,
    expect_constant,
    ordinal_text,
    report_reversed_range,
)
from tutor_demo.checker.meaning.expressions.evaluator import Expressions
from tutor_demo.checker.meaning.kinds import ORDINALS, UNKNOWN, Type, Value
from tutor_demo.checker.report import Finding, printable
from tutor_demo.checker.syntax.directives import TURBO_MODES
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.editor.edits import Edit
from tutor_demo.locales import tr


class _Range(NamedTuple):
    low: Any
    high: Any
    span: Span


class Choices:
    def __init__(self, analysis: Analysis, expressions: Expressions, selector: Value) -> None:
        self._analysis = analysis
        self._expressions = expressions
        self._selector = selector
        self._type = self._check_selector(selector)
        self._taken: list[_Range] = []
        """Sorted, and with no overlap."""

    def _check_selector(self, selector: Value) -> Type:
        analysis, type_ = self._analysis, selector.type
        if type_.kind in ORDINALS or type_ is UNKNOWN:
            return type_
        if type_.kind == "string" and analysis.mode not in TURBO_MODES:
            return type_
        explanation = tr(
            'This is {given}, but "case" needs an integer, '
            "a character or another value that can be counted.",
            given=type_.said,
        )
        repair = tr('Use "if" statements, or give it another type.')
        analysis.add("type_mismatch", selector, explanation, repair, see=selector.symbol)
        return UNKNOWN

    def check(self, choice: Node | Lexeme) -> None:
        analysis = self._analysis
        parts = choice.children if isinstance(choice, Node) and choice.kind == "range" else [choice]
        ends = [self._expressions.value(part) for part in parts]
        low, high = ends[0], ends[-1]
        if low.first.key == "default" and low.symbol and low.symbol.built_in:
            self._explain_default(low.first)
            return
        earlier = len(analysis.findings)
        for end in ends:
            rule = tr('A choice of a "case" must be a constant.')
            expect_constant(
                analysis, end, rule, tr('Use a constant or a range, such as 1..9, or use "if".')
            )
            if len(analysis.findings) == earlier:
                expect(analysis, end, self._type, self._selector.symbol)
        first, last = self._key(low), self._key(high)
        if (
            first is None
            or last is None
            or any(f.severity == "error" for f in analysis.findings[earlier:])
        ):
            return
        if first > last:
            report_reversed_range(analysis, low, high)
        else:
            self._take(_Range(first, last, analysis.span(low.first, high.last)))

    def _explain_default(self, word: Lexeme) -> None:
        analysis = self._analysis
        explanation = tr('A Pascal "case" has "else", with no colon, for all other values.')
        fix = Edit(analysis.span(word, analysis.beside(word, 1)), "else")
        analysis.add("foreign_name", word, explanation, tr('Write "else".'), fix)

    def _key(self, value: Value) -> Any:
        """The constant in the form in which this `case` compares its choices, or None."""
        constant = value.constant
        if self._type.kind == "string":
            return chr(constant) if isinstance(constant, int) else constant
        return constant if isinstance(constant, int) and self._type is not UNKNOWN else None

    def _take(self, new: _Range) -> None:
        place = bisect_right(self._taken, new.high, key=lambda taken: taken.low)
        if place == 0 or self._taken[place - 1].high < new.low:
            self._taken.insert(place, new)
            return
        old = self._taken[place - 1]
        shared = max(old.low, new.low)
        text = (
            f"'{printable(shared)}'"
            if isinstance(shared, str)
            else ordinal_text(shared, self._type)
        )
        explanation = tr(
            'The value {text} already belongs to another choice of this "case".', text=text
        )
        repair = tr("Change one of the two, so that each value is in only one choice.")
        note = tr("The other choice is at {}.")
        self._analysis.findings.append(
            Finding("duplicate_choice", new.span, explanation, repair, None, old.span, note)
        )
