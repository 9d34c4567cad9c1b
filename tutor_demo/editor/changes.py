"""Insertions, replacements and deletions at a place, which leave tidy spaces and whole lines."""

import re
from bisect import bisect_left
from collections.abc import Collection

from msggen import Program, Span
from tutor_demo.editor.draft import LINE_END
from tutor_demo.editor.edits import Edit

_OPERATORS = (":=", "=", "<>", "<", ">", "<=", ">=", "+", "-", "*", "/", "+=", "-=", "*=", "/=")
_WORDS_BEFORE_A_BRACKET = ("if", "while", "until", "and", "or", "not", "in", "div", "mod")
_TOKEN = re.compile(r"\w+|:=|<>|[<>]=|\.\.|\S")


def needs_space(left: str, right: str) -> bool:
    """Whether tidy Pascal has a space between two tokens."""
    if not left or not right or right in (",", ";", ":", ")", "]", ".", "..", "^"):
        return False
    if left in ("(", "[", ".", "..", "^", "#", "$", "@") or "_" in (left, right):
        return False
    if left in _OPERATORS or right in _OPERATORS or left in (",", ";", ":"):
        return True
    return left.lower() in _WORDS_BEFORE_A_BRACKET or right not in ("(", "[")


def is_whole_lines(place: Span) -> bool:
    return place == lines_of(place)


def lines_of(place: Span) -> Span:
    """The whole lines that a place stands on."""
    lines = each_line_of(place)
    return place.program.span(lines[0].start, lines[-1].end)


def each_line_of(place: Span) -> list[Span]:
    last = place.program.span(place.end, place.end).line
    return [place.program.line(number) for number in range(place.line, last + 1)]


def token_around(place: Span, kinds: Collection[str]) -> Span | None:
    """The token of one of these kinds that a place starts in the middle of, if there is one."""
    tokens = place.program.tokens
    at = bisect_left(tokens, place.start, key=lambda token: token.start) - 1
    if at >= 0 and tokens[at].kind in kinds and place.start < tokens[at].end:
        return tokens[at]
    return None


def end_of_code(line: Span) -> int:
    """Where the code of a line ends, before any comment."""
    code = (
        t for t in line.program.tokens if t.kind != "comment" and line.start < t.end <= line.end
    )
    return max((token.end for token in code), default=line.end)


def insertion(program: Program, offset: int, code: str) -> Edit:
    """A space is added on each side that needs one. A lone quote gets none."""
    tokens = _TOKEN.findall(code)
    if not tokens or code == "'" or code != code.strip():
        return Edit(program.span(offset, offset), code)
    line = lines_of(program.span(offset, offset))
    before, after = program.text[line.start : offset], program.text[offset : line.end]
    if before[-1:].strip() and needs_space(_TOKEN.findall(before)[-1], tokens[0]):
        code = code if before[-1] + code in _OPERATORS else f" {code}"
    if after[:1].strip() and needs_space(tokens[-1], _TOKEN.findall(after)[0]):
        code = code if code.strip() + after[0] in _OPERATORS else f"{code} "
    return Edit(program.span(offset, offset), code)


def replacement(place: Span, code: str) -> Edit:
    """The indentation stays, and a word that replaces a symbol does not run into its neighbours."""
    start, text = place.end - len(place.text.lstrip()), place.program.text
    if not place.text.strip():
        return Edit(place, code)
    if re.fullmatch(r"\w\W", text[max(start - 1, 0) : start + 1]) and code[:1].isalnum():
        code = f" {code}"
    if re.fullmatch(r"\W\w", text[place.end - 1 : place.end + 1]) and code[-1:].isalnum():
        code = f"{code} "
    return Edit(place.program.span(start, place.end), code)


def deletion(place: Span) -> Edit:
    """Whole lines go with their line end, and a token with the space that it leaves over."""
    text, start, end = place.program.text, place.start, place.end
    if is_whole_lines(place):
        line_end = LINE_END.match(text, end)
        return Edit(place.program.span(start, line_end.end() if line_end else end), "")
    before = text[lines_of(place).start : start]
    if not before.strip() and text[end : end + 1] == " ":
        end += 1
    elif before.strip() and before.endswith(" ") and text[end : end + 1] in " \r\n;,)":
        start -= 1
    return Edit(place.program.span(start, end), "")


def new_line(beside: Span, code: str, *, above: bool) -> Edit:
    """A line of its own, indented as its neighbour is."""
    lines = lines_of(beside)
    indent = lines.text[: len(lines.text) - len(lines.text.lstrip(" \t"))] if code else ""
    if above:
        return Edit(lines.program.span(lines.start, lines.start), f"{indent}{code}\n")
    return Edit(lines.program.span(lines.end, lines.end), f"\n{indent}{code}")
