"""Whether a call gives a routine the arguments that it takes."""

from collections.abc import Sequence

from tutor_demo.checker.meaning.findings import Findings
from tutor_demo.checker.meaning.kinds import (
    CHAR,
    INTEGER,
    READABLE,
    REAL,
    STRING,
    TEXT_FILE,
    UNKNOWN,
    WRITABLE,
    Parameter,
    Signature,
    Symbol,
    Type,
    Value,
    fits,
)
from tutor_demo.checker.report import quoted
from tutor_demo.checker.syntax.lexemes import Lexeme


def signature_for(routine: Symbol, count: int) -> Signature | None:
    """The one signature that a call with so many arguments must mean, if there is one."""
    fitting = [signature for signature in routine.signatures if signature.takes(count)]
    if not fitting:
        return min(routine.signatures, key=lambda signature: abs(signature.fewest - count))
    return fitting[0] if len(fitting) == 1 else None


def check_call(
    notes: Findings, routine: Symbol, arguments: Sequence[Value], last: Lexeme
) -> Type | None:
    """The type of the call's result, or None for a procedure. `last` ends the call."""
    signature = signature_for(routine, len(arguments))
    if signature is None:
        return UNKNOWN
    if not signature.takes(len(arguments)):
        _wrong_count(notes, routine, signature, arguments, last)
        return signature.result
    checked = arguments
    if signature.repeats and signature.parameters[0].type in (READABLE, WRITABLE) and arguments:
        first = arguments[0].type
        if first is UNKNOWN or first.kind == "file":  # a typed file takes values of any type
            checked = arguments[1:] if first is TEXT_FILE else ()
    for position, argument in enumerate(checked):
        if parameter := signature.parameter(position):
            _check_argument(notes, routine, parameter, argument)
    if not signature.follows_arguments:
        return signature.result
    types = {a.type for a in (arguments if signature.parameters[0].type is REAL else arguments[:1])}
    if types == {INTEGER, REAL}:
        return REAL
    fitting = len(types) == 1 and fits(arguments[0].type, signature.parameters[0].type)
    if arguments[0].type.kind == "array" or (routine.name == "copy" and CHAR in types):
        return UNKNOWN
    return types.pop() if fitting else UNKNOWN


def _check_argument(notes: Findings, routine: Symbol, parameter: Parameter, value: Value) -> None:
    wanted = parameter.type
    if parameter.by_reference and not value.assignable and value.type is not UNKNOWN:
        repair = "Give it a variable."
        if wanted is READABLE and value.type in (STRING, CHAR):
            repair = 'Show the text with "write" first, then read into a variable.'
        explanation = f"{quoted(routine.name)} stores a value here, so it needs a variable."
        notes.add("variable_needed", notes.span(value.first, value.last), explanation, repair)
    elif parameter.by_reference and wanted is REAL and value.type is INTEGER:
        notes.mismatch(value, wanted, routine)
    elif not (
        wanted.kind == "array" and not wanted.index and fits(value.type, wanted.element or UNKNOWN)
    ):
        notes.expect(value, wanted, routine if routine.declared else None)


def _wrong_count(
    notes: Findings, routine: Symbol, signature: Signature, arguments: Sequence[Value], last: Lexeme
) -> None:
    parameters, given = signature.parameters, len(arguments)
    count = signature.fewest if given < signature.fewest else len(parameters)
    takes = {0: "no arguments", 1: "1 argument"}.get(count, f"{count} arguments")
    explanation = f"{quoted(routine.name)} takes {takes} here, but is given {given or 'none'}."
    if given > count:
        first, final = arguments[count], arguments[-1]
        if given == count + 1:
            first = final = arguments[_odd_one([a.type for a in arguments], parameters)]
        span = notes.span(first.first, final.last)
        notes.add("extra_argument", span, explanation, "Remove what is too much.", see=routine)
        return
    gap = _gap(arguments, parameters) if given == count - 1 else given
    if gap:
        last = arguments[gap - 1].last
    elif last.terminal == ")":
        last = notes.beside(arguments[0].first if arguments else last, -1)
    name = parameters[gap].name
    repair = f"Add a value for {quoted(name)}." if name else "Add what is missing."
    notes.add("missing_argument", notes.after(last), explanation, repair, see=routine)


def _odd_one(types: Sequence[Type], parameters: Sequence[Parameter]) -> int:
    """The last argument without which the others fit."""
    for odd in reversed(range(len(types) if len(types) < 20 else 0)):
        others = [*types[:odd], *types[odd + 1 :]]
        if all(fits(type_, p.type) for type_, p in zip(others, parameters, strict=True)):
            return odd
    return len(types) - 1


def _gap(arguments: Sequence[Value], parameters: Sequence[Parameter]) -> int:
    """The last parameter without which the others fit."""
    for gap in reversed(range(len(arguments) + 1 if len(arguments) < 20 else 0)):
        others = [*parameters[:gap], *parameters[gap + 1 :]]
        if all(fits(a.type, p.type) for a, p in zip(arguments, others, strict=False)):
            return gap
    return len(arguments)
