"""How the tokens of a text are laid out in lines."""

from bisect import bisect_left

from msggen.source.columns import TAB_STOP
from msggen.source.index import Index

_GOES_ON_AFTER = frozenset(",.")
_GOES_ON_BEFORE = frozenset(",)].")
# More lines than this are not taken for one statement.
_LONGEST_STATEMENT = 50


class Layout:
    """Tokens are given by their index. Comments count for nothing."""

    def __init__(self, index: Index, texts: list[str], by_indentation: bool) -> None:
        self.by_indentation = by_indentation
        self._index = index
        self.texts = texts
        self.kinds = index.token_kinds
        self.starts = index.tokens.starts
        self.ends = index.tokens.ends

    def line(self, token: int) -> int:
        return self._index.line_of(self.starts[token])

    def indentation(self, token: int) -> int:
        """The width of the blanks that start the token's line."""
        line = self.line(token)
        start = self._index.lines.starts[line]
        blanks = self._index.text[start : start + self._index.indentation(line)]
        return len(blanks.expandtabs(TAB_STOP))

    def before(self, token: int) -> int | None:
        earlier = range(token - 1, -1, -1)
        return next((at for at in earlier if self.kinds[at] != "comment"), None)

    def after(self, token: int) -> int | None:
        later = range(token + 1, len(self.kinds))
        return next((at for at in later if self.kinds[at] != "comment"), None)

    def text_after(self, token: int) -> str:
        after = self.after(token)
        return "" if after is None else self.texts[after]

    def starts_line(self, token: int) -> bool:
        before = self.before(token)
        return before is None or self._index.line_of(self.ends[before]) < self.line(token)

    def ends_line(self, token: int) -> bool:
        after = self.after(token)
        return after is None or self.starts_line(after)

    def first_on_line(self, token: int) -> int:
        first = bisect_left(self.starts, self._index.lines.starts[self.line(token)])
        while first < token and self.kinds[first] == "comment":
            first += 1
        return first

    def last_on_line(self, token: int) -> int:
        last = bisect_left(self.starts, self._index.lines.ends[self.line(token)]) - 1
        while last > token and self.kinds[last] == "comment":
            last -= 1
        return last

    def statement_around(self, token: int) -> tuple[int, int]:
        """The first and last token of the token's line and of the lines that visibly go with it."""
        first, last = self.first_on_line(token), self.last_on_line(token)
        for _ in range(_LONGEST_STATEMENT):
            if (before := self.before(first)) is not None and self._goes_on(before, first):
                first = self.first_on_line(before)
            elif (after := self.after(last)) is not None and self._goes_on(last, after):
                last = self.last_on_line(after)
            else:
                break
        return first, last

    def _goes_on(self, last: int, first: int) -> bool:
        if self.texts[last] in _GOES_ON_AFTER or self.texts[first] in _GOES_ON_BEFORE:
            return True
        if self.texts[last] in ("(", "["):
            return self.is_before_deeper_line(last, last)
        if self.kinds[last] == "operator":
            return self.texts[last] not in ("++", "--", "...")
        if self.by_indentation and self.texts[last] != ":" and self.kinds[first] != "keyword":
            return self.is_before_deeper_line(last, last)
        return False

    def is_before_deeper_line(self, first: int, last: int) -> bool:
        """Whether the line after the last token is indented more than that of the first."""
        after = self.after(last)
        return after is not None and self.indentation(after) > self.indentation(first)
