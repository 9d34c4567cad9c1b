"""The selectors that pick an item by a name: its own text, its title, or what it declares."""

from collections.abc import Iterable
from itertools import islice, pairwise
from typing import NamedTuple

from msggen.operators.counting import (
    FURTHEST_BACK,
    count_dislikes,
    count_effort,
    is_in_a_smaller_region,
    search_dislikes,
    search_effort,
)
from msggen.operators.features import GLANCE, counting_to
from msggen.operators.moves import Listing, Loads, Pick, Selector
from msggen.operators.names import declarations_of, declared_with, titled
from msggen.operators.nouns import SYMBOLS, Trait, on_one_line
from msggen.operators.quotations import hides_in_others, quoted_text, string_content
from msggen.operators.style import MISNOMER, POOR_LANDMARK
from msggen.operators.terms.containing import NameOf
from msggen.operators.terms.evaluator import Term
from msggen.operators.terms.kinds import Called, Declaring, Labelled, Letter, Named, Titled, Valued
from msggen.operators.terms.picking import Nth, Only, The
from msggen.source.index import PROSE, Index
from msggen.source.items import Bounds, Items, within
from msggen.source.runs import is_spelt, runs_around
from msggen.source.words import WORD

# A quotation that stands more often than this in its scope is not counted.
_MOST_COPIES = 2 * GLANCE


class _Namesakes(NamedTuple):
    """All that share the item's name. Those from `low` up to `high` are in the scope."""

    name: str
    items: Items
    low: int
    high: int
    position: int


def _namesakes(at: Listing) -> _Namesakes | None:
    """Namesakes are found once for a listing, to be counted from the first and from the last."""
    if _find_namesakes not in at.shared:
        at.shared[_find_namesakes] = _find_namesakes(at)
    found: _Namesakes | None = at.shared[_find_namesakes]
    return found


def _find_namesakes(at: Listing) -> _Namesakes | None:
    index, traits = at.scene.index, at.noun.traits
    if Trait.QUOTATION in traits:
        return _copies(at, at.item)
    if Trait.LITERAL in traits:
        content = string_content(index, at.item)
        return _copies(at, content) if content else None
    name = quoted_text(index, at.item)
    if not name or " " in name or "'" in name:
        return None
    if Trait.CHARACTER in traits:
        if WORD.match(name):
            return _letters(at, name)
        if index.kind_at(*at.item) == "operator" or (at.scene.careful and name in SYMBOLS):
            return None  # These have nouns of their own.
    items = index.named(name)
    for position, bounds in items.holders(*at.item):
        if bounds == at.item:
            return _Namesakes(name, items, *items.window(*at.scope), position)
    return None


def _copies(at: Listing, run: Bounds) -> _Namesakes | None:
    """The copies of a run of text, if every reader would find the same ones."""
    index = at.scene.index
    if not (name := quoted_text(index, run)):
        return None
    runs = runs_around(index, at.scope)
    if runs.is_unique(run, at.scope):
        return _Namesakes(name, Items((at.item[0],), (at.item[1],)), 0, 1, 0)
    copies = list(islice(runs.find(runs.code_at(run), at.scope), _MOST_COPIES + 1))
    if len(copies) > _MOST_COPIES or run not in copies:
        return None
    if any(first[1] > second[0] for first, second in pairwise(copies)):
        return None
    if not all(is_spelt(index, copy, name) for copy in copies):
        return None
    position = copies.index(run)
    if run != at.item:
        # The strings that hold the copies must hold nothing else.
        strings = [bounds for copy in copies for _, bounds in at.items.holders(*copy)]
        if [string_content(index, string) for string in strings] != copies:
            return None
        copies = strings
    return _Namesakes(name, Items.of(copies), 0, len(copies), position)


def _letters(at: Listing, letter: str) -> _Namesakes | None:
    """A letter is named only within one word, since every line has many."""
    word = at.scene.index.text[at.scope[0] : at.scope[1]] if at.nested else ""
    if at.scope == at.item or not (WORD.fullmatch(word) and word.isascii()):
        return None
    same = [at.scope[0] + n for n, other in enumerate(word) if other.lower() == letter.lower()]
    if at.scene.index.language.case_matters and len({at.scene.index.text[n] for n in same}) > 1:
        return None
    items = Items(same, [start + 1 for start in same])
    return _Namesakes(letter, items, 0, len(same), same.index(at.item[0]))


