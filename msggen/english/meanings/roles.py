"""The meanings that go by what a piece of code does: declares, is assigned, is compared."""

from collections.abc import Callable, Iterator

from msggen.english.meanings import kinds
from msggen.english.meanings.constructs import headed_by, is_used, starting_at, token_at
from msggen.english.meanings.containing import in_each
from msggen.english.meanings.reader import Reader, grouped
from msggen.english.meanings.values import Listed, Name, Node, Readings, Senses
from msggen.operators.names import declarations_of
from msggen.operators.nouns import Trait, on_one_line
from msggen.source.index import Index
from msggen.source.items import Bounds, within


def declaring(reader: Reader, scope: Bounds, senses: Senses, name: Name) -> Iterator[Listed]:
    """ "the declaration of 'total'", "the type of x" """
    index = reader.index
    for noun, doubt in senses:
        if Trait.DECLARES not in noun.traits:
            continue
        names, items = index.structures("declared_name"), noun.items(index, scope)
        found = []
        for declared in declarations_of(index, name.text, scope):
            owner = names.owner(names.holders(*declared)[0][0])
            if Trait.PART in noun.traits:
                # A type may stand before its name, and the types of parameters may come between.
                near = range(items.after(owner), items.size)[:200]
                found += [items.bounds(at) for at in near if items.owner(at) == owner][:1]
            else:
                own = [item for _, item in items.holders(*declared) if item[0] == owner]
                found += own[:1] or starting_at(index, "heading", owner)
        said = f"{reader.context.word_for(noun)} of {name.text}"
        yield Listed(sorted(set(found)), doubt - 0.25, said, noun)


def name_of(reader: Reader, scope: Bounds, owner: Node) -> Readings:
    """ "the name of procedure Show", "the name of the program" """
    index = reader.index
    for place, doubt in reader.places(owner, scope):
        wholes = [(place, 0.0), *headed_by(index, place)]
        named = [(name, d) for whole, d in wholes if (name := index.syntax.name_of(whole))]
        if place == index.whole:
            named = [(name, 0.0) for name in _program_name(index)]
        elif not named and (declared := _sole_name_declared_in(index, place)):
            named = [(declared, 0.0)]
        yield from ((name, doubt + named_doubt - 0.5) for name, named_doubt in named)


def program_name(reader: Reader, scope: Bounds) -> Readings:
    return ((name, 0.0) for name in _program_name(reader.index) if within(name, scope))


def _sole_name_declared_in(index: Index, place: Bounds) -> Bounds | None:
    names = index.structures("declared_name")
    low, high = names.window(*place)
    return names.bounds(low) if high - low == 1 else None


def _program_name(index: Index) -> list[Bounds]:
    headings, names = index.structures("heading"), index.structures("declared_name")
    if (
        not headings.size
        or index.token_texts[index.tokens.after(headings.starts[0])].lower() != "program"
    ):
        return []
    return [names.bounds(at) for at in range(*names.window(*headings.bounds(0)))[:1]]


def names_in(reader: Reader, scope: Bounds, senses: Senses) -> Iterator[Listed]:
    """ "the procedure name" """
    for listed in kinds.by_noun(reader, scope, senses):
        names = map(reader.index.syntax.name_of, reader.at_most(listed.places, listed.doubt))
        yield Listed([name for name in names if name], listed.doubt, f"{listed.said} name")


def name_in(reader: Reader, scope: Bounds, senses: Senses, name: Name) -> Iterator[Listed]:
    """ "the function name Mean", which is its heading's unless the scope has only calls."""
    own = {place for listed in names_in(reader, scope, senses) for place in listed.places}
    for listed in kinds.by_name(reader, scope, name):
        places = reader.at_most(listed.places, listed.doubt)
        yield from grouped(((place, 0.0 if place in own else 0.5) for place in places), listed)


def _parts(reader: Reader, owners: Readings, senses: Senses) -> Iterator[Listed]:
    owned = list(owners)
    for noun, doubt in senses:
        if Trait.PART in noun.traits:

            def find(owner: Bounds, sense: Senses = ((noun, 0.0),)) -> Readings:
                for listed in kinds.by_noun(reader, owner, sense):
                    places = reader.at_most(listed.places, listed.doubt)
                    yield from ((place, listed.doubt) for place in places)

            like = Listed((), doubt, reader.context.word_for(noun), noun)
            yield from grouped(in_each(reader, owned, find, lines=False), like)


