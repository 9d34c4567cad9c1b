"""Check the names and types of a whole program or unit that parses."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from msggen import Program, Span
from tutor_demo.checker.meaning.analysis import Analysis
from tutor_demo.checker.meaning.declarations.blocks import Block
from tutor_demo.checker.meaning.declarations.names import check_not_reserved, report_duplicate
from tutor_demo.checker.meaning.kinds import Symbol
from tutor_demo.checker.meaning.library import COMMON_UNITS, is_standard_unit, unit_symbols
from tutor_demo.checker.meaning.scopes import Scope
from tutor_demo.checker.report import quoted
from tutor_demo.checker.syntax.directives import Settings
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node, Parse
from tutor_demo.locales import tr

_IMPLICIT_UNITS = {"objfpc": ["objpas"], "delphi": ["objpas"], "iso": ["iso7185"]}


class OwnUnit(NamedTuple):
    """What became of the search for a unit beside the program."""

    outcome: str
    """read; unreadable, if its names cannot be known; circular; absent; or program, if the file
    of that name holds no unit."""
    symbols: Mapping[str, Symbol] = {}


UnitReader = Callable[[str, bool], OwnUnit]
"""Takes a unit's name in lower case, and whether it is named in the interface of a unit."""


def read_meaning(
    program: Program, settings: Settings, read_unit: UnitReader, parse: Parse
) -> Analysis:
    root = parse.tree()
    analysis = Analysis(program, parse.lexemes, root, settings.mode, settings=settings)
    top = _TopLevel(analysis, read_unit)
    if root.children[0].kind == "unit":
        top.check_unit(root.children[0])
    else:
        top.check_program(*root.children)
    return analysis


class _TopLevel:
    """The outermost scopes: the names that the units bring, then the program's own."""

    def __init__(self, analysis: Analysis, read_unit: UnitReader) -> None:
        self._analysis = analysis
        self._read_unit = read_unit
        self._library = Scope()
        self._unit_names = Scope(self._library)
        self._own = Scope(self._unit_names)
        for unit in ("system", *_IMPLICIT_UNITS.get(analysis.mode or "", ())):
            self._bring(unit, unit_symbols(unit))
            self._name_unit(Symbol("unit", unit))
        if not any(lexeme.key in ("variant", "olevariant") for lexeme in analysis.lexemes):
            del self._library.symbols["null"]  # it is for variants, and a beginner means `nil`

    def check_program(self, header: Node, uses: Node, block: Node) -> None:
        self._name_itself([part for part in header.children if isinstance(part, Lexeme)])
        self._use(uses, in_interface=False)
        Block(self._analysis, self._own).check(block.children)

    def check_unit(self, unit: Node) -> None:
        *names, interface, implementation = unit.children
        self._name_itself(names)
        self._compare_with_file(self._analysis.span(names[0], names[-1]))
        block = Block(self._analysis, self._own)
        self._use(interface.children[0], in_interface=True)
        block.declare(interface.children[1:])
        symbols = self._own.symbols
        self._analysis.exports = {key: s for key, s in symbols.items() if s.role != "unit"}
        self._use(implementation.children[0], in_interface=False)
        block.check(implementation.children[1:])

    def _compare_with_file(self, name: Span) -> None:
        file = PurePath(name.program.name or "")
        # A file from DOS has only the first eight letters of the name.
        if not file.suffix or file.stem.lower() in (name.text.lower(), name.text.lower()[:8]):
            return
        explanation = tr(
            "A unit must have the name of its file, which is {name}.", name=quoted(file.name)
        )
        repair = tr(
            "Give both the same name: rename the unit, or save the file as {name}.",
            name=quoted(name.text + file.suffix),
        )
        self._analysis.add("unknown_unit", name, explanation, repair)

    def _name_itself(self, parts: list[Lexeme]) -> None:
        if len(parts) == 1 and parts[0].key:
            check_not_reserved(self._analysis, parts[0])
            self._name_unit(Symbol("unit", parts[0].text, declared=parts[0]))
            self._analysis.units.setdefault(parts[0].key, self._own)

    def _name_unit(self, symbol: Symbol) -> None:
        key = symbol.name.lower()
        if key in self._unit_names.symbols and symbol.declared:
            report_duplicate(self._analysis, symbol.declared, self._unit_names.symbols[key])
        self._unit_names.symbols[key] = symbol
        if self._analysis.mode not in ("delphi", "iso"):  # there a declaration may hide it
            self._own.symbols.setdefault(key, symbol)

    def _use(self, uses: Node, *, in_interface: bool) -> None:
        for name in uses.children[0].children if uses.children else ():
            own = self._read_unit(name.key, in_interface)
            symbols = own.symbols if own.outcome != "absent" else unit_symbols(name.key)
            if own.outcome == "circular":
                explanation = tr(
                    "The unit {name} needs this unit, and this one needs it.",
                    name=quoted(name.text),
                )
                repair = tr('Move it to a "uses" line after "implementation".')
                self._analysis.add("unknown_unit", name, explanation, repair)
            elif own.outcome == "program":
                explanation = tr(
                    "The file of {name} is in the program's folder, but it is not a unit.",
                    name=quoted(name.text),
                )
                repair = tr('Start that file with "unit {name};".', name=name.text)
                self._analysis.add("unknown_unit", name, explanation, repair)
            elif (
                not symbols
                and own.outcome != "read"
                and name.key
                and not is_standard_unit(name.key)
            ):
                symbols = self._explain_absent(name, is_certain=own.outcome == "absent")
            if symbols or own.outcome == "read":
                self._bring(name.key, symbols)
            else:
                self._analysis.unknown_units.append(name)
            self._name_unit(Symbol("unit", name.text, declared=name))

    def _explain_absent(self, name: Lexeme, *, is_certain: bool) -> Mapping[str, Symbol]:
        """Report a unit that does not exist. Give the names of the one that was meant, if any."""
        from rapidfuzz.distance import OSA  # most programs have no misspelt word

        analysis, span = self._analysis, self._analysis.span(name)
        plain = name.key.rpartition(".")[2]  # Delphi writes System.SysUtils
        meant = next((u for u in (*COMMON_UNITS, "wincrt") if OSA.distance(plain, u) <= 1), None)
        if meant and (is_certain or meant in ("crt", "math", "sysutils")):
            explanation = tr(
                'There is no unit {name}, but there is "{code}".',
                name=quoted(name.text),
                code=meant,
            )
            analysis.correct("misspelt_name", span, explanation, meant)
            analysis.units[meant] = Scope()
            return unit_symbols(meant)
        if is_certain:
            explanation = tr(
                "The unit {name} does not come with Free Pascal, "
                "and its file is not in the program's folder.",
                name=quoted(name.text),
            )
            repair = tr(
                'Put "{name}.pas" in the same folder, or remove the unit from "uses".',
                name=name.text,
            )
            analysis.add("unknown_unit", span, explanation, repair)
        return {}

    def _bring(self, unit: str, symbols: Mapping[str, Symbol]) -> None:
        self._analysis.units[unit] = Scope(None, dict(symbols))
        library = self._library.symbols
        # A later unit's routine may add to an earlier one's, so the two keep all their signatures.
        merged = {
            key: _merged(library[key], symbols[key]) for key in symbols.keys() & library.keys()
        }
        library |= {**symbols, **merged}


def _merged(earlier: Symbol, later: Symbol) -> Symbol:
    if earlier.role == later.role == "routine":
        return replace(later, signatures=later.signatures + earlier.signatures)
    return earlier if later.role == "opaque" and earlier.role in ("constant", "routine") else later
