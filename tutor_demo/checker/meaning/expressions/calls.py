"""Whether a call gives a routine the arguments that it takes."""

from collections.abc import Sequence

from tutor_demo.checker.meaning.analysis import Analysis
from tutor_demo.checker.meaning.compatibility import (
    are_integers_of_one_size,
    fits_by_reference,
    same_type,
    value_fits,
)
from tutor_demo.checker.meaning.demands import describe_pair, expect, expect_changeable, mismatch
from tutor_demo.checker.meaning.expressions.formats import report_decimal_comma
from tutor_demo.checker.meaning.kinds import (
    READABLE,
    UNKNOWN,
    Parameter,
    Signature,
    Symbol,
    Type,
    Value,
)
from tutor_demo.checker.report import as_code, quoted
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.locales import tr, tr_plural

_MISFIT = 100
_MOST_COMPARED = 20


def accepts(routine: Symbol, arguments: Sequence[Value]) -> bool:
    """Whether some signature of the routine takes these arguments."""
    return any(
        signature.takes(len(arguments)) and _distance(signature, arguments) < _MISFIT
        for signature in routine.signatures
    )


def check_call(
    analysis: Analysis, routine: Symbol, arguments: Sequence[Value], last: Lexeme
) -> Type | None:
    """The type of the call's result, or None for a procedure. `last` ends the call."""
    fitting = [s for s in routine.signatures if s.takes(len(arguments))]
    if not fitting:
        nearest = min(routine.signatures, key=lambda s: abs(s.fewest - len(arguments)))
        _wrong_count(analysis, routine, nearest, arguments, last)
        return UNKNOWN if nearest.result else None
    if len(fitting) > 1:
        distances = [_distance(signature, arguments) for signature in fitting]
        least = min(distances)
        fitting = [s for s, distance in zip(fitting, distances, strict=True) if distance == least]
    signature = _widest(fitting)
    for position, argument in enumerate(arguments):
        if parameter := signature.parameter(position):
            check_argument(analysis, routine, parameter, argument)
    kinds = {s.result and s.result.kind for s in fitting}
    return signature.result if len(kinds) == 1 else UNKNOWN


def _widest(signatures: Sequence[Signature]) -> Signature:
    """Of equally good signatures, the one whose numbers have the widest range."""
    return max(
        signatures,
        key=lambda signature: sum(
            parameter.type.bounds[1] - parameter.type.bounds[0] + (parameter.type.bounds[0] < 0)
            for parameter in signature.parameters
            if parameter.type.kind == "integer" and parameter.type.bounds
        ),
    )


def _distance(signature: Signature, arguments: Sequence[Value]) -> int:
    """How much the arguments must be converted: `_MISFIT` or more if one cannot be."""
    total = 0
    for position, argument in enumerate(arguments):
        parameter = signature.parameter(position)
        if parameter and argument.type is not UNKNOWN:
            if not _suits(argument, parameter):
                total += _MISFIT
            elif argument.type.kind != parameter.type.kind:
                total += 1
    return total


def _suits(argument: Value, parameter: Parameter) -> bool:
    if parameter.by_reference:
        return argument.assignable and fits_by_reference(argument.type, parameter.type)
    return value_fits(argument, parameter.type)


def check_argument(analysis: Analysis, routine: Symbol, parameter: Parameter, value: Value) -> None:
    wanted, see = parameter.type, routine if routine.declared else None
    if not parameter.by_reference or value.type is UNKNOWN:
        expect(analysis, value, wanted, see)
    elif not value.assignable:
        _not_a_variable(analysis, routine, parameter, value)
    elif _is_exact(analysis, routine, value.type, wanted):
        expect_changeable(analysis, value)
    elif value_fits(value, wanted) or (value.type.kind == "real" and wanted.kind == "integer"):
        given, needed = describe_pair(value.type, wanted)
        explanation = tr(
            'This is {given}, but a "var" parameter needs exactly its own type. '
            "Here it needs {needed}.",
            given=given,
            needed=needed,
        )
        repair = tr("Declare the variable and the parameter with the same type.")
        if routine.built_in:
            repair = tr('Declare the variable as "{name}".', name=wanted.name or wanted.form)
        analysis.add("type_mismatch", value, explanation, repair, see=see)
    else:
        mismatch(analysis, value, wanted, see)


