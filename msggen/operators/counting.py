"""What a count or a search asks of a reader beyond the paper's model, and when it is unfair."""

from collections.abc import Iterable
from itertools import pairwise

from msggen.operators.features import GLANCE, counting_to
from msggen.operators.moves import SCREENFUL, Listing, Loads, Pick, Selector
from msggen.operators.nouns import Symbol, Trait, on_one_line
from msggen.operators.quotations import catches_the_eye, leads_its_line
from msggen.operators.style import (
    BLANK_LINE_COUNTED,
    FAINT_CUE,
    FAR_COUNT,
    MISNOMER,
    NO_REGION,
    Dislikes,
)
from msggen.operators.terms.evaluator import Term
from msggen.operators.terms.kinds import Every, Keyworded, Letters, Nested
from msggen.operators.terms.layout import closing_of, is_token, opening_of_body
from msggen.operators.terms.picking import Nth, Only, The
from msggen.operators.terms.understood import ROUTINE
from msggen.source.index import PROSE
from msggen.source.items import Bounds, Items, within

# The tokens looked at again for each thing that is counted over several lines.
RECHECK = 15
# "Third to last" and beyond are never said.
FURTHEST_BACK = 2
AWKWARD = (("awkward_step", 1),)
# In so many lines, even a small thing is soon found.
FEW_LINES = 12


def count_effort(at: Listing, k: int, stretch: Bounds, *, scattered: bool) -> Loads:
    """The work of counting to k across a stretch of text.

    Over several lines, a reader also looks back to be sure that none was missed.
    """
    if not at.scene.careful:
        return ()
    passed = 0.0
    if scattered:
        passed = at.scene.extent(*stretch)
        if not on_one_line(at.scene.index, at.scope):
            passed += k * RECHECK + at.scene.extent(*at.scope) / 2
    effort = (("scanned_items", passed),)
    return (*effort, ("long_count", k - GLANCE), *AWKWARD) if k > GLANCE else effort


def search_effort(at: Listing) -> Loads:
    """The work of looking through the scope, where the thing turns up halfway on average."""
    return (("scanned_items", (at.scene.extent(*at.scope) + 1) / 2),) if at.scene.careful else ()


def search_dislikes(at: Listing) -> Dislikes:
    """What is wrong with having the reader look through the scope for the item."""
    scene, index = at.scene, at.scene.index
    if not scene.careful or not at.noun.scattered or scene.is_all_in_view:
        return ()
    if (lines := scene.lines_in(at.scope)) == 1:
        return ()
    is_striking = catches_the_eye(index, at.item)
    is_at_the_margin = is_striking and leads_its_line(index, at.item)
    faults = (
        lines > FEW_LINES and not is_striking,
        lines > SCREENFUL and not is_at_the_margin,
        not at.in_a_region and not is_at_the_margin,
        _hides_in_prose(at),
        at.in_a_region and lines > FEW_LINES and is_in_a_smaller_region(at),
    )
    return scene.search_dislikes(at.scope) + (FAINT_CUE,) * sum(faults)


def is_in_a_smaller_region(at: Listing) -> bool:
    """Whether the item is in a routine or a record that the phrase could have named."""
    index = at.scene.index
    return any(
        region != at.scope and within(region, at.scope)
        for regions in (ROUTINE.items(index, at.scope), index.structures("record"))
        for _, region in regions.holders(*at.item)
        if region[0] < at.item[0]
    )


def _hides_in_prose(at: Listing) -> bool:
    """Whether the item is in a string or comment, though the reader is left to search the code."""
    index = at.scene.index
    is_inside = index.kind_at(*at.item) in PROSE and not is_token(index, at.item)
    is_a_cue = at.for_anchor and at.item == at.goal and leads_its_line(index, at.item)
    return is_inside and not is_a_cue and index.kind_at(*at.scope) not in PROSE


def count_dislikes(at: Listing, k: int, stretch: Bounds) -> Dislikes:
    """What is wrong with counting to the item across a stretch of the scope."""
    scene, index = at.scene, at.scene.index
    if not scene.careful or on_one_line(index, at.scope):
        return ()
    if Trait.LINE in at.noun.traits:
        passed = range(index.line_of(stretch[0]), index.line_of(stretch[1]))[:GLANCE]
        lines = (index.text[slice(*index.lines.bounds(line))] for line in passed)
        if k > FEW_LINES and not scene.is_all_in_view:
            return (NO_REGION, FAR_COUNT)
        return () if all(map(str.strip, lines)) else (BLANK_LINE_COUNTED,)
    is_near = scene.lines_in(stretch) <= FEW_LINES
    if leads_its_line(index, at.item) or not on_one_line(index, at.item):
        is_from_the_top = stretch[0] == at.scope[0]
        is_easy = (is_near or k <= 2) if at.in_a_region else is_near and is_from_the_top
    else:
        is_easy = is_near and k == 1 and (at.in_a_region or scene.is_all_in_view)
    return search_dislikes(at) + (() if is_easy else (FAR_COUNT,))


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


