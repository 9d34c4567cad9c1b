"""Statements that are indented as if they belonged to a loop or an `if`, and do not."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.report import Finding, warning
from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.lexemes import Lexeme, line_end
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.checker.syntax.walking import (
    LOOPS,
    SIMPLE_STATEMENTS,
    arguments_of,
    ends_of,
    heading_of,
    nodes_around,
    nodes_in,
)
from tutor_demo.editor.edits import Edit
from tutor_demo.locales import tr

_HAVE_A_BODY = words("if while for for_in with")
_PRINTS = words("write writeln")
_PAUSES = words("readln writeln readkey")


class _Suspect(NamedTuple):
    """A body with no `begin`, and the statements after it that are indented as deep."""

    outer: Node
    """The statement that the strays follow. It is the owner, or ends with it."""
    owner: Node
    body: Node
    strays: Sequence[Node]
    siblings: Sequence[Node]


def missing_begins(tree: TypedTree) -> Iterator[Finding]:
    sequences = [
        [statement for statement in node.children if statement.kind != "empty"]
        for node in tree.nodes
        if node.kind == "statements"
    ]
    suspects = [suspect for siblings in sequences for suspect in _suspects_in(tree, siblings)]
    if not suspects:
        return
    is_tidy = _is_tidy(tree, sequences, suspects)
    for suspect in suspects:
        if _was_meant_inside(tree, suspect, is_tidy):
            yield _finding(tree, suspect)


def _suspects_in(tree: TypedTree, siblings: Sequence[Node]) -> Iterator[_Suspect]:
    for position, (outer, following) in enumerate(pairwise(siblings)):
        for owner, body in _last_bodies(outer):
            if _looks_inside(tree, outer, owner, body, following):
                margin, strays = _margin(tree, body.first), []
                for later in islice(siblings, position + 1, None):
                    if not _margin(tree, later.first).startswith(margin):
                        break
                    strays.append(later)
                yield _Suspect(outer, owner, body, strays, siblings)
                break


def _is_tidy(
    tree: TypedTree, sequences: Sequence[Sequence[Node]], suspects: Sequence[_Suspect]
) -> bool:
    """Whether, but for the suspects, the statements of each block stand under one another."""
    strays = {id(stray) for suspect in suspects for stray in suspect.strays}
    return all(
        len({_margin(tree, s.first) for s in siblings if s.first.leads and id(s) not in strays}) < 2
        for siblings in sequences
    )


def _was_meant_inside(tree: TypedTree, suspect: _Suspect, is_tidy: bool) -> bool:
    """An editor keeps the indentation of the line above, so it is seldom proof enough alone."""
    outer, owner, _, strays, siblings = suspect
    if _belongs_to_loop(tree, strays, owner):
        return True
    first = strays[0]
    if first.kind == "call" and first.first.key in _PAUSES and not arguments_of(first.children[0]):
        return False
    loops = [node for node in nodes_around(tree.root, outer.first.start) if node.kind in LOOPS]
    around = next((loop for loop in reversed(loops) if loop is not outer), None)
    if around and around.kind in ("while", "repeat") and _moves_on(tree, first, around):
        return False
    after = next((s for s in siblings if s.first.start > strays[-1].first.start), None)
    if after:  # the writer went back to the outer margin, so the strays were set in on purpose
        return _margin(tree, after.first) == _margin(tree, outer.first)
    if owner.kind in LOOPS or any(stray.kind not in SIMPLE_STATEMENTS for stray in strays):
        return False
    symbol = tree.symbol_of(first.first)
    sets_result = first.kind == "assignment" and symbol and (symbol.result_of or symbol.signatures)
    return is_tidy and not sets_result


def _belongs_to_loop(tree: TypedTree, strays: Sequence[Node], owner: Node) -> bool:
    """Whether a stray uses the loop's counter, or is what would end the loop."""
    plain = list(takewhile(lambda stray: stray.kind not in LOOPS, strays))
    if owner.kind == "for":
        counter = owner.children[0].key
        for stray in plain:
            if counter in _names(tree, stray.first, stray.last):
                return counter not in _changed_by(tree, stray)
    if owner.kind == "while":
        tested = _names(tree, *heading_of(owner))
        if not tested & _changed_by(tree, owner.children[-1]):
            return any(tested & _changed_by(tree, stray) for stray in plain)
    return False


def _moves_on(tree: TypedTree, statement: Node, loop: Node) -> bool:
    """Whether it is the step that the loop takes in each turn, such as `i := i + 1`."""
    changed = _changed_by(tree, statement) & _names(tree, *heading_of(loop))
    if statement.kind == "assignment":
        changed &= _names(tree, *ends_of(statement.children[1]))
    return bool(changed)


def _changed_by(tree: TypedTree, statement: Node) -> set[str]:
    """The names that it may change, judged by its words alone."""
    changed = set()
    for node in nodes_in(statement):
        if node.kind in ("assignment", "update"):
            changed.add(node.first.key)
        elif node.kind == "call" and node.first.key not in _PRINTS:
            changed |= {ends_of(argument)[0].key for argument in arguments_of(node.children[0])}
    return changed


def _names(tree: TypedTree, first: Lexeme, last: Lexeme) -> set[str]:
    return {word.key for word in tree.between(first, last) if word.terminal == "NAME"}


def _last_bodies(statement: Node) -> Iterator[tuple[Node, Node]]:
    """The bodies with no `begin` that end where the statement ends, each with its owner."""
    while statement.kind in _HAVE_A_BODY:
        body = statement.children[-1]
        if body.kind not in ("compound", "empty"):
            yield statement, body
        statement = body


def _looks_inside(tree: TypedTree, outer: Node, owner: Node, body: Node, following: Node) -> bool:
    if not (outer.first.leads and body.first.leads and following.first.leads):
        return False
    keyword = tree.beside(body.first, -1)
    margin = _margin(tree, body.first)
    heads = (_margin(tree, word) for word in (outer.first, owner.first, keyword) if word.leads)
    # Tabs and spaces are compared as they are, since editors differ on the width of a tab.
    is_indented = all(margin.startswith(head) and margin != head for head in heads)
    return is_indented and _margin(tree, following.first) == margin


def _margin(tree: TypedTree, word: Lexeme) -> str:
    line = tree.program.line(tree.span(word).line).text
    return line[: len(line) - len(line.lstrip())]


def _finding(tree: TypedTree, suspect: _Suspect) -> Finding:
    _, owner, body, strays, _ = suspect
    keyword = tree.beside(body.first, -1)
    word = "else" if keyword.key == "else" else owner.first.key
    explanation = tr(
        'This is indented like a part of the "{word}", '
        'but without "begin" and "end" only one statement belongs to it.',
        word=word,
    )
    repair = tr('Put "begin" and "end" around the statements that belong together.')
    stretch = tree.program.span(keyword.end, strays[-1].last.end)
    new_line = line_end(stretch.text) + _margin(tree, owner.first)
    fix = Edit(stretch, f" begin{stretch.text}{new_line}end")
    see = (
        tree.span(keyword if word == "else" else owner.first),
        tr('The "{word}" is at {}.', word=word),
    )
    span = tree.span(strays[0].first)
    return warning("misleading_indentation", span, explanation, repair, see=see, fix=fix)