def _is_exact(analysis: Analysis, routine: Symbol, given: Type, wanted: Type) -> bool:
    """Whether the type will do for a "var" parameter in the program's mode."""
    if analysis.mode in ("tp", "delphi") and are_integers_of_one_size(given, wanted):
        return True
    compares_lengths = analysis.mode == "tp" and not {"v", "p"} & analysis.settings.switches.keys()
    if compares_lengths and given.form == wanted.form == "short" and not routine.built_in:
        return (
            given.size == wanted.size
            or None in (given.size, wanted.size)
            or wanted.name.lower() == "openstring"
        )
    return fits_by_reference(given, wanted)


def _not_a_variable(
    analysis: Analysis, routine: Symbol, parameter: Parameter, value: Value
) -> None:
    explanation = tr(
        "{name} stores a value here, so it needs a variable.", name=quoted(routine.name)
    )
    repair = tr("Give it a variable.")
    if value.symbol and value.symbol.role == "constant":
        explanation += " " + tr("{name} is a constant.", name=quoted(value.symbol.name))
    elif parameter.type is READABLE and value.type.kind in ("string", "char"):
        repair = tr('Show the text with "write" first, then read into a variable.')
    elif parameter.type.kind == "file":
        explanation = tr("{name} needs a file variable here.", name=quoted(routine.name))
        repair = tr('Give it one. "assign" connects a file variable to the name of a file.')
    if routine.declared:
        repair = tr('Give it a variable, or remove "var" from the parameter.')
    analysis.add("variable_needed", value, explanation, repair, see=routine)


def _wrong_count(
    analysis: Analysis,
    routine: Symbol,
    signature: Signature,
    arguments: Sequence[Value],
    last: Lexeme,
) -> None:
    parameters, given = signature.parameters, len(arguments)
    count = signature.fewest if given < signature.fewest else len(parameters)
    explanation = _counts_in_words(quoted(routine.name), count, given)
    if given > count:
        for parameter, following in zip(parameters, arguments[1:], strict=False):
            if parameter.type.kind == "real" and report_decimal_comma(analysis, following):
                return
        first, final = arguments[count], arguments[-1]
        if given == count + 1:
            first = final = arguments[_odd_one(arguments, parameters)]
        repair = tr("Remove this from the call.")
        if routine.declared:
            repair = tr("Remove this from the call, or add a parameter for it to the heading.")
        elif routine.name == "random":
            low, high = (analysis.span_of(argument).text for argument in arguments[:2])
            code = as_code(f"{low} + random({high} - {low if low.isalnum() else f'({low})'} + 1)")
            repair = tr("For a number in this range, write {code}.", code=code)
        span = analysis.span(first.first, final.last)
        analysis.add("extra_argument", span, explanation, repair, see=routine)
        return
    gap = _gap(arguments, parameters) if given == count - 1 else given
    if gap:
        last = arguments[gap - 1].last
    elif last.terminal == ")":
        last = analysis.beside(arguments[0].first if arguments else last, -1)
    missing = [quoted(parameter.name) for parameter in parameters[gap : gap + count - given]]
    repair = tr_plural(
        "Add a value for {names}.",
        "Add a value for each of these: {names}.",
        len(missing),
        names=", ".join(missing),
    )
    analysis.add("missing_argument", analysis.after(last), explanation, repair, see=routine)


def _counts_in_words(name: str, count: int, given: int) -> str:
    if not count:
        return tr(
            "{name} takes no arguments, but here it is given {given}.", name=name, given=given
        )
    if not given:
        return tr_plural(
            "{name} takes {count} argument, but here it is given none.",
            "{name} takes {count} arguments, but here it is given none.",
            count,
            name=name,
        )
    return tr_plural(
        "{name} takes {count} argument, but here it is given {given}.",
        "{name} takes {count} arguments, but here it is given {given}.",
        count,
        name=name,
        given=given,
    )


def _agreement(arguments: Sequence[Value], parameters: Sequence[Parameter]) -> int:
    """How well the arguments match the parameters, by their types and by their names."""
    return sum(
        4 * value_fits(argument, parameter.type)
        + same_type(argument.type, parameter.type)
        + (argument.last.key == parameter.name.lower())
        for argument, parameter in zip(arguments, parameters, strict=False)
    )


def _odd_one(arguments: Sequence[Value], parameters: Sequence[Parameter]) -> int:
    """The last argument without which the others match best."""
    places = range(len(arguments))[::-1][:_MOST_COMPARED]
    return max(
        places, key=lambda at: _agreement([*arguments[:at], *arguments[at + 1 :]], parameters)
    )


def _gap(arguments: Sequence[Value], parameters: Sequence[Parameter]) -> int:
    """The last parameter without which the others match best."""
    places = range(len(arguments) + 1)[::-1][:_MOST_COMPARED]
    return max(
        places, key=lambda at: _agreement(arguments, [*parameters[:at], *parameters[at + 1 :]])
    )
