"""Finding the place that a parsed phrase means."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol, runtime_checkable

from lark import Token, Tree

from msggen.english.finder import Finder, Places
from msggen.english.parser import cardinal_of, keyword_of, name_of, noun_of, parse, rank_of
from msggen.errors import AmbiguousPlaceError, PhraseError, PlaceError, UsageError
from msggen.operators.nouns import ALL, LINE, NUMERAL, POINT, Noun, on_one_line
from msggen.operators.selectors import FROM_PREVIOUS
from msggen.source.characters import SPACING
from msggen.source.items import Bounds, Items, Lines, Nest, within
from msggen.source.program import Program, Span, bounds_in, quote

Phrase = Tree[Token]
_STYLES = {"highlighted": "highlight", "blinking": "blink", "flashing": "blink"}


@runtime_checkable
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
    listed = list(marks) if isinstance(marks, Iterable) else [None]
    shown = []
    for mark in listed:
        if not isinstance(mark, Marked):
            raise UsageError("The marks are a list of Mark, such as a message's .marks.")
        if bounds := bounds_in(program, mark.span, "A mark's span"):
            shown.append((mark.style, bounds))
    reader = _Reader(Finder(program), shown, bounds_in(program, previous, "previous"))
    return program.span(*reader.read(parse(phrase), program.index.whole))


class _Reader:
    """One method for each kind of phrase in `english.lark`; each takes the scope first."""

    def __init__(
        self, find: Finder, marks: Sequence[tuple[str, Bounds]], previous: Bounds | None
    ) -> None:
        self.find = find
        self.index = find.index
        self.marks = marks
        self.previous = previous

    def read(self, phrase: Phrase, scope: Bounds) -> Bounds:
        found: Bounds = getattr(self, phrase.data)(scope, *phrase.children)
        return found

    def program(self, scope: Bounds, _: Token) -> Bounds:
        return self.index.whole

    def position(self, scope: Bounds, figures: Token) -> Bounds:
        token = self.find.program.at(*map(int, figures.split(":")))
        return token.start, token.end

    def inside(self, scope: Bounds, item: Phrase, place: Phrase) -> Bounds:
        return self.read(item, self.read(place, scope))

    def then_inside(self, scope: Bounds, first: Phrase, second: Phrase) -> Bounds:
        """ "line 3, word 2", or "word 2 line 3"."""
        if LINE in _nouns_of(second) and second.data == "numbered":
            first, second = second, first
        outer = self.read(first, scope)
        found = self.read(second, outer)
        if not self.index.touch(found, outer):
            raise PlaceError(f"That place is not in {self.find.label(outer)}.")
        return found

    def only(self, scope: Bounds, words: Token) -> Bounds:
        noun = _listable(words)
        return self.find.single(self.find.every(noun, scope), scope, noun.said)

    def counted(self, scope: Bounds, rank: Token, words: Token, from_end: str = "") -> Bounds:
        number = rank_of(rank)
        return self.find.count(_listable(words), -abs(number) if from_end else number, scope)

    def numbered(self, scope: Bounds, words: Token, figure: Token) -> Bounds:
        noun, number = _listable(words), cardinal_of(figure)
        if noun is NUMERAL:
            return self._by_name(scope, figure if figure.isdigit() else str(number), noun, None)
        if noun is not LINE or scope == self.index.whole:
            return self.find.count(noun, number, scope)
        # "Line 3 of procedure P" is the program's third line to some, and P's to others.
        first, last = (self.index.line_of(offset) + 1 for offset in scope)
        readings = sorted({n for n in (number, first + number - 1) if first <= n <= last})
        if len(readings) > 1:
            raise AmbiguousPlaceError(
                f"That may be line {readings[0]} or line {readings[1]}. Give the number alone."
            )
        return self.find.count(LINE, readings[0] - first + 1 if readings else number, scope)

    def opened_by(self, scope: Bounds, *parts: Token) -> Bounds:
        """ "the while loop" """
        keyword, noun = keyword_of(parts[-2]), _listable(parts[-1])
        openers = self.index.named(keyword)
        places = [p for p in self.find.every(noun, scope) if openers.holders(p[0], p[0] + 1)]
        return self._ranked(places, _rank_in(parts), scope, f"{keyword} {noun.said}")

    def named(self, scope: Bounds, *parts: Token) -> Bounds:
        noun = next((noun_of(part) for part in parts if part.type == "NOUN"), None)
        quoted = parts[-1].type == "QUOTED"
        return self._by_name(scope, name_of(parts[-1]), noun, _rank_in(parts), loosely=quoted)

    def figure(self, scope: Bounds, *parts: Token) -> Bounds:
        """ "the second 10" """
        if scope == self.index.whole and len(parts) == 1:
            raise PhraseError(f'Is {parts[0]} a line or a number? Try "line {parts[0]}".')
        noun = NUMERAL if parts[-1].isdigit() else None
        return self._by_name(scope, str(parts[-1]), noun, _rank_in(parts))

    def titled(self, scope: Bounds, title: Token) -> Bounds:
        kind, name = title.split()
        return self._by_name(scope, name, noun_of(kind), None)

    def _by_name(
        self, scope: Bounds, name: str, noun: Noun | None, rank: int | None, loosely: bool = False
    ) -> Bounds:
        places = self.find.namesakes(scope, name, noun, loosely=loosely)
        return self._ranked(places, rank, scope, f"{noun.said if noun else 'text'} {quote(name)}")

    def _ranked(
        self, places: Sequence[Bounds], rank: int | None, scope: Bounds, said: str
    ) -> Bounds:
        if rank is None:
            return self.find.single(places, scope, said)
        return self.find.nth(places, rank, scope, said, "of them")

    def marked(self, scope: Bounds, first: Token, second: Token) -> Bounds:
        if second.type == "ARROW":
            return self._marked(scope, "arrow", noun_of(first))
        return self._marked(scope, _STYLES[keyword_of(first)], noun_of(second))

    def arrow_tip(self, scope: Bounds) -> Bounds:
        return self._marked(scope, "arrow", POINT)

    def _marked(self, scope: Bounds, style: str, noun: Noun) -> Bounds:
        spans = [span for drawn, span in self.marks if drawn == style]
        if not spans:
            raise PlaceError(f"Nothing is marked: there is no {style} mark.")
        held = self.find.holders(noun, [span for span in spans if within(span, scope)], scope)
        return self.find.single(held, scope, f"marked {noun.said}")

    def remembered(self, scope: Bounds, word: Token, words: Token) -> Bounds:
        noun, relation = noun_of(words), keyword_of(word)
        said = f"{relation} {noun.said}"
        if self.previous is None:
            raise PlaceError(f'"The {said}" needs a place that was spoken of before.')
        if relation == "same" and noun in (ALL, POINT):
            return self.previous
        items = noun.items(self.index, scope)
        found = _item_at(items, FROM_PREVIOUS[relation](items, *self.previous))
        return self.find.single([found] if found and within(found, scope) else [], scope, said)

    def column(self, scope: Bounds, *parts: Token) -> Bounds:
        if not on_one_line(self.index, scope):
            raise AmbiguousPlaceError('Say which line, as in "column 7 of line 3".')
        line, number = self.index.line_of(scope[0]) + 1, cardinal_of(parts[-1])
        offset = self.find.program.at(line, number, 0).start
        at_end = offset == self.index.lines.ends[line - 1]
        noun = noun_of(parts[0]) if len(parts) > 1 else POINT if at_end else ALL
        if noun is POINT:
            return offset, offset
        found = (
            [] if at_end else self.find.holders(noun, [self.index.widen(offset, offset + 1)], scope)
        )
        return self.find.single(found, scope, f"{noun.said} at column {number}")

    def at_edge(self, scope: Bounds, words: Token, edge: Token, place: Phrase) -> Bounds:
        """ "the semicolon at the end of line 6". Punctuation may follow a word at the end."""
        noun, where, at_end = _listable(words), self.read(place, scope), keyword_of(edge) == "end"
        code = where if noun.name == "comment" else self.find.code_of(where)
        if places := self.find.every(noun, code):
            found = places[-at_end]
            beyond = (
                self.index.text[found[1] : code[1]]
                if at_end
                else self.index.text[code[0] : found[0]]
            )
            closers = ";" if noun.feature in ("noun_semicolon", "noun_punctuation") else ";.,)]'"
            if not beyond.strip(SPACING + closers * at_end):
                return found
        raise PlaceError(
            f"There is no {noun.said} at the {keyword_of(edge)} of {self.find.label(where)}."
        )

    def beside(self, scope: Bounds, words: Token, *rest: Any) -> Bounds:
        noun = noun_of(words)
        if noun is POINT:
            return self.point(scope, *rest)
        return self._beside(_listable(words).items(self.index, scope), noun.said, scope, *rest[-2:])

    def name_beside(self, scope: Bounds, *parts: Any) -> Bounds:
        name = name_of(parts[parts[0].type == "NOUN"])
        return self._beside(self.index.named(name), quote(name), scope, *parts[-2:])

    def _beside(self, items: Items, said: str, scope: Bounds, side: Token, landmark: Any) -> Bounds:
        """The nearest item on that side, if it is next to the landmark or in its line."""

        def nearest(anchor: Bounds) -> Bounds | None:
            position = items.after(anchor[1]) if _is_after(side) else items.before(anchor[0])
            return _item_at(items, position)

        if landmark.data == "inside":
            landmark, outer = landmark.children
            scope = self.read(outer, scope)
        if landmark.data == "named" and len(landmark.children) == 1:
            # Of several 'total's, only one may have a comma right after it.
            anchors = self.find.namesakes(scope, name_of(landmark.children[0]), None, loosely=False)
            pairs = ((nearest(anchor), anchor) for anchor in anchors)
            touching = [item for item, anchor in pairs if item and self.index.touch(item, anchor)]
            if len(touching) == 1:
                return touching[0]
        anchor = self.read(landmark, scope)
        if found := nearest(anchor):
            gap = min(found[1], anchor[1]), max(found[0], anchor[0])
            near = self.index.touch(found, anchor) or on_one_line(self.index, gap)
            if near or isinstance(items, Lines | Nest):
                return found
        raise PlaceError(f"There is no {said} just {keyword_of(side)} {self.find.label(anchor)}.")

    def counted_beside(
        self, scope: Bounds, rank: Token, words: Token, side: Token, landmark: Any
    ) -> Bounds:
        """ "the second comma after 'total' in line 5" counts away from the landmark."""
        if landmark.data == "inside":
            landmark, outer = landmark.children
            scope = self.read(outer, scope)
        noun, anchor, number = _listable(words), self.read(landmark, scope), rank_of(rank)
        items = noun.items(self.index, scope)
        low, high = items.window(*scope)
        if _is_after(side):
            positions = range(items.after(anchor[1]), min(high, items.counted))
        else:
            positions, number = range(items.before(anchor[0]), low - 1, -1), abs(number)
        where = f" {keyword_of(side)} {self.find.label(anchor)}"
        places = Places(items.bounds, positions)
        return self.find.nth(places, number, scope, noun.said + where, noun.plural + where)

    def point(self, scope: Bounds, *parts: Any) -> Bounds:
        offset = self.read(parts[-1], scope)[_is_after(parts[-2])]
        return offset, offset

    def edge(self, scope: Bounds, edge: Token, place: Any) -> Bounds:
        offset, end = self.read(place, scope)
        if keyword_of(edge) == "end":
            of_file = place.data == "program" and keyword_of(place.children[0]).endswith("file")
            offset = end if of_file else self.index.without_trailing_blanks(offset, end)
        return offset, offset

    def holding(self, scope: Bounds, words: Token, place: Phrase) -> Bounds:
        noun, inner = _listable(words), self.read(place, scope)
        for holder in self.find.holders(noun, [inner], scope):
            return holder
        raise PlaceError(f"No {noun.said} holds {self.find.label(inner)}.")

    def starting(self, scope: Bounds, words: Token, place: Phrase) -> Bounds:
        noun, where = _listable(words), self.read(place, scope)
        items = noun.items(self.index, scope)
        places = Places(items.bounds, range(items.after(where[0]), items.after(where[1])))
        return self.find.single(places, where, f"start of a {noun.said}")

    def limit(self, scope: Bounds, place: Any) -> Bounds:
        """One end of "lines 4 to 7"."""
        if place.data == "figure" and len(place.children) == 1:
            return self.find.count(LINE, cardinal_of(place.children[0]), scope)
        return self.read(place, scope)

    def part(self, scope: Bounds, place: Phrase, first: Phrase, last: Phrase) -> Bounds:
        inner = self.read(place, scope)
        return self._range(self.read(first, inner), self.read(last, inner))

    def between(self, scope: Bounds, first: Phrase, last: Any) -> Bounds:
        """In "from 'a' to 'b' in line 3", both ends are in line 3."""
        end = self.read(last, scope)
        bare = first.data in ("named", "counted", "only", "figure")
        if bare and not any(noun.is_area for noun in _nouns_of(first)):
            while last.data == "inside" and not on_one_line(self.index, self.index.whole):
                last = last.children[1]
                if last.data != "inside":
                    scope = self.read(last, scope)
        return self._range(self.read(first, scope), end)

    def _range(self, first: Bounds, last: Bounds) -> Bounds:
        if last[1] < first[1]:
            labels = self.find.label(last), self.find.label(first)
            raise PlaceError("The range is backwards: {} comes before {}.".format(*labels))
        return first[0], last[1]


def _listable(words: Token) -> Noun:
    noun = noun_of(words)
    if noun is ALL or noun is POINT:
        raise PhraseError(
            f'Which {noun.said}? Say "from ... to ...", "just before ..." or "the end of ...".'
        )
    return noun


def _nouns_of(phrase: Phrase) -> list[Noun]:
    return [noun_of(t) for t in phrase.children if isinstance(t, Token) and t.type == "NOUN"]


def _rank_in(parts: Sequence[Token]) -> int | None:
    return rank_of(parts[0]) if parts[0].type == "RANK" else None


def _is_after(side: Token) -> bool:
    return keyword_of(side) in ("after", "below")


def _item_at(items: Items, position: int | None) -> Bounds | None:
    return items.bounds(position) if position is not None and 0 <= position < items.size else None
