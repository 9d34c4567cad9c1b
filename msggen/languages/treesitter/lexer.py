"""Tokens by a language's lexicon.

They do not come from the parser, in whose tree one missing quote can change every later token.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, compress, count

from msggen.languages.treesitter.tables import REST_OF_LINE, Enclosed, Lexicon
from msggen.source.characters import SPACING
from msggen.source.cutting import Cut, cut_pieces
from msggen.source.words import marks_in

_PUNCTUATION = frozenset(";,:.()[]{}")
_OPERANDS = frozenset({"identifier", "number", "string"})
_FIRST_LINE = re.compile(rf"[{SPACING}]*+{REST_OF_LINE}")
_JOINED_LINES = re.compile(rf"\A(?:[{SPACING}]|\\(?=[\r\n]))++")
# How many strings on each side of a fault may have caused it, and how far on its effects are read.
_SUSPECTS = 3
_EVIDENCE = 20_000


class Lexer:
    def __init__(self, lexicon: Lexicon, marks: str) -> None:
        self._lexicon = lexicon
        self._keywords = frozenset(lexicon.keywords.split())
        self._operators = frozenset(lexicon.operators.split())
        name = lexicon.name.replace(r"\w", rf"\w{marks}")
        digits = f"[0-9](?:{lexicon.digit})*+"
        number = (
            rf"0[xX](?:[\w.]|{lexicon.digit})*+(?:(?<=[pP])[-+]\w+)?"
            rf"|(?:{digits}(?:\.(?:{digits})?)?|\.{digits})(?:[eE][-+]?{digits})?\w*+"
        )
        forms = (*lexicon.comments, *lexicon.strings)
        alternatives = [
            r"[;,()\[\]{}]",
            # Only a name that touches a quote can be the prefix of a string.
            f"(?>{name})(?![\"'])",
            *(f"{form.opener}(?:{form.rest}|{REST_OF_LINE})" for form in forms),
            name,
            lexicon.strings_in_context,
            lexicon.directives,
            number,
            *map(re.escape, sorted(self._operators, key=lambda operator: -len(operator))),
            ".",
        ]
        spacing = f"[{SPACING}]*+"
        if lexicon.backslash_joins_lines:
            spacing += rf"(?:\\[\r\n]{spacing})*+"
        self._piece = re.compile(f"{spacing}(?:{'|'.join(filter(None, alternatives))})", re.DOTALL)
        self._kind = re.compile(
            f"(?P<comment>{_openers(lexicon.comments)})|(?P<string>{_openers(lexicon.strings)})"
            rf"|(?P<keyword>{lexicon.directives or '(?!)'})|(?P<identifier>{name})"
            r"|(?P<number>\.?[0-9])|(?P<unknown>.\Z)"
        )
        self._forms = [
            (re.compile(form.opener), re.compile(form.opener + form.rest, re.DOTALL))
            for form in forms
        ]

    def cut(self, text: str) -> Cut:
        end = len(text.rstrip(SPACING))
        pieces = self._piece.findall(text, 0, end)
        if (orphan := self._orphan(text, pieces)) is not None:
            start = sum(map(len, pieces[:orphan]))
            pieces[orphan] = _first_line(pieces[orphan])
            pieces[orphan + 1 :] = self._piece.findall(text, start + len(pieces[orphan]), end)
        return cut_pieces(pieces, self._token_of)

    def _token_of(self, piece: str) -> str:
        token = piece.lstrip(SPACING)
        return _JOINED_LINES.sub("", token) if token[0] == "\\" else token

    def kinds_of(self, tokens: list[str]) -> list[str]:
        by_text = {token: self._kind_of(token) for token in set(tokens)}
        kinds = list(map(by_text.__getitem__, tokens))
        if self._lexicon.keywords_can_be_members:
            for at in compress(count(), map("keyword".__eq__, kinds)):
                if at > 0 and tokens[at - 1] in (".", "?."):
                    kinds[at] = "identifier"
        return kinds

    def _kind_of(self, token: str) -> str:
        if token in self._keywords:
            return "keyword"
        if token in _PUNCTUATION:
            return "punctuation"
        if token in self._operators:
            return "operator"
        match = self._kind.match(token)
        return str(match.lastgroup) if match else "string"  # one that is known by its context

    def is_closed(self, token: str) -> bool:
        for opener, whole in self._forms:
            if opener.match(token):
                return whole.match(token) is not None
        return True

    def _orphan(self, text: str, pieces: list[str]) -> int | None:
        """The piece whose opening quote has lost its partner, and has taken another string's.

        From there on, code reads as strings and strings as code. Of the strings of several lines
        near the first oddity, the orphan is the one that leaves the fewest if it ends at its line.
        """
        long = {piece for piece in set(pieces) if self._is_long_string(piece)}
        if not long or not any(map(self._is_faulty, set(pieces))):
            return None
        starts = [0, *accumulate(map(len, pieces))]
        oddities = list(self._oddities(pieces))
        strings = list(compress(count(), map(long.__contains__, pieces)))
        nearest = bisect_left(strings, oddities[0])
        limit = starts[oddities[0]] + _EVIDENCE
        fewest = sum(starts[oddity] < limit for oddity in oddities)
        orphan = None
        for suspect in strings[max(nearest - _SUSPECTS, 0) : nearest + _SUSPECTS]:
            after = starts[suspect] + len(_first_line(pieces[suspect]))
            later = sum(1 for _ in self._oddities(self._pieces_between(text, after, limit)))
            left = bisect_left(oddities, suspect) + later
            if left < fewest and starts[suspect] < limit:
                orphan, fewest = suspect, left
        return orphan

    def _pieces_between(self, text: str, start: int, end: int) -> Iterator[str]:
        while start < end and (piece := self._piece.match(text, start)):
            yield piece[0]
            start = piece.end()

    def _is_long_string(self, piece: str) -> bool:
        token = piece.lstrip(SPACING)
        return ("\n" in token or "\r" in token) and self._kind_of(self._token_of(token)) == "string"

    def _is_faulty(self, piece: str) -> bool:
        token = self._token_of(piece)
        return self._kind_of(token) == "unknown" or not self.is_closed(token)

    def _oddities(self, pieces: Iterable[str]) -> Iterator[int]:
        """The pieces that are faulty, or that follow another operand as the words of prose do."""
        after_operand = False
        for at, piece in enumerate(pieces):
            is_operand = self._kind_of(self._token_of(piece)) in _OPERANDS
            same_line = piece[0] not in "\r\n"
            if (is_operand and after_operand and same_line) or self._is_faulty(piece):
                yield at
            after_operand = is_operand


def lexer_for(lexicon: Lexicon, text: str) -> Lexer:
    return _lexer(lexicon, marks_in(text))


_lexer = lru_cache(maxsize=32)(Lexer)


def _openers(forms: Iterable[Enclosed]) -> str:
    return "|".join(form.opener for form in forms)


def _first_line(piece: str) -> str:
    match = _FIRST_LINE.match(piece)
    return match[0] if match else piece