def part_of_name(reader: Reader, scope: Bounds, name: Name, senses: Senses) -> Iterator[Listed]:
    """ "the while condition", "the Swap header" """
    if any(Trait.PART in noun.traits for noun, _ in senses):
        lists = kinds.by_name(reader, scope, name)
        owners = [(p, listed.doubt - 1) for listed in lists for p in reader.at_most(listed.places)]
        starts = {owner[0] for owner, _ in owners}
        for parts in _parts(reader, iter(owners), senses):
            if parts.noun and parts.noun.name in kinds.NAMED_LIKE_A_TOKEN:
                # "The n parameter" is `n` itself, and not a parameter that belongs to it.
                parts.places = [part for part in parts.places if part[0] not in starts]
            yield parts


def part_of_kind(reader: Reader, scope: Bounds, kind: Node, senses: Senses) -> Iterator[Listed]:
    """ "the procedure header", "the while loop condition" """
    if any(Trait.PART in noun.traits for noun, _ in senses):
        yield from _parts(reader, reader.members(kind, scope), senses)


def _filtered(
    reader: Reader, scope: Bounds, kind: Node, fits: Callable[[Bounds], bool]
) -> Iterator[Listed]:
    for listed in reader.lists(kind, scope):
        places = reader.at_most(listed.places, listed.doubt)
        yield from grouped(((place, 0.0) for place in places if fits(place)), listed)


def used(reader: Reader, scope: Bounds, kind: Node, usage: str) -> Iterator[Listed]:
    """ "sum where it is declared" """
    index = reader.index

    def fits(place: Bounds) -> bool:
        if not usage:  # A verb such as "has" names no use.
            return False
        if usage == "declared" and not on_one_line(index, place):
            place = index.syntax.name_of(place) or place  # A routine is declared by its name.
        return is_used(index, usage, place)

    return _filtered(reader, scope, kind, fits)


def serving_as(reader: Reader, scope: Bounds, kind: Node, role: Node) -> Iterator[Listed]:
    """ "the n that is used as an index" """

    def fits(place: Bounds) -> bool:
        return any(other == place for other, _ in reader.members(role, reader.line_around(place)))

    return _filtered(reader, scope, kind, fits)


def declared_in(reader: Reader, scope: Bounds, kind: Node) -> Iterator[Listed]:
    return used(reader, scope, kind, "declared")


def in_own_heading(reader: Reader, scope: Bounds, kind: Node) -> Iterator[Listed]:
    headings = reader.index.structures("heading")
    return _filtered(reader, scope, kind, lambda place: bool(headings.holders(*place)))


def where_used(reader: Reader, scope: Bounds, place: Node, usage: str) -> Readings:
    """ "where sum is declared" """
    index = reader.index
    for found, doubt in reader.places(place, scope):
        name = found if token_at(index, found) is not None else index.syntax.name_of(found)
        if name and is_used(index, usage, name):
            yield name, doubt


def operand(
    reader: Reader, scope: Bounds, kind: Node, operators: str, other: Node
) -> Iterator[Listed]:
    """ "the 0 assigned to sum": one of the operators stands between the two, next to the first."""
    index, signs = reader.index, operators.split()
    for anchor, anchor_doubt in reader.places(other, scope):
        line = reader.line_around(anchor)
        for listed in reader.lists(kind, (max(line[0], scope[0]), min(line[1], scope[1]))):
            found = []
            for place in reader.at_most(listed.places, listed.doubt):
                gap = min(place[1], anchor[1]), max(place[0], anchor[0])
                between = index.token_texts[slice(*index.tokens.window(*gap))]
                if not between or ";" in between or not on_one_line(index, gap):
                    continue
                if (between[0] if place < anchor else between[-1]).lower() in signs:
                    found.append((place, anchor_doubt + (0 if len(between) == 1 else 1)))
                elif place < anchor and between[0] in ("[", ".", "^") and between[-1] in signs:
                    found.append((place, anchor_doubt + 1))  # As `v` is set in `v[i] := 0`.
            yield from grouped(found, listed)


def other_operand(
    reader: Reader, scope: Bounds, kind: Node, other: Node, operators: str
) -> Iterator[Listed]:
    return operand(reader, scope, kind, operators, other)
