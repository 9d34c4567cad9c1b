"""The headings of routines: overloading, `forward`, methods, and the names inside a routine."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from tutor_demo.checker.meaning.analysis import Analysis
from tutor_demo.checker.meaning.compatibility import same_parameters, same_signature
from tutor_demo.checker.meaning.declarations.names import declare, report_duplicate
from tutor_demo.checker.meaning.declarations.types import Types
from tutor_demo.checker.meaning.kinds import UNKNOWN, Parameter, Signature, Symbol, Type
from tutor_demo.checker.meaning.scopes import Scope, scope_of_fields
from tutor_demo.checker.report import quoted
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.locales import tr

_MODES_WITH_RESULT = (None, "objfpc", "delphi")
_MOST_OVERLOADS = 30
# Stands for the signatures of an ancestor or a unit, to which `overload` adds.
_ANY_CALL = Signature((Parameter(UNKNOWN, optional=True),), UNKNOWN, repeats=True)


@dataclass(eq=False)
class Heading:
    node: Node
    signature: Signature
    parameters: dict[str, Symbol]
    overloads: bool
    """Whether it has the directive `overload`."""

    @property
    def name(self) -> Lexeme:
        name: Lexeme = self.node.children[0]
        return name


class Routines:
    """The routines of one block, and the headings in it that still wait for their bodies."""

    def __init__(self, analysis: Analysis, scope: Scope) -> None:
        self._analysis = analysis
        self._scope = scope
        self._waiting: dict[str, list[Heading]] = {}
        self._bodies_left: Counter[str] = Counter()

    def expect_bodies(self, routines: Iterable[Node]) -> None:
        """Learn which routines the block has, before the first of them is entered."""
        self._bodies_left.update(routine.children[0].children[0].key for routine in routines)

    def announce(self, node: Node, symbols: dict[str, Symbol], prefix: str = "") -> Symbol:
        """Declare a heading whose body comes later. `prefix` is the type's name, for a method."""
        heading = self._read(node)
        symbol = self._declare(heading, symbols)
        if not any(word.key == "abstract" for word in node.children[1].children):
            self._waiting.setdefault(prefix + heading.name.key, []).append(heading)
        return symbol

    def report_missing_bodies(self) -> None:
        for headings in self._waiting.values():
            for heading in headings:
                name = heading.name
                explanation = tr(
                    "{name} is declared here, but its body is never written.",
                    name=quoted(name.text),
                )
                repair = tr("Write the routine below, with the same heading.")
                self._analysis.add("missing_body", name, explanation, repair)

    def enter(self, node: Node) -> tuple[Symbol, Scope]:
        """Declare a routine that has a body. Give its symbol, and the scope for that body."""
        analysis, heading = self._analysis, self._read(node)
        name = heading.name
        type_name, _, key = name.key.rpartition(".")
        outer, symbols = self._scope, self._scope.symbols
        if type_name:
            owner = self._owner(type_name, heading)
            outer, symbols = scope_of_fields(owner, self._scope), owner.fields
            outer = Scope(outer, {"self": Symbol("variable", "self", owner)})
        if promised := self._keep_promise(heading):
            heading, symbol = promised, symbols.get(key)
        elif type_name:
            symbol = None
            self._report_unannounced(heading, symbols is not UNKNOWN.fields)
        else:
            symbol = self._declare(heading, symbols)
        if not symbol or symbol.role != "routine":
            symbol = Symbol("routine", name.text, declared=name, signatures=(heading.signature,))
        inner = Scope(outer, heading.parameters)
        for parameter in heading.parameters.values():
            parameter.owner = symbol
        if heading.signature.result and heading.node.first.terminal == "function":
            self._reserve_result(inner, key, symbol, heading.signature.result)
        return analysis.bind(name, symbol), inner

    def _read(self, node: Node) -> Heading:
        heading, directives = node.children[:2]
        _, parameters, *results = heading.children
        symbols: dict[str, Symbol] = {}
        signature = Types(self._analysis, self._scope).signature(
            parameters, results[0] if results else None, symbols
        )
        if _lacks_result(heading) or heading.first.key == "constructor":
            signature = Signature(signature.parameters, UNKNOWN)
        overloads = any(word.key == "overload" for word in directives.children)
        return Heading(heading, signature, symbols, overloads)

    def _owner(self, type_name: str, heading: Heading) -> Type:
        symbol = self._scope.find(type_name)
        if symbol and symbol.type.kind == "record":
            return symbol.type
        if not symbol:
            name = heading.name
            explanation = tr(
                "There is no object type {name}.", name=quoted(name.text.partition(".")[0])
            )
            repair = tr('Use the name of a type from the "type" section.')
            self._analysis.add("undeclared_name", name, explanation, repair)
        return UNKNOWN

    def _report_unannounced(self, heading: Heading, type_is_known: bool) -> None:
        if type_is_known:
            name = heading.name
            explanation = tr(
                "{name} is not one of the methods of its type.", name=quoted(name.text)
            )
            repair = tr("Add its heading to the type, or correct its name.")
            self._analysis.add("undeclared_name", name, explanation, repair)

    def _keep_promise(self, heading: Heading) -> Heading | None:
        """The heading that holds for this body, if an earlier one announced it."""
        key = heading.name.key
        self._bodies_left[key] -= 1
        waiting = self._waiting.get(key)
        if not waiting:
            return None
        same = [other for other in waiting if same_signature(other.signature, heading.signature)]
        if not same and self._bodies_left[key] >= len(waiting) and "." not in key:
            return None  # it is another routine of the same name, and the promised one follows
        names = list(heading.parameters)
        promised = min(same or waiting, key=lambda other: list(other.parameters) != names)
        waiting.remove(promised)
        is_short = not heading.parameters and len(heading.node.children) == 2
        if is_short and self._analysis.settings.follows_turbo:
            return promised  # the parameters and the result need not be repeated
        if (
            _lacks_result(heading.node)
            or not same_signature(promised.signature, heading.signature)
            or list(promised.parameters) != list(heading.parameters)
        ):
            self._report_difference(heading, promised)
            heading.parameters = promised.parameters | heading.parameters
        return heading

    def _report_difference(self, heading: Heading, promised: Heading) -> None:
        analysis, name = self._analysis, promised.name
        explanation = tr(
            "This heading is different from the first heading of {name}.", name=quoted(name.text)
        )
        repair = tr("Give both the same parameters, with the same names, and the same result.")
        analysis.add(
            "wrong_heading", heading.node, explanation, repair, see=analysis.symbol_of(name)
        )

    def _declare(self, heading: Heading, symbols: dict[str, Symbol]) -> Symbol:
        analysis, node, signature = self._analysis, heading.node, heading.signature
        name = heading.name
        if _lacks_result(node):
            explanation = tr("A function's heading ends with a colon and the type of its result.")
            repair = tr('Add them, as in ": integer". If it gives no result, make it a procedure.')
            span = analysis.after(analysis.beside(node.last, -1))
            analysis.add("missing_type", span, explanation, repair)
        known = symbols.get(name.key)
        if known and known.role == "routine" and known not in analysis.open_routines:
            self._check_overload(heading, known)
            if len(known.signatures) < _MOST_OVERLOADS:
                known.signatures += (signature,)
            else:
                symbols[name.key] = Symbol("opaque", name.text, declared=name)
            return analysis.bind(name, known)
        if known and known.role in ("unit", "opaque"):
            del symbols[name.key]  # a routine may share the program's name
        is_method = symbols is not self._scope.symbols
        adds_to_others = heading.overloads and (is_method or self._scope.find(name.key))
        symbol = declare(analysis, symbols, name, "routine")
        symbol.signatures = (signature,)
        if adds_to_others or (known and known.role == "opaque"):
            symbol.signatures = (_ANY_CALL, signature)
        return symbol

    def _check_overload(self, heading: Heading, known: Symbol) -> None:
        name = heading.name
        forbidden = self._analysis.settings.follows_turbo and not heading.overloads
        if forbidden or any(_clashes(heading.signature, other) for other in known.signatures):
            report_duplicate(self._analysis, name, known)

    def _reserve_result(self, inner: Scope, key: str, function: Symbol, type_: Type) -> None:
        """Let the function's name, and `result` in the modes that have it, stand for its value."""
        analysis, mode = self._analysis, self._analysis.mode
        if not analysis.settings.follows_turbo:
            if (parameter := inner.symbols.get(key)) and parameter.declared:
                report_duplicate(analysis, parameter.declared, function)
            visible = inner.outer.find(key) if inner.outer else None
            inner.symbols.setdefault(key, visible or function)
        if mode not in _MODES_WITH_RESULT or key == "result":
            return
        ambiguous = mode is None and (outer := self._scope.find("result")) and not outer.built_in
        result = Symbol("variable", "result", UNKNOWN if ambiguous else type_, result_of=function)
        result.owner = function
        if mode is None:  # a variable of that name is then allowed, and wins
            inner.outer = Scope(inner.outer, {"result": result})
        else:
            inner.symbols.setdefault("result", result)


def _lacks_result(heading: Node) -> bool:
    """Whether it is a function's heading that ends after the name and the parameters."""
    return heading.first.terminal == "function" and len(heading.children) == 2


def _clashes(one: Signature, other: Signature) -> bool:
    """Whether no call could tell the two apart."""
    pairs = list(zip(one.parameters, other.parameters, strict=False))
    told_apart = any(
        UNKNOWN in (first.type, second.type)
        or (first.type.bounds, first.type.size) != (second.type.bounds, second.type.size)
        or (first.type.kind in ("array", "set", "pointer") and first.type.name != second.type.name)
        for first, second in pairs
    )
    same_kind = (one.result is None) == (other.result is None)
    return same_parameters(one, other) and same_kind and not told_apart
