"""What one pass over a program's tree has noticed."""

from dataclasses import dataclass, field
from typing import NamedTuple

from msggen import Span
from tutor_demo.checker.meaning.kinds import INTEGER, Symbol, Type, Value, fits
from tutor_demo.checker.meaning.scopes import Scope
from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.report import Finding, quoted
from tutor_demo.checker.syntax.lexemes import Lexeme


class Stranger(NamedTuple):
    """A use of a name that has no declaration in sight."""

    name: Lexeme
    scope: Scope
    purpose: str
    """value, type or field."""


@dataclass
class Findings(TypedTree):
    units: set[str] = field(default_factory=set)
    findings: list[Finding] = field(default_factory=list)
    strangers: dict[str, list[Stranger]] = field(default_factory=dict)
    declared: dict[str, Symbol] = field(default_factory=dict)
    """The first declaration of each name, in whatever scope."""
    used: set[Symbol] = field(default_factory=set)
    open_routines: list[Symbol] = field(default_factory=list)
    blank_names: int = 0
    """How many declarations have a stand-in for a name. Each may account for one stranger."""
    oddities: int = 0
    """Things that are legal but that few would write. They count against a repair."""

    def add(
        self,
        code: str,
        span: Span,
        explanation: str,
        repair: str,
        replacement: str | None = None,
        *,
        see: Symbol | None = None,
    ) -> None:
        """Note a finding. `see` is a symbol whose declaration helps to understand it."""
        related = note = None
        if see and see.declared:
            related = self.span(see.declared)
            first = "first " * (code == "duplicate_name")
            note = f"{quoted(see.name)} is {first}declared at {{}}."
        self.findings.append(Finding(code, span, explanation, repair, replacement, related, note))

    def find(self, name: Lexeme, scope: Scope, purpose: str = "value") -> Symbol:
        """The symbol of a name. One that is not declared is noted, and comes back opaque."""
        if name.key and (symbol := scope.find(name.key)):
            self.used.add(symbol)
            return self.bind(name, symbol)
        if name.key:
            self.strangers.setdefault(name.key, []).append(Stranger(name, scope, purpose))
        return Symbol("opaque", name.text)

    def expect(self, value: Value, wanted: Type, see: Symbol | None = None) -> None:
        means_nil = self.mode == "delphi" and wanted.kind == "pointer" and value.first.key == "0"
        if not fits(value.type, wanted) and not means_nil:
            self.mismatch(value, wanted, see)

    def mismatch(self, value: Value, wanted: Type, see: Symbol | None = None) -> None:
        if value.divisions and fits(INTEGER, wanted):
            slash = self.span(value.divisions[0])
            spaced = self.program.text[slash.start - 1].isspace()
            self.add(
                "real_division",
                slash,
                '"/" always gives a real number, but a whole number is needed here.',
                'Use "div" for whole numbers, or round the result.',
                None if len(value.divisions) > 1 else "div" if spaced else " div ",
                see=see,
            )
            return
        needed = "another type" if value.type.said == wanted.said else wanted.said
        self.add(
            "type_mismatch",
            self.span(value.first, value.last),
            f"This is {value.type.said}, but {needed} is needed here.",
            _CONVERSIONS.get((value.type.kind, wanted.kind), "Change the value or the type."),
            see=see or value.symbol,
        )


_NO_QUOTES = 'Write a number without quotes, or convert the string with "val".'
_NUMBER_AS_TEXT = 'Convert the number with "str". If you meant it as text, put it in quotes.'
_CONVERSIONS = {
    ("real", "integer"): 'Use "round" or "trunc", or declare the variable as real.',
    ("string", "integer"): _NO_QUOTES,
    ("string", "real"): _NO_QUOTES,
    ("char", "integer"): 'Write a number without quotes, or use "ord" for a character\'s code.',
    ("integer", "string"): _NUMBER_AS_TEXT,
    ("real", "string"): _NUMBER_AS_TEXT,
    ("string", "char"): "Use one character, or declare the variable as a string.",
    ("integer", "boolean"): 'Compare it with something, as in "n <> 0", or use true or false.',
}
