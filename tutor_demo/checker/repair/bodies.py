"""A routine that has a heading and no body, and a program that has no main part.

A parser takes what follows such a heading for the inside of the routine, and so it stops only at
the last full stop, far from the cause. Here headings are paired with bodies instead.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msggen import Program
from tutor_demo.checker.repair.edits import Choice, Trial
from tutor_demo.checker.report import Finding, quoted
from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.lexemes import END_OF_TEXT, Lexeme, line_end, made_up, margin_at
from tutor_demo.checker.syntax.parsing import Parse
from tutor_demo.editor.edits import Edit
from tutor_demo.locales import tr

_BEFORE_AN_INNER_BLOCK = words("then do else : begin repeat of try except finally otherwise")
_COMMENT_TO_LINE_END = re.compile(r"[ \t]*(//[^\r\n]*|\{[^{}]*\}|\(\*.*?\*\))?[ \t]*(?=[\r\n])")


class _Part(NamedTuple):
    """A routine's heading, or the `begin` of a body."""

    first: int
    stop: int
    is_heading: bool


def missing_body(program: Program, parse: Parse, doubt: Callable[[Parse], float]) -> Choice | None:
    """The edit that gives a body to the first heading or program that surely has none."""
    lexemes = parse.lexemes
    parts = list(_parts(parse))
    unpaired = _unpaired_headings(parts)
    stack = parse.stacks[parse.stop].after(";")
    stops_at_last_dot = lexemes[parse.stop].key == "." and bool(stack and stack.after("procedure"))
    edits: list[Trial] = []
    if unpaired:
        heading = _likeliest(lexemes, parts, unpaired[0])
        following = parts[parts.index(heading) + 1]
        is_beside_another = (
            following.is_heading
            and lexemes[heading.stop - 1].terminal == ";"
            and following.first == heading.stop <= parse.stop
            and _indent(lexemes, following) <= _indent(lexemes, heading)
        )
        if stops_at_last_dot or is_beside_another:
            edits.append(_add_body(program, lexemes, heading, heading.stop))
        if stops_at_last_dot and following.is_heading and following.first > heading.stop:
            edits.append(_add_body(program, lexemes, heading, following.first))
        if stops_at_last_dot and following is parts[-1]:
            name = lexemes[heading.first + 1].key
            is_called = any(lexeme.key == name for lexeme in lexemes[heading.stop :])
            edits.insert(len(edits) if is_called else 0, _end_routine_and_add_main(program, parse))
    choices = [Choice(edit, Parse(edit.apply(lexemes), parse.stacks[0])) for edit in edits]
    if len(choices) > 1 and all(choice.mended and choice.mended.complete for choice in choices):
        return min(choices, key=lambda choice: doubt(choice.mended or parse))
    return choices[0] if choices else None


def _parts(parse: Parse) -> Iterator[_Part]:
    lexemes = parse.lexemes
    terminals = [lexeme.terminal for lexeme in lexemes]
    index = terminals.index("implementation") if "implementation" in terminals else 0
    in_object = False
    while index < len(lexemes) - 1:
        terminal, previous = terminals[index], terminals[index - 1]
        if terminal in ("object", "class", "end"):
            in_object = terminal != "end" and terminals[index + 1] != ";"
        if terminal in ("procedure", "function") and terminals[index + 1] == "NAME":
            stop = _end_of_heading(terminals, index)
            if terminals[stop] != "forward" and not in_object:
                yield _Part(index, stop, is_heading=True)
            index = stop
            continue
        if terminal == "begin":
            if index < parse.stop:
                is_body = not parse.stacks[index].after("if")
            else:
                is_body = previous not in _BEFORE_AN_INNER_BLOCK
            if is_body:
                yield _Part(index, index + 1, is_heading=False)
        index += 1


