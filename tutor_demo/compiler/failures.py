"""A run-time error as a finding, narrowed to the part of the statement that failed."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from msggen import Span
from tutor_demo.checker.meaning.kinds import Type
from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.report import Finding, printable, quoted
from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.checker.syntax.walking import (
    STATEMENTS,
    ends_of,
    heading_of,
    holds,
    nodes_around,
    nodes_in,
)
from tutor_demo.compiler.building import SOURCE
from tutor_demo.compiler.traces import Place, Trace

_STACK_OVERFLOW = 202
_EXTENDED_BYTES = 10
# The compiler gives some instructions the place of the token that ends their statement.
_CLOSERS = words("; end else until then do of to downto except finally")
_CHECK_DIVISOR = 'Test the divisor with an "if" before you divide.'
_OPEN_FIRST = 'Call "assign", then "reset" to read or "rewrite" to write.'
_WIDER_TYPE = 'Check the calculation, or use a larger type, such as "longint" or "int64".'
_NEW_FIRST = 'Call "new" first, or test that the pointer is not nil.'
# For each of Free Pascal's numbers: the code, what the program did, and the repair.
_ERRORS = {
    2: ("file_not_found", "it opened a file that is not there", "Check the file's name."),
    3: ("file_not_found", "it used a folder that is not there", "Check the file's path."),
    5: ("file_error", "it was not allowed to use the file", "Check the file's name and rights."),
    100: ("file_error", "it read past the end of a file", 'Test "eof" before you read.'),
    101: ("file_error", "it could not write", "Check that the disk has room."),
    102: ("file_error", "it used a file that has no name yet", _OPEN_FIRST),
    103: ("file_error", "it used a file that is not open", _OPEN_FIRST),
    104: ("file_error", "it read from a file that is not open for reading", _OPEN_FIRST),
    105: ("file_error", "it wrote to a file that is not open for writing", _OPEN_FIRST),
    106: (
        "bad_input",
        "it was given something other than the number that it expected",
        "Type a number, or read into a variable of the type that you mean.",
    ),
    200: ("division_by_zero", "it divided by zero", _CHECK_DIVISOR),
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
    208: ("division_by_zero", "it divided by zero", _CHECK_DIVISOR),
    215: ("overflow", "a number grew too large for its type", _WIDER_TYPE),
    216: (
        "bad_pointer",
        "it used memory that is not its own, as through a nil pointer",
        _NEW_FIRST,
    ),
    227: ("failed_assertion", "an assertion was false", "Find out why the condition fails."),
}
_NO_ANSWER = {
    "sqrt": "it took the square root of a negative number",
    "ln": "it took the logarithm of a number that is not above zero",
    "round": "it rounded a number that is too large",
    "trunc": "it cut the decimals from a number that is too large",
}


@dataclass(frozen=True)
class _Cause:
    """A part of a statement that can fail. What it leaves empty comes from `_ERRORS`."""

    span: Span
    is_exact: bool = False
    """Whether the failing instruction is known to belong to it."""
    what: str = ""
    repair: str = ""
    code: str = ""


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
    recursion = recursive_call(places) if number == _STACK_OVERFLOW else None
    place = recursion or places[0]
    cause = _Cause(line_of(place))
    if tree and place.file is None:
        site = Site(tree, place.span)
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


class Site:
    """The statement round the token that was running, without any statements inside it."""

    def __init__(self, tree: TypedTree, token: Span) -> None:
        self._tree = tree
        self._offset = token.start
        if token.text.lower() in _CLOSERS:
            self._offset = max(word.start for word in tree.lexemes if word.start < token.start)
        self._path = nodes_around(tree.root, self._offset)
        statements = [node for node in self._path if node.kind in STATEMENTS]
        self._statement = statements[-1] if statements else None
        self.span = tree.span(*heading_of(statements[-1])) if statements else token

    def cause_of(self, error: int) -> _Cause:
        """The part that failed if that is known, or the only one that can have, or the whole."""
        finders: dict[int, Sequence[Callable[[int], Iterator[_Cause]]]] = {
            200: [self._divisions],
            201: [self._indexes],
            202: [self._large_variable],
            207: [self._divisions, self._functions],
            208: [self._divisions, self._functions],
            216: [self._dereferences],
        }
        causes = [cause for find in finders.get(error, ()) for cause in find(error)]
        if exact := [cause for cause in causes if cause.is_exact]:
            return min(exact, key=lambda cause: len(cause.span.text))
        if error == 201:
            return self._value_too_large()
        return causes[0] if len(causes) == 1 else _Cause(self.span)

    def recursion(self) -> _Cause:
        calls = [node for node in self._path if node.kind == "designator"]
        if not calls:
            return _Cause(self.span)
        what = (
            f"{quoted(calls[-1].first.text)} called itself until there was no room for more calls"
        )
        repair = "Give it a case in which it stops, and make each call come nearer to that."
        return _Cause(self._span_of(calls[-1]), True, what, repair, "endless_recursion")

    def calls(self, names: frozenset[str]) -> list[Node]:
        """The calls of these built-in routines."""
        named = (node for node in self._designators if node.first.key in names)
        return [n for n in named if not ((s := self._tree.symbol_of(n.first)) and s.declared)]

    @cached_property
    def _nodes(self) -> list[Node]:
        inside = nodes_in(self._statement) if self._statement else ()
        return [
            n for n in inside if self.span.start <= n.first.start and n.last.end <= self.span.end
        ]

    @property
    def _designators(self) -> list[Node]:
        return [node for node in self._nodes if node.kind == "designator"]

    def _selectors(self, kind: str) -> Iterator[tuple[Node, Node]]:
        for designator in self._designators:
            yield from ((designator, s) for s in designator.children[1:] if s.kind == kind)

    def _span_of(self, part: Node | Lexeme) -> Span:
        return self._tree.span(*ends_of(part))

    def _divisions(self, error: int) -> Iterator[_Cause]:
        operators = ("/",) if error == 207 else ("/", "div", "mod")
        for term in (node for node in self._nodes if node.kind == "term"):
            for operator, divisor in zip(term.children[1::2], term.children[2::2], strict=True):
                if operator.key in operators and not self._tree.constant_of(divisor):
                    last = ends_of(divisor)[1]
                    is_here = self._offset in (operator.start, last.start)
                    is_here |= self._is_after_argument(last)
                    what = "it divided zero by zero" if error == 207 else "it divided by zero"
                    if isinstance(divisor, Node):
                        what += f", since {quoted(self._span_of(divisor).text)} was 0"
                    yield _Cause(
                        self._tree.span(term.first, last),
                        is_here and (error == 200 or not self._fails_late),
                        what,
                        _CHECK_DIVISOR,
                        "division_by_zero",
                    )

    @property
    def _fails_late(self) -> bool:
        """Whether it may use the type extended, whose failures show only at the next operation."""
        numbers = (child for node in self._nodes for child in node.children)
        return any(
            self._tree.type_of(number).kind == "real"
            and (isinstance(number, Lexeme) or self._is_extended(number))
            for number in numbers
        )

    def _is_extended(self, value: Node) -> bool:
        is_call = value.kind == "designator" and value.last.key == ")"
        return is_call or getattr(self._tree.type_of(value), "size", None) == _EXTENDED_BYTES

    def _functions(self, error: int) -> Iterator[_Cause]:
        """A rounding is blamed only where nothing likelier stands in the statement."""
        calls = self.calls(words("ln") if error == 208 else words("sqrt ln"))
        if error == 207 and not calls and not any(self._divisions(error)):
            calls = self.calls(words("round trunc"))
        for call in calls:
            repair = 'Test the value with an "if" first.'
            yield _Cause(
                self._span_of(call), False, _NO_ANSWER[call.first.key], repair, "no_answer"
            )

    def _indexes(self, _error: int) -> Iterator[_Cause]:
        for designator, selector in self._selectors("index"):
            for position, index in enumerate(selector.children):
                indexed = self._type_before(designator, selector, position)
                if self._is_checked_here(selector, index, indexed):
                    array = self._tree.span(designator.first, self._tree.beside(selector.first, -1))
                    yield _Cause(
                        self._tree.span(designator.first, selector.last),
                        True,
                        f"the index {quoted(self._span_of(index).text)} was out of range"
                        f" for {quoted(array.text)}{_allowed(indexed and indexed.index)}",
                        "Check the limits of the loop, or test the index before you use it.",
                        "index_out_of_range",
                    )

    def _is_checked_here(self, selector: Node, index: Node | Lexeme, indexed: Type | None) -> bool:
        """A fixed range is checked at the index itself, and a length at the opening bracket."""
        if selector.first.start == self._offset or self._is_after_argument(selector.last):
            return indexed is not None and indexed.index is None
        first, last = ends_of(index)
        is_inside = first.start <= self._offset <= self._tree.beside(last, 1).start
        return is_inside and not self._call_being_made()

    def _is_after_argument(self, last: Lexeme) -> bool:
        """The last operation of an argument gets the place of the mark that follows it."""
        mark = self._tree.beside(last, 1)
        return mark.start == self._offset and mark.key in (",", ")", ":")

    def _call_being_made(self) -> Node | None:
        """The call of one of the program's routines whose argument is being checked."""
        for designator, arguments in self._selectors("arguments"):
            routine = self._tree.symbol_of(designator.first)
            marks = (self._tree.beside(ends_of(part)[1], 1) for part in arguments.children)
            if routine and routine.declared and any(mark.start == self._offset for mark in marks):
                return designator
        return None

    def _type_before(self, designator: Node, selector: Node, position: int) -> Type | None:
        """The type of what the index at this position of the selector is applied to."""
        symbol = self._tree.symbol_of(designator.first)
        type_ = symbol.type if symbol else None
        for earlier in designator.children[1:]:
            if type_ and earlier.kind == "member_of":
                field = type_.fields.get(earlier.last.key)
                type_ = field.type if field else None
                continue
            for _ in range(position if earlier is selector else len(earlier.children) or 1):
                type_ = type_.element if type_ else None
            if earlier is selector:
                break
        return type_

    def _value_too_large(self) -> _Cause:
        if call := self._call_being_made():
            what = f"an argument was out of range for its parameter of {quoted(call.first.text)}"
            return _Cause(self._span_of(call), False, what)
        if not self._statement or self._statement.kind not in ("assignment", "update"):
            return _Cause(self.span)
        target = self._statement.children[0]
        name, allowed = quoted(self._span_of(target).text), _allowed(self._tree.type_of(target))
        return _Cause(self.span, False, f"the value was out of range for {name}{allowed}")

    def _dereferences(self, _error: int) -> Iterator[_Cause]:
        for designator, caret in self._selectors("dereference"):
            pointer = self._tree.span(designator.first, self._tree.beside(caret.first, -1))
            following = designator.children[designator.children.index(caret) :][:2]
            yield _Cause(
                self._tree.span(designator.first, caret.last),
                any(holds(selector, self._offset) for selector in following)
                or self._is_after_argument(following[-1].last),
                f"the pointer {quoted(pointer.text)} was nil, or pointed at nothing",
            )

    def _large_variable(self, _error: int) -> Iterator[_Cause]:
        routines = [node for node in self._path if node.kind == "routine"]
        sections = routines[-1].children[-1].children if routines else []
        declared = [v for part in sections if part.kind == "variables" for v in part.children]
        if declared:
            largest = max(declared, key=self._size_of)
            yield _Cause(
                self._tree.span(largest.first, self._tree.beside(largest.last, -1)),
                False,
                f"{quoted(largest.first.text)} is too large for the stack, "
                "where a routine keeps its variables",
                "Make it smaller, or declare it in the main program.",
            )

    def _size_of(self, variable: Node) -> int:
        symbol = self._tree.symbol_of(variable.first)
        if not symbol:
            return 0
        return getattr(symbol.type, "size", None) or symbol.type.kind == "array"


def _allowed(type_: Type | None) -> str:
    bounds = getattr(type_, "bounds", None)
    if not type_ or type_.kind != "integer" or not bounds:
        return ""
    return f", which allows {bounds[0]} to {bounds[1]}"
