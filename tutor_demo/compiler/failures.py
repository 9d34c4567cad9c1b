"""A run-time error as a finding."""

from collections import Counter
from collections.abc import Sequence

from msggen import Span
from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.report import Finding, printable
from tutor_demo.compiler.building import SOURCE
from tutor_demo.compiler.moments import Moment, Place
from tutor_demo.compiler.sites import CHECK_DIVISOR, STACK_OVERFLOW, Cause, Site
from tutor_demo.locales import Sentence, tr

_OPEN_FIRST = Sentence('Call "assign", then "reset" to read or "rewrite" to write.')
_WIDER_TYPE = Sentence('Check the calculation, or use a larger type, such as "longint" or "int64".')
_NEW_FIRST = Sentence('Call "new" first, or test that the pointer is not nil.')
_DIVISION_BY_ZERO = ("division_by_zero", Sentence("It divided by zero."), CHECK_DIVISOR)
_CANNOT_WRITE = (
    "file_error",
    Sentence("It could not write any more."),
    Sentence("Look for a loop that never stops writing, and check that the disk has free space."),
)
# For each of Free Pascal's numbers: the code, what the program did, and the repair.
_ERRORS = {
    2: (
        "file_not_found",
        Sentence("It opened a file that does not exist."),
        Sentence("Check the file's name."),
    ),
    3: (
        "file_not_found",
        Sentence("It used a folder that does not exist."),
        Sentence("Check the file's path."),
    ),
    5: (
        "file_error",
        Sentence("It was not allowed to use the file."),
        Sentence("Check the file's name and permissions."),
    ),
    27: _CANNOT_WRITE,  # on Unix, the file has reached its limit
    100: (
        "file_error",
        Sentence("It tried to read after the end of a file."),
        Sentence('Test "eof" before you read.'),
    ),
    101: _CANNOT_WRITE,
    102: ("file_error", Sentence("It used a file that has no name yet."), _OPEN_FIRST),
    103: ("file_error", Sentence("It used a file that is not open."), _OPEN_FIRST),
    104: ("file_error", Sentence("It read from a file that is not open for reading."), _OPEN_FIRST),
    105: ("file_error", Sentence("It wrote to a file that is not open for writing."), _OPEN_FIRST),
    106: (
        "bad_input",
        Sentence("It expected a number, and got something else."),
        Sentence(
            'Type a number. Pascal reads decimals with a point, as in "7.5", and not with a comma.'
        ),
    ),
    200: _DIVISION_BY_ZERO,
    201: ("out_of_range", Sentence("A value or an index was out of range."), _WIDER_TYPE),
    202: (
        "stack_overflow",
        Sentence("It filled the stack, the memory for calls and their variables."),
        Sentence(
            "Look for a routine that never stops calling itself, "
            "or for a very large local variable."
        ),
    ),
    203: (
        "out_of_memory",
        Sentence("It used all of its memory."),
        Sentence("Look for a loop that never stops taking memory."),
    ),
    204: (
        "bad_pointer",
        Sentence("It freed memory that it did not have."),
        Sentence('Call "dispose" only once for each "new".'),
    ),
    205: (
        "overflow",
        Sentence("A real number became too large."),
        Sentence("Check the calculation."),
    ),
    207: (
        "no_answer",
        Sentence(
            "A calculation had no answer, such as 0 / 0 or the square root of a negative number."
        ),
        Sentence('Test the values with an "if" first.'),
    ),
    208: _DIVISION_BY_ZERO,
    215: ("overflow", Sentence("A number became too large for its type."), _WIDER_TYPE),
    216: (
        "bad_pointer",
        Sentence("It used memory that is not its own, for example through a nil pointer."),
        _NEW_FIRST,
    ),
    227: (
        "failed_assertion",
        Sentence('The condition of an "assert" was false.'),
        Sentence("Find out why the condition fails."),
    ),
}
_OTHER_ERROR = (
    "run_time_error",
    Sentence("Free Pascal's manual explains this number."),
    Sentence("Check the values here."),
)


def what_went_wrong(moment: Moment) -> tuple[str, str, str]:
    """The code, a sentence about what the program did, and the repair."""
    if moment.kind == "exception":
        said = moment.detail.partition(f" ({SOURCE}")[0]  # an assertion adds its place
        what = tr(
            "Nothing handled the exception {message}.", message=printable(said[:200]).rstrip(".")
        )
        return "unhandled_exception", what, tr('Check the values first, or use "try" and "except".')
    code, explanation, repair = _ERRORS.get(int(moment.detail), _OTHER_ERROR)
    return code, explanation(), repair()


def sentence_for(moment: Moment, what: str) -> str:
    if moment.kind == "error":
        return tr("Your program stopped with error {number}.", number=moment.detail) + f" {what}"
    return tr("Your program stopped.") + f" {what}"


def failure_finding(moment: Moment, tree: TypedTree | None) -> Finding | None:
    """With no tree, or in a unit, the place is a whole line."""
    places = moment.places
    if not places:
        return None
    number = int(moment.detail) if moment.kind == "error" else 0
    recursion = recursive_call(places) if number == STACK_OVERFLOW else None
    place = recursion or places[0]
    cause = Cause(line_of(place))
    if tree and place.file is None:
        site = Site(tree, place.span, is_exact=place.is_exact)
        cause = site.recursion() if recursion else site.cause_of(number)
    code, what, repair = what_went_wrong(moment)
    explanation = sentence_for(moment, cause.what or what)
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
