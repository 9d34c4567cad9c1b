"""A program's text in which each statement tells `msggen_marks.pas` that it has been reached."""

from collections.abc import Iterator

from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.checker.syntax.walking import STATEMENTS, ends_of

# These do nothing of their own that could fail.
_UNMARKED = words("empty compound labelled try")
_CONDITION_AMONG_CHILDREN = {"while": 0, "repeat": 1}


def marked_text(tree: TypedTree) -> str:
    """It has the same lines, and does the same."""
    # Of two things that end at one offset, the inner one must be closed first.
    insertions = [each for node in reversed(tree.nodes) for each in _insertions_for(node)]
    text, position = tree.program.text, 0
    pieces: list[str] = []
    for offset, inserted in sorted(insertions, key=lambda insertion: insertion[0]):
        pieces += text[position:offset], inserted
        position = offset
    return "".join([*pieces, text[position:]])


def _insertions_for(node: Node) -> Iterator[tuple[int, str]]:
    """A loop is marked in its condition, to which it comes back after each turn."""
    call = f"msggen_marks.Reached({node.first.start})"
    if node.kind in _CONDITION_AMONG_CHILDREN:
        first, last = ends_of(node.children[_CONDITION_AMONG_CHILDREN[node.kind]])
        yield first.start, f" {call} and ("
        yield last.end, ")"
    elif node.kind in STATEMENTS - _UNMARKED:
        yield node.first.start, f" begin {call}; "
        yield node.last.end, " end "
