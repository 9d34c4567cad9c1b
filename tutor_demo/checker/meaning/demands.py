"""What a place asks of a value, and what is said when the value falls short."""

import re

from tutor_demo.checker.meaning.analysis import Analysis
from tutor_demo.checker.meaning.compatibility import fits, same_type, value_fits
from tutor_demo.checker.meaning.kinds import (
    INTEGER,
    ORDINALS,
    READABLE,
    UNKNOWN,
    WRITABLE,
    Symbol,
    Type,
    Value,
)
from tutor_demo.checker.report import Severity, advise_writing, printable, quoted
from tutor_demo.locales import Sentence, tr

_STRING_AS_NUMBER = Sentence('Write a number without quotes, or convert the string with "val".')
_NUMBER_AS_STRING = Sentence(
    'Convert the number with "str". If you meant it as text, put it in quotes.'
)
_ADVICE = {
    ("real", "integer"): Sentence('Use "round" or "trunc", or declare the variable as real.'),
    ("real", "ordinal"): Sentence(
        'Use an integer here. "round" and "trunc" make one from a real number.'
    ),
    ("string", "integer"): _STRING_AS_NUMBER,
    ("string", "real"): _STRING_AS_NUMBER,
    ("char", "integer"): Sentence(
        'Write a number without quotes, or use "ord" for a character\'s code.'
    ),
    ("integer", "char"): Sentence(
        'Put a character in quotes, or use "chr" for the one with this code.'
    ),
    ("integer", "string"): _NUMBER_AS_STRING,
    ("real", "string"): _NUMBER_AS_STRING,
    ("string", "char"): Sentence("Use one character, or declare the variable as a string."),
    ("string", "ordinal"): Sentence(
        'Use a single character, such as "{value}[1]", and not a whole string.'
    ),
    ("integer", "boolean"): Sentence(
        'Compare it with something, as in "{value} <> 0", or use true or false.'
    ),
    ("integer", "pointer"): Sentence('Use a pointer. For a pointer to nothing, write "nil".'),
    ("array", "array"): Sentence('Define one array type in a "type" section, and use it for both.'),
    ("array", "writable"): Sentence("Write its elements one by one, in a loop."),
    ("array", "readable"): Sentence("Read its elements one by one, in a loop."),
    ("record", "writable"): Sentence("Write its fields one by one."),
    ("record", "readable"): Sentence("Read its fields one by one."),
    ("set", "writable"): Sentence('Write its members one by one, testing each with "in".'),
    ("boolean", "readable"): Sentence(
        "Read a character or a number, and compare it with something."
    ),
}
_CHANGE_EITHER = Sentence("Change the value or the type.")


def expect(analysis: Analysis, value: Value, wanted: Type, see: Symbol | None = None) -> bool:
    """Report the value unless it fits the type. `see` is the name that asks for that type."""
    if value.type is UNKNOWN:
        if value.first is value.last and (use := analysis.undeclared_use(value.first)):
            use.type = wanted
        return True
    if value_fits(value, wanted):
        check_range(analysis, value, wanted, see)
        return True
    if analysis.mode == "delphi" and wanted.kind == "pointer" and value.constant == 0:
        return True
    mismatch(analysis, value, wanted, see)
    return False


def check_range(
    analysis: Analysis, value: Value, wanted: Type, see: Symbol | None, *, fatal: bool = False
) -> None:
    """Report a constant that the type cannot hold. Mostly Free Pascal only warns of it."""
    number, bounds = value.constant, wanted.bounds
    if not isinstance(number, int) or not bounds or bounds[0] <= number <= bounds[1]:
        return
    fatal = fatal or analysis.settings.range_checks or wanted.kind == "enumeration"
    if wanted.kind == "char" and number > 255:
        return  # a wide character, which is converted
    if not fatal and wanted.kind == "integer" and _is_bit_pattern(value, number, wanted):
        return
    low, high = (ordinal_text(bound, wanted) for bound in bounds)
    given = ordinal_text(number, wanted)
    explanation = tr(
        "Only the values from {low} to {high} are allowed here, and this is {given}.",
        low=low,
        high=high,
        given=given,
    )
    repair = tr("Use a value in that range, or make the range wider.")
    if wanted.name.lower() == "integer":
        repair = tr('Declare the variable as "longint" or "int64", which hold larger numbers.')
    severity: Severity = "error" if fatal else "warning"
    analysis.add("out_of_range", value, explanation, repair, see=see, severity=severity)