def _spelling(at: Listing, name: str) -> Loads:
    spelling = (("name_characters", len(name)),)
    if Trait.QUOTATION not in at.noun.traits:
        return spelling
    low, high = at.scene.index.tokens.window(*at.item)
    return (*spelling, ("quoted_tokens", high - low))


def kind_by_name(at: Listing, name: str) -> type[Term]:
    """How an item is called by its name: "the 'x'", or with its noun, "the word 'x'"."""
    traits = at.noun.traits
    if Trait.QUOTATION in traits:
        return Named
    if not at.scene.careful or Trait.LITERAL in traits:
        return Called
    if Trait.CHARACTER in traits and name.isalpha():
        return Letter
    if Trait.VALUE in traits and name.isdecimal() and name.isascii():
        return Valued
    in_prose = at.scene.index.kind_at(*at.item) in PROSE
    return Called if in_prose or Trait.SELF_NAMED not in traits else Named


def _names_its_scope(at: Listing) -> bool:
    """Nobody says "the 'procedure' in procedure Show"."""
    opens_scope = at.nested and at.item[0] == at.scope[0]
    return opens_scope and at.item == at.goal and not on_one_line(at.scene.index, at.scope)


def _repeats_the_title(at: Listing) -> bool:
    """As in "the parenthesis in 'main()' in function main"."""
    index = at.scene.index
    title = at.in_a_region and not on_one_line(index, at.scope) and index.syntax.name_of(at.scope)
    return bool(title and within(title, at.item))


def _has_a_twin(at: Listing, name: str) -> bool:
    """Whether another word in the scope differs only in case, which a listener cannot hear."""
    index = at.scene.index
    if not index.language.case_matters or Trait.SELF_NAMED not in at.noun.traits:
        return False
    may_have = hides_in_others(index, name, at.scope, 1)  # It spares listing a long text's runs.
    return may_have and not runs_around(index, at.scope).is_unique(at.item, at.scope)


def _sole(at: Listing, found: _Namesakes) -> Iterable[Pick]:
    name, traits = found.name, at.noun.traits
    if found.items.doubts_between(*at.scope) > found.items.doubts_between(*at.item):
        return ()
    if at.scene.careful and (_names_its_scope(at) or _has_a_twin(at, name)):
        return ()
    form: type[Term] | None
    form, kind = The, kind_by_name(at, name)
    is_landmark = at.for_anchor and at.item == at.goal
    is_scope = at.scene.careful and at.item != at.goal
    if Trait.QUOTATION in traits or (
        (is_landmark or is_scope) and Trait.LITERAL not in traits and kind is not Letter
    ):
        form, kind = None, Named
    elif kind is Named and not at.nested:
        form, kind = (The, Called) if WORD.match(name) else (Only, Named)
    loads, effort, dislikes = _spelling(at, name), search_effort(at), search_dislikes(at)
    if (is_landmark or is_scope) and _repeats_the_title(at):
        dislikes += (POOR_LANDMARK,)
    return (Pick(form, None, at.among, loads, effort, (), kind, name, dislikes=dislikes),)


def _counted(at: Listing, found: _Namesakes, *, backwards: bool) -> Iterable[Pick]:
    if backwards:
        counted, stretch = range(found.position, found.high), (at.item[0], at.scope[1])
    else:
        counted, stretch = range(found.low, found.position + 1), (at.scope[0], at.item[1])
    k = len(counted)
    if found.items.doubts_between(*stretch):
        return ()
    if at.scene.careful and (k > GLANCE or _is_arguable(at, found, counted, stretch)):
        return ()
    effort = count_effort(at, k, stretch, scattered=True)
    if backwards:
        effort += (("backward_count", k - 1),)
    loads = counting_to(k) + _spelling(at, found.name)
    kind = Called if Trait.LITERAL in at.noun.traits else Named
    pick = Pick(Nth, k, at.among, loads, effort, (), kind, found.name, backwards=backwards)
    pick.dislikes = count_dislikes(at, k, stretch)
    return (pick,)


def _is_arguable(at: Listing, found: _Namesakes, counted: range, stretch: Bounds) -> bool:
    """Whether the count mixes code with comments, starts in a heading or passes a longer word."""
    index = at.scene.index
    in_prose = {index.kind_at(*found.items.bounds(copy)) in PROSE for copy in counted}
    if len(in_prose) > 1:
        return True
    if at.nested and not on_one_line(index, at.scope):
        # To some readers, a routine starts below its heading.
        headings = index.structures("heading")
        if headings.holders(*found.items.bounds(counted[0])):
            return True
    is_word = Trait.SELF_NAMED in at.noun.traits
    return is_word and hides_in_others(index, found.name, stretch, len(counted))


