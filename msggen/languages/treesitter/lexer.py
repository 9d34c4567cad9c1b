"""Tokens by a language's lexicon.

They do not come from the parser, in whose tree one missing quote can change every later token.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import accumulate, compress, count
from operator import methodcaller

from msggen.languages.treesitter.context import Draft
from msggen.languages.treesitter.long_strings import damaged_strings, inverted_templates
from msggen.languages.treesitter.tables import REST_OF_LINE, Enclosed, Lexicon
from msggen.source.characters import SPACING
from msggen.source.cutting import cut_pieces
from msggen.source.items import Bounds
from msggen.source.words import marks_in

_PUNCTUATION = frozenset(";,:.()[]{}")
_JOINED_LINES = re.compile(rf"\A(?:[{SPACING}]|\\(?=[\r\n]))++")
_LONG_QUOTES = ('"""', "'''", "`")
_TOUCHES = re.compile(r"\$\{|[^$](?!(?:if|else|for|in|and|or)\b)[\w$\\]")
_MOST_GUESSES = 6


class Lexer:
    def __init__(self, lexicon: Lexicon, marks: str) -> None:
        self._lexicon = lexicon
        self._keywords = frozenset(lexicon.keywords.split())
        self._operators = frozenset(lexicon.operators.split())
        name = lexicon.name.replace(r"\w", rf"\w{marks}")
        digits = f"[0-9](?:{lexicon.digit})*+"
        number = (
            rf"0[xXbB](?:\w|\.(?=[0-9a-fA-F]*[pP][-+0-9])|{lexicon.digit})*+(?:(?<=[pP])[-+]\w+)?"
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
            r"\?(?=\.[0-9])|<(?=/[/*])",  # No longer operator takes from a number or a comment.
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
        self._left_open = re.compile(spacing + _left_open(forms), re.DOTALL)

    def cut(self, text: str) -> Draft:
        end = len(text.rstrip(SPACING))
        pieces = self._piece.findall(text, 0, end)
        draft = self._drafted(text, pieces, end)
        has_long_strings = any(quotes in text for quotes in _LONG_QUOTES)
        if faults := self._faulty_quotes(pieces) if has_long_strings else []:
            starts = [0, *accumulate(map(len, pieces))]
            # The rules may have found them to lie in a regular expression, or in the text of JSX.
            if any(draft.has_as_code(self._token_of(pieces[at]), starts[at + 1]) for at in faults):
                draft = self._drafted(text, self._mended(text, pieces, starts, faults), end)
        return draft

    def _drafted(self, text: str, pieces: list[str], end: int) -> Draft:
        cut = cut_pieces(pieces, self._token_of)
        draft = Draft(text, cut, partial(self._tokens_from, text, end))
        for rule in self._lexicon.rules:
            rule(draft)
        return draft

    def _tokens_from(self, text: str, end: int, start: int) -> Iterator[Bounds]:
        for piece in self._piece.finditer(text, start, end):
            yield piece.end() - len(self._token_of(piece[0])), piece.end()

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
        return not self._left_open.match(token)

    def left_open_among(self, tokens: Iterable[str]) -> set[str]:
        return set(filter(self._left_open.match, set(tokens)))

    def _mended(
        self, text: str, pieces: list[str], starts: list[int], faults: list[int]
    ) -> list[str]:
        """Undo the spread of a quote that is missing from a string of several lines.

        After it, code reads as strings and strings as code, which shows in faulty quotes. Of the
        guesses at the damaged string, the one that leaves the fewest is taken.
        """
        faults = sorted(faults + inverted_templates(pieces))
        guesses = list(damaged_strings(text, pieces, starts))
        guesses.sort(key=lambda guess: (guess[0], abs(guess[1] - faults[0])))
        best, fewest = pieces, len(faults)
        for _, at, damaged in guesses[:_MOST_GUESSES]:
            others = self._piece.findall(text, starts[at] + len(damaged), starts[-1])
            # What is left of the string's own text is prose, whose quotes prove nothing.
            prose = bisect_left(list(accumulate(map(len, others))), len(pieces[at]) - len(damaged))
            left = bisect_left(faults, at) + len(self._faulty_quotes(others[prose:]))
            left += len(inverted_templates(others[prose:]))
            if left < fewest:
                best, fewest = [*pieces[:at], damaged, *others], left
            if fewest == 0:
                break
        return best

    def _faulty_quotes(self, pieces: list[str]) -> list[int]:
        """The pieces that are left open, the long strings that a name touches, and any `${`."""
        left_open = self.left_open_among(pieces)
        long = set(filter(methodcaller("endswith", (*_LONG_QUOTES, "$")), set(pieces)))
        return [
            at
            for at in compress(count(), map((left_open | long).__contains__, pieces))
            if pieces[at] in left_open
            or _TOUCHES.match(pieces[at][-1] + "".join(pieces[at + 1 : at + 2]))
        ]


def lexer_for(lexicon: Lexicon, text: str) -> Lexer:
    return _lexer(lexicon, marks_in(text))


_lexer = lru_cache(maxsize=32)(Lexer)


def _openers(forms: Iterable[Enclosed]) -> str:
    return "|".join(form.opener for form in forms)


def _left_open(forms: Sequence[Enclosed]) -> str:
    """A pattern for a token that is not whole by the first form whose opener it has."""
    pattern = "(?!)"
    for form in reversed(forms):
        pattern = rf"(?:{form.opener}(?!{form.rest}\Z)|(?!{form.opener}){pattern})"
    return f"(?={_openers(forms)}){pattern}"
