"""A semicolon straight after `do`, `then` or `else`, which is legal and seldom meant."""

from itertools import takewhile

from tutor_demo.checker.meaning.analysis import Analysis
from tutor_demo.checker.meaning.scopes import Scope
from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.locales import Sentence, tr

_ENDS_A_LIST = words("end until else otherwise except finally ;")
_EXPLANATIONS = {
    "do": Sentence(
        'A semicolon just after "do" ends the statement, so what follows is not part of it.'
    ),
    "then": Sentence('A semicolon just after "then" ends the "if", so what follows always runs.'),
    "else": Sentence('A semicolon just after "else" ends the "if", so what follows always runs.'),
}


def check_body(analysis: Analysis, scope: Scope, statement: Node, body: Node) -> None:
    """Accuse an empty body only where the next statement was plainly meant to be it."""
    semicolon, keyword = body.first, body.last
    if body.kind != "empty" or semicolon.terminal != ";":
        return
    following = analysis.beside(semicolon, 1)
    gap = analysis.program.text[keyword.end : semicolon.start]
    if semicolon.indent is None or semicolon.leads or gap.strip():
        analysis.oddities += semicolon.indent is None
        return
    if following.terminal in _ENDS_A_LIST:
        return
    margin = (keyword if keyword.key == "else" else statement.first).indent or 0
    if (
        following.terminal == "begin"
        or (following.leads and (following.indent or 0) > margin)
        or _is_pointless(analysis, scope, statement, following)
    ):
        span, explanation = analysis.span(semicolon), _EXPLANATIONS[keyword.key]()
        code = f"semicolon_after_{keyword.key}"
        analysis.add(code, span, explanation, tr("Remove the semicolon."), "", severity="warning")


def _is_pointless(analysis: Analysis, scope: Scope, statement: Node, following: Lexeme) -> bool:
    """Whether the empty body is a slip although the next statement is not indented under it."""
    after = analysis.position(following)
    head = analysis.lexemes[analysis.position(statement.first) : after]
    roles = {symbol.role for word in head if (symbol := scope.find(word.key))}
    if statement.kind == "for" and following.terminal != "for":
        next_statement = takewhile(
            lambda word: word.key != ";", analysis.lexemes[after : after + 50]
        )
        if following.key != head[1].key and any(word.key == head[1].key for word in next_statement):
            return True
    if roles & {"routine", "opaque"}:  # `while not keypressed do;` works in its head
        return False
    if statement.kind == "while":
        return "variable" in roles
    layout_is_silent = not following.leads or following.indent == statement.first.indent == 0
    return statement.first.leads and layout_is_silent
