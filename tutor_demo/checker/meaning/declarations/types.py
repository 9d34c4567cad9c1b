"""Turn the text of a type into a `Type`."""

from dataclasses import replace

from msggen import Span
from tutor_demo.checker.meaning.analysis import Analysis
from tutor_demo.checker.meaning.compatibility import fits, is_counted
from tutor_demo.checker.meaning.declarations.names import declare
from tutor_demo.checker.meaning.demands import (
    expect_constant,
    expect_ordinal,
    mismatch,
    report_reversed_range,
)
from tutor_demo.checker.meaning.expressions.evaluator import Expressions
from tutor_demo.checker.meaning.hidden_names import describe_role, report_if_hiding
from tutor_demo.checker.meaning.kinds import (
    INTEGER,
    LONG_STRING,
    ORDINAL,
    ORDINALS,
    SHORT_STRING,
    UNKNOWN,
    UNTYPED_FILE,
    Parameter,
    Signature,
    Symbol,
    Type,
    integer_type,
)
from tutor_demo.checker.meaning.scopes import Scope
from tutor_demo.checker.meaning.undeclared import explain_foreign
from tutor_demo.checker.native import FOREIGN_TYPES
from tutor_demo.checker.report import quoted
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.checker.syntax.walking import ends_of
from tutor_demo.editor.edits import Edit
from tutor_demo.locales import tr

_LONGEST_STRING = 255
_LARGEST_SET = 255
_LARGEST_ARRAY = 2**63 - 1