def unless_arguable(at: Listing, pick: Pick) -> Iterable[Pick]:
    """A count with its effort and dislikes, or nothing if a reader might count otherwise."""
    careful, k = at.scene.careful, abs(pick.rank)
    if pick.backwards:
        stretch = at.item[0], min(at.scope[1], at.scene.index.content_end)
        is_odd = at.position >= at.items.counted or Trait.BLANK in at.noun.traits
        is_odd = is_odd or (careful and k > min(at.position - at.low, FURTHEST_BACK))
    else:
        stretch = at.scope[0], at.item[1]
        is_alone = at.among == 1 and at.noun.scattered
        is_odd = careful and is_alone and not at.doubts(at.item[1], at.scope[1])
    if is_odd or at.doubts(*stretch) or _sounds_like_a_name(at, k):
        return ()
    pick.effort = count_effort(at, k, stretch, scattered=at.noun.scattered)
    if careful and k <= GLANCE and _is_awkward(at, k, "last" if pick.backwards else "first"):
        pick.effort += AWKWARD
    if pick.backwards:
        pick.effort += (("backward_count", k - 1),)
    pick.kind = Letters if _is_edge_letter(at, k) else Every
    pick.dislikes = count_dislikes(at, k, stretch)
    return (pick,)


def _is_edge_letter(at: Listing, k: int) -> bool:
    """Whether to say "the first letter of 'total'"."""
    is_counted_letter = at.scene.careful and k == 1 and Trait.CHARACTER in at.noun.traits
    in_word = is_counted_letter and at.scene.index.words.holders(*at.scope)
    return bool(in_word) and at.scene.index.text[at.item[0]].isalpha()


def _sounds_like_a_name(at: Listing, k: int) -> bool:
    return at.scene.careful and at.scene.wording.is_also_a_name(at.noun, at.scope, k)


def only_one(at: Listing) -> Iterable[Pick]:
    """ "the semicolon on line 3", unless a reader might see another there."""
    if at.position >= at.items.counted or _sounds_like_a_name(at, 1):
        return ()
    if at.doubts(at.scope[0], at.item[0]) or at.doubts(at.item[1], at.scope[1]):
        return ()
    plain = at.noun.scattered and at.scope != at.scene.index.whole
    effort = search_effort(at)
    if at.scene.careful and _is_awkward(at, 1, "only"):
        effort += AWKWARD
    is_one_token = Trait.OPERAND in at.noun.traits and is_token(at.scene.index, at.item)
    dislikes = search_dislikes(at) + ((MISNOMER,) if is_one_token else ())
    return (Pick(The if plain else Only, effort=effort, dislikes=dislikes),)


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
    if not keyword or not leads_to_the_goal(at) or at.doubts(*at.scope):
        return ()
    copies = at.scene.index.named(keyword)
    low, high = copies.window(*at.scope)
    # However the others nest, nobody disputes which is the first.
    is_first = at.nested and high - low > 2 and copies.starts[low] == at.item[0] > at.scope[0]
    if is_first:
        return (_nth_of_its_sort(at, 1, high - low),)
    if high - low > GLANCE:
        return ()
    alike = [_opened_at(at.items, copies.starts[copy]) for copy in range(low, high)]
    if alike == [at.item]:
        effort, dislikes = search_effort(at), search_dislikes(at)
        return (Pick(The, effort=effort, kind=kind, name=keyword, dislikes=dislikes),)
    # A copy that opens nothing, or one inside another, may be counted or not.
    found = [item for item in alike if item]
    if len(found) < len(alike) or at.item not in found:
        return ()
    if len(found) == 2 and within(found[1], found[0]):
        depth = "outer" if at.item == found[0] else "inner"
        effort, dislikes = search_effort(at), search_dislikes(at)
        if _continues_a_chain(at, found[1]):
            dislikes += (MISNOMER,)
        return (Pick(Nested, None, 2, (), effort, (), kind, keyword, depth, dislikes=dislikes),)
    if not at.nested or any(one[1] > other[0] for one, other in pairwise(found)):
        return ()
    return (_nth_of_its_sort(at, found.index(at.item) + 1, len(found)),)


def _nth_of_its_sort(at: Listing, k: int, among: int) -> Pick:
    kind, keyword = sort_of(at)
    effort = count_effort(at, k, (at.scope[0], at.item[0]), scattered=True)
    dislikes = search_dislikes(at)
    return Pick(Nth, k, among, counting_to(k), effort, (), kind, keyword, dislikes=dislikes)


def leads_to_the_goal(at: Listing) -> bool:
    """Whether a loop or statement is worth naming for the sake of something in it."""
    index, start, goal = at.scene.index, at.item[0], at.goal
    if goal == at.item or index.kind_at(*goal) is None:
        return True
    if on_one_line(index, at.item):
        return False
    if goal[0] == opening_of_body(index, at.item) or goal[1] >= closing_of(index, at.item):
        return True
    # To some readers, an if statement stops at its `else`.
    if any(start < branch[0] for _, branch in index.structures("else_branch").holders(*goal)):
        return False
    return at.scene.lines_in(at.scope) > FEW_LINES


def _continues_a_chain(at: Listing, statement: Bounds) -> bool:
    """Nobody takes the `if` of `else if` for an inner one."""
    return bool(at.scene.index.structures("else_branch").equal_to(*statement))


def _opened_at(items: Items, offset: int) -> Bounds | None:
    return next((item for _, item in items.holders(offset, offset + 1) if item[0] == offset), None)


BY_KEYWORD = Selector("BY_KEYWORD", "by_keyword", _by_keyword, 3, (Trait.KEYWORDED,), scans=True)
