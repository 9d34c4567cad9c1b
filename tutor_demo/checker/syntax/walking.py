"""Finding one's way in a parsed program."""

from collections.abc import Iterator

from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node

LOOPS = words("while repeat for for_in")
SIMPLE_STATEMENTS = words("call assignment update goto raise empty")
STATEMENTS = LOOPS | SIMPLE_STATEMENTS | words("compound labelled if case with try")


def nodes_in(root: Node | Lexeme) -> Iterator[Node]:
    """The node and all nodes below it, in the order of the text."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if isinstance(node, Node):
            yield node
            waiting += reversed(node.children)


def nodes_around(root: Node, offset: int) -> list[Node]:
    """The nodes whose text holds the offset, from the root inwards."""
    path = []
    inner: Node | None = root
    while inner:
        path.append(inner)
        # From the back, since an empty program heading has no true end.
        children = (child for child in reversed(inner.children) if isinstance(child, Node))
        inner = next((child for child in children if holds(child, offset)), None)
    return path


def holds(node: Node, offset: int) -> bool:
    return node.first.start <= offset < node.last.end


def ends_of(part: Node | Lexeme) -> tuple[Lexeme, Lexeme]:
    """The first and the last lexeme of a node, or a lexeme twice."""
    return (part.first, part.last) if isinstance(part, Node) else (part, part)


def arguments_of(designator: Node) -> list[Node | Lexeme]:
    """What stands in the parentheses straight after the name, if there are any."""
    selectors = designator.children[1:]
    return selectors[0].children if selectors and selectors[0].kind == "arguments" else []


def heading_of(statement: Node) -> tuple[Lexeme, Lexeme]:
    """The ends of a statement without those inside it, as in `while n > 0`.

    For `repeat` they are those of the condition.
    """
    if statement.kind == "repeat":
        return ends_of(statement.children[1])
    if statement.kind in ("if", "case"):
        return statement.first, ends_of(statement.children[0])[1]
    if statement.kind in ("while", "for", "for_in", "with"):
        return statement.first, ends_of(statement.children[-2])[1]
    if statement.kind in SIMPLE_STATEMENTS:
        return statement.first, statement.last
    return statement.first, statement.first
