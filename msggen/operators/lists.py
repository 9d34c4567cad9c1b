"""Lists of things that are too many to write out: every substring, every point, every quotation."""

from collections.abc import Sequence

from msggen.operators.quotations import can_quote_run, quotation_around
from msggen.source.index import Index
from msggen.source.items import Bounds, Holder, Items


class Substrings(Items):
    """The paper's ALL. Only the goal itself is ever selected from it."""

    def __init__(self, index: Index) -> None:
        super().__init__((), (), counted=2**63)
        self._index = index

    def holders(self, start: int, end: int) -> Sequence[Holder]:
        return ((0, (start, end)),) if start < end else ()

    def window(self, start: int, end: int) -> tuple[int, int]:
        low, high = self._index.characters.window(start, end)
        return 0, max(self._how_many(high - low), 1)

    def _how_many(self, length: int) -> int:
        return length * (length + 1) // 2

    def countable(self, low: int, high: int) -> bool:
        return False


class Points(Substrings):
    def holders(self, start: int, end: int) -> Sequence[Holder]:
        return ((0, (start, end)),) if start == end else ()

    def _how_many(self, length: int) -> int:
        return length + 1


class Quotations(Substrings):
    """Short runs of code: the goal itself, or the best one to quote around it."""

    def __init__(self, index: Index, scope: Bounds) -> None:
        super().__init__(index)
        self._scope = scope

    def equal_to(self, start: int, end: int) -> Sequence[Holder]:
        return ((0, (start, end)),) if can_quote_run(self._index, (start, end)) else ()

    def holders(self, start: int, end: int) -> Sequence[Holder]:
        if itself := self.equal_to(start, end):
            return itself
        around = quotation_around(self._index, (start, end), self._scope)
        return ((0, around),) if around else ()

    def window(self, start: int, end: int) -> tuple[int, int]:
        return 0, 1