def _end_of_heading(terminals: Sequence[str], first: int) -> int:
    """The index after the heading's semicolon and its directives."""
    depth = 0
    for index in range(first + 1, len(terminals) - 1):
        terminal = terminals[index]
        depth += (terminal == "(") - (terminal == ")")
        if terminal == "begin" or (depth <= 0 and terminal in ("procedure", "function", "var")):
            return index
        if terminal == ";" and depth <= 0 and terminals[index + 1] != "DIRECTIVE":
            return index + 1
    return len(terminals) - 1


def _unpaired_headings(parts: Sequence[_Part]) -> list[_Part]:
    """The headings that are left if the last body is the main program's."""
    if not parts or parts[-1].is_heading:
        return []
    waiting: list[_Part] = []
    for part in parts[:-1]:
        if part.is_heading:
            waiting.append(part)
        elif waiting:
            waiting.pop()
    return waiting


def _likeliest(lexemes: Sequence[Lexeme], parts: Sequence[_Part], unpaired: _Part) -> _Part:
    """The unpaired heading, or one inside it whose indentation shows that it has no body."""
    margin = _indent(lexemes, unpaired)
    rest = parts[parts.index(unpaired) + 1 :]
    for heading, following in pairwise(rest):
        indent = _indent(lexemes, heading)
        if indent <= margin:
            break
        # Its own body may stand level with it, but a routine inside it would stand further in.
        least_inside = indent + 1 if following.is_heading else indent
        if heading.is_heading and _indent(lexemes, following) < least_inside:
            return heading
    return unpaired


def _indent(lexemes: Sequence[Lexeme], part: _Part) -> int:
    return lexemes[part.first].indent or 0


def _add_body(program: Program, lexemes: Sequence[Lexeme], heading: _Part, index: int) -> Trial:
    text, start, name = program.text, lexemes[heading.first].start, lexemes[heading.first + 1]
    offset = lexemes[index - 1].end
    if comment := _COMMENT_TO_LINE_END.match(text, offset):
        offset = comment.end()
    line = line_end(text) + margin_at(text, start)
    finding = Finding(
        "missing_body",
        program.span(name.start, name.end),
        tr(
            "{name} has a heading but no body, so Pascal thinks that what follows is inside it.",
            name=quoted(name.text),
        ),
        tr('Write its body below the heading. An empty one is "begin end;".'),
        Edit(program.span(offset, offset), f"{line}begin{line}end;"),
    )
    return Trial(index, index, [made_up(word) for word in ("begin", "end", ";")], 0, finding)


def _end_routine_and_add_main(program: Program, parse: Parse) -> Trial:
    dot, line = parse.lexemes[parse.stop], line_end(program.text)
    finding = Finding(
        "missing_body",
        program.span(dot.start, dot.end),
        tr('This "end" closes a routine, and the program has no main part after it.'),
        tr('Write "end;" here, and then the main program between "begin" and "end.".'),
        f";{line}{line}begin{line}end.",
    )
    inserted = [made_up(word) for word in (";", "begin", "end", ".")]
    return Trial(parse.stop, parse.stop + 1, inserted, 0, finding)


def missing_main(program: Program, parse: Parse) -> Iterator[Trial]:
    """An edit for a text that ends after its declarations."""
    lexemes, error = parse.lexemes, parse.stop
    if lexemes[error].terminal != END_OF_TEXT or not parse.stacks[error].after("procedure"):
        return
    line, offset = line_end(program.text), lexemes[error].start
    explanation = tr("The text ends after its declarations, and has no main program.")
    repair = tr('Add the main program, between "begin" and "end.".')
    if error == 0:
        offset = len(program.text.rstrip())
        explanation = tr("There is no program here, only comments and blank lines.")
        repair = tr('Write the program outside any comment, between "begin" and "end.".')
    replacement = f"{line * 2 if offset else ''}begin{line}end."
    finding = Finding(
        "unfinished_program", program.span(offset, offset), explanation, repair, replacement
    )
    yield Trial(error, error, [made_up(word) for word in ("begin", "end", ".")], 2.0, finding)
