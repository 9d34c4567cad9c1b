"""A semicolon straight after `do`, `then` or `else`, which is legal and seldom meant."""

from tutor_demo.checker.dialect import words
from tutor_demo.checker.notebook import Notebook
from tutor_demo.checker.parsing import Node
from tutor_demo.checker.scopes import Scope

_ENDS_A_LIST = words("end until else otherwise except finally ;")
_EXPLANATIONS = {
    "do": 'A semicolon straight after "do" ends the statement, so what follows is not part of it.',
    "then": 'A semicolon straight after "then" ends the "if", so what follows always runs.',
    "else": 'A semicolon straight after "else" ends the "if", so what follows always runs.',
}


def check_body(notes: Notebook, scope: Scope, statement: Node, body: Node) -> None:
    """Accuse an empty body only where the layout shows that the next statement was meant."""
    semicolon, keyword = body.first, body.last
    if body.kind != "empty" or semicolon.terminal != ";":
        return
    following = notes.beside(semicolon, 1)
    gap = notes.program.text[keyword.end : semicolon.start]
    if semicolon.indent is None or semicolon.leads or gap.strip():
        notes.oddities += semicolon.indent is None
        return
    if following.terminal in _ENDS_A_LIST:
        return
    margin = (keyword if keyword.key == "else" else statement.first).indent or 0
    head = notes.lexemes[notes.position(statement.first) : notes.position(keyword)]
    symbols = [scope.find(lexeme.key) for lexeme in head if lexeme.terminal == "NAME"]
    # `while not keypressed do;` does its work in its head.
    head_works = any(s and s.role in ("routine", "opaque") for s in symbols)
    no_sign_in_layout = not following.leads or following.indent == margin == 0
    if (
        following.terminal == "begin"
        or (following.leads and (following.indent or 0) > margin)
        or (no_sign_in_layout and not head_works and following.terminal != statement.kind)
    ):
        span, explanation = notes.span(semicolon), _EXPLANATIONS[keyword.key]
        notes.add(f"semicolon_after_{keyword.key}", span, explanation, "Remove the semicolon.", "")