class Types:
    """Reads the types in one scope."""

    def __init__(self, analysis: Analysis, scope: Scope) -> None:
        self._analysis = analysis
        self._scope = scope
        self._expressions = Expressions(analysis, scope)
        self._pointers: list[tuple[Type, Node]] = []
        self._defining: tuple[Lexeme, Type] | None = None
        """The name that a definition is giving to a type, and the record if it is one."""

    def read(self, node: Node) -> Type:
        type_: Type = getattr(self, f"_{node.kind}")(node)
        return type_

    def define(self, name: Lexeme, node: Node) -> None:
        """Read `name = type`."""
        record = Type("record", name.text)
        self._defining = name, record
        type_ = self._fill_record(node, record) if node.kind == "record" else self.read(node)
        self._defining = None
        if node.kind != "type_name" and type_ is not UNKNOWN:
            type_.name = name.text
        declare(self._analysis, self._scope.symbols, name, "type", type_)

    def settle_pointers(self) -> None:
        """Look up what pointers point to, which may be defined later in the same section."""
        for pointer, target in self._pointers:
            pointer.element = self.read(target)
        self._pointers.clear()

    def _report(self, code: str, node: Node, explanation: str, repair: str) -> Type:
        self._analysis.add(code, node, explanation, repair)
        return UNKNOWN

    def _type_name(self, node: Node) -> Type:
        analysis, name = self._analysis, node.first
        if name.terminal == "string":
            return LONG_STRING if analysis.settings.long_strings else SHORT_STRING
        if name.terminal == "file":
            return UNTYPED_FILE
        if self._defining and name.key == self._defining[0].key != "" and name is node.last:
            explanation = tr("The type {name} cannot contain itself.", name=quoted(name.text))
            repair = tr('Use another type here. To link records, use a pointer to one, with "^".')
            return self._report("invalid_type", node, explanation, repair)
        if name.key == "string" and not self._scope.find("string"):  # a plain name in ISO mode
            return SHORT_STRING
        symbol = analysis.find(name, self._scope, "type")
        if symbol.role == "unit" and name is not node.last:
            unit = analysis.units.get(name.key) or Scope(hides_anything=True)
            symbol = analysis.find(node.last, unit, "type")
        if symbol.role in ("type", "opaque"):
            return symbol.type if name is node.last or symbol.role == "type" else UNKNOWN
        if name.key in FOREIGN_TYPES and symbol.built_in:
            explain_foreign(analysis, name, FOREIGN_TYPES[name.key])
        elif not report_if_hiding(analysis, name, self._scope, symbol, ["type"]):
            self._not_a_type(name, symbol)
        return UNKNOWN

    def _not_a_type(self, name: Lexeme, symbol: Symbol) -> None:
        analysis = self._analysis
        explanation = tr(
            "{name} is {role}, but a type is needed here.",
            name=quoted(name.text),
            role=describe_role(symbol),
        )
        repair, replacement = tr("Write a type, such as integer, or a range, such as 1..10."), None
        is_index = analysis.beside(name, 1).key in ("]", ",")
        if is_index and symbol.type.kind == "integer" and isinstance(symbol.constant, int):
            repair = tr('Give a range, such as "1..{name}".', name=name.text)
            replacement = f"1..{name.text}" if symbol.constant > 0 else None
        elif is_index:
            repair = tr("Give a range of constants, such as 1..100.")
        analysis.add("not_a_type", name, explanation, repair, replacement, see=symbol)

    def _subrange(self, node: Node) -> Type:
        analysis = self._analysis
        low = self._expressions.value(_as_expression(node.children[0]))
        high = self._expressions.value(node.children[1])
        repair = tr("Use a number or a constant that is large enough for every case.")
        for bound in (low, high):
            expect_constant(analysis, bound, tr("The limits of a range must be constants."), repair)
        if {low.type.kind, high.type.kind} & {"real", "string"} and fits(low.type, high.type):
            explanation = tr("A range cannot be made of strings.")
            if "real" in (low.type.kind, high.type.kind):
                explanation = tr("A range cannot be made of real numbers.")
            repair = tr('Use integers or single characters, or use the whole type, such as "real".')
            return self._report("invalid_type", node, explanation, repair)
        type_ = expect_ordinal(analysis, low, ORDINAL)
        if not fits(high.type, type_):
            mismatch(analysis, high, type_)
            return UNKNOWN
        if type_ is UNKNOWN or not (
            isinstance(low.constant, int) and isinstance(high.constant, int)
        ):
            return UNKNOWN if type_.kind in ("unknown", "enumeration") else Type(type_.kind)
        if low.constant > high.constant:
            report_reversed_range(analysis, low, high)
            return UNKNOWN
        if type_.kind == "integer":
            return integer_type(low.constant, high.constant)
        parent = (type_.parent or type_) if type_.kind == "enumeration" else None
        return replace(type_, name="", bounds=(low.constant, high.constant), parent=parent)

    def _enumeration(self, node: Node) -> Type:
        enumeration = Type("enumeration")
        number: int | None = -1
        for member in node.children:
            name, *given = member.children
            if given:
                constant = self._expressions.value(given[0]).constant
                number = constant if isinstance(constant, int) else None
            elif number is not None:
                number += 1
            symbol = declare(self._analysis, self._scope.symbols, name, "constant", enumeration)
            symbol.constant = number
            enumeration.fields[name.key] = symbol
        if all(len(member.children) == 1 for member in node.children):
            enumeration.bounds = (0, len(node.children) - 1)
        return enumeration

    def _short_string(self, node: Node) -> Type:
        length = self._expressions.expect(node.children[0], INTEGER)
        rule = tr("The length of a string type must be a constant.")
        expect_constant(self._analysis, length, rule, tr("Use a number or a constant."))
        if not isinstance(length.constant, int):
            return replace(SHORT_STRING, size=None)
        if not 1 <= length.constant <= _LONGEST_STRING:
            explanation = tr("The length of a string type must be from 1 to 255.")
            repair = tr('Use at most 255. For longer text, use the type "ansistring".')
            self._analysis.add("out_of_range", length, explanation, repair)
        return replace(SHORT_STRING, name=f"string[{length.constant}]", size=length.constant + 1)

    def _pointer(self, node: Node) -> Type:
        pointer = Type("pointer", element=UNKNOWN, size=8)
        self._pointers.append((pointer, node.children[0]))
        return pointer

    def _open_array(self, node: Node) -> Type:
        element = self.read(node.children[0]) if node.children else UNKNOWN
        return Type("array", element=element, form="open")

    def _array(self, node: Node) -> Type:
        *index_nodes, element_node = node.children
        if not index_nodes:
            if self._defining and element_node.first.key == self._defining[0].key:
                element = self._defining[1]  # its elements live outside it, so a record may recur
            else:
                element = self.read(element_node)
            return Type("array", element=element, size=8, form="dynamic")
        rule = tr("The index of an array must be a value that can be counted.")
        indexes = [self._ordinal(index, rule) for index in index_nodes]
        type_ = self.read(element_node)
        for index in reversed(indexes):
            count = index.value_count
            size = count * type_.size if count and type_.size else None
            type_ = Type("array", element=type_, index=index, size=size, form="fixed")
        if type_.size and type_.size > _LARGEST_ARRAY:
            explanation = tr("This array is larger than any computer's memory.")
            return self._report("invalid_type", node, explanation, tr("Give it a smaller range."))
        return type_

    def _ordinal(self, node: Node, rule: str) -> Type:
        type_ = self.read(node)
        if type_.kind in ORDINALS or type_ is UNKNOWN:
            return type_
        explanation = rule + " " + tr("It cannot be {given}.", given=type_.said)
        return self._report("invalid_type", node, explanation, tr("Use a range, such as 1..10."))

    def _set(self, node: Node) -> Type:
        rule = tr("A member of a set must be a value that can be counted.")
        element = self._ordinal(node.children[0], rule)
        if (
            element.bounds
            and element.kind != "char"
            and not 0 <= element.bounds[0] <= element.bounds[1] <= _LARGEST_SET
        ):
            explanation = tr("A set can hold only the numbers from 0 to 255.")
            repair = tr('Use "byte", or a range within 0..255.')
            element = self._report("invalid_type", node.children[0], explanation, repair)
        return Type("set", element=element)

    def _file(self, node: Node) -> Type:
        element = self.read(node.children[0])
        if is_counted(element):
            explanation = tr(
                "A file cannot hold long strings or dynamic arrays, because their size changes."
            )
            repair = tr('Give each string a length, as in "string[50]", and each array a range.')
            self._report("invalid_type", node.children[0], explanation, repair)
        return Type("file", element=element, form="typed")

    def _routine_type(self, node: Node) -> Type:
        parameters, *results = node.children
        signature = self.signature(parameters, results[0] if results else None, {})
        return Type("routine", signature=signature, size=8)

    def signature(
        self, parameters: Node, result: Node | None, symbols: dict[str, Symbol]
    ) -> Signature:
        """Read the rest of a heading, and declare its parameters among the symbols."""
        listed: list[Parameter] = []
        for group in parameters.children:
            if group.kind == "routine_parameter":
                declare(self._analysis, symbols, group.children[0], "variable")
                listed.append(Parameter(UNKNOWN))
            else:
                listed += self._parameters(group, symbols, any(p.optional for p in listed))
        result_type = self.read(result) if result else None
        if result and result_type and result_type.kind == "file":
            explanation = tr("A function cannot give a file as its result.")
            repair = tr('Pass the file as a "var" parameter.')
            result_type = self._report("invalid_type", result, explanation, repair)
        return Signature(tuple(listed), result_type)

    def _parameters(
        self, group: Node, symbols: dict[str, Symbol], after_default: bool
    ) -> list[Parameter]:
        analysis = self._analysis
        modes, names, *rest = group.children
        passing = modes.first.key if modes.children else "value"
        type_ = self.read(rest[0]) if rest else UNKNOWN
        span = analysis.span_of(names)
        if not rest and passing == "value":
            explanation = tr("A parameter needs a colon and a type.")
            repair = tr('Add them, as in ": integer".')
            analysis.add("missing_type", analysis.after(names.last), explanation, repair)
        elif type_.kind == "file" and passing in ("value", "const"):
            explanation = tr('A file can be passed only as a "var" parameter.')
            fix = Edit(analysis.span(group.first, names.last), f"var {span.text}")
            analysis.add("missing_var", span, explanation, tr('Put "var" before it.'), fix)
        elif rest[1:]:
            self._default(rest[1], type_, span, passing, len(names.children))
        elif after_default:
            explanation = tr("After a parameter with a default value, all the others need one too.")
            repair = tr("Put this parameter earlier, or give it a default value.")
            analysis.add("wrong_heading", span, explanation, repair)
        for name in names.children:
            declare(analysis, symbols, name, "variable", type_).passing = passing
        by_reference = passing in ("var", "out")
        return [Parameter(type_, by_reference, len(rest) > 1, name.text) for name in names.children]

    def _default(
        self, node: Node | Lexeme, type_: Type, names: Span, passing: str, count: int
    ) -> None:
        analysis = self._analysis
        value = self._expressions.expect(node, type_)
        rule = tr("A default value must be a constant.")
        expect_constant(analysis, value, rule, tr("Use a number or a constant."))
        if analysis.mode in ("fpc", "tp", "iso"):
            explanation = tr(
                'The mode "{mode}" has no default values for parameters.', mode=analysis.mode
            )
            repair = tr('Remove the value, or use "{$mode objfpc}".')
            analysis.add("wrong_heading", value, explanation, repair)
        elif passing in ("var", "out") or count > 1:
            explanation = tr(
                'A default value belongs to one parameter, which cannot be a "var" one.'
            )
            repair = tr("Declare each one separately, or remove the value.")
            analysis.add("wrong_heading", names, explanation, repair)

    def _record(self, node: Node) -> Type:
        return self._fill_record(node, Type("record"))

    def _fill_record(self, node: Node, record: Type) -> Type:
        record.size = self._fields(node.children[0], record)
        return record

    def _fields(self, fields: Node, record: Type) -> int | None:
        """Declare the fields, and give their size."""
        size: int | None = 0
        for part in fields.children:
            if part.kind == "field":
                added = self.field(part, record)
                size = None if size is None or added is None else size + added
            else:
                self._variants(part, record)
                size = None
        return size

    def field(self, node: Node, record: Type) -> int | None:
        """Declare the fields of `a, b: type`, and give their size."""
        names, type_ = node.children[0].children, self.read(node.children[1])
        for name in names:
            declare(self._analysis, record.fields, name, "variable", type_).storage = "field"
        return type_.size and type_.size * len(names)

    def _variants(self, node: Node, record: Type) -> None:
        *tags, tag_node = [c for c in node.children if isinstance(c, Lexeme) or c.kind != "variant"]
        assert isinstance(tag_node, Node)
        rule = tr('What follows "case" must be a value that can be counted.')
        tag_type = self._ordinal(tag_node, rule)
        for tag in tags:
            assert isinstance(tag, Lexeme)
            declare(self._analysis, record.fields, tag, "variable", tag_type).storage = "field"
        for variant in node.children[len(tags) + 1 :]:
            for choice in variant.children[0].children:  # Free Pascal takes choices of any type
                for end in choice.children if getattr(choice, "kind", "") == "range" else [choice]:
                    self._expressions.value(end)
            earlier = len(record.fields)
            self._fields(variant.children[1], record)
            for field in list(record.fields.values())[earlier:]:
                if is_counted(field.type) and field.declared:
                    explanation = tr(
                        "A variant of a record cannot hold a long string or a dynamic array."
                    )
                    repair = tr(
                        'Give the string a length, as in "string[50]", or the array a range.'
                    )
                    self._analysis.add("invalid_type", field.declared, explanation, repair)


def _as_expression(bound: Node) -> Node | Lexeme:
    """A range's lower bound, which has a rule of its own to tell it from an enumeration."""
    parts = [
        Node("designator", [part], part, part)
        if isinstance(part, Lexeme) and part.terminal == "NAME"
        else part
        for part in bound.children
    ]
    if bound.first.terminal == "SIGN":
        parts[:2] = [Node("signed", parts[:2], bound.first, ends_of(parts[1])[1])]
    # Multiplications come before additions.
    terms: list[Node | Lexeme] = [parts[0]]
    for operator, operand in zip(parts[1::2], parts[2::2], strict=True):
        if isinstance(operator, Lexeme) and operator.terminal == "TIMES":
            children = [terms[-1], operator, operand]
            terms[-1] = Node("term", children, ends_of(terms[-1])[0], ends_of(operand)[1])
        else:
            terms += [operator, operand]
    return terms[0] if len(terms) == 1 else Node("sum", terms, bound.first, bound.last)
