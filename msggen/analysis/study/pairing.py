"""Random places to find, alone or in matched pairs. The terminal and the browser share this."""

import random
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from msggen.errors import NoReferenceError
from msggen.logs.study import StudyPlace
from msggen.reference import Reference
from msggen.source import Program, Span

_KINDS = ("identifier", "keyword", "number", "operator", "punctuation", "word")
# Most places are on the screen, where every way of pointing can be tried.
_SHARE_ON_SCREEN = 0.8
_NEARBY = 200
_PLACES_TO_MATCH_FROM = 16
_ATTEMPTS = 50


@dataclass
class PlacePicker:
    """Picks among `places`, which are in order. Add each place that you say to `named`."""

    places: Sequence[Span]
    chance: random.Random
    named: list[Span] = field(default_factory=list)

    @staticmethod
    def places_in(program: Program) -> list[Span]:
        """The tokens that are fair to ask for, which leaves out comments and strings."""
        return [token for token in program.tokens if token.kind in _KINDS]

    @staticmethod
    def place_after(sitting: str, asked: Sequence[StudyPlace], coins: random.Random) -> StudyPlace:
        """The tags of a study's next place. One coin for each pair decides which is adaptive."""
        adaptive = asked[-1].condition == "fixed" if len(asked) % 2 else coins.random() < 0.5
        return StudyPlace(sitting, len(asked) // 2 + 1, "adaptive" if adaptive else "fixed")

    def pick(self, visible: Span | None, cursor: int) -> Span:
        """A place near the cursor, but not under it."""
        return self._one_of(self._freshest(cursor), visible)

    def pick_for_pair(
        self,
        first: Reference | None,
        fixed_way: Callable[[Span], Reference | None],
        visible: Span | None,
        cursor: int,
    ) -> Reference:
        """A place, as the reference that a fixed message would use for it.

        For the second of a pair, it is the one most like the `first`. The coin has no part.
        """
        fresh = self._freshest(cursor)

        def any_place() -> Reference:
            for _ in range(_ATTEMPTS):
                if way := fixed_way(self._one_of(fresh, visible)):
                    return way
            raise NoReferenceError(
                'The grammar has no words for the places in this program. The grammar "full" has.'
            )

        if first is None:
            return any_place()
        others = (any_place() for _ in range(_PLACES_TO_MATCH_FROM))
        return min(others, key=lambda other: _unlikeness(first, other))

    def _one_of(self, places: list[Span], visible: Span | None) -> Span:
        if visible and self.chance.random() < _SHARE_ON_SCREEN:
            start, end = visible.start, visible.end
            places = [p for p in places if start <= p.start and p.end <= end] or places
        return self.chance.choice(places)

    def _freshest(self, cursor: int) -> list[Span]:
        """The places that were named least often, and that do not repeat the last one's text."""
        here = bisect_left(self.places, cursor, key=lambda place: place.start)
        nearby = self.places[max(here - _NEARBY, 0) : here + _NEARBY]
        nearby = [place for place in nearby if not place.start <= cursor < place.end]
        times_named = Counter(place.start for place in self.named)
        fewest = min(times_named[place.start] for place in nearby)
        fresh = [place for place in nearby if times_named[place.start] == fewest]
        last = self.named[-1].text.lower() if self.named else None
        return [place for place in fresh if place.text.lower() != last] or fresh


def _unlikeness(first: Reference, other: Reference) -> tuple[bool, bool, float]:
    # The person has just read the first one's line, which would make this one easy.
    same_line = other.span.line == first.span.line
    other_marks = [mark.style for mark in other.marks] != [mark.style for mark in first.marks]
    return same_line, other_marks, abs(other.cost - first.cost)
