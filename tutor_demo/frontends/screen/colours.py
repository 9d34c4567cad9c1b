"""Syntax colour for the lines on screen, without lexing the whole file on every key."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache

from msggen import Program

# Only a comment can run over a line end. Of the text out of sight, the lexer therefore needs
# just the lines that open or close one, or that set a mode, which decides whether they nest.
_WHOLE_COMMENT = re.compile(r"\{[^{}$\r\n']*\}|\(\*[^*\r\n']*\*\)")
_DELIMITERS = ("{", "}", "(*", "*)")


@lru_cache(maxsize=4)
def _comment_edges(text: str) -> str:
    found = [delimiter for delimiter in _DELIMITERS if delimiter in text]
    lines = text.replace("\r", "\n").split("\n") if found else []
    suspects = sorted({at for mark in found for at, line in enumerate(lines) if mark in line})
    return "".join(f"{lines[at]}\n" for at in suspects if _is_edge(lines[at]))


@lru_cache(maxsize=4096)
def _is_edge(line: str) -> bool:
    rest = _WHOLE_COMMENT.sub(_keep_if_mixed, line)
    return any(delimiter in rest for delimiter in _DELIMITERS)


def _keep_if_mixed(comment: re.Match[str]) -> str:
    """Blank out a comment, unless it holds a delimiter that could close an earlier one."""
    return comment[0] if any(delimiter in comment[0][1:-1] for delimiter in _DELIMITERS) else " "


def token_kinds(program: Program, start: int, end: int) -> Iterator[tuple[int, int, str]]:
    """The start, end and kind of each token between two line boundaries, cut to fit them."""
    if program.language != "pascal":  # It is not being edited, so it is lexed only once.
        tokens = program.tokens
        first = bisect_right(tokens, start, key=lambda token: token.end)
        last = bisect_left(tokens, end, key=lambda token: token.start)
        yield from ((max(t.start, start), min(t.end, end), t.kind) for t in tokens[first:last])
        return
    text = program.text
    above = _comment_edges(text[:start])
    shift = start - len(above)
    for token in _lexed(f"{above}{text[start:end]}\n{_comment_edges(text[end:])}").tokens:
        if token.start + shift < end and token.end + shift > start:
            yield max(token.start + shift, start), min(token.end + shift, end), token.kind


_lexed = lru_cache(maxsize=2)(Program)
