"""Finding the place that a parsed phrase means."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from lark import Token, Tree

from msggen.english.parser import cardinal_of, keyword_of, noun_of, parse, rank_of
from msggen.english.vocabulary import counted
from msggen.errors import AmbiguousPlaceError, PhraseError, PlaceError, UsageError
from msggen.operators.nouns import ALL, ARGUMENT, CHARACTER, LINE, NUMERAL, POINT, Noun, on_one_line
from msggen.operators.selectors import FROM_PREVIOUS
from msggen.source.index import fold
from msggen.source.items import Bounds, Items, Nest
from msggen.source.program import Program, Span, quote

_STYLES = {"highlighted": "highlight", "blinking": "blink", "flashing": "blink"}


class Marked(Protocol):
    @property
    def style(self) -> str: ...
    @property
    def span(self) -> Span: ...


def resolve(
    program: Program, phrase: str, marks: Iterable[Marked] = (), previous: Span | None = None
) -> Span:
    """The one span that a phrase means, or an error that says why there is none or several."""
    if not isinstance(program, Program):
        raise UsageError("resolve takes a Program first, then the phrase.")
    shown = [mark for mark in marks if mark.span.program == program]
    remembered = (
        (previous.start, previous.end) if previous and previous.program == program else None
    )
    tree: Any = parse(phrase).children[0]
    return program.span(*_Resolver(program, shown, remembered).place(tree, (0, len(program.text))))


@dataclass
class _Resolver:
    """One method for each kind of phrase in `english.lark`; each takes the scope first."""

    source: Program
    marks: Sequence[Marked]
    previous: Bounds | None

    def __post_init__(self) -> None:
        self.index = self.source.index

    def place(self, tree: Tree[Token], scope: Bounds) -> Bounds:
        found: Bounds = getattr(self, tree.data)(scope, *tree.children)
        return found

    def program(self, scope: Bounds, _: Token) -> Bounds:
        return 0, len(self.index.text)

    def inside(self, scope: Bounds, item: Tree[Token], place: Tree[Token]) -> Bounds:
        return self.place(item, self.place(place, scope))

    def then_inside(self, scope: Bounds, place: Tree[Token], item: Tree[Token]) -> Bounds:
        return self.inside(scope, item, place)

    def only_inside(self, scope: Bounds, noun: Token, place: Tree[Token]) -> Bounds:
        return self.only(self.place(place, scope), noun)

    def number_inside(self, scope: Bounds, number: Token, place: Tree[Token]) -> Bounds:
        return self._by_name(self.place(place, scope), str(cardinal_of(number)), None, None)

    def at_edge(self, scope: Bounds, words: Token, edge: Token, place: Tree[Token]) -> Bounds:
        number = -1 if keyword_of(edge) == "end" else 1
        return self._count(_listable(words), number, self.place(place, scope))

    def only(self, scope: Bounds, words: Token) -> Bounds:
        noun = _listable(words)
        items, low, high = self._listing(noun, scope)
        places = _Lazy(items.bounds, range(low, high))
        return self._single(places, scope, noun.said)

    def counted(self, scope: Bounds, rank: Token, words: Token, from_end: str = "") -> Bounds:
        number = rank_of(rank)
        return self._count(_listable(words), -abs(number) if from_end else number, scope)

    def numbered(self, scope: Bounds, words: Token, number: Token) -> Bounds:
        noun = _listable(words)
        if noun is NUMERAL:
            return self._by_name(scope, str(cardinal_of(number)), noun, None)
        return self._count(noun, cardinal_of(number), scope)

    def line_number(self, scope: Bounds, number: Token) -> Bounds:
        return self._count(LINE, cardinal_of(number), scope)

    def _count(self, noun: Noun, number: int, scope: Bounds) -> Bounds:
        items, low, high = self._listing(noun, scope)
        positions: Sequence[int] = range(low, high)
        if isinstance(items, Nest):
            # "The first statement of the loop" is not the loop itself.
            itself = high - low > 1 and items.bounds(low) == scope
            positions = items.outermost(low + itself, high)
        elif len(positions) < number <= items.window(*scope)[1] - low:
            return items.bounds(low + number - 1)  # a blank line at the end of the file
        return self._nth(_Lazy(items.bounds, positions), number, scope, noun.said, noun.plural)

    def _listing(self, noun: Noun, scope: Bounds) -> tuple[Items, int, int]:
        items = noun.items(self.index, scope)
        if noun is ARGUMENT and self.index.kind_at(*scope) == "identifier":
            pairs = self.index.structure.bracketed["parentheses"]
            call = pairs.after(scope[1])
            if call < pairs.size and self.index.touch(scope, pairs.bounds(call)):
                scope = pairs.bounds(call)  # "the second argument of 'writeln'"
        low, high = items.window(*scope)
        return items, low, max(low, min(high, items.counted))

    def named(self, scope: Bounds, *parts: Token) -> Bounds:
        given = {part.type: part for part in parts}
        noun = noun_of(given["NOUN"]) if "NOUN" in given else None
        rank = rank_of(given["RANK"]) if "RANK" in given else None
        return self._by_name(scope, _name_of(parts[-1]), noun, rank)

    def titled(self, scope: Bounds, title: Token) -> Bounds:
        kind, name = title.split()
        return self._by_name(scope, name, noun_of(kind), None)

    def _by_name(self, scope: Bounds, name: str, noun: Noun | None, rank: int | None) -> Bounds:
        said = f"{noun.said} {quote(name)}" if noun else quote(name)
        places = self._namesakes(scope, name, noun)
        if rank is None:
            return self._single(places, scope, said)
        return self._nth(places, rank, scope, said, f"copies of {said}")

    def _namesakes(self, scope: Bounds, name: str, noun: Noun | None) -> Sequence[Bounds]:
        if noun and noun.feature == "noun_routine":
            routines = self.index.routines_by_name.get((noun.name, fold(name)), [])
            return [(start, end) for start, end in routines if scope[0] <= start < scope[1]]
        items = self.index.named(name)
        places: Sequence[Bounds] = _Lazy(items.bounds, range(*items.window(*scope)))
        if noun is CHARACTER or noun is None:
            inside = not places or scope[0] <= places[0][0] <= places[0][1] <= scope[1]
            places = places if places and inside else self.source.occurrences(name, *scope)
        elif not places and noun.name in ("string", "comment", "line", "all"):
            places = self.source.occurrences(name, *scope)
        return places if noun is None else self._holders(noun, places, scope)

    def _holders(self, noun: Noun, places: Iterable[Bounds], scope: Bounds) -> list[Bounds]:
        items = noun.items(self.index, scope)
        return sorted({held for place in places for _, held in items.holders(*place)[:1]})

    def marked(self, scope: Bounds, first: Token, second: Token) -> Bounds:
        if second.type == "ARROW":
            return self._marked(scope, "arrow", noun_of(first))
        return self._marked(scope, _STYLES[keyword_of(first)], noun_of(second))

    def arrow_tip(self, scope: Bounds) -> Bounds:
        return self._marked(scope, "arrow", POINT)

    def _marked(self, scope: Bounds, style: str, noun: Noun) -> Bounds:
        spans = [(mark.span.start, mark.span.end) for mark in self.marks if mark.style == style]
        if not spans:
            raise PlaceError(f"Nothing is marked: there is no {style} mark.")
        inside = [span for span in spans if scope[0] <= span[0] and span[1] <= scope[1]]
        return self._single(self._holders(noun, inside, scope), scope, f"marked {noun.said}")

    def remembered(self, scope: Bounds, word: Token, words: Token) -> Bounds:
        noun, relation = noun_of(words), keyword_of(word)
        if self.previous is None:
            raise PlaceError(
                f'"The {relation} {noun.said}" needs a place that was spoken of before.'
            )
        if relation == "same" and noun in (ALL, POINT):
            return self.previous
        items = noun.items(self.index, scope)
        position = FROM_PREVIOUS[relation](items, *self.previous)
        if position is None or not 0 <= position < items.size:
            raise PlaceError(f"There is no {relation} {noun.said}.")
        return items.bounds(position)

    def column(self, scope: Bounds, *parts: Token) -> Bounds:
        if not on_one_line(self.index, scope):
            raise AmbiguousPlaceError('Say which line, as in "column 7 of line 3".')
        line, number = self.index.line_of(scope[0]) + 1, cardinal_of(parts[-1])
        offset = self.source.at(line, number, 0).start
        at_end = offset == self.index.lines.ends[line - 1]
        noun = noun_of(parts[0]) if len(parts) > 1 else POINT if at_end else ALL
        found = self._holders(noun, [self.index.widen(offset, offset + 1)] * (not at_end), scope)
        if noun is POINT:
            return offset, offset
        return self._single(found, scope, f"{noun.said} at column {number}")

    def beside(self, scope: Bounds, words: Token, *rest: Any) -> Bounds:
        noun = noun_of(words)
        if noun is POINT:
            return self.point(scope, *rest)
        return self._beside(_listable(words).items(self.index, scope), noun.said, scope, *rest[-2:])

    def name_beside(self, scope: Bounds, token: Token, *rest: Any) -> Bounds:
        name = _name_of(token)
        return self._beside(self.index.named(name), quote(name), scope, *rest[-2:])

    def _beside(self, items: Items, said: str, scope: Bounds, word: Token, landmark: Any) -> Bounds:
        side = keyword_of(word)

        def nearest(anchor: Bounds) -> Bounds | None:
            position = items.after(anchor[1]) if side == "after" else items.before(anchor[0])
            return items.bounds(position) if 0 <= position < items.size else None

        if landmark.data == "inside":
            landmark, outer = landmark.children
            scope = self.place(outer, scope)
        if landmark.data == "named" and len(landmark.children) == 1:
            # Of several 'total's, only one may have a comma right after it.
            anchors = self._namesakes(scope, _name_of(landmark.children[0]), None)
            pairs = ((nearest(anchor), anchor) for anchor in anchors)
            touching = [
                found for found, anchor in pairs if found and self.index.touch(found, anchor)
            ]
            if len(touching) == 1:
                return touching[0]
        anchor = self.place(landmark, scope)
        if found := nearest(anchor):
            return found
        raise PlaceError(f"There is no {said} {side} {self._label(anchor)}.")

    def point(self, scope: Bounds, *parts: Any) -> Bounds:
        offset = self.place(parts[-1], scope)[keyword_of(parts[-2]) == "after"]
        return offset, offset

    def edge(self, scope: Bounds, edge: Token, place: Tree[Token]) -> Bounds:
        offset, end = self.place(place, scope)
        if keyword_of(edge) == "end":
            of_file = place.data == "program" and keyword_of(str(place.children[0])).endswith(
                "file"
            )
            offset = end if of_file else self.index.without_trailing_blanks(offset, end)
        return offset, offset

    def holding(self, scope: Bounds, words: Token, place: Tree[Token]) -> Bounds:
        noun, inner = _listable(words), self.place(place, scope)
        for holder in self._holders(noun, [inner], scope):
            return holder
        raise PlaceError(f"No {noun.said} holds {self._label(inner)}.")

    def starting(self, scope: Bounds, words: Token, place: Tree[Token]) -> Bounds:
        noun, where = _listable(words), self.place(place, scope)
        items = noun.items(self.index, scope)
        positions = range(items.after(where[0]), items.after(where[1]))
        return self._single(_Lazy(items.bounds, positions), where, f"start of a {noun.said}")

    def part(self, scope: Bounds, place: Tree[Token], *ends: Tree[Token]) -> Bounds:
        return self.between(self.place(place, scope), *ends)

    def between(self, scope: Bounds, *ends: Tree[Token]) -> Bounds:
        first, last = (self.place(end, scope) for end in ends)
        if last[1] < first[1]:
            raise PlaceError(
                f"The range is backwards: {self._label(last)} comes before {self._label(first)}."
            )
        return first[0], last[1]

    def _single(self, places: Sequence[Bounds], scope: Bounds, said: str) -> Bounds:
        if not places:
            raise PlaceError(f"There is no {said} in {self._label(scope)}.")
        if len(places) > 1:
            raise AmbiguousPlaceError(
                f"In {self._label(scope)}, {said} fits {self.source.list_places(places)}. "
                'Say which, as in "the second", or name the line.'
            )
        return places[0]

    def _nth(
        self, places: Sequence[Bounds], number: int, scope: Bounds, said: str, plural: str
    ) -> Bounds:
        if number == 0:
            raise PlaceError(f"There is no {said} 0: counting starts at 1.")
        if not places:
            raise PlaceError(f"There is no {said} in {self._label(scope)}.")
        if abs(number) > len(places):
            amount = counted(len(places), said, plural)
            raise PlaceError(f"No such {said}: {self._label(scope)} has only {amount}.")
        return places[number - (number > 0)]

    def _label(self, bounds: Bounds) -> str:
        span = Span(self.source, *bounds)
        if bounds == self.index.lines.bounds(span.line - 1):
            return f"line {span.line}"
        if bounds == (0, len(self.index.text)):
            return "the program"
        return f"{quote(span.text)} at {span.line}:{span.column}"


class _Lazy(Sequence[Bounds]):
    """The bounds at some positions, looked up when asked for: a scope may hold millions."""

    def __init__(self, bounds: Any, positions: Sequence[int]) -> None:
        self._bounds = bounds
        self._positions = positions

    def __len__(self) -> int:
        return len(self._positions)

    def __getitem__(self, at: Any) -> Any:
        picked = self._positions[at]
        return self._bounds(picked) if isinstance(picked, int) else _Lazy(self._bounds, picked)


def _listable(words: Token) -> Noun:
    noun = noun_of(words)
    if noun is ALL or noun is POINT:
        raise PhraseError(
            f'Which {noun.said}? Say "from ... to ...", "just before ..." or "the end of ...".'
        )
    return noun


def _name_of(token: Token) -> str:
    return token[1:-1] if token.type == "QUOTED" else str(token)
