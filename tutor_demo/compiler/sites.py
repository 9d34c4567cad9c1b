"""Narrowing a failure to the part of a statement that caused it: an index, a division, a call."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from msggen import Span
from tutor_demo.checker.meaning.kinds import Type
from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.report import quoted
from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.checker.syntax.walking import (
    STATEMENTS,
    arguments_of,
    ends_of,
    heading_of,
    holds,
    nodes_around,
    nodes_in,
)
from tutor_demo.locales import Sentence, tr

# Free Pascal's numbers for the errors that can be narrowed.
_BAD_INPUT, _WHOLE_DIVISION, _RANGE, STACK_OVERFLOW = 106, 200, 201, 202
_NO_NUMBER, _REAL_DIVISION, _BAD_ADDRESS = 207, 208, 216
_EXTENDED_BYTES = 10
# The compiler gives some instructions the place of the token that ends their statement.
_CLOSERS = words("; end else until then do of to downto except finally")
CHECK_DIVISOR = Sentence('Test the divisor with an "if" before you divide.')
_NO_ANSWER = {
    "sqrt": Sentence("It took the square root of a negative number."),
    "ln": Sentence("It took the logarithm of a number that is not above zero."),
    "round": Sentence("It rounded a number that is too large."),
    "trunc": Sentence("It cut the decimals from a number that is too large."),
}


@dataclass(frozen=True)
class Cause:
    """A part of a statement that can fail. An empty text stands for the error's usual one."""

    span: Span
    is_exact: bool = False
    """Whether the failing instruction is known to belong to it."""
    what: str = ""
    repair: str = ""
    code: str = ""


