"""The type of each expression, and the names in it."""

from collections.abc import Sequence
from dataclasses import replace

from tutor_demo.checker.meaning.analysis import Analysis
from tutor_demo.checker.meaning.compatibility import can_cast, fits
from tutor_demo.checker.meaning.demands import describe_pair, expect, mismatch
from tutor_demo.checker.meaning.expressions import suffixes
from tutor_demo.checker.meaning.expressions.calls import check_call
from tutor_demo.checker.meaning.expressions.conditions import explain_ungrouped
from tutor_demo.checker.meaning.expressions.constants import literal_value
from tutor_demo.checker.meaning.expressions.formats import (
    check_format,
    explain_plus,
    refuse_format,
    refuse_type,
)
from tutor_demo.checker.meaning.expressions.intrinsics import TAKE_TYPES, TAKE_WIDTHS, call_built_in
from tutor_demo.checker.meaning.expressions.operators import apply_prefix, combine, compare
from tutor_demo.checker.meaning.hidden_names import describe_role, report_if_hiding
from tutor_demo.checker.meaning.kinds import (
    CHAR,
    ORDINAL,
    POINTER,
    STRING,
    UNKNOWN,
    Symbol,
    Type,
    Value,
)
from tutor_demo.checker.meaning.scopes import Scope
from tutor_demo.checker.report import quoted
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.locales import tr

_CHAINS = ("sum", "term", "expression")
_TAKE_ONLY_VALUES = ("inc", "dec", "ord", "val", "str", "concat", "include", "exclude", "dispose")


