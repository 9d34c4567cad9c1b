"""Sorted lists of stretches of text, which answer by bisection where a place stands among them."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain

Bounds = tuple[int, int]
Holder = tuple[int, Bounds]


def within(inner: Bounds, outer: Bounds) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


class Items:
    """Stretches that do not overlap, in order.

    `doubts` are the offsets of things that one reader would count among them and another would
    not. Items from `counted` on are blanks at the end of the file, which change no count.
    """

    def __init__(
        self,
        starts: Sequence[int],
        ends: Sequence[int],
        doubts: Sequence[int] = (),
        counted: int | None = None,
    ) -> None:
        self.starts = starts
        self.ends = ends
        self.doubts = doubts
        self.size = len(starts)
        self.counted = self.size if counted is None else counted

    @staticmethod
    def of(bounds: Iterable[Bounds], doubts: Sequence[int] = ()) -> "Items":
        offsets = array("i", chain.from_iterable(bounds))
        return Items(offsets[::2], offsets[1::2], doubts)

    def bounds(self, index: int) -> Bounds:
        return self.starts[index], self.ends[index]

    def holders(self, start: int, end: int) -> Sequence[Holder]:
        """The items that hold the stretch, innermost first."""
        index = bisect_right(self.starts, start) - 1
        if index < 0 or self.ends[index] < end:
            return ()
        return ((index, (self.starts[index], self.ends[index])),)

    def equal_to(self, start: int, end: int) -> Sequence[Holder]:
        """The item that is exactly the stretch, if there is one."""
        return [holder for holder in self.holders(start, end) if holder[1] == (start, end)]

    def window(self, start: int, end: int) -> tuple[int, int]:
        """The index of the first item in the stretch, and of the one after its last."""
        return bisect_right(self.ends, start), bisect_left(self.starts, end)

    def after(self, offset: int) -> int:
        """The index of the first item that follows the offset."""
        return self.window(offset, offset)[1]

    def before(self, offset: int) -> int:
        return self.window(offset, offset)[0] - 1

    def countable(self, low: int, high: int) -> bool:
        """Whether the items of a window follow one another, as ordinals require."""
        return True

    def owner(self, index: int) -> int:
        """For a part, such as a condition, the offset at which the construct that has it starts."""
        return 0

    def doubts_between(self, start: int, end: int) -> int:
        return bisect_left(self.doubts, end) - bisect_left(self.doubts, start)


class Lines(Items):
    """Lines may be empty, so a window also takes those that only touch its ends."""

    def window(self, start: int, end: int) -> tuple[int, int]:
        return bisect_left(self.ends, start), bisect_right(self.starts, end)


class Nest(Items):
    """Stretches that may lie inside one another, in the order in which they open.

    Each comes with a group, and only items of one group are counted together: the arguments of
    one call, say.
    """

    # A person names a place by what is near it, not by the thousandth block around it.
    REACH = 8

    def __init__(self, found: Iterable[tuple[int, int, int]], doubts: Iterable[int] = ()) -> None:
        ordered = sorted(found, key=lambda item: (item[0], -item[1]))
        super().__init__(
            [item[0] for item in ordered], [item[1] for item in ordered], sorted(doubts)
        )
        self._groups = [item[2] for item in ordered]
        self._parents: list[int] = []
        for index, start in enumerate(self.starts):
            parent = index - 1
            while parent >= 0 and self.ends[parent] <= start:
                parent = self._parents[parent]
            self._parents.append(parent)
        self._nestings = list(
            accumulate(parent == index - 1 for index, parent in enumerate(self._parents))
        )

    def holders(self, start: int, end: int) -> Sequence[Holder]:
        found: list[Holder] = []
        index = bisect_right(self.starts, start) - 1
        while index >= 0 and len(found) < self.REACH:
            if self.ends[index] >= end:
                found.append((index, (self.starts[index], self.ends[index])))
            index = self._parents[index]
        return found

    def window(self, start: int, end: int) -> tuple[int, int]:
        return bisect_left(self.starts, start), bisect_left(self.starts, end)

    def owner(self, index: int) -> int:
        return self._groups[index]

    def countable(self, low: int, high: int) -> bool:
        last = high - 1
        same_group = self._groups[low] == self._groups[last]
        return same_group and self._nestings[low] == self._nestings[last]