class Site:
    """The statement round the token that was running, without any statements inside it."""

    def __init__(self, tree: TypedTree, token: Span, *, is_exact: bool = True) -> None:
        """Unless `is_exact`, any part of the token's statement may have been running."""
        self._tree = tree
        self._is_exact = is_exact
        self._offset = token.start
        if token.text.lower() in _CLOSERS:
            self._offset = max(word.start for word in tree.lexemes if word.start < token.start)
        self._path = nodes_around(tree.root, self._offset)
        statements = [node for node in self._path if node.kind in STATEMENTS]
        self._statement = statements[-1] if statements else None
        self.span = tree.span(*heading_of(statements[-1])) if statements else token

    def cause_of(self, error: int) -> Cause:
        """The part that failed if that is known, or the only one that can have, or the whole."""
        if not self._is_exact and error == STACK_OVERFLOW:
            return Cause(self.span)  # the routine that has no room had not begun
        if not self._is_exact and error == _RANGE and self._checks_several_ranges:
            return Cause(
                self.span, repair=tr("Check each index, and that each value fits its type.")
            )
        finders: dict[int, Sequence[Callable[[int], Iterator[Cause]]]] = {
            _WHOLE_DIVISION: [self._divisions],
            _RANGE: [self._indexes],
            STACK_OVERFLOW: [self._large_variable],
            _NO_NUMBER: [self._divisions, self._functions],
            _REAL_DIVISION: [self._divisions, self._functions],
            _BAD_ADDRESS: [self._dereferences],
        }
        causes = [cause for find in finders.get(error, ()) for cause in find(error)]
        if exact := [cause for cause in causes if cause.is_exact]:
            return min(exact, key=lambda cause: len(cause.span.text))
        if error in (_BAD_INPUT, _RANGE) and (cause := self._whole_number_read(error)):
            return cause
        if error == _RANGE:
            return self._value_too_large()
        return causes[0] if len(causes) == 1 else Cause(self.span)

    def recursion(self) -> Cause:
        calls = [node for node in self._path if node.kind == "designator"]
        span, what = (
            self.span,
            tr("A routine called itself until there was no memory for more calls."),
        )
        if calls and self._is_exact:
            span, name = self._span_of(calls[-1]), quoted(calls[-1].first.text)
            what = tr("{name} called itself until there was no memory for more calls.", name=name)
        repair = tr("Give it a case in which it stops, and make each call come nearer to that.")
        return Cause(span, True, what, repair, "endless_recursion")

    @property
    def _checks_several_ranges(self) -> bool:
        """Whether it has an index or an argument, besides any value that it stores."""
        calls = (call for call, _ in self._selectors("arguments") if self._is_declared(call.first))
        return any(self._selectors("index")) or any(calls)

    def calls(self, names: frozenset[str]) -> list[Node]:
        """The calls of these built-in routines."""
        named = (node for node in self._designators if node.first.key in names)
        return [node for node in named if not self._is_declared(node.first)]

    def _is_declared(self, name: Lexeme) -> bool:
        """Whether the program itself declares the name."""
        symbol = self._tree.symbol_of(name)
        return symbol is not None and symbol.declared is not None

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

    def _divisions(self, error: int) -> Iterator[Cause]:
        operators = ("/",) if error == _NO_NUMBER else ("/", "div", "mod")
        for term in (node for node in self._nodes if node.kind == "term"):
            for operator, divisor in zip(term.children[1::2], term.children[2::2], strict=True):
                if operator.key in operators and not self._tree.constant_of(divisor):
                    last = ends_of(divisor)[1]
                    is_here = self._offset in (operator.start, last.start)
                    is_here |= self._is_after_argument(last)
                    what = (
                        tr("It divided zero by zero.")
                        if error == _NO_NUMBER
                        else tr("It divided by zero.")
                    )
                    if isinstance(divisor, Node):
                        name = quoted(self._span_of(divisor).text)
                        what += " " + tr("The divisor {name} was 0.", name=name)
                    yield Cause(
                        self._tree.span(term.first, last),
                        is_here and (error == _WHOLE_DIVISION or not self._fails_late),
                        what,
                        CHECK_DIVISOR(),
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
        return is_call or self._tree.type_of(value).size == _EXTENDED_BYTES

    def _functions(self, error: int) -> Iterator[Cause]:
        """A rounding is blamed only where nothing likelier stands in the statement."""
        calls = self.calls(words("ln") if error == _REAL_DIVISION else words("sqrt ln"))
        if error == _NO_NUMBER and not calls and not any(self._divisions(error)):
            calls = self.calls(words("round trunc"))
        for call in calls:
            repair = tr('Test the value with an "if" first.')
            yield Cause(
                self._span_of(call), False, _NO_ANSWER[call.first.key](), repair, "no_answer"
            )

    def _indexes(self, _error: int) -> Iterator[Cause]:
        for designator, selector in self._selectors("index"):
            for position, index in enumerate(selector.children):
                indexed = self._type_before(designator, selector, position)
                if self._is_checked_here(selector, index, indexed):
                    array = self._tree.span(designator.first, self._tree.beside(selector.first, -1))
                    yield Cause(
                        self._tree.span(designator.first, selector.last),
                        True,
                        tr(
                            "The index {index} was out of range for {name}.",
                            index=quoted(self._span_of(index).text),
                            name=quoted(array.text),
                        )
                        + _allowed(indexed and indexed.index),
                        tr("Check the limits of the loop, or test the index before you use it."),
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
            marks = (self._tree.beside(ends_of(part)[1], 1) for part in arguments.children)
            if self._is_declared(designator.first) and any(m.start == self._offset for m in marks):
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

    def _whole_number_read(self, error: int) -> Cause | None:
        """The cause in a `readln` whose only numbers are integers of one type."""
        for call in self.calls(words("read readln")):
            types = [self._tree.type_of(part) for part in arguments_of(call)]
            numbers = [type_ for type_ in types if type_.kind in ("integer", "real")]
            have_one_range = len({_allowed(type_) for type_ in numbers}) == 1
            if not have_one_range or numbers[0].kind != "integer":
                continue
            if error == _BAD_INPUT:
                what = tr("It expected a whole number, and got something else.")
                return Cause(
                    self.span, False, what, tr('Type a whole number, or read into a "real".')
                )
            what = tr("The number that it read was out of range for its variable.") + _allowed(
                numbers[0]
            )
            return Cause(
                self.span, False, what, tr('Type a number in that range, or use "longint".')
            )
        return None

    def _value_too_large(self) -> Cause:
        if call := self._call_being_made():
            what = tr(
                "An argument was out of range for its parameter of {name}.",
                name=quoted(call.first.text),
            )
            return Cause(self._span_of(call), False, what)
        if not self._statement or self._statement.kind not in ("assignment", "update"):
            return Cause(self.span)
        target = self._statement.children[0]
        name, allowed = quoted(self._span_of(target).text), _allowed(self._tree.type_of(target))
        return Cause(
            self.span, False, tr("The value was out of range for {name}.", name=name) + allowed
        )

    def _dereferences(self, _error: int) -> Iterator[Cause]:
        for designator, caret in self._selectors("dereference"):
            pointer = self._tree.span(designator.first, self._tree.beside(caret.first, -1))
            following = designator.children[designator.children.index(caret) :][:2]
            yield Cause(
                self._tree.span(designator.first, caret.last),
                any(holds(selector, self._offset) for selector in following)
                or self._is_after_argument(following[-1].last),
                tr("The pointer {name} was nil, or pointed at nothing.", name=quoted(pointer.text)),
            )

    def _large_variable(self, _error: int) -> Iterator[Cause]:
        routines = [node for node in self._path if node.kind == "routine"]
        sections = routines[-1].children[-1].children if routines else []
        declared = [v for part in sections if part.kind == "variables" for v in part.children]
        if declared:
            largest = max(declared, key=self._size_of)
            yield Cause(
                self._tree.span(largest.first, self._tree.beside(largest.last, -1)),
                False,
                tr(
                    "{name} is too large for the stack, where a routine keeps its variables.",
                    name=quoted(largest.first.text),
                ),
                tr("Make it smaller, or declare it in the main program."),
            )

    def _size_of(self, variable: Node) -> int:
        symbol = self._tree.symbol_of(variable.first)
        return (symbol.type.size or 0) if symbol else 0


def _allowed(type_: Type | None) -> str:
    """A further sentence that gives an integer type's range. It is empty for other types."""
    if not type_ or type_.kind != "integer" or not type_.bounds:
        return ""
    low, high = type_.bounds
    return " " + tr("The range is from {low} to {high}.", low=low, high=high)
