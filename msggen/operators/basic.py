"""The paper's operators (Appendix A.1), which are those of the grammar `basic`.

A reference starts from the whole program, and narrows it to the target in steps. In each step a
noun lists the things of one kind in the place so far, and a selector picks the one that holds the
target. LINE ORDINAL WORD HIGHLIGHT is "the highlighted word of the third line".

A selector is given the noun's `Listing`. It answers with a `Pick`, which has the term to say and
the features of the reader's work, or with nothing if it does not apply. `selectors.py` and
`nouns.py` list the further operators of the grammar `full`.
"""

from collections.abc import Iterable

from msggen.operators import counting, features
from msggen.operators.distance import mark_distance
from msggen.operators.moves import Listing, Pick, Selector
from msggen.operators.nouns import ALL, CHARACTER, LINE, SEMICOLON, WORD, Trait
from msggen.operators.terms.evaluator import Term
from msggen.operators.terms.picking import ArrowTip, AtArrow, Marked, Nth
from msggen.source.items import within

# ALL lists every substring, so that a mark can point at any target.
NOUNS = (LINE, WORD, SEMICOLON, CHARACTER, ALL)


def _ordinal(at: Listing) -> Iterable[Pick]:
    """ "the third line" """
    return _count(at, at.position - at.low + 1, backwards=False)


def _from_last(at: Listing) -> Iterable[Pick]:
    """ "the second to last word" """
    return _count(at, at.high - at.position, backwards=True)


def _count(at: Listing, k: int, *, backwards: bool) -> Iterable[Pick]:
    """Things that overlap, as those of ALL do, cannot be counted."""
    if not at.items.countable(at.low, at.high):
        return ()
    pick = Pick(Nth, k, at.among, features.counting_to(k), backwards=backwards)
    return counting.unless_arguable(at, pick)


def _only(at: Listing) -> Iterable[Pick]:
    """ "the only semicolon" """
    if at.among != 1 or not at.items.countable(at.low, at.high):
        return ()
    return counting.only_one(at)


def _mark(style: str, form: type[Term], point_form: type[Term]) -> Selector:
    """ "the highlighted word", "the word at the arrow" """
    noticing = ((f"mark_{style}", 1),)

    def picks(at: Listing) -> Iterable[Pick]:
        visible = at.scene.visible
        if (visible and not within(at.item, visible)) or Trait.QUOTATION in at.noun.traits:
            return ()
        loads = features.homing_in(style, at.among)
        if at.among == 1 and not at.scene.careful:
            loads = noticing  # ln 1 is 0, from which nothing could be learned.
        distance = () if at.nested else mark_distance(at.scene, at.item[0])
        said = point_form if Trait.POINT in at.noun.traits else form
        return (Pick(said, None, at.among, loads, (*noticing, *distance), option=style),)

    return Selector(
        style.upper(), style, picks, 3, channel=style, mark=style, always=f"mark_{style}"
    )


COUNTS = (
    Selector("ONLY", "only", _only, 2, scans=True),
    Selector("ORDINAL", "ordinal", _ordinal, 3, scans=True),
    Selector("FROM_LAST", "from_last", _from_last, 3, scans=True),
)
MARKS = (
    _mark("highlight", Marked, Marked),
    _mark("blink", Marked, Marked),
    _mark("arrow", AtArrow, ArrowTip),
)
TERMINALS = {noun.terminal for noun in NOUNS} | {each.terminal for each in COUNTS + MARKS}
