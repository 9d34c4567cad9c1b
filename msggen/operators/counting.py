"""The selectors that count: from the first item, from the last, or to one."""

from collections.abc import Iterable
from itertools import pairwise

from msggen.operators.features import GLANCE
from msggen.operators.moves import Listing, Loads, Pick, Selector
from msggen.operators.nouns import Symbol, Trait, on_one_line
from msggen.operators.terms.evaluator import Term
from msggen.operators.terms.kinds import Every, Keyworded, Letters, Nested
from msggen.operators.terms.picking import Nth, Only, The
from msggen.source.items import Bounds, Items, within

# The tokens looked at again for each thing that is counted over several lines.
RECHECK = 15
# "Third to last" and beyond are never said.
FURTHEST_BACK = 2
AWKWARD = (("awkward_step", 1),)


def count_effort(at: Listing, k: int, start: int, end: int, *, scattered: bool) -> Loads:
    """The work of counting to k across the text between the offsets.

    Over several lines, a reader also looks back to be sure that none was missed.
    """
    if not at.scene.careful:
        return ()
    passed = 0.0
    if scattered:
        passed = at.scene.extent(start, end)
        if not on_one_line(at.scene.index, at.scope):
            passed += k * RECHECK + at.scene.extent(*at.scope) / 2
    effort = (("scanned_items", passed),)
    return (*effort, ("long_count", k - GLANCE), *AWKWARD) if k > GLANCE else effort


def search_effort(at: Listing) -> Loads:
    """The work of looking through the scope, where the thing turns up halfway on average."""
    return (("scanned_items", (at.scene.extent(*at.scope) + 1) / 2),) if at.scene.careful else ()


def _is_awkward(at: Listing, k: int, form: str) -> bool:
    """Whether a teacher would rather quote the item, or something near it, than count to it."""
    index, traits = at.scene.index, at.noun.traits
    if Trait.LINE in traits:
        return form == "last" and k > 1
    if Trait.CHARACTER in traits:
        return not index.tokens.holders(*at.scope) or k > 1
    if Trait.SELF_NAMED in traits:
        return True
    is_small = isinstance(at.noun, Symbol) and form != "only"
    return (is_small or Trait.OPERAND in traits) and not on_one_line(index, at.scope)


def _counted(at: Listing, k: int, start: int, end: int, *, backwards: bool) -> Iterable[Pick]:
    if not at.items.countable(at.low, at.high) or at.doubts(start, end) or _sounds_like_a_name(at):
        return ()
    effort = count_effort(at, k, start, end, scattered=at.noun.scattered)
    if at.scene.careful and k <= GLANCE and _is_awkward(at, k, "last" if backwards else "first"):
        effort += AWKWARD
    if backwards:
        effort += (("backward_count", k - 1),)
    kind = Letters if _is_edge_letter(at, k) else Every
    loads = (("ordinal_sum", k),)
    return (Pick(Nth, k, at.among, loads, effort, kind=kind, backwards=backwards),)


def _is_edge_letter(at: Listing, k: int) -> bool:
    """Whether to say "the first letter of 'total'"."""
    is_counted_letter = at.scene.careful and k == 1 and Trait.CHARACTER in at.noun.traits
    in_word = is_counted_letter and at.scene.index.words.holders(*at.scope)
    return bool(in_word) and at.scene.index.text[at.item[0]].isalpha()


def _sounds_like_a_name(at: Listing) -> bool:
    return at.scene.careful and at.scene.wording.is_also_a_name(at.noun, at.scope)


def _ordinal(at: Listing) -> Iterable[Pick]:
    """ "the third line" """
    is_alone = at.among == 1 and at.noun.scattered
    if at.scene.careful and is_alone and not at.doubts(at.item[1], at.scope[1]):
        return ()
    return _counted(at, at.position - at.low + 1, at.scope[0], at.item[1], backwards=False)


def _from_last(at: Listing) -> Iterable[Pick]:
    """ "the second to last word" """
    k = at.high - at.position
    if at.scene.careful and k > min(at.position - at.low, FURTHEST_BACK):
        return ()
    if at.position >= at.items.counted or Trait.BLANK in at.noun.traits:
        return ()
    end = min(at.scope[1], at.scene.index.content_end)
    return _counted(at, k, at.item[0], end, backwards=True)


def _only(at: Listing) -> Iterable[Pick]:
    """ "the semicolon on line 3", "the loop in procedure Show" """
    if at.among != 1 or not at.items.countable(at.low, at.high):
        return ()
    if at.position >= at.items.counted or _sounds_like_a_name(at):
        return ()
    if at.doubts(at.scope[0], at.item[0]) or at.doubts(at.item[1], at.scope[1]):
        return ()
    plain = at.noun.scattered and at.scope != at.scene.index.whole
    effort = search_effort(at)
    if at.scene.careful and _is_awkward(at, 1, "only"):
        effort += AWKWARD
    return (Pick(The if plain else Only, effort=effort),)


def sort_of(at: Listing) -> tuple[type[Term], str]:
    """The `kind` and `name` of a pick that says "while loop" where it can, and else "loop"."""
    index = at.scene.index
    if at.scene.careful and Trait.KEYWORDED in at.noun.traits:
        token = index.tokens.after(at.item[0])
        if index.token_kinds[token] == "keyword":
            return Keyworded, index.fold(index.token_texts[token])
    return Every, ""


def _by_keyword(at: Listing) -> Iterable[Pick]:
    """ "the while loop", "the inner for loop", "the second if statement" """
    kind, keyword = sort_of(at)
    if not keyword or at.doubts(*at.scope):
        return ()
    copies = at.scene.index.named(keyword)
    low, high = copies.window(*at.scope)
    if high - low > GLANCE:
        return ()
    alike = [_opened_at(at.items, copies.starts[copy]) for copy in range(low, high)]
    if alike == [at.item]:
        return (Pick(The, effort=search_effort(at), kind=kind, name=keyword),)
    # A copy that opens nothing, or one inside another, may be counted or not.
    found = [item for item in alike if item]
    if len(found) < len(alike) or at.item not in found:
        return ()
    if len(found) == 2 and within(found[1], found[0]):
        depth = "outer" if at.item == found[0] else "inner"
        return (Pick(Nested, None, 2, (), search_effort(at), (), kind, keyword, depth),)
    if not at.nested or any(one[1] > other[0] for one, other in pairwise(found)):
        return ()
    k = found.index(at.item) + 1
    effort = count_effort(at, k, at.scope[0], at.item[0], scattered=True)
    return (Pick(Nth, k, len(found), (("ordinal_sum", k),), effort, (), kind, keyword),)


def _opened_at(items: Items, offset: int) -> Bounds | None:
    return next((item for _, item in items.holders(offset, offset + 1) if item[0] == offset), None)


COUNTS = (
    Selector("BY_KEYWORD", "by_keyword", _by_keyword, 3, needs=(Trait.KEYWORDED,), scans=True),
    Selector("ONLY", "only", _only, 2, scans=True),
    Selector("ORDINAL", "ordinal", _ordinal, 3, scans=True),
    Selector("FROM_LAST", "from_last", _from_last, 3, scans=True),
)
