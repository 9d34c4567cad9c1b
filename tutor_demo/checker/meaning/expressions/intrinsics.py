"""The built-in routines whose rules no signature can state, such as `write`, `inc` and `high`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tutor_demo.checker.meaning.analysis import Analysis
from tutor_demo.checker.meaning.compatibility import are_integers_of_one_size, is_textual
from tutor_demo.checker.meaning.demands import (
    check_range,
    expect,
    expect_changeable,
    expect_ordinal,
    mismatch,
)
from tutor_demo.checker.meaning.expressions.calls import check_argument, check_call
from tutor_demo.checker.meaning.expressions.constants import CONSTANT_FUNCTIONS, fold_call
from tutor_demo.checker.meaning.kinds import (
    INTEGER,
    ORDINAL,
    ORDINALS,
    POINTER,
    REAL,
    STRING,
    UNKNOWN,
    Parameter,
    Symbol,
    Type,
    Value,
)
from tutor_demo.checker.report import quoted
from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.locales import tr

TAKE_TYPES = words("sizeof low high new length")
"""Those whose first argument may be the name of a type."""
TAKE_WIDTHS = words("write writeln writestr str")
_READ_OR_WRITE = words("read readln write writeln")


class _Call(NamedTuple):
    analysis: Analysis
    routine: Symbol
    arguments: Sequence[Value]
    result: Value
    """As far as the signature tells it. A rule may make it more exact."""


def call_built_in(
    analysis: Analysis, routine: Symbol, arguments: Sequence[Value], name: Lexeme, last: Lexeme
) -> Value | None:
    """The result of a call of a routine of the library, or None for a procedure."""
    if routine.name in _READ_OR_WRITE and arguments:
        first = arguments[0].type
        if first is UNKNOWN:  # it may be a file of any type
            return None
        if first.kind == "file":
            _check_file_call(analysis, routine, arguments, name, last)
            return None
    earlier = len(analysis.findings)
    type_ = check_call(analysis, routine, arguments, last)
    result = Value(type_ or UNKNOWN, name, last, symbol=routine, varying=name)
    if routine.name in CONSTANT_FUNCTIONS:
        result.varying = next((value.varying for value in arguments if value.varying), None)
        if arguments and len(analysis.findings) == earlier:
            result.constant = fold_call(routine.name, arguments[0].constant)
    if routine.name in _RULES and arguments and len(analysis.findings) == earlier:
        _RULES[routine.name](_Call(analysis, routine, arguments, result))
    return result if type_ else None


def _check_file_call(
    analysis: Analysis, routine: Symbol, arguments: Sequence[Value], name: Lexeme, last: Lexeme
) -> None:
    file, *values = arguments
    if file.type.form == "text":
        check_call(analysis, routine, values, last)
    elif file.type.form == "untyped":
        explanation = tr(
            '"{name}" needs to know what a file holds, and this one has no type.', name=routine.name
        )
        repair = tr('Declare it as "text" or "file of ...", or use "blockread" and "blockwrite".')
        analysis.add("type_mismatch", file, explanation, repair, see=file.symbol)
    elif routine.name.endswith("ln"):
        explanation = tr(
            'Only a text file has lines, so "{name}" cannot be used on this one.', name=routine.name
        )
        repair = tr('Use "{name}", or declare the file as "text".', name=routine.name[:-2])
        span = analysis.span(name)
        replacement = span.text[:-2] if values and name.key == routine.name else None
        analysis.add("type_mismatch", span, explanation, repair, replacement, see=file.symbol)
    elif not values:
        explanation = tr('"{name}" needs a variable after the file.', name=routine.name)
        analysis.add(
            "missing_argument", analysis.after(file.last), explanation, tr("Add a variable.")
        )
    else:
        parameter = Parameter(file.type.element or UNKNOWN, by_reference=routine.name == "read")
        for value in values:
            if not (value.assignable and are_integers_of_one_size(value.type, parameter.type)):
                check_argument(analysis, routine, parameter, value)


def _step(call: _Call) -> None:
    """`inc` and `dec`."""
    analysis, (variable, *steps) = call.analysis, call.arguments
    if variable.type.kind not in (*ORDINALS, "pointer", "unknown"):
        explanation = tr(
            'This is {given}, but "{name}" works only on integers and other values '
            "that can be counted.",
            given=variable.type.said,
            name=call.routine.name,
        )
        name = analysis.span_of(variable).text
        size = analysis.span_of(steps[0]).text if steps else 1
        sign = "+" if call.routine.name == "inc" else "-"
        code = quoted(f"{name} := {name} {sign} {size}")
        repair = tr("Use an assignment, as in {code}.", code=code)
        analysis.add("type_mismatch", variable, explanation, repair, see=variable.symbol)
    for step in steps:
        expect(analysis, step, INTEGER)


def _neighbour(call: _Call) -> None:
    """`succ` and `pred`."""
    type_ = call.arguments[0].type
    call.result.type = INTEGER if type_.kind == "integer" else type_.parent or type_
    if type_.kind == "enumeration":
        check_range(call.analysis, call.result, call.result.type, None)
        call.result.constant = None


def _ord(call: _Call) -> None:
    expect_ordinal(call.analysis, call.arguments[0], ORDINAL)


def _bound(call: _Call) -> None:
    """`low` and `high`."""
    value, result = call.arguments[0], call.result
    type_ = value.type
    counted = {"array": type_.index, "set": type_.element}.get(type_.kind, type_)
    if type_.form not in ("dynamic", "open", "long", "wide") or call.routine.name == "low":
        result.varying = None
    if type_.kind == "string" or counted is None:
        result.type = INTEGER
    elif counted.kind in ORDINALS:
        result.type = INTEGER if counted.kind == "integer" else counted.parent or counted
        if counted.bounds:
            result.constant = counted.bounds[0 if call.routine.name == "low" else 1]
    elif counted is not UNKNOWN:
        mismatch(call.analysis, value, Type("array"))


def _length(call: _Call) -> None:
    value, result = call.arguments[0], call.result
    result.varying = None if value.type.kind in ("char", "unknown") else value.varying
    if isinstance(value.constant, str) and value.constant.isascii():
        result.constant = len(value.constant)
    elif index := value.type.index:
        result.varying = None
        result.constant = index.value_count


def _sizeof(call: _Call) -> None:
    call.result.varying = None


def _copy(call: _Call) -> None:
    source = call.arguments[0]
    if source.type.form in ("dynamic", "open"):
        call.result.type = source.type if source.type.form == "dynamic" else UNKNOWN
    elif source.type is not UNKNOWN and expect(call.analysis, source, STRING):
        call.result.type = STRING
        if len(call.arguments) == 1:
            explanation = tr('"copy" takes a string, the place to start at and how much to copy.')
            span = call.analysis.after(source.last)
            call.analysis.add("missing_argument", span, explanation, tr("Add the two numbers."))


def _concat(call: _Call) -> None:
    if (
        call.arguments[0].type.form not in ("dynamic", "literal")
        and call.arguments[0].type is not UNKNOWN
    ):
        call.result.type = STRING
        for part in call.arguments:
            expect(call.analysis, part, STRING)


def _resize(call: _Call) -> None:
    """`setlength`, `delete` and `insert`, which change the length of their target."""
    inserts = call.routine.name == "insert"
    target = call.arguments[1 if inserts else 0]
    if target.type.kind not in ("string", "unknown") and target.type.form != "dynamic":
        explanation = tr(
            "This is {given}, and its size is fixed, "
            'but "{name}" needs a string or a dynamic array.',
            given=target.type.said,
            name=call.routine.name,
        )
        repair = tr('Use a string, or an array declared with no range, as in "array of integer".')
        call.analysis.add("type_mismatch", target, explanation, repair, see=target.symbol)
    elif inserts and target.type.kind == "string":
        expect(call.analysis, call.arguments[0], STRING)


def _str(call: _Call) -> None:
    number, target = call.arguments
    if is_textual(number.type):
        mismatch(call.analysis, number, REAL)
    if target.type.kind == "char":
        mismatch(call.analysis, target, STRING)
    else:
        expect(call.analysis, target, STRING)


def _val(call: _Call) -> None:
    _, number, *codes = call.arguments
    if number.type.kind not in ("integer", "real", "enumeration", "unknown"):
        mismatch(call.analysis, number, REAL)
    for code in codes:
        expect(call.analysis, code, INTEGER)


def _change_set(call: _Call) -> None:
    """`include` and `exclude`."""
    target, member = call.arguments
    if target.type.kind == "set":
        expect(call.analysis, member, target.type.element or UNKNOWN, target.symbol)
    elif target.type is not UNKNOWN:
        mismatch(call.analysis, target, Type("set"))


def _allocate(call: _Call) -> None:
    """`new` and `dispose`."""
    analysis, pointer, name = call.analysis, call.arguments[0], call.routine.name
    span = analysis.span_of(pointer)
    if pointer.type.kind not in ("pointer", "unknown"):
        explanation = tr(
            'This is {given}, but "{name}" needs a pointer.', given=pointer.type.said, name=name
        )
        repair, replacement = (
            tr('Remove this call, or declare it as a pointer, with "^" before its type.'),
            None,
        )
        if span.text.endswith("^"):
            repair = tr('Remove the "^", to give it the pointer itself.')
            replacement = span.text[:-1]
        analysis.add("not_a_pointer", span, explanation, repair, replacement, see=pointer.symbol)
    elif pointer.type.kind == "pointer" and pointer.type.element is None and name == "new":
        explanation = tr('"new" must know what a pointer points to, and this one has no type.')
        repair = tr('Declare it with a type, as in "^integer".')
        analysis.add("type_mismatch", span, explanation, repair, see=pointer.symbol)
    elif name == "new":
        expect_changeable(analysis, pointer)


def _assigned(call: _Call) -> None:
    value = call.arguments[0]
    if value.type.kind not in ("pointer", "routine", "unknown") and value.type.form not in (
        "class",
        "dynamic",
    ):
        mismatch(call.analysis, value, POINTER)


def _exit(call: _Call) -> None:
    analysis, value = call.analysis, call.arguments[0]
    routine = analysis.routine
    if routine and (result := routine.signatures[-1].result):
        expect(analysis, value, result if len(routine.signatures) == 1 else UNKNOWN, routine)
    elif not routine or len(routine.signatures) == 1:
        explanation = tr('Only a function can give a value to "exit".')
        repair = tr('Write only "exit". To stop the program with a code, use "halt".')
        analysis.add("extra_argument", value, explanation, repair)


_RULES: dict[str, Callable[[_Call], None]] = {
    **dict.fromkeys(["inc", "dec"], _step),
    **dict.fromkeys(["succ", "pred"], _neighbour),
    **dict.fromkeys(["low", "high"], _bound),
    **dict.fromkeys(["setlength", "delete", "insert"], _resize),
    **dict.fromkeys(["include", "exclude"], _change_set),
    **dict.fromkeys(["new", "dispose"], _allocate),
    "ord": _ord,
    "length": _length,
    "sizeof": _sizeof,
    "copy": _copy,
    "concat": _concat,
    "str": _str,
    "val": _val,
    "assigned": _assigned,
    "exit": _exit,
}