def report_reversed_range(analysis: Analysis, low: Value, high: Value) -> None:
    explanation = tr("A range goes from its lowest value to its highest, but this one goes down.")
    mended = f"{analysis.span_of(high).text}..{analysis.span_of(low).text}"
    span = analysis.span(low.first, high.last)
    analysis.correct("out_of_range", span, explanation, mended)


def _is_bit_pattern(value: Value, number: int, type_: Type) -> bool:
    """Whether the number is hexadecimal, or is a negative one for a wide type with no sign."""
    if value.first.key.startswith("$"):
        return True
    return number < 0 and (type_.size or 0) >= 4 and type_.form in ("longword", "qword")


def ordinal_text(number: int, type_: Type) -> str:
    """The ordinal value as a program would write it."""
    if type_.kind == "char":
        return f"'{chr(number)}'" if 32 <= number < 127 else f"#{number}"
    members = (type_.parent or type_).fields.values()
    return next((member.name for member in members if member.constant == number), str(number))


def mismatch(analysis: Analysis, value: Value, wanted: Type, see: Symbol | None = None) -> None:
    """Report a value of the wrong type, naming both types."""
    if value.divisions and fits(INTEGER, wanted):
        _real_division(analysis, value, see)
        return
    span = analysis.span_of(value)
    given, needed = describe_pair(value.type, wanted)
    explanation = tr("This is {given}, but {needed} is needed here.", given=given, needed=needed)
    repair = _ADVICE.get((value.type.kind, wanted.kind), _CHANGE_EITHER)(value=printable(span.text))
    replacement = None
    if _is_used_as(analysis, value, wanted):
        repair = tr("Declare {name} as {type}.", name=quoted(span.text), type=quoted(wanted.name))
        see = value.symbol
    elif replacement := _value_that_fits(span.text, value, wanted):
        repair = advise_writing(replacement)
    elif value.constant is not None and analysis.beside(value.first, -1).key in ("and", "or"):
        repair = tr("Repeat the variable in each comparison, and put each in parentheses.")
    elif value.type.kind == "array" and wanted.kind not in ("array", "writable", "readable"):
        repair = tr("Give it an index, to choose one of its elements.")
    elif value.type.kind == "record" and wanted.kind not in ("record", "writable", "readable"):
        repair = tr("Add a dot and the name of one of its fields.")
    elif wanted.kind == "array" and value.type.kind != "array":
        repair = tr("Use a whole array here, or give the other array an index.")
    elif value.type.kind == "string" and len(span.text) == 3 and not span.text.isascii():
        explanation = tr(
            "In this file {name} takes more than one byte, so it is a string. "
            "Pascal needs {needed} here.",
            name=span.text,
            needed=needed,
        )
        repair = tr("Use a string to hold it, or use a character without an accent.")
    analysis.add("type_mismatch", span, explanation, repair, replacement, see=see or value.symbol)


def _is_used_as(analysis: Analysis, value: Value, wanted: Type) -> bool:
    """Whether the program takes a field from the variable that only the wanted record has."""
    if wanted.kind != "record" or not wanted.name or value.first is not value.last:
        return False
    start = analysis.position(value.first)
    nearby = " ".join(word.key for word in analysis.lexemes[start : start + 200])
    fields = wanted.fields.keys() - value.type.fields.keys()
    return any(f" {value.first.key} . {field} " in nearby for field in fields)


def describe_pair(one: Type, other: Type) -> tuple[str, str]:
    """How a sentence names two types so that they sound different."""
    if one.kind != other.kind:
        return _briefly(one), _briefly(other)
    if one.said == other.said:
        return one.said, tr("a value of another type")
    return _exactly(one), _exactly(other)


def _briefly(type_: Type) -> str:
    """The library's routines name the widest type of a kind, which a beginner has not met."""
    return Type(type_.kind).said if type_.name in ("int64", "longint", "extended") else type_.said


def _exactly(type_: Type) -> str:
    return type_.said_with_name if type_.name.lower() == type_.kind else type_.said


def _real_division(analysis: Analysis, value: Value, see: Symbol | None) -> None:
    slash = analysis.span(value.divisions[0])
    text = analysis.program.text
    explanation = tr('"/" always gives a real number, but an integer is needed here.')
    replacement = None
    if see and _is_printed_with_decimals(analysis, see.name):
        repair = tr(
            'Declare "{name}" as "real", because you print it with decimals.', name=see.name
        )
    elif len(value.divisions) > 1:
        repair = tr('Round the result with "round" or "trunc", or use a real variable.')
    else:
        repair = tr('Use "div" to divide integers. To keep the fraction, use a real variable.')
        if slash.text == "/":
            before = "" if text[slash.start - 1].isspace() else " "
            after = "" if text[slash.end].isspace() else " "
            replacement = f"{before}div{after}"
    analysis.add("real_division", slash, explanation, repair, replacement, see=see)


