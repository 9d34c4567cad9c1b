"""Pairing brackets. Where some have no partner, the indentation tells which they are."""

from collections import Counter
from itertools import compress, count

from msggen.languages.treesitter.layout import Layout

CLOSER_OF = {"(": ")", "[": "]", "{": "}"}
OPENER_OF = {closer: opener for opener, closer in CLOSER_OF.items()}
_BRACKETS = frozenset([*CLOSER_OF, *OPENER_OF])
_LONGEST_BLOCK = 500


class Brackets:
    """Tokens are given by their index. `closers` leads from each paired opener to its closer."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._texts = texts = layout.texts
        self.closers: dict[int, int] = {}
        self.openers: dict[int, int] = {}
        self.unclosed: list[int] = []
        self.unopened: list[int] = []
        brackets = list(compress(count(), map(_BRACKETS.__contains__, texts)))
        counts = Counter(map(texts.__getitem__, brackets))
        # For each shape, how many more openers than closers are still to be explained.
        self._surplus = {opener: counts[opener] - counts[CLOSER_OF[opener]] for opener in CLOSER_OF}
        waiting: list[int] = []
        for token in brackets:
            shape = OPENER_OF.get(texts[token])
            if shape is None:
                waiting.append(token)
            elif (
                waiting and texts[waiting[-1]] == shape and not self._surplus[shape]
            ) or self._finds_opener(token, shape, waiting):
                opener = self.openers[token] = waiting.pop()
                self.closers[opener] = token
            else:
                self.unopened.append(token)
                self._surplus[shape] += 1
        self.unclosed += waiting

    def _finds_opener(self, closer: int, shape: str, waiting: list[int]) -> bool:
        """Drop the openers that were never closed, and say whether the last left is this one's."""
        while waiting and self._is_unclosed(waiting[-1], closer, shape):
            self.unclosed.append(waiting.pop())
            self._surplus[self._texts[self.unclosed[-1]]] -= 1
        if not waiting or self._texts[waiting[-1]] != shape:
            return False
        lacks_opener = shape == "{" and self._surplus[shape] < 0
        return not (lacks_opener and self._lies_deeper(closer, waiting[-1]))

    def _is_unclosed(self, opener: int, closer: int, shape: str) -> bool:
        surplus = self._surplus[self._texts[opener]]
        if self._texts[opener] != shape:
            return surplus > 0 or (shape == "{" and self._surplus[shape] >= 0)
        layout = self.layout
        if surplus <= 0 or not layout.starts_line(closer):
            return False
        if layout.indentation(closer) < self.margin(opener):
            return True
        is_indented = shape == "{" and layout.is_before_deeper_line(opener, opener)
        return is_indented and layout.after(self.last_inside(opener, closer)) != closer

    def _lies_deeper(self, closer: int, opener: int) -> bool:
        """Whether the closer ends a block inside that of the opener."""
        layout = self.layout
        if not layout.starts_line(closer):
            return layout.line(closer) > layout.line(opener) and layout.ends_line(opener)
        if layout.indentation(closer) > self.margin(opener):
            return True
        heading = self.heading_of(closer)
        if heading is None or heading <= opener:
            return False
        return layout.is_before_deeper_line(closer, heading)

    def margin(self, token: int) -> int:
        """The indentation of the token's line or, in a heading of several lines, of the first."""
        layout = self.layout
        before = token - 1
        while before >= 0 and token - before < 200 and layout.line(before) == layout.line(token):
            if self._texts[before] == ")" and before in self.openers:
                token = before = self.openers[before]
            before -= 1
        return layout.indentation(token)

    def last_inside(self, opener: int, limit: int | None = None) -> int:
        """The token after which an unclosed brace should be closed, going by the indentation."""
        layout = self.layout
        margin = self.margin(opener)
        if "namespace" in self._texts[max(opener - 2, 0) : opener]:
            margin = -1  # Its inside is often not indented.
        last = opener
        while (token := layout.after(last)) is not None and token not in self.openers:
            if token == limit or (layout.starts_line(token) and self._is_at_margin(token, margin)):
                break
            last = self.closers.get(token, token)
        return last

    def heading_of(self, closer: int) -> int | None:
        """The token after which an unopened brace should be opened, going by the indentation."""
        layout = self.layout
        if not layout.starts_line(closer):
            return None
        margin = layout.indentation(closer)
        last = layout.before(closer)
        for _ in range(_LONGEST_BLOCK):
            if last is None:
                break
            first = last
            while not layout.starts_line(first := self.openers.get(first, first)):
                first = layout.before(first) or 0
            if self._is_at_margin(first, margin):
                return None if self._texts[last] in (";", "}") else last
            last = layout.before(first)
        return None

    def _is_at_margin(self, token: int, margin: int) -> bool:
        """A brace, a label or a directive may stand at a block's margin and yet be inside it."""
        text = self._texts[token]
        if text in ("{", "case") or text[0] == "#" or self.layout.text_after(token) == ":":
            return False
        return self.layout.indentation(token) <= margin