def _name(at: Listing) -> Iterable[Pick]:
    """ "the word 'wolrd'", "the second 'i'", or just "'total'" as a landmark."""
    if not (found := _namesakes(at)):
        return ()
    if found.high - found.low == 1:
        return _sole(at, found)
    return _counted(at, found, backwards=False)


def _name_from_last(at: Listing) -> Iterable[Pick]:
    """ "the last 'end'" """
    if not (found := _namesakes(at)):
        return ()
    k = found.high - found.position
    if k > found.position - found.low or (at.scene.careful and k > FURTHEST_BACK):
        return ()
    return _counted(at, found, backwards=True)


def _lookup_effort(at: Listing, name: str) -> Loads:
    return (("name_characters", len(name)), ("scanned_items", at.scene.lookup_effort(at.scope)))


def _title(at: Listing) -> Iterable[Pick]:
    """ "procedure Swap", "the case branch for '7'" """
    index = at.scene.index
    title = index.syntax.name_of(at.item)
    if not title or not (name := quoted_text(index, title)):
        return ()
    if [item for item in titled(index, at.noun, name) if within(item, at.scope)] != [at.item]:
        return ()
    form = Labelled if Trait.LABELLED in at.noun.traits else Titled
    is_constructor = index.structures("constructor").equal_to(*at.item)
    dislikes = (MISNOMER,) if is_constructor else ()
    return (Pick(form, None, at.among, _lookup_effort(at, name), name=name, dislikes=dislikes),)


def _declaring(at: Listing) -> Iterable[Pick]:
    """ "the declaration of 'total'", "the type of 'total'" """
    index = at.scene.index
    if index.structures("declared_name").equal_to(*at.goal):
        return ()  # Nobody says "the 'i' in the declaration of 'total'".
    longest_first = sorted(_names_declared_by(index, at), key=lambda name: name[0] - name[1])
    for declared in longest_first:
        name = quoted_text(index, declared)
        is_sole = name and declarations_of(index, name, at.scope) == [declared]
        if is_sole and declared_with(index, at.noun, name, at.scope) == [at.item]:
            # A reader knows where a program's own names are declared, but not who has a local one.
            dislikes = at.scene.search_dislikes(at.scope) if is_in_a_smaller_region(at) else ()
            loads = _lookup_effort(at, name)
            return (Pick(Declaring, None, at.among, loads, name=name, dislikes=dislikes),)
    return ()


def _names_declared_by(index: Index, at: Listing) -> list[Bounds]:
    owner = at.items.owner(at.position) if Trait.PART in at.noun.traits else at.item[0]
    names = index.structures("declared_name")
    low, high = names.window(owner, at.item[1])
    return [names.bounds(n) for n in range(low, min(high, low + GLANCE)) if names.owner(n) == owner]


def _unique(at: Listing) -> Iterable[Pick]:
    """ "the main program", which narrows nothing in a short program that has no routines."""
    narrows = at.scene.search_dislikes(at.scope) or _follows_a_routine(at.scene.index, at.item)
    if at.among != 1 or (at.item != at.goal and not narrows):
        return ()
    return (Pick(The, effort=(("scanned_items", at.scene.lookup_effort(at.scope)),)),)


def _follows_a_routine(index: Index, place: Bounds) -> bool:
    bodies = index.structures("body")
    return bodies.size > 0 and bodies.starts[0] < place[0]


def _own_name(at: Listing) -> Iterable[Pick]:
    """ "the name of procedure Show" """
    return (Pick(NameOf),) if at.scene.index.syntax.name_of(at.scope) == at.item else ()


NAMES = (
    Selector("NAME", "name", _name, 1, scans=True),
    Selector("NAME_FROM_LAST", "name_from_last", _name_from_last, 3, scans=True),
    Selector("TITLE", "name", _title, 2, needs=(Trait.TITLED, Trait.LABELLED), looks_up=True),
    Selector("DECLARING", "declaring", _declaring, 4, needs=(Trait.DECLARES,), looks_up=True),
    Selector("UNIQUE", "unique", _unique, 3, needs=(Trait.UNIQUE,), looks_up=True),
    Selector("OWN_NAME", "own_name", _own_name, 2, needs=(Trait.SELF_NAMED,), scoped=True),
)