def _is_printed_with_decimals(analysis: Analysis, name: str) -> bool:
    """Whether the code has something like `name:8:2` anywhere."""
    for lexeme in analysis.lexemes:
        if lexeme.key == name.lower():
            following = [analysis.beside(lexeme, step).terminal for step in range(1, 5)]
            if following == [":", "NUMBER", ":", "NUMBER"]:
                return True
    return False


def _value_that_fits(text: str, value: Value, wanted: Type) -> str | None:
    """The text with the one small change that gives it the wanted type, if there is one."""
    given = value.type
    if value.first is value.last:
        inner = text.strip("'")
        if value.first.terminal == "TEXT":
            literals = {"integer": r"-?\d{1,4}", "real": r"-?\d+(\.\d+)?", "boolean": "true|false"}
            is_literal = re.fullmatch(literals.get(wanted.kind, "(?!)"), inner, re.IGNORECASE)
            members = (wanted.parent or wanted).fields if wanted.kind == "enumeration" else ()
            return inner if is_literal or inner.lower() in members else None
        if wanted.kind == "char" and len(text) == 1 and given.kind != "string":
            return f"'{text}'"
        if wanted.kind == "string" and value.first.terminal == "NUMBER":
            return f"'{text}'"
    if not value.assignable:
        return None
    if (
        wanted.kind == "pointer"
        and text.endswith("^")
        and same_type(given, wanted.element or given)
    ):
        return text.removesuffix("^")
    if given.kind == "pointer" and given.element:
        given, text = given.element, f"{text}^"
        if given is not UNKNOWN and _suits(given, wanted):
            return text
    fields = [field for field in given.fields.values() if _suits(field.type, wanted)]
    if given.kind == "record" and len(fields) == 1 and fields[0].role == "variable":
        return f"{text}.{fields[0].name}"
    return None


def _suits(given: Type, wanted: Type) -> bool:
    if given is UNKNOWN:
        return False
    return fits(given, wanted) if wanted in (READABLE, WRITABLE) else same_type(given, wanted)


def expect_ordinal(analysis: Analysis, value: Value, wanted: Type) -> Type:
    """The value's type if it can be counted. Otherwise it is reported as not of the wanted one."""
    if value.type.kind in ORDINALS or value.type is UNKNOWN:
        return value.type
    mismatch(analysis, value, wanted)
    return UNKNOWN


def expect_constant(analysis: Analysis, value: Value, rule: str, repair: str) -> None:
    """Report a value that is known only when the program runs. `rule` says why it may not be."""
    if name := value.varying:
        symbol, said = analysis.symbol_of(name), quoted(name.text)
        reason = tr("But {name} is a variable.", name=said)
        if symbol and symbol.role == "routine":
            reason = tr(
                "But {name} is a function that works only when the program runs.", name=said
            )
        elif symbol and symbol.storage == "typed constant":
            reason = tr(
                "But {name} is a constant with a type, which Pascal treats as a variable.",
                name=said,
            )
            repair = tr("Remove the colon and the type from its declaration.")
        elif symbol and symbol.role == "constant":
            reason = tr(
                "But {name} is a string, "
                "and Pascal takes a character from it only when the program runs.",
                name=said,
            )
        explanation = f"{rule} {reason}"
        analysis.add("constant_needed", name, explanation, repair, see=symbol)


def expect_changeable(analysis: Analysis, target: Value) -> None:
    """Report a variable, or a part of one, that may not be changed at this place."""
    whole = target.whole
    if whole is None:
        return
    span, name = analysis.span(target.first), quoted(whole.name)
    if whole in analysis.open_loops and analysis.mode != "tp":
        explanation = tr(
            '{name} is the counter of a "for" loop, so it cannot be changed inside that loop.',
            name=name,
        )
        repair = tr('Use another variable here, or make the loop a "while" loop.')
        analysis.add("loop_counter_changed", span, explanation, repair)
    elif whole.passing in ("const", "constref"):
        explanation = tr(
            '{name} is a "const" parameter, so the routine cannot change it.', name=name
        )
        repair = tr('Make it a "var" parameter, or copy it to a variable.')
        analysis.add("variable_needed", span, explanation, repair, see=whole)
    elif whole.storage == "typed constant" and analysis.settings.typed_constants_are_fixed:
        explanation = tr("{name} is a constant, so it cannot be changed.", name=name)
        analysis.add("variable_needed", span, explanation, tr('Declare it under "var".'), see=whole)
