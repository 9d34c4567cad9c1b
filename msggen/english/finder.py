"""Looking things up for the resolver, with an error that says why when there is none or several."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msggen import plurals
from msggen.errors import AmbiguousPlaceError, PlaceError
from msggen.operators.nouns import ARGUMENT, CHARACTER, NONBLANK, Noun
from msggen.source.items import Bounds, Items, Nest, within
from msggen.source.program import Program, Span, quote

# These may be named by a part of them: "the string 'so far'".
_NAMED_BY_A_PART = ("string", "comment", "line", "statement", "all")


class Places(Sequence[Bounds]):
    """The bounds at some positions, looked up when asked for: a scope may hold millions."""

    def __init__(self, bounds: Callable[[int], Bounds], positions: Sequence[int]) -> None:
        self._bounds = bounds
        self._positions = positions

    def __len__(self) -> int:
        return len(self._positions)

    def __getitem__(self, at: Any) -> Any:
        picked = self._positions[at]
        return self._bounds(picked) if isinstance(picked, int) else Places(self._bounds, picked)


class Finder:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.index = program.index

    def every(self, noun: Noun, scope: Bounds) -> Sequence[Bounds]:
        items, low, high = self._listing(noun, scope)
        return Places(items.bounds, range(low, high))

    def count(self, noun: Noun, number: int, scope: Bounds) -> Bounds:
        """The item at a number from 1, or from -1 for the last. Nested ones are passed over."""
        items, low, high = self._listing(noun, scope)
        positions: Sequence[int] = range(low, high)
        plural = noun.plural
        if isinstance(items, Nest):
            # "The first statement of the loop" is not the loop itself.
            low += high - low > 1 and items.bounds(low) == scope
            positions = items.outermost(low, high)
            plural += ", not counting those inside another" * (len(positions) < high - low)
        elif len(positions) < number <= items.window(*scope)[1] - low:
            return items.bounds(low + number - 1)  # a blank line at the end of the file
        return self.nth(Places(items.bounds, positions), number, scope, noun.said, plural)

    def _listing(self, noun: Noun, scope: Bounds) -> tuple[Items, int, int]:
        items = noun.items(self.index, scope)
        if noun is ARGUMENT and self.index.kind_at(*scope) == "identifier":
            pairs = self.index.structures("parentheses")
            call = pairs.after(scope[1])
            if call < pairs.size and self.index.touch(scope, pairs.bounds(call)):
                scope = pairs.bounds(call)  # "the second argument of 'writeln'"
        low, high = items.window(*scope)
        return items, low, max(low, min(high, items.counted))

    def namesakes(
        self, scope: Bounds, name: str, noun: Noun | None, *, loosely: bool
    ) -> Sequence[Bounds]:
        """The things of a name. `loosely`, it may be any stretch of text if it is no word."""
        if noun and noun.feature == "noun_routine":
            routines = self.index.routines_by_name.get((noun.name, self.index.fold(name)), [])
            return [(start, end) for start, end in routines if scope[0] <= start < scope[1]]
        if noun is CHARACTER or noun is NONBLANK:
            matches = re.compile(re.escape(name), re.IGNORECASE).finditer(self.index.text, *scope)
            return self.holders(CHARACTER, (self.index.widen(*m.span()) for m in matches), scope)
        items = self.index.named(name)
        places: Sequence[Bounds] = Places(items.bounds, range(*items.window(*scope)))
        by_a_part = noun is not None and noun.name in _NAMED_BY_A_PART
        if not (places and within(places[0], scope)):
            places = self.program.occurrences(name, *scope) if loosely or by_a_part else []
        if noun is None:
            return places
        held = self.holders(noun, places, scope)
        return held if by_a_part else sorted(set(held) & set(places))

    def holders(self, noun: Noun, places: Iterable[Bounds], scope: Bounds) -> list[Bounds]:
        items = noun.items(self.index, scope)
        return sorted({held for place in places for _, held in items.holders(*place)[:1]})

    def code_of(self, scope: Bounds) -> Bounds:
        """The scope less the blanks and comments at its ends, unless it has nothing else."""
        tokens, kinds = self.index.tokens, self.index.token_kinds
        positions = range(*tokens.window(*scope))
        first = next((at for at in positions if kinds[at] != "comment"), None)
        if first is None:
            return scope
        last = next(at for at in reversed(positions) if kinds[at] != "comment")
        return max(tokens.starts[first], scope[0]), min(tokens.ends[last], scope[1])

    def single(self, places: Sequence[Bounds], scope: Bounds, said: str) -> Bounds:
        if len(places) > 1:
            raise AmbiguousPlaceError(
                f"In {self.label(scope)}, {said} fits {self.program.list_places(places)}. "
                'Say which, as in "the second", or name the line.'
            )
        return self.nth(places, 1, scope, said, said)

    def nth(
        self, places: Sequence[Bounds], number: int, scope: Bounds, said: str, plural: str
    ) -> Bounds:
        if number == 0:
            raise PlaceError(f"There is no {said} 0: counting starts at 1.")
        if not places:
            raise PlaceError(f"There is no {said} in {self.label(scope)}.")
        if abs(number) > len(places):
            amount = plurals.plural(len(places), said, plural)
            raise PlaceError(f"No such {said}: {self.label(scope)} has only {amount}.")
        return places[number - (number > 0)]

    def label(self, bounds: Bounds) -> str:
        span = Span(self.program, *bounds)
        if bounds == self.index.lines.bounds(span.line - 1):
            return f"line {span.line}"
        if bounds == self.index.whole:
            return "the program"
        return f"{quote(span.text)} at {span.line}:{span.column}"
