"""The terms that pick from a kind: by count, number, mark, column or memory."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, islice

from msggen.operators.nouns import ALL, LINE, POINT, Noun, Trait, on_one_line
from msggen.operators.quotations import string_filled_by
from msggen.operators.terms.evaluator import (
    MOST_PLACES,
    PLURAL,
    Evaluator,
    Found,
    Places,
    Readings,
    Term,
    plain,
)
from msggen.operators.terms.kinds import Every, Named, One
from msggen.operators.terms.understood import ROUTINE
from msggen.source.index import Index
from msggen.source.items import Bounds, Items, Nest, within

FROM_PREVIOUS: dict[str, Callable[[Items, int, int], int | None]] = {
    "same": lambda items, start, end: next((at for at, _ in items.holders(start, end)), None),
    "next": lambda items, _, end: items.after(end),
    "previous": lambda items, start, _: items.before(start),
}


class The(Term, frozen=True):
    """ "the comma" """

    kind: Term
    only_said = True

    def find(self, evaluator: Evaluator, scope: Bounds) -> Iterator[Found]:
        for found in evaluator.found(self.kind, scope):
            yield found
            # Nobody can tell whether "the 'a'" is a string or the word in it.
            is_name = isinstance(plain(self.kind), Named) and len(found.places) == 1
            if is_name and (string := string_filled_by(evaluator.index, found.places[0])):
                yield Found([string])


class Only(Term, frozen=True):
    """ "the only comma" """

    kind: Term

    def find(self, evaluator: Evaluator, scope: Bounds) -> Iterable[Found]:
        return evaluator.found(self.kind, scope)


class Nth(Term, frozen=True):
    """ "the second comma". The rank of the last is -1."""

    rank: int
    kind: Term

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        for found in evaluator.found(self.kind, scope):
            if len(found.places) < abs(self.rank) or not self.rank:
                code = "too_few" if self.rank else "zeroth"
                evaluator.lack(code, self.kind, scope, len(found.places))
            for places, liberties in ways_to_count(evaluator, scope, found, self.rank):
                if 0 < abs(self.rank) <= len(places):
                    yield places[self.rank - 1 if self.rank > 0 else self.rank], liberties


class NthBack(Term, frozen=True):
    """ "the second word from the end" """

    rank: int
    kind: Term

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        return Nth(-abs(self.rank), self.kind).readings(evaluator, scope)


class Numbered(Term, frozen=True):
    """ "word 3". "Number 10" and "case 7" are names, not counts."""

    noun: Noun
    number: int

    def makes_sense(self) -> bool:
        return {Trait.VALUE, Trait.LABELLED, Trait.LINE}.isdisjoint(self.noun.traits)

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        return Nth(self.number, Every(self.noun)).readings(evaluator, scope)


class Middle(Term, frozen=True):
    """ "the middle argument" """

    kind: Term

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        for found in evaluator.found(self.kind, scope):
            for places, liberties in ways_to_count(evaluator, scope, found, 2):
                if len(places) in (3, 5):
                    yield places[len(places) // 2], liberties


def ways_to_count(
    evaluator: Evaluator, scope: Bounds, found: Found, rank: int
) -> Iterator[tuple[Sequence[Bounds], tuple[str, ...]]]:
    """The lists in which a fair reader might count to a rank."""
    index, (places, taken, noun) = evaluator.index, found
    if noun is LINE and scope != index.whole and on_one_line(index, scope):
        return
    if noun is LINE and rank > len(places):
        # The blank lines at the end of a file are not counted from, but can be counted to.
        places = list(map(index.lines.bounds, range(*index.lines.window(*scope))[:rank]))
    is_nest = noun is not None and isinstance(noun.items(index, scope), Nest)
    if is_nest and places[0] == scope and len(places) > 1:
        places = places[1:]  # "The first statement of the loop" is not the loop itself.
    is_arguable = False
    if noun and isinstance(places, Places) and 0 < abs(rank) <= len(places):
        last = min(scope[1], index.content_end)
        passed = (scope[0], places[rank - 1][1]) if rank > 0 else (places[rank][0], last)
        doubts = noun.doubts(index, noun.items(index, scope), scope, *passed)
        is_arguable = bool(doubts) and not evaluator.context.literal
    yield places, (*taken, "every one counted") if is_arguable else taken
    if not evaluator.is_loose or len(places) > MOST_PLACES:
        return
    if noun and is_arguable:
        central = [place for place in places if not noun.is_marginal(index, place)]
        yield central, (*taken, "some not counted")
    if is_nest:
        yield _outermost(places), (*taken, "outermost counted")
    if noun is LINE and scope != index.whole:
        yield places[1:] if rank > 0 else places[:-1], (*taken, "heading not counted")
    elif scope == index.whole and noun is not LINE:
        for region, key in _regions(index, noun).items():
            for _, group in groupby(places, key):
                if len(members := list(group)) > 1:
                    yield members, (*taken, f"counted in each {region}")


def _regions(index: Index, noun: Noun | None) -> dict[str, Callable[[Bounds], object]]:
    """Someone who names no scope may be counting within any of these."""
    routines = ROUTINE.items(index, index.whole)
    regions: dict[str, Callable[[Bounds], object]] = {
        "line": lambda place: index.line_of(place[0]),
        "routine": lambda place: routines.holders(*place)[:1],
    }
    if noun and Trait.PART in noun.traits:
        parts = noun.items(index, index.whole)
        regions["owner"] = lambda place: [parts.owner(at) for at, _ in parts.equal_to(*place)]
    return regions


def _outermost(places: Iterable[Bounds]) -> list[Bounds]:
    outermost: list[Bounds] = []
    for place in places:
        if not outermost or not within(place, outermost[-1]):
            outermost.append(place)
    return outermost


class Run(Term, frozen=True):
    """ "the last two words": so many in a row, from a rank on. With none, any that touch."""

    amount: int
    kind: Term
    rank: int = 0

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        rank, amount = self.rank, self.amount
        for places, taken, noun in evaluator.found(self.kind, scope) if amount > 1 else ():
            found = Found(places, tuple(liberty for liberty in taken if liberty != PLURAL), noun)
            if not rank:
                places, liberties, _ = evaluator.few(found)
                for first, last in zip(places, islice(places, amount - 1, None), strict=False):
                    between = evaluator.index.tokens.window(first[1], last[0])
                    if len(places) == amount or between[1] - between[0] < amount:
                        yield (first[0], last[1]), liberties
                continue
            furthest = rank + amount - 1 if rank > 0 else rank - amount + 1
            for places, liberties in ways_to_count(evaluator, scope, found, furthest):
                if abs(furthest) <= len(places):
                    row = places[rank - 1 : furthest] if rank > 0 else places[furthest:][:amount]
                    yield (row[0][0], row[-1][1]), liberties


class RunBetween(Term, frozen=True):
    """ "words two to four" """

    kind: Term
    rank: int
    number: int

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        return Run(self.number - self.rank + 1, self.kind, self.rank).readings(evaluator, scope)


class Line(Term, frozen=True):
    """ "line 12". "Line 3 of procedure P" is the program's third to some, and P's to others."""

    number: int
    noun: Noun = LINE

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        index, number = evaluator.index, self.number
        first, last = (index.line_of(offset) + 1 for offset in scope)
        numbers = {number} if first == last else {number, first + number - 1}
        fitting = [n for n in numbers if first <= n <= last and number > 0]
        if not fitting:
            amount = min(last, index.lines.counted) - first + 1
            evaluator.lack("too_few" if number else "zeroth", Every(LINE), scope, amount)
        return [(index.lines.bounds(n - 1), ()) for n in fitting]


class AtColumn(Term, frozen=True):
    """ "the comma at column 40" """

    number: int
    noun: Noun = ALL

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        index = evaluator.index
        if not on_one_line(index, scope):
            evaluator.lack("no_line")
            return
        start, end = index.lines.bounds(index.line_of(scope[0]))
        offset = start + self.number - 1
        if start <= offset < end and self.noun is not POINT:
            character = index.widen(offset, offset + 1)
            for _, holder in self.noun.items(index, scope).holders(*character)[:1]:
                yield holder, ()
        elif start <= offset <= end and self.noun in (POINT, ALL):
            yield index.widen(offset, offset), ()


class Position(Term, frozen=True):
    """ "3:6": the token at a line and a column."""

    number: int
    amount: int

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        for line, _ in Line(self.number).readings(evaluator, evaluator.index.whole):
            offset = line[0] + self.amount - 1
            if line[0] <= offset < line[1]:
                holders = evaluator.index.tokens.holders(offset, offset + 1)
                yield from ((token, ()) for _, token in holders)


class Marked(Term, frozen=True):
    """ "the highlighted word" """

    noun: Noun = ALL
    style: str = "arrow"

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        marked = [place for style, place in evaluator.context.marks if style == self.style]
        if not marked:
            evaluator.lack("no_mark")
        for place in marked:
            if within(place, scope):
                noun = POINT if self.noun is ALL and place[0] == place[1] else self.noun
                for _, holder in noun.items(evaluator.index, scope).holders(*place)[:1]:
                    yield holder, ()


class AtArrow(Marked, frozen=True):
    """ "the word at the arrow" """


class ArrowTip(Marked, frozen=True):
    """ "the tip of the arrow" """


class It(Term, frozen=True):
    """ "that one": what was last spoken of."""

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        previous = evaluator.context.previous
        if inside := [(at, ()) for at in previous if scope[0] <= at[1] and at[0] <= scope[1]]:
            return inside
        # "Found it on line 4" is about whatever is like it there.
        return [(at, (*taken, "its like")) for at, taken in evaluator.each(One(), scope)]


class Remembered(Term, frozen=True):
    """ "the same line", "the next word" """

    memory: str
    noun: Noun

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        if not evaluator.context.previous:
            evaluator.lack("no_previous")
        for place in evaluator.context.previous:
            if self.noun in (ALL, POINT):
                yield from [(place, ())] if self.memory == "same" else []
                continue
            items = self.noun.items(evaluator.index, scope)
            at = FROM_PREVIOUS[self.memory](items, *place)
            if at is not None and 0 <= at < items.size and within(items.bounds(at), scope):
                yield items.bounds(at), ()


class Other(Term, frozen=True):
    """ "the other semicolon" """

    kind: Term

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        previous = evaluator.context.previous
        others = evaluator.each(self.kind, scope) if previous else ()
        return (reading for reading in others if reading[0] not in previous)


class WholeProgram(Term, frozen=True):
    """ "the whole program" """

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        return [(evaluator.index.whole, ())]
