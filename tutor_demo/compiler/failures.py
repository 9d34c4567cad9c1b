"""A run-time error as a finding."""

from collections import Counter
from collections.abc import Sequence

from msggen import Span
from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.report import Finding, printable
from tutor_demo.compiler.building import SOURCE
from tutor_demo.compiler.sites import CHECK_DIVISOR, STACK_OVERFLOW, Cause, Site
from tutor_demo.compiler.traces import Place, Trace

_OPEN_FIRST = 'Call "assign", then "reset" to read or "rewrite" to write.'
_WIDER_TYPE = 'Check the calculation, or use a larger type, such as "longint" or "int64".'
_NEW_FIRST = 'Call "new" first, or test that the pointer is not nil.'
_DIVISION_BY_ZERO = ("division_by_zero", "it divided by zero", CHECK_DIVISOR)
_CANNOT_WRITE = (
    "file_error",
    "it could not write any more",
    "Look for a loop that writes without end, and check that the disk has room.",
)
# For each of Free Pascal's numbers: the code, what the program did, and the repair.
_ERRORS = {
    2: ("file_not_found", "it opened a file that is not there", "Check the file's name."),
    3: ("file_not_found", "it used a folder that is not there", "Check the file's path."),
    5: ("file_error", "it was not allowed to use the file", "Check the file's name and rights."),
    27: _CANNOT_WRITE,  # on Unix, the file has reached its limit
    100: ("file_error", "it read past the end of a file", 'Test "eof" before you read.'),
    101: _CANNOT_WRITE,
    102: ("file_error", "it used a file that has no name yet", _OPEN_FIRST),
    103: ("file_error", "it used a file that is not open", _OPEN_FIRST),
    104: ("file_error", "it read from a file that is not open for reading", _OPEN_FIRST),
    105: ("file_error", "it wrote to a file that is not open for writing", _OPEN_FIRST),
    106: (
        "bad_input",
        "it was given something other than the number that it expected",
        "Type a number, or read into a variable of the type that you mean.",
    ),
    200: _DIVISION_BY_ZERO,
    201: ("out_of_range", "a value or an index was out of range", _WIDER_TYPE),
    202: (
        "stack_overflow",
        "it ran out of stack, the memory for calls and their variables",
        "Look for a routine that calls itself without end, or for a very large local variable.",
    ),
    203: (
        "out_of_memory",
        "it ran out of memory",
        "Look for a loop that takes memory without end.",
    ),
    204: (
        "bad_pointer",
        "it freed memory that it did not hold",
        'Call "dispose" once for a "new".',
    ),
    205: ("overflow", "a real number grew too large", "Check the calculation."),
    207: (
        "no_answer",
        "a calculation had no answer, such as 0 / 0 or the square root of a negative number",
        'Test the values with an "if" first.',
    ),
    208: _DIVISION_BY_ZERO,
    215: ("overflow", "a number grew too large for its type", _WIDER_TYPE),
    216: (
        "bad_pointer",
        "it used memory that is not its own, as through a nil pointer",
        _NEW_FIRST,
    ),
    227: ("failed_assertion", "an assertion was false", "Find out why the condition fails."),
}


def what_went_wrong(trace: Trace) -> tuple[str, str, str]:
    """The code, the end of a sentence about the program, and the repair."""
    if trace.kind == "exception":
        said = trace.detail.partition(f" ({SOURCE}")[0]  # an assertion adds its place
        what = f"nothing handled the exception {printable(said[:200]).rstrip('.')}"
        return "unhandled_exception", what, 'Check the values first, or use "try" and "except".'
    unknown = ("run_time_error", "Free Pascal's manual lists the number", "Check the values here.")
    return _ERRORS.get(int(trace.detail), unknown)


def sentence_for(trace: Trace, what: str) -> str:
    number = f" with error {trace.detail}" if trace.kind == "error" else ""
    return f"Your program stopped{number}: {what}."


def failure_finding(trace: Trace, tree: TypedTree | None) -> Finding | None:
    """With no tree, or in a unit, the place is a whole line."""
    places = trace.places
    if not places:
        return None
    number = int(trace.detail) if trace.kind == "error" else 0
    recursion = recursive_call(places) if number == STACK_OVERFLOW else None
    place = recursion or places[0]
    cause = Cause(line_of(place))
    if tree and place.file is None:
        site = Site(tree, place.span, is_exact=place.is_exact)
        cause = site.recursion() if recursion else site.cause_of(number)
    code, what, repair = what_went_wrong(trace)
    explanation = sentence_for(trace, cause.what or what)
    return Finding(
        cause.code or code, cause.span, explanation, cause.repair or repair, file=place.file
    )


def recursive_call(places: Sequence[Place]) -> Place | None:
    """The innermost call that is under way more than once."""
    counts = Counter(places)
    return next((place for place in places if counts[place] > 1), None)


def line_of(place: Place) -> Span:
    """The place's whole line, without the blanks round it."""
    line = place.span.program.line(place.span.line)
    indent = len(line.text) - len(line.text.lstrip())
    return line.program.span(line.start + indent, line.start + max(indent, len(line.text.rstrip())))
