"""Tokens that no pattern can cut rightly, because they depend on the tokens before them."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator

from msggen.source.cutting import Cut
from msggen.source.items import Bounds

# The work of corrections, in characters cut again, after which the patterns' guesses stand.
_MOST_WORK = 5_000_000
# Each correction also moves all later tokens, which is this much quicker.
_MOVES_PER_CUT = 500
_FURTHEST_BACK = 500
_CLOSING_ANGLES = re.compile(r">(?:>++|(?<! >)(?==))(?!=?\s*+[0-9])")
_NEVER_IN_A_TYPE = frozenset({";", "(", "[", "{", "||", "==", "!=", "===", "<=", ">>", "return"})


class Draft:
    """The tokens as the patterns cut them, for a language's rules to correct."""

    def __init__(self, text: str, cut: Cut, tokens_from: Callable[[int], Iterator[Bounds]]) -> None:
        self.text = text
        self.ends, self.texts = array("i", cut[0]), cut[1]
        # Stretches whose tokens are not code, and tokens that are closed though they look open.
        self.prose: list[Bounds] = []
        self.closed: set[str] = set()
        self._tokens_from = tokens_from
        self._work = 0

    def start(self, token: int) -> int:
        return self.ends[token] - len(self.texts[token])

    def has_as_code(self, token: str, end: int) -> bool:
        at, stretch = bisect_left(self.ends, end), bisect_left(self.prose, (end, 0)) - 1
        is_prose = stretch >= 0 and end <= self.prose[stretch][1]
        return not is_prose and (self.ends[at], self.texts[at]) == (end, token)

    def starting_with(self, pattern: re.Pattern[str]) -> Iterator[tuple[int, re.Match[str]]]:
        """The tokens at whose start the pattern matches, as they are when each is reached."""
        for match in pattern.finditer(self.text):
            token = bisect_right(self.ends, match.start())
            if token < len(self.ends) and self.start(token) == match.start():
                yield token, match

    def before(self, token: int) -> Iterator[int]:
        """The nearest tokens before it, without comments, and with only the end of each bracket."""
        depth = 0
        for at in range(token - 1, max(token - _FURTHEST_BACK, -1), -1):
            text = self.texts[at]
            if not depth and not text.startswith(("//", "/*")):
                yield at
            depth += (text in (")", "]", "}")) - (depth > 0 and text in ("(", "[", "{"))

    def recut(self, token: int, end: int) -> None:
        """Make a token end there, and cut the text after it until that falls in step again."""
        if end == self.ends[token] or self._work > _MOST_WORK:
            return
        bounds, rest = [(self.start(token), end)], self._tokens_from(end)
        while (last := bisect_left(self.ends, end)) < len(self.ends) and self.ends[last] != end:
            if not (following := next(rest, None)):
                last = len(self.ends)
                break
            bounds.append(following)
            end = following[1]
        self._work += end - bounds[0][0] + len(self.ends) // _MOVES_PER_CUT
        self.ends[token : last + 1] = array("i", (end for _, end in bounds))
        self.texts[token : last + 1] = [self.text[start:end] for start, end in bounds]


def close_generics(draft: Draft) -> None:
    """The `>>` of `List<List<T>>` is two tokens, and so is the `>=` of `a: List<T>= b`."""
    for token, match in draft.starting_with(_CLOSING_ANGLES):
        closers = len(match[0])
        if _has_open_angles(draft, token, closers):
            for at in range(token, token + closers):
                draft.recut(at, draft.start(at) + 1)


def _has_open_angles(draft: Draft, token: int, wanted: int) -> bool:
    texts = draft.texts
    for at in draft.before(token):
        text = texts[at]
        if text in _NEVER_IN_A_TYPE or (text == "&&" and texts[at + 1][0] not in ">,."):
            break
        # Before a lone `>=`, a comparison such as `a < b, c>=d` is likelier than a spaced type.
        if text == "<" and texts[token] == ">=" and draft.ends[at - 1] != draft.start(at):
            break
        wanted += (text == ">") - (text == "<")
        if not wanted:
            return True
    return False
