"""A finished run, as plain data."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal, TypeVar

from msggen import Span
from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.checker.syntax.walking import LOOPS, nodes_around
from tutor_demo.tracing.values import Value

Ending = Literal["ended", "failed", "stopped"]
T = TypeVar("T")
_MOST_PRINTED = 150  # a step that printed more may have been cut short


@dataclass(frozen=True)
class Call:
    """One call of a routine, or the main program."""

    routine: str
    """Empty for the main program."""
    number: int
    """Calls are counted from 1, which is the main program."""
    depth: int
    caller: "Call | None" = field(repr=False)
    """None for the main program, and for a caller of which no earlier step was kept."""


@dataclass(frozen=True, eq=False)
class Step:
    number: int
    """Its position in the whole run, from 1."""
    span: Span
    """A simple statement; a head such as `if n > 0`, `while n > 0`, `case n` or `for i := 1 to n`;
    the condition after `until`; or the heading of a routine that has just been called."""
    node: Node = field(repr=False)
    call: Call
    values: Mapping[str, Value] = field(repr=False)
    """The variables in sight after it, by their names in lower case. A function's result has the
    function's name."""
    changes: Mapping[str, str]
    """The text of each variable, element or field that changed, or that got its first value."""
    stored: Mapping[str, str]
    """The same, and also what was given the value that it had already."""
    outcome: bool | str | None
    """How a condition came out, or whether a `for` makes another turn. For a `case`: the choices
    of the branch, as in "1, 2", or "else", or "" if no branch fits."""
    printed: str
    is_finished: bool

    @property
    def kind(self) -> str:
        """assignment, update, call, goto, raise, if, case, while, repeat, for, for_in, routine."""
        return self.node.kind

    @property
    def leaves_loop(self) -> bool:
        """Whether it is the test that ends a loop: a true one for `repeat`, or else a false one."""
        return self.kind in LOOPS and self.outcome is (self.kind == "repeat")


@dataclass
class Count:
    """How often a statement ran, or a routine was called, in the whole run."""

    node: Node = field(repr=False)
    reached: int = 0
    turns: int = 0
    """For a loop, how often its body began."""
    outcomes: Counter[bool | str] = field(default_factory=Counter)


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    tree: TypedTree
    steps: Sequence[Step]
    ending: Ending
    total: int
    """How many steps the whole run had."""
    gap: int | None
    counts: Mapping[Span, Count]
    """By the span that the statement's steps have. One that never ran is here too."""
    output: Sequence[tuple[Span, str]]
    """The first few thousand things that were printed, each with its statement."""

    @property
    def left_out(self) -> int:
        return self.total - len(self.steps)

    def printer_of(self, line: int, column: int = 0) -> Span | None:
        """The statement that printed a line's character, or else the end of that line."""
        return _source_of(self.output, line, column)

    def printing_step(self, line: int, column: int = 0) -> Step | None:
        """The step of that statement, if it is among the first steps."""
        whole = takewhile(lambda step: len(step.printed) < _MOST_PRINTED, self.steps[: self.gap])
        step = _source_of([(step, step.printed) for step in whole if step.printed], line, column)
        return step if step and step.span == self.printer_of(line, column) else None

    def values_in(self, span: Span, step: Step) -> list[Value]:
        """What the names in a span stood for after a step: `a[i]` gives a[2] and i."""
        found = {}
        for node in designators_in(self.tree, span):
            value, _ = look_up(self.tree, node, step.values)
            if value:
                found[value.name] = value
        return list(found.values())


def _source_of(pieces: Sequence[tuple[T, str]], line: int, column: int) -> T | None:
    here = (1, 0)
    for source, text in pieces:
        *ended, rest = text.split("\n")
        here = (here[0] + len(ended), len(rest) + (0 if ended else here[1]))
        if here > (line, column):
            return source
    return pieces[-1][0] if here[0] == line and here[1] else None


def designators_in(tree: TypedTree, span: Span) -> Iterator[Node]:
    for node in tree.nodes:
        if node.kind == "designator" and span.start <= node.first.start < span.end:
            yield node


def look_up(tree: TypedTree, node: Node, values: Mapping[str, Value]) -> tuple[Value | None, bool]:
    """As much of a designator as can be followed, and whether that is all of it."""
    name, *selectors = node.children
    value = _variable(tree, name, values) if isinstance(name, Lexeme) else None
    for selector in selectors:
        if value is None or selector.kind == "arguments":
            return None, False
        for index in selector.children if selector.kind == "index" else [selector]:
            if selector.kind == "member_of":
                part = value.member(selector.last.key)
            elif selector.kind == "dereference":
                part = next(value.parts, None)
            else:
                number = _ordinal(tree, index, values)
                part = None if number is None else value.element(number)
            if part is None:
                return value, False
            value = part
    return value, True


def _variable(tree: TypedTree, name: Lexeme, values: Mapping[str, Value]) -> Value | None:
    symbol = tree.symbol_of(name)
    if symbol is None or symbol.role not in ("variable", "routine"):
        return None
    if symbol.storage != "field":
        return values.get((symbol.result_of or symbol).name.lower().rpartition(".")[2])
    for node in reversed(nodes_around(tree.root, name.start)):
        for record in reversed(node.children[:-1]) if node.kind == "with" else ():
            if record.last.end <= name.start and name.key in tree.type_of(record).fields:
                value, is_whole = look_up(tree, record, values)
                return value.member(name.key) if value and is_whole else None
    return None


def _ordinal(tree: TypedTree, index: Node | Lexeme, values: Mapping[str, Value]) -> int | None:
    """An index that is made of constants, variables, plus and minus."""
    constant = tree.constant_of(index)
    if isinstance(constant, int) or isinstance(index, Lexeme):
        return constant if isinstance(constant, int) else None
    if index.kind == "designator":
        value, is_whole = look_up(tree, index, values)
        return value.raw if value and is_whole and isinstance(value.raw, int) else None
    if index.kind != "sum":
        return None
    total = 0
    signs = ["+", *(sign.key for sign in index.children[1::2])]
    for sign, term in zip(signs, index.children[::2], strict=True):
        number = _ordinal(tree, term, values)
        if number is None or sign not in "+-":
            return None
        total += number if sign == "+" else -number
    return total