class Expressions:
    """Evaluates expressions in one scope.

    Each has a purpose, which says what a bare name may be:

    - value: something that has a value, which is the usual case;
    - anything: also a type or a routine, as in `sizeof(t)`, or where the wanted type is not known;
    - statement: a procedure;
    - target: something that is given a value.
    """

    def __init__(self, analysis: Analysis, scope: Scope) -> None:
        self._analysis = analysis
        self._scope = scope

    def expect(self, node: Node | Lexeme, wanted: Type, see: Symbol | None = None) -> Value:
        value = self.value_for(node, [wanted])
        expect(self._analysis, value, wanted, see)
        return value

    def value_for(self, node: Node | Lexeme, wanted: Sequence[Type]) -> Value:
        """The value of an expression that should have one of these types."""
        if isinstance(node, Node) and node.kind == "set_value":
            is_array = any(type_.kind in ("array", "unknown") for type_ in wanted)
            return self._analysis.record(node, self._set_value(node, is_array=is_array))
        if any(type_.kind == "routine" for type_ in wanted):
            return self._routine_value(node)
        return self.value(node, "anything" if UNKNOWN in wanted else "value")

    def value(self, node: Node | Lexeme, purpose: str = "value") -> Value:
        analysis = self._analysis
        if isinstance(node, Lexeme):
            # A byte order mark or a code page makes the compiler read whole characters.
            utf8 = analysis.program.encoding == "utf-8" and not analysis.settings.names_code_page
            value = literal_value(node, utf8_bytes=utf8)
        elif node.kind == "designator":
            value = self._designator(node, purpose)
        elif node.kind in _CHAINS:
            value = self._chain(node)
        else:
            value = getattr(self, f"_{node.kind}")(node)
        return analysis.record(node, value)

    def _chain(self, node: Node) -> Value:
        analysis, children = self._analysis, node.children
        earlier = len(analysis.findings)
        join = compare if node.kind == "expression" else combine
        left = self.value(children[0])
        for place in range(1, len(children), 2):
            operator = children[place]
            right = self.value(
                children[place + 1], "anything" if operator.key in ("is", "as") else "value"
            )
            left = join(analysis, left, operator, right)
        if node.kind == "expression":
            explain_ungrouped(analysis, node, earlier)
        return left

    def _not(self, node: Node) -> Value:
        return apply_prefix(self._analysis, node.first, self.value(node.children[-1]))

    _signed = _not

    def _nil(self, node: Node) -> Value:
        return Value(POINTER, node.first, node.last)

    def _address(self, node: Node) -> Value:
        operand = self.value(node.children[0], "anything")
        routine, type_ = operand.symbol, UNKNOWN
        is_routine = routine and routine.role == "routine" and operand.first is operand.last
        if routine and is_routine and len(routine.signatures) == 1 and routine.declared:
            if (
                not self._analysis.settings.follows_turbo
                and routine not in self._analysis.open_routines
            ):
                type_ = Type("routine", signature=routine.signatures[0])
        elif operand.assignable and operand.type.kind not in ("unknown", "routine"):
            type_ = POINTER
        return Value(type_, node.first, node.last)

    def _routine_value(self, node: Node | Lexeme) -> Value:
        """A routine as a value, which Free Pascal's own modes write with `@`."""
        value = self.value(node, "anything")
        routine = value.symbol
        is_bare = routine and routine.role == "routine" and value.first is value.last
        if is_bare and value.type is UNKNOWN and not self._analysis.settings.follows_turbo:
            span = self._analysis.span_of(value)
            explanation = tr(
                'In this mode, a routine that is passed or stored needs "@" before it.'
            )
            repair = tr('Write "@{name}".', name=span.text)
            self._analysis.add("missing_token", span, explanation, repair, f"@{span.text}")
        return value

    def _control_character(self, node: Node) -> Value:
        if len(node.last.key) > 1:
            explanation = tr('The "^" goes after a pointer\'s name, not before it.')
            span, mended = self._analysis.span_of(node), f"{node.last.text}^"
            self._analysis.correct("wrong_token", span, explanation, mended)
            return Value(UNKNOWN, node.first, node.last)
        code = ord(node.last.key.upper()) ^ 64 if node.last.key else None
        return Value(CHAR, node.first, node.last, constant=code)

    def _string_cast(self, node: Node) -> Value:
        return self._cast(STRING, node.first, self.value(node.children[0], "anything"), node.last)

    def _range(self, node: Node) -> Value:
        low, high = (self.value(child) for child in node.children)
        if {low.type.kind, high.type.kind} == {"char", "string"}:
            return Value(STRING, node.first, node.last)
        if not fits(high.type, low.type):
            mismatch(self._analysis, high, low.type)
        return Value(low.type, node.first, node.last, varying=low.varying or high.varying)

    def _set_value(self, node: Node, *, is_array: bool = False) -> Value:
        members = [
            self.value(child, "anything" if is_array else "value") for child in node.children
        ]
        known = [member for member in members if member.type is not UNKNOWN]
        element = known[0].type if known else UNKNOWN
        for member in known:
            if is_array:
                element = element if member.type.kind == element.kind else UNKNOWN
            elif not fits(member.type, ORDINAL) or not fits(member.type, element):
                mismatch(self._analysis, member, element if fits(element, ORDINAL) else ORDINAL)
                element = UNKNOWN
                break
        varying = next((member.varying for member in members if member.varying), None)
        type_ = Type("set", element=element, form="literal")
        return Value(type_, node.first, node.last, varying=varying)

    def _formatted(self, node: Node) -> Value:
        value = self.value(node.children[0])
        last = self._scope.find(node.last.key)
        if last and last.role == "type":
            refuse_type(self._analysis, value, node)
            return value
        widths = [self.value(child) for child in node.children[1:]]
        check_format(self._analysis, value, widths)
        return value

    def _designator(self, node: Node, purpose: str) -> Value:
        """A name or a parenthesis, with all that follows it."""
        head, *selectors = node.children
        if isinstance(head, Node):
            inner = head.children[0]
            if isinstance(inner, Lexeme) or inner.kind == "designator":
                self._analysis.oddities += 1
            value = self.value(inner, "anything" if purpose == "anything" else "value")
            value = replace(value, first=head.first, last=head.last)
        elif head.terminal == "TEXT":
            value = Value(STRING, head, head)
        else:
            value = self._named(head, selectors, purpose)
        while selectors:
            value = self._select(value, selectors, purpose)
        return value

    def _named(self, name: Lexeme, selectors: list[Node], purpose: str) -> Value:
        """The value of a name. What belongs to it, such as arguments, leaves `selectors`."""
        analysis, last = self._analysis, name
        symbol = analysis.find(name, self._scope, "value" if purpose == "anything" else purpose)
        following = selectors[0].kind if selectors else None
        if symbol.role == "unit" and following == "member_of":
            last = selectors.pop(0).last
            symbol = analysis.find(last, analysis.units.get(name.key) or Scope(hides_anything=True))
        elif (
            symbol.role not in ("routine", "opaque")
            and symbol.type.kind not in ("routine", "unknown")
        ) or symbol.role == "unit":
            is_called = following == "arguments" or (purpose == "statement" and not following)
            is_cast = symbol.role == "type" and following and purpose != "statement"
            if (
                is_called
                and not is_cast
                and report_if_hiding(analysis, name, self._scope, symbol, ["routine"])
            ):
                symbol = Symbol("opaque", name.text)
        return self._use(symbol, name, last, selectors, purpose)

    def _use(
        self, symbol: Symbol, name: Lexeme, last: Lexeme, selectors: list[Node], purpose: str
    ) -> Value:
        """The value of a symbol that the lexemes from `name` to `last` stand for."""
        role = symbol.role
        if role == "variable":
            return Value(symbol.type, name, last, True, symbol, varying=last, whole=symbol)
        if role == "constant":
            return Value(symbol.type, name, last, False, symbol, constant=symbol.constant)
        if role == "opaque":
            return Value(UNKNOWN, name, last, True, symbol)
        if role == "routine":
            return self._routine(symbol, name, last, selectors, purpose)
        following = selectors[0] if selectors else None
        if (
            role == "type"
            and following
            and following.kind == "arguments"
            and len(following.children) == 1
        ):
            selectors.pop(0)
            operand = self.value(following.children[0], "anything")
            return self._cast(symbol.type, name, operand, following.last)
        if role == "type" and following and following.kind == "member_of":
            if symbol.type.form or symbol.type.kind in ("enumeration", "unknown"):
                return Value(symbol.type, name, last, True)
        elif role in ("type", "label") and purpose == "anything" and not following:
            return Value(UNKNOWN, name, last, True, symbol)
        self._not_a_value(symbol, name)
        return Value(UNKNOWN, name, last, True)

    def _not_a_value(self, symbol: Symbol, name: Lexeme) -> None:
        analysis = self._analysis
        if report_if_hiding(
            analysis, name, self._scope, symbol, ["variable", "constant", "routine"]
        ):
            return
        explanation = tr(
            "{name} is {role}, not a variable or a value.",
            name=quoted(name.text),
            role=describe_role(symbol),
        )
        repair, replacement = tr("Declare a variable with another name, and use that here."), None
        if symbol.role == "type" and symbol.declared:
            variables = (s for s in self._scope.visible().values() if s.role == "variable")
            of_type = [variable.name for variable in variables if variable.type is symbol.type]
            repair = tr("Declare a variable of this type, and use the variable here.")
            if of_type:
                repair = tr("Use a variable of this type, such as {name}.", name=quoted(of_type[0]))
            if len(of_type) == 1 and symbol.type.kind in ("array", "record"):
                replacement = of_type[0]
        analysis.add("not_a_value", name, explanation, repair, replacement, see=symbol)

    def _cast(self, wanted: Type, name: Lexeme, operand: Value, last: Lexeme) -> Value:
        result = replace(operand, type=wanted, first=name, last=last, symbol=None, divisions=())
        if operand.type.kind != wanted.kind or wanted.kind == "integer":
            number, bounds = operand.constant, wanted.bounds
            inside = isinstance(number, int) and bounds and bounds[0] <= number <= bounds[1]
            result.constant = number if inside else None
        if not can_cast(operand.type, wanted):
            given, needed = describe_pair(operand.type, wanted)
            explanation = tr(
                "The name of a type cannot turn {given} into {needed}.", given=given, needed=needed
            )
            repair = {
                "real": tr('Use "trunc" to drop the fraction, or else "round".'),
                "string": tr('Use "val" to turn a string into a number.'),
            }.get(operand.type.kind, tr('Use "str" to turn a number into a string.'))
            replacement = (
                "trunc" if (operand.type.kind, wanted.kind) == ("real", "integer") else None
            )
            self._analysis.add("type_mismatch", name, explanation, repair, replacement)
        return result

    def _routine(
        self, routine: Symbol, name: Lexeme, last: Lexeme, selectors: list[Node], purpose: str
    ) -> Value:
        """A call, the result of the function that is being written, or the routine itself."""
        analysis = self._analysis
        following = selectors[0].kind if selectors else None
        if following == "arguments":
            return self._call(routine, name, selectors.pop(0), selectors, purpose)
        results = [signature.result for signature in routine.signatures]
        # Turbo Pascal reads a function's own name as a call, except where it is assigned to.
        means_result = purpose == "target" or not analysis.settings.follows_turbo
        if means_result and routine in analysis.open_routines and any(results):
            type_ = results[0] if results[0] and len(results) == 1 else UNKNOWN
            return Value(type_, name, last, True, routine, varying=name)
        if (purpose == "anything" and following in (None, "dereference")) or (
            purpose == "target" and not following
        ):
            return Value(UNKNOWN, name, last, symbol=routine)
        if not any(signature.takes(0) for signature in routine.signatures):
            if report_if_hiding(analysis, name, self._scope, routine, ["variable", "constant"]):
                return Value(UNKNOWN, name, last, True)
            if following == "index":
                suffixes.select_after_procedure(analysis, selectors[0])
                last = selectors[-1].last
                selectors.clear()
                return Value(UNKNOWN, name, last, True)
        return self._call(routine, name, Node("arguments", [], last, last), selectors, purpose)

    def _call(
        self, routine: Symbol, name: Lexeme, arguments: Node, selectors: list[Node], purpose: str
    ) -> Value:
        analysis, last = self._analysis, arguments.last
        if routine.built_in and analysis.unknown_units and routine.name not in TAKE_WIDTHS:
            self._arguments(arguments, None)  # that unit may have a routine of the same name
            return Value(UNKNOWN, name, last, True)
        values = self._arguments(arguments, routine)
        if routine.built_in:
            result = call_built_in(analysis, routine, values, name, last)
        else:
            type_ = check_call(analysis, routine, values, last)
            result = Value(type_, name, last, symbol=routine, varying=name) if type_ else None
        if result:
            return result
        if selectors:
            suffixes.select_after_procedure(analysis, selectors[0])
            selectors.clear()
            return Value(UNKNOWN, name, last, True)
        if purpose not in ("statement", "target") and not (
            analysis.has_objects and purpose == "anything"
        ):
            explanation = tr(
                "{name} is a procedure, so it gives no value.", name=quoted(routine.name)
            )
            repair = tr("Call it in a separate statement, or make it a function.")
            if routine.built_in:
                repair = tr(
                    "Call it in a separate statement, with the variable in its parentheses."
                )
            analysis.add("not_a_value", name, explanation, repair, see=routine)
        return Value(UNKNOWN, name, last, symbol=routine)

    def _arguments(self, node: Node, routine: Symbol | None) -> list[Value]:
        analysis = self._analysis
        signatures = (
            [s for s in routine.signatures if s.takes(len(node.children))] if routine else []
        )
        built_in = routine.name if routine and routine.built_in else None
        values = []
        for position, child in enumerate(node.children):
            parameters = (signature.parameter(position) for signature in signatures)
            wanted = [parameter.type for parameter in parameters if parameter] or [UNKNOWN]
            earlier = len(analysis.findings)
            if built_in in TAKE_TYPES and position == 0:
                value = self.value(child, "anything")
                if value.symbol and value.symbol.role == "type":
                    value = replace(value, type=value.symbol.type)
            elif built_in in ("new", "dispose") and position:  # a method of the object
                unknown = Scope(hides_anything=True)
                value = Expressions(analysis, unknown).value(child)
            elif built_in in _TAKE_ONLY_VALUES:
                value = self.value(child)
            else:
                value = self.value_for(child, wanted)
            values.append(value)
            analysis.oddities += is_parenthesised(child)
            if built_in in TAKE_WIDTHS:
                explain_plus(analysis, child, earlier)
            elif (
                routine
                and isinstance(child, Node)
                and child.kind == "formatted"
                and len(analysis.findings) == earlier
            ):
                refuse_format(analysis, value, child)
        return values

    def _select(self, base: Value, selectors: list[Node], purpose: str) -> Value:
        """The value after the first of the selectors, which is taken out."""
        analysis, selector = self._analysis, selectors.pop(0)
        part = Value(UNKNOWN, base.first, selector.last, varying=base.varying)
        part.assignable = base.assignable or base.varying is not None
        if base.type.kind in ("array", "string", "record") and base.type.form not in (
            "dynamic",
            "class",
        ):
            part.whole = base.whole
        if selector.kind == "index":
            indexes = [self.value(child) for child in selector.children]
            part.type = suffixes.select_element(analysis, base, indexes)
            part.varying = base.varying or (
                base.first if base.symbol and base.symbol.role == "constant" else None
            )
        elif selector.kind == "dereference":
            part.type, part.assignable = suffixes.select_target(analysis, base, selector), True
        elif selector.kind == "member_of":
            field = suffixes.select_field(analysis, base, selector)
            if field and field.role == "routine":
                return self._routine(field, base.first, selector.last, selectors, purpose)
            if field:
                part.type, part.symbol = field.type, field
        elif base.type.signature:
            called = Symbol("routine", base.last.text, declared=None, imported=True)
            called.signatures = (base.type.signature,)
            return self._call(called, base.first, selector, selectors, purpose)
        else:
            arguments = self._arguments(selector, None)
            if use := analysis.undeclared_use(base.last):
                use.arguments = arguments
            if base.type is not UNKNOWN:
                suffixes.refuse_arguments(analysis, base, selector)
        part.assignable = part.assignable or part.type is UNKNOWN
        return part


def is_parenthesised(node: Node | Lexeme) -> bool:
    """Whether parentheses hold the whole expression."""
    if not isinstance(node, Node) or node.kind != "designator":
        return False
    return len(node.children) == 1 and node.first.terminal == "("
