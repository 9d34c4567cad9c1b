"""One-token changes to a valid program, each with the place that a report should name."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msggen import Program, Span, Token

_ANY_TOKEN = "; , : . ( ) [ ] := = + * begin end then do of if else var to 1 x".split()  # noqa: SIM905
_CONFUSED = {
    ":=": ["=", ":", "=="],
    "=": [":=", "=="],
    "<>": ["!="],
    "and": ["&&"],
    "or": ["||"],
    "mod": ["%"],
    "div": ["/"],
    "then": ["do"],
    "do": ["then"],
    ";": [",", ":", "."],
    ",": [";", "."],
    ":": ["=", ";"],
    ")": ["]"],
    "]": [")"],
}


class Mutant(NamedTuple):
    kind: str
    program: Program
    start: int
    end: int
    """The changed text. For a deletion, from the end of the token before to where it stood."""

    def is_at(self, span: Span) -> bool:
        """Whether a span names the change: it overlaps it or, for a deletion, borders the gap."""
        changed = self.program.text[self.start : self.end]
        if "\n" in span.text:
            return False
        if changed.strip():
            inside = span.start == span.end and self.start <= span.start <= self.end
            return inside or (span.start < self.end and self.start < span.end)
        rest_of_line = self.program.text[self.end :].split("\n")[0]
        next_token = self.end + len(rest_of_line) - len(rest_of_line.lstrip())
        return span.start <= next_token and self.start <= span.end

    def is_on_line(self, span: Span) -> bool:
        lines = [self.program.span(offset, offset).line for offset in (self.start, self.end)]
        return lines[0] <= span.line <= lines[1]

    def is_after_gap(self, span: Span) -> bool:
        """Whether a span names the token after a deletion, on any line, as Free Pascal does."""
        if self.program.text[self.start : self.end].strip():
            return False
        code = (token for token in self.program.tokens if token.kind != "comment")
        following = next((token for token in code if token.start >= self.end), None)
        if following is None:
            return span.start >= self.start
        return span.start <= following.start <= span.end


Change = Callable[[Token, Token, random.Random], str | None]
"""Gives a token's new text, knowing the token after it, or None where it does not apply."""


def _drop(*texts: str) -> Change:
    return lambda token, _, __: "" if token.text.lower() in texts else None


def _misspell(kind: str) -> Change:
    def change(token: Token, _: Token, rng: random.Random) -> str | None:
        word = token.text
        if token.kind != kind or len(word) < 3:
            return None
        at = rng.randrange(len(word) - 1)
        head, letter, following, tail = word[:at], word[at], word[at + 1], word[at + 2 :]
        slips = [
            following,
            following + letter,
            letter * 2 + following,
            letter + rng.choice("aeinrst"),
        ]
        return head + rng.choice(slips) + tail

    return change


def _confuse(token: Token, _: Token, rng: random.Random) -> str | None:
    return rng.choice(_CONFUSED.get(token.text.lower(), [None]))


def _misquote(token: Token, _: Token, rng: random.Random) -> str | None:
    text = token.text
    if token.kind != "string" or not text.startswith("'") or len(text) < 4:
        return None
    return rng.choice([text[:-1], text[:-1], text[1:], f'"{text[1:-1]}"', text.replace("''", "'")])


def _retype(token: Token, _: Token, rng: random.Random) -> str | None:
    return rng.choice([f"'{token.text}0'", f"{token.text}.5"]) if token.text.isdigit() else None


TYPICAL: dict[str, Change] = {
    "semicolon dropped": _drop(";"),
    "bracket dropped": _drop("(", ")", "[", "]"),
    "begin or end dropped": _drop("begin", "end"),
    "keyword or mark dropped": _drop("then", "do", "of", "var", ",", ":", "."),
    "keyword misspelt": _misspell("keyword"),
    "name misspelt": _misspell("identifier"),
    "token confused": _confuse,
    "quote wrong": _misquote,
    "type changed": _retype,
    "semicolon added": lambda token, after, _: ";" if after.text.lower() == "else" else None,
}
BLIND: dict[str, Change] = {
    "any token dropped": lambda *_: "",
    "any token replaced": lambda _, __, rng: rng.choice(_ANY_TOKEN),
    "any token added": lambda _, __, rng: rng.choice(_ANY_TOKEN),
}


def mutants(
    programs: Sequence[Program], changes: dict[str, Change], rng: random.Random
) -> Iterator[Mutant]:
    """Endless changed programs, taking the kinds of change in turn. Some may still be valid."""
    while True:
        for kind, change in changes.items():
            program = rng.choice(programs)
            code = [token for token in program.tokens if token.kind != "comment"]
            places = rng.sample(range(1, len(code)), len(code) - 1)
            for place in places:
                token = code[place]
                new = change(token, code[min(place + 1, len(code) - 1)], rng)
                if new is not None and new != token.text:
                    yield _mutant(kind, program.text, code[place - 1], token, new)
                    break


def _mutant(kind: str, text: str, before: Token, token: Token, new: str) -> Mutant:
    head, tail = text[: token.start], text[token.end :]
    if kind.endswith("added"):
        head = text[: token.end] + " " * (new != ";")
    elif new and new[0].isalnum() and head[-1].isalnum():
        head += " "
    if (head + new)[-1].isalnum() and tail[:1].isalnum():
        tail = f" {tail}"
    start = len(head) if new or text[before.end : token.start].strip() else before.end
    return Mutant(kind, Program(head + new + tail), start, len(head + new))
