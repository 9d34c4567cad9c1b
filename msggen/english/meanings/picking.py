"""The meanings that pick from a kind: by count, number, mark, column or memory."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from msggen.english.meanings import kinds
from msggen.english.meanings.constructs import token_at
from msggen.english.meanings.reader import Reader
from msggen.english.meanings.values import Listed, Node, Readings, Senses
from msggen.errors import PlaceError
from msggen.operators.nouns import ALL, LINE, POINT, WORD, Trait, on_one_line
from msggen.operators.selectors import FROM_PREVIOUS
from msggen.plurals import plural
from msggen.source.items import Bounds, Nest, within

# Past this count nobody passes over anything, and the other ways to count are not tried.
_LONGEST_HUMAN_COUNT = 200


def same_place(reader: Reader, scope: Bounds, place: Node) -> Iterable[tuple[Bounds, float]]:
    return reader.places(place, scope)


def any_of(reader: Reader, scope: Bounds, kind: Node) -> Readings:
    return reader.members(kind, scope)


def whole_program(reader: Reader, scope: Bounds) -> Readings:
    yield reader.index.whole, 0.0


def ranked(reader: Reader, scope: Bounds, rank: int, kind: Node) -> Readings:
    """ "the second comma". `rank` is -1 for the last."""
    for listed in reader.lists(kind, scope):
        yield from count_to(reader, scope, rank, listed)


def by_depth(reader: Reader, scope: Bounds, depth: str, kind: Node) -> Readings:
    """ "the inner for loop" """
    for listed in kinds.by_depth(reader, scope, depth, kind):
        yield from ((place, listed.doubt) for place in listed.places)


def ranked_from_edge(reader: Reader, scope: Bounds, rank: int, kind: Node, edge: str) -> Readings:
    return ranked(reader, scope, -abs(rank) if edge == "end" else rank, kind)


def ranked_from_right(reader: Reader, scope: Bounds, rank: int, kind: Node) -> Readings:
    return ranked(reader, scope, -abs(rank), kind)


def count_to(reader: Reader, scope: Bounds, rank: int, listed: Listed) -> Readings:
    """The place at a rank, by each way in which a fair reader might count."""
    index = reader.index
    is_lone_line = listed.noun is LINE and scope != index.whole and on_one_line(index, scope)
    if is_lone_line or not listed.countable:
        return
    readings = list(_counts(reader, scope, rank, listed))
    if not readings and listed.noun is LINE and listed.items:
        # The blank lines at the end of a file are not counted from, but can be counted to.
        low, high = listed.items.window(*scope)
        readings = [(listed.items.bounds(low + rank - 1), 0.0)] if 0 < rank <= high - low else []
    if not readings:
        reader.count_ran_out = True
        reader.complain(partial(_too_few, reader, scope, rank, listed))
    yield from ((place, doubt + listed.doubt) for place, doubt in readings)


def _too_few(reader: Reader, scope: Bounds, rank: int, listed: Listed) -> str:
    if rank == 0:
        return f"There is no {listed.said} 0: counting starts at 1."
    amount = plural(len(listed.places), listed.said) if listed.noun else len(listed.places)
    return f"No such {listed.said}: {reader.label(scope)} has only {amount}."


def _counts(reader: Reader, scope: Bounds, rank: int, listed: Listed) -> Readings:
    places = listed.places
    if rank == 0:
        return
    if listed.noun and isinstance(listed.noun.items(reader.index, scope), Nest):
        yield from _nested_counts(scope, rank, places, Trait.PART in listed.noun.traits)
        return
    plain = _nth(places, rank)
    is_marginal = None if reader.context.literal else listed.is_marginal
    if not plain:
        return
    if not is_marginal or abs(rank) > _LONGEST_HUMAN_COUNT:
        yield plain, 0.0
        return
    ordered = iter(places if rank > 0 else places[::-1])
    central = list(islice(_unless(is_marginal, islice(ordered, 10_000)), abs(rank) + 1))
    if len(central) < abs(rank):
        yield plain, 0.0
        return
    yield plain, 1.0 if is_marginal(plain) else 0.0
    # Nobody says "the first" of something that they see only one of.
    yield central[abs(rank) - 1], 2.0 if len(central) == 1 and rank > 0 else 0.0


def _unless(is_marginal: Callable[[Bounds], bool], places: Iterable[Bounds]) -> Iterator[Bounds]:
    return (place for place in places if not is_marginal(place))


def _nested_counts(scope: Bounds, rank: int, places: Sequence[Bounds], is_part: bool) -> Readings:
    """Some count the loops inside a loop, and some pass over them."""
    # "The first statement of the loop" is not the loop itself.
    others = [place for place in places if place != scope] or list(places)
    outermost: list[Bounds] = []
    for place in others:
        if not outermost or not within(place, outermost[-1]):
            outermost.append(place)
    if found := _nth(outermost, rank):
        yield found, 0.0
    if found := _nth(others, rank):
        yield found, 1.0 if is_part or rank < 0 else 0.0


def _nth(places: Sequence[Bounds], rank: int) -> Bounds | None:
    if abs(rank) > len(places):
        return None
    return places[rank - 1] if rank > 0 else places[rank]


def numbered(reader: Reader, scope: Bounds, senses: Senses, number: int) -> Readings:
    """ "line 12", "word 3". "Number 10" and "case 7" are names, not counts."""
    for noun, doubt in senses:
        if noun is LINE:
            yield from line(reader, scope, number)
        elif Trait.VALUE not in noun.traits and Trait.LABELLED not in noun.traits:
            for listed in kinds.by_noun(reader, scope, ((noun, doubt + 0.25),)):
                yield from count_to(reader, scope, number, listed)


def line(reader: Reader, scope: Bounds, number: int) -> Readings:
    """ "Line 3 of procedure P" is the program's third line to some, and P's to others."""
    index = reader.index
    first, last = (index.line_of(offset) + 1 for offset in scope)
    numbers = {number} if first == last else {number, first + number - 1}
    fitting = [n for n in numbers if first <= n <= last and number > 0]
    for fit in fitting:
        yield index.lines.bounds(fit - 1), 0.0
    if not fitting:
        for listed in kinds.by_noun(reader, scope, ((LINE, 0.0),)):
            reader.complain(partial(_too_few, reader, scope, number, listed))


def position(reader: Reader, scope: Bounds, line_and_column: tuple[int, int]) -> Readings:
    """ "3:6" """
    try:
        token = reader.context.program.at(*line_and_column)
    except PlaceError as error:
        reader.complain(partial(str, error))
    else:
        if within((token.start, token.end), scope):
            yield (token.start, token.end), 0.0


def column(reader: Reader, scope: Bounds, number: int) -> Readings:
    characters = list(at_column(reader, scope, ((ALL, 0.0),), number))
    yield from characters or at_column(reader, scope, ((POINT, 0.0),), number)


def at_column(reader: Reader, scope: Bounds, senses: Senses, number: int) -> Readings:
    index = reader.index
    if not on_one_line(index, scope):
        reader.complain(lambda: 'Say which line, as in "column 7 of line 3".')
        return
    start, end = index.lines.bounds(index.line_of(scope[0]))
    offset = start + number - 1
    reader.complain(lambda: f"There is no such thing at column {number} of {reader.label(scope)}.")
    for noun, doubt in senses:
        if noun is POINT and start <= offset <= end:
            yield index.widen(offset, offset), doubt
        elif start <= offset < end:
            for _, holder in noun.items(index, scope).holders(*index.widen(offset, offset + 1))[:1]:
                yield holder, doubt


def marked(reader: Reader, scope: Bounds, style: str, senses: Senses) -> Readings:
    """ "the highlighted word" """
    spans = [span for drawn, span in reader.context.marks if drawn == style]
    if not spans:
        reader.complain(lambda: f"Nothing is marked: there is no {style} mark.")
    for span in (span for span in spans if within(span, scope)):
        for noun, doubt in senses:
            for _, holder in noun.items(reader.index, scope).holders(*span)[:1]:
                yield holder, doubt


def at_arrow(reader: Reader, scope: Bounds, senses: Senses) -> Readings:
    return marked(reader, scope, "arrow", senses)


def arrow_tip(reader: Reader, scope: Bounds) -> Readings:
    return marked(reader, scope, "arrow", ((POINT, 0.0), (ALL, 0.0)))


def anything_marked(reader: Reader, scope: Bounds, style: str) -> Readings:
    return marked(reader, scope, style, ((POINT, 0.0), (ALL, 0.0)))


def _previous(reader: Reader) -> Bounds | None:
    if reader.context.previous is None:
        reader.complain(lambda: "Those words need a place that was spoken of before.")
    return reader.context.previous


def previous(reader: Reader, scope: Bounds) -> Readings:
    """ "that one" """
    if place := _previous(reader):
        yield place, 0.0


def remembered(reader: Reader, scope: Bounds, relation: str, senses: Senses) -> Readings:
    """ "the same line", "the next word" """
    if not (place := _previous(reader)):
        return
    for noun, doubt in senses:
        if noun in (ALL, POINT):
            yield from [(place, doubt)] if relation == "same" else []
            continue
        items = noun.items(reader.index, scope)
        at = FROM_PREVIOUS[relation](items, *place)
        if at is not None and 0 <= at < items.size and within(items.bounds(at), scope):
            # "That semicolon" is also read as any semicolon, which this reading must outdo.
            yield items.bounds(at), doubt - 0.5


def following(reader: Reader, scope: Bounds, side: str) -> Readings:
    """ "the one after that": the next of its kind, and after a word also simply the next word."""
    if not (place := _previous(reader)):
        return
    index = reader.index
    beyond = (place[1], scope[1]) if side == "after" else (scope[0], place[0])
    alike = [
        found
        for listed in kinds.like_the_previous(reader, beyond)
        for found in (listed.places[:2] if side == "after" else listed.places[::-1][:2])
        if found != place
    ][:1]
    token = token_at(index, place)
    is_word = index.words.holders(*place) and (token is None or not reader.is_line(place))
    if not (is_word and WORD.items(index, scope).holders(*place)[0][1] == place):
        yield from ((found, 0.0) for found in alike)
        return
    relation = "next" if side == "after" else "previous"
    yield from ((word, 0.0) for word, _ in remembered(reader, scope, relation, ((WORD, 0.0),)))
    yield from ((found, 0.0) for found in alike)


def following_one(reader: Reader, scope: Bounds, relation: str) -> Readings:
    if relation == "same":
        return previous(reader, scope)
    return following(reader, scope, "after" if relation == "next" else "before")


def other(reader: Reader, scope: Bounds, kind: Node) -> Readings:
    """ "the other semicolon" """
    if place := _previous(reader):
        yield from (reading for reading in reader.members(kind, scope) if reading[0] != place)
