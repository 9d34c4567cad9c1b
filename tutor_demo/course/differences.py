"""Where a program's output differs from what a test expects, in words."""

import math
import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from itertools import zip_longest

import regex
from rapidfuzz.distance import Prefix

from msggen.toolkit import TERMINAL_CODE
from tutor_demo.checker import Finding
from tutor_demo.compiler import Outcome
from tutor_demo.course.lessons import Test
from tutor_demo.locales import tr
from tutor_demo.tracing.telling import printed_by

_LONGEST_QUOTE = 60
_MOST_LINES_QUOTED = 10
_NUMBER = re.compile(r"(?:(?<!\d)-)?\d+(?:\.\d+)?(?:E[-+]\d+)?", re.ASCII)
# A point that is inside neither a word nor a number.
_EDGE = r"(?!(?<=[^\W\d])[^\W\d]|(?<=\d)\.?\d|(?<=\d\.)\d|(?<=-)\d)"
_SECONDS_FOR_A_PATTERN = 2


def under_conditions(test: Test, result: str) -> str:
    """What came of a test, after sentences on how the program was run."""
    sentences = [
        tr('I changed "{old}" to "{new}".', old=old, new=new) for old, new in test.change.items()
    ]
    for name, text in test.files.items():
        if text.strip():
            sentences.append(tr("I put {lines} in {name}.", lines=_listed(text), name=name))
        else:
            sentences.append(tr("I left {name} empty.", name=name))
    if test.input:
        sentences.append(tr("I typed {lines}.", lines=_listed(test.input)))
    return " ".join([*sentences, result])


def fault_in_output(test: Test, output: str) -> str:
    """Sentences about the first thing that the test asks for and does not get, or else ""."""
    if test.output is not None and (found := difference(test.output, output)):
        return found
    text = "\n".join(_lines(output))
    if missing := _missing_text(test.contains, text):
        wanted = tr("It should have {text}.", text=_quoted(missing))
    elif test.numbers and not _has_numbers(test.numbers, text):
        wanted = tr(
            "It should have these numbers, and no more after them: {numbers}.",
            numbers="; ".join(map(str, test.numbers)),
        )
    elif test.pattern and not _matches(test.pattern, text):
        wanted = tr("It should match the pattern {pattern}.", pattern=_quoted(test.pattern))
    else:
        return ""
    if not text:
        return f"{wanted} " + tr("Nothing was printed.")
    ending = " ".join(text.split())
    start = max(len(ending) - _LONGEST_QUOTE, 0)
    return f"{wanted}\n" + tr("  It is: {got}", got=_quoted(ending, start))


def printer_of_fault(test: Test, outcome: Outcome) -> Finding | None:
    """The statement that printed the first wrong character, or else the last number or line."""
    lines = _lines(outcome.output)
    place = (len(lines), len(lines[-1]) - 1) if lines else None
    text = "\n".join(lines)
    if test.numbers and not (
        _missing_text(test.contains, text) or _has_numbers(test.numbers, text)
    ):
        for number, line in enumerate(lines, 1):
            for found in _NUMBER.finditer(line):
                is_in_a_word = line[: found.start()][-1:].isalpha()
                place = place if is_in_a_word else (number, found.start())
    for number, (wanted, got) in enumerate(zip_longest(_lines(test.output or ""), lines), 1):
        if test.output is not None and wanted != got:
            place = None if got is None else (number, Prefix.similarity(wanted or "", got))
            break
    return printed_by(outcome.trace, lines, *place) if place and outcome.trace else None


def _missing_text(texts: Sequence[str], output: str) -> str:
    """They must come in order, and whole: "par" is not in "impar", nor "12" in "-12" or "12.5"."""
    position = 0
    for text in texts:
        words = unicodedata.normalize("NFC", text).split()
        pattern = _EDGE + r"\s*".join(map(re.escape, words)) + _EDGE
        if not (found := re.compile(pattern, re.IGNORECASE).search(output, position)):
            return text
        position = found.end()
    return ""


def _has_numbers(numbers: Sequence[float], output: str) -> bool:
    """Prompts may have others before and between them. After them, only one in a word, as "cm2"."""
    waiting = list(numbers)
    for found in reversed(list(_NUMBER.finditer(output))):
        if waiting and _agrees(waiting[-1], float(found[0])):
            waiting.pop()
        elif (
            len(waiting) == len(numbers) and not output[found.start() - 1 : found.start()].isalpha()
        ):
            return False
    return not waiting


def _agrees(wanted: float, got: float) -> bool:
    """A whole number must be exact. Any other must agree in the decimals that it has."""
    places = 6 if isinstance(wanted, int) else -int(Decimal(str(wanted)).as_tuple().exponent)
    return math.isclose(wanted, got, rel_tol=0, abs_tol=0.5000001 * 10**-places)


def _matches(pattern: str, output: str) -> bool:
    try:
        return bool(regex.search(pattern, output, regex.MULTILINE, timeout=_SECONDS_FOR_A_PATTERN))
    except TimeoutError:
        return False


def difference(expected: str, actual: str) -> str:
    """Sentences about the first line that differs, or "" if none does.

    Blanks at the end of a line, and blank lines at the end of the text, do not count.
    """
    pairs = zip_longest(_lines(expected), _lines(actual))
    for number, (wanted, got) in enumerate(pairs, 1):
        if wanted == got:
            continue
        if got is None:
            return tr(
                "Line {number} is missing.\n  It should be: {wanted}",
                number=number,
                wanted=_quoted(wanted),
            )
        if wanted is None:
            return tr(
                "Line {number} should not be there.\n  It is: {got}",
                number=number,
                got=_quoted(got),
            )
        # In a long line, show the part where the two begin to differ.
        alike = next(at for at, (a, b) in enumerate(zip_longest(wanted, got)) if a != b)
        start = max(alike - _LONGEST_QUOTE * 2 // 3, 0)
        # Translators: add spaces so that the two texts start in the same column.
        both = tr(
            "  It should be: {wanted}\n  Yours is:     {got}",
            wanted=_quoted(wanted, start),
            got=_quoted(got, start),
        )
        return f"{_how_it_differs(number, wanted, got)}\n{both}"
    return ""


def contents_of(name: str, text: str) -> str:
    if text.strip():
        return tr("{name} now has {lines}.", name=name, lines=_listed(text))
    return tr("{name} is now empty.", name=name)


def _lines(text: str) -> list[str]:
    text = unicodedata.normalize("NFC", TERMINAL_CODE.sub("", text)).rstrip()
    return [line.rstrip() for line in text.split("\n")] if text else []


def _how_it_differs(number: int, wanted: str, got: str) -> str:
    if "".join(wanted.split()) == "".join(got.split()):
        return tr("In line {number}, only the spaces are different.", number=number)
    if wanted.lower() == got.lower():
        return tr("In line {number}, only the capital letters are different.", number=number)
    return tr("Line {number} is different.", number=number)


def _quoted(line: str, start: int = 0) -> str:
    before = "..." if start else ""
    after = "..." if len(line) > start + _LONGEST_QUOTE else ""
    return f'"{before}{line[start : start + _LONGEST_QUOTE]}{after}"'


def _listed(text: str) -> str:
    lines = text.removesuffix("\n").split("\n")
    listed = ", ".join(map(_quoted, lines[:_MOST_LINES_QUOTED]))
    return f"{listed}, ..." if len(lines) > _MOST_LINES_QUOTED else listed
