"""Looking up what has a name: the routines of a title, and the places where a name is declared."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, islice

from msggen.operators.nouns import Noun, Trait
from msggen.source.index import Index
from msggen.source.items import Bounds, within
from msggen.source.per_text import per_text

_ByName = dict[str, list[Bounds]]
_MOST_NEAR = 200


def titled(index: Index, noun: Noun, title: str) -> Sequence[Bounds]:
    """The noun's items that have this name or label."""
    by_noun = _titles(index)
    if noun not in by_noun:
        items = noun.items(index, index.whole)
        by_title = defaultdict(list)
        for item in map(items.bounds, range(items.size)):
            if name := index.syntax.name_of(item):
                for key in _keys(index, name):
                    by_title[key].append(item)
        by_noun[noun] = dict(by_title)
    return by_noun[noun].get(index.fold_without_blanks(title), ())


def declarations_of(index: Index, name: str, scope: Bounds) -> list[Bounds]:
    """The places in the scope at which the name stands where it is declared."""
    return [place for place in _declared(index).get(index.fold(name), ()) if within(place, scope)]


def declared_with(index: Index, noun: Noun, name: str, scope: Bounds) -> list[Bounds]:
    """A name's declarations in the scope or, if the noun is a part, its types or its values."""
    names, items = index.structures("declared_name"), noun.items(index, scope)
    declared = declarations_of(index, name, scope)
    owners = {names.owner(names.holders(*place)[0][0]): place for place in declared}
    if Trait.PART not in noun.traits:
        holders = ((at, item) for at, place in owners.items() for _, item in items.holders(*place))
        return [item for owner, item in holders if item[0] == owner]
    if Trait.ASSIGNED in noun.traits:
        copies = index.named(name)
        owners = {copies.starts[at]: (0, 0) for at in range(*copies.window(*scope))[:_MOST_NEAR]}
    found: list[Bounds] = []
    for owner in owners:
        # A type may stand before its name, and the types of parameters may come between.
        near = range(items.after(owner), items.size)[:_MOST_NEAR]
        found += islice((items.bounds(at) for at in near if items.owner(at) == owner), 1)
    return found


def _keys(index: Index, title: Bounds) -> set[str]:
    """A branch with several labels, as in `1, 2:`, is also the branch for each of them."""
    texts = index.token_texts[slice(*index.tokens.window(*title))]
    runs = groupby(texts, key=lambda text: text == ",")
    labels = ["".join(run) for is_comma, run in runs if not is_comma]
    whole = index.text[title[0] : title[1]]
    return {index.fold_without_blanks(text) for text in (whole, *labels)}


@per_text
def _titles(index: Index) -> dict[Noun, _ByName]:
    return {}


@per_text
def _declared(index: Index) -> _ByName:
    names = index.structures("declared_name")
    by_name = defaultdict(list)
    for start, end in zip(names.starts, names.ends, strict=True):
        by_name[index.fold(index.text[start:end])].append((start, end))
    return dict(by_name)
