"""Items that are counted at once, and listed only a page at a time, where someone looks."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

from msggen.source.items import Bounds, Holder, Items

PAGE_SIZE = 8192


class PagedItems(Items):
    """The matches of `item` in a mask, which has one byte for each offset of a text.

    `edges` are the offsets at which the pages start, and the end of the last. No item crosses one.
    `counts` says how many items each page has, and `doubts_in` lists the doubts of a page.
    """

    def __init__(
        self,
        mask: bytes | bytearray,
        item: re.Pattern[bytes],
        edges: Sequence[int],
        counts: Sequence[int],
        doubts_in: Callable[[int, int], Sequence[int]] = lambda start, end: (),
    ) -> None:
        self._pages = _Pages(mask, item, edges, counts, doubts_in)
        self._inner_edges = edges[1:-1]
        self._firsts = self._pages.firsts
        super().__init__(_Side(self._pages, 0), _Side(self._pages, 1))

    def bounds(self, index: int) -> Bounds:
        return self._pages.bounds(index)

    def holders(self, start: int, end: int) -> Sequence[Holder]:
        page = bisect_right(self._inner_edges, start)
        held = self._pages[page].holders(start, end)
        # An item that ends on an edge holds the point there, unless another starts on it.
        if not held and start == end and page and self._inner_edges[page - 1] == start:
            page -= 1
            held = self._pages[page].holders(start, end)
        if not held:
            return ()
        index, bounds = held[0]
        return ((self._firsts[page] + index, bounds),)

    def window(self, start: int, end: int) -> tuple[int, int]:
        first, last = bisect_right(self._inner_edges, start), bisect_right(self._inner_edges, end)
        low, high = self._pages[first].window(start, end)
        if last != first:
            high = self._pages[last].window(start, end)[1]
        return self._firsts[first] + low, self._firsts[last] + high

    def doubts_between(self, start: int, end: int) -> int:
        first, last = bisect_right(self._inner_edges, start), bisect_right(self._inner_edges, end)
        return sum(self._pages[page].doubts_between(start, end) for page in range(first, last + 1))


class _Pages(dict[int, Items]):
    """Each page's items, listed on first use. `firsts` is the count of items before each page,
    and then the count of all.
    """

    def __init__(
        self,
        mask: bytes | bytearray,
        item: re.Pattern[bytes],
        edges: Sequence[int],
        counts: Sequence[int],
        doubts_in: Callable[[int, int], Sequence[int]],
    ) -> None:
        self._mask = mask
        self._item = item
        self._edges = edges
        self._doubts_in = doubts_in
        self.firsts = [0, *accumulate(counts)]

    def __missing__(self, page: int) -> Items:
        start, end = self._edges[page], self._edges[page + 1]
        spans = map(re.Match.span, self._item.finditer(self._mask, start, end))
        items = self[page] = Items.of(spans, self._doubts_in(start, end))
        return items

    def bounds(self, index: int) -> Bounds:
        size = self.firsts[-1]
        if not -size <= index < size:
            raise IndexError(index)
        index %= size
        page = bisect_right(self.firsts, index) - 1
        return self[page].bounds(index - self.firsts[page])


class _Side(Sequence[int]):
    """The starts or the ends of the items."""

    def __init__(self, pages: _Pages, side: int) -> None:
        self._pages = pages
        self._side = side

    def __len__(self) -> int:
        return self._pages.firsts[-1]

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        return self._pages.bounds(index)[self._side]


def page_edges(start: int, end: int, next_edge: Callable[[int], int]) -> list[int]:
    """`next_edge` gives the first offset, from a given one on, that no item crosses."""
    edges = [start]
    while edges[-1] + PAGE_SIZE < end and (edge := next_edge(edges[-1] + PAGE_SIZE)) < end:
        edges.append(edge)
    return [*edges, end]
