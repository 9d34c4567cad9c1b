"""One pass over a program's tree: what it has learned so far, and what it has found wrong."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from tutor_demo.checker.meaning.kinds import Symbol, Type, Value
from tutor_demo.checker.meaning.scopes import Scope
from tutor_demo.checker.meaning.typed_tree import Place, TypedTree
from tutor_demo.checker.report import Finding, Severity, advise_writing, quoted
from tutor_demo.checker.syntax.directives import Settings
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.editor.edits import Edit
from tutor_demo.locales import tr

_COST_OF_AN_ERROR, _COST_OF_AN_ODDITY = 3.0, 1.2


@dataclass(slots=True)
class UndeclaredUse:
    """A use of a name that has no declaration in sight, with what the place asks of it."""

    name: Lexeme
    scope: Scope
    purpose: str
    """value, statement, target, counter, type or field."""
    routine: Symbol | None
    """The routine in which it stands."""
    arguments: Sequence[Value] | None = None
    type: Type | None = None
    """The type that is needed of it, or that it is given."""


@dataclass
class Analysis(TypedTree):
    settings: Settings = field(default_factory=Settings)
    units: dict[str, Scope] = field(default_factory=dict)
    """The names of each unit that is used, and those of the program under its own name."""
    unknown_units: list[Lexeme] = field(default_factory=list)
    """The units whose names the checker cannot see. Any undeclared name may be theirs."""
    findings: list[Finding] = field(default_factory=list)
    undeclared: dict[str, list[UndeclaredUse]] = field(default_factory=dict)
    symbols: list[Symbol] = field(default_factory=list)
    """All that the text declares, in whatever scope."""
    used: set[Symbol] = field(default_factory=set)
    open_routines: list[Symbol] = field(default_factory=list)
    """The routines round the place that is being checked, the innermost last."""
    open_loops: list[Symbol | None] = field(default_factory=list)
    """For each loop round that place, its counter or None."""
    exports: dict[str, Symbol] = field(default_factory=dict)
    """For a unit, the names of its interface."""
    has_objects: bool = False
    blank_names: int = 0
    """How many declarations have a stand-in for a name. Each may be an undeclared name's."""
    oddities: int = 0
    """Things that are legal but that few would write. They count against a repair."""

    @property
    def routine(self) -> Symbol | None:
        """The routine that is being checked, or None in the main program."""
        return self.open_routines[-1] if self.open_routines else None

    @property
    def doubt(self) -> float:
        """How much speaks against a mended program being what the learner meant."""
        undeclared = 0 if self.unknown_units else len(self.undeclared) - self.blank_names
        faults = len(self.findings) + max(0, undeclared)
        return _COST_OF_AN_ERROR * faults + _COST_OF_AN_ODDITY * self.oddities

    @cached_property
    def mentions(self) -> dict[Symbol, list[Lexeme]]:
        """Where each symbol is used. Ask only once the pass has ended."""
        found: dict[Symbol, list[Lexeme]] = {}
        for lexeme in self.lexemes:
            if (symbol := self.symbol_of(lexeme)) and lexeme is not symbol.declared:
                found.setdefault(symbol, []).append(lexeme)
        return found

    def add(
        self,
        code: str,
        place: Place,
        explanation: str,
        repair: str,
        change: str | Edit | None = None,
        *,
        see: Symbol | None = None,
        severity: Severity = "error",
    ) -> None:
        """Note a finding. `see` is a symbol whose declaration helps to understand it."""
        related = note = None
        if see and see.declared:
            related = self.span(see.declared)
            name = quoted(see.name)
            if code == "duplicate_name":
                note = tr("{name} is first declared at {}.", name=name)
            else:
                note = tr("{name} is declared at {}.", name=name)
        span = self.span_of(place)
        self.findings.append(
            Finding(code, span, explanation, repair, change, related, note, severity)
        )

    def correct(self, code: str, place: Place, explanation: str, text: str) -> None:
        """Note a finding whose advice and repair are both to write the text in its place."""
        self.add(code, place, explanation, advise_writing(text), text)

    def find(self, name: Lexeme, scope: Scope, purpose: str = "value") -> Symbol:
        """The symbol of a name. One that is not declared is noted, and comes back opaque."""
        if name.key and (symbol := scope.find(name.key)):
            self.used.add(symbol)
            return self.bind(name, symbol)
        if name.key:
            use = UndeclaredUse(name, scope, purpose, self.routine)
            self.undeclared.setdefault(name.key, []).append(use)
        return Symbol("opaque", name.text)

    def undeclared_use(self, name: Lexeme) -> UndeclaredUse | None:
        """The note that `find` made for this very lexeme, if it was not long ago."""
        uses = self.undeclared.get(name.key, ())
        return next((use for use in uses[-3:] if use.name is name), None)
