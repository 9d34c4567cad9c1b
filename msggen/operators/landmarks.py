"""The selectors that pick an item by what is beside it, in it, or at its edge.

Most name an anchor, and the search then finds a reference to that.
"""

from collections.abc import Iterable
from functools import partial

from msggen.operators.counting import leads_to_the_goal, sort_of
from msggen.operators.moves import Listing, Pick, Selector
from msggen.operators.naming import kind_by_name
from msggen.operators.nouns import Symbol, Trait, on_one_line
from msggen.operators.quotations import (
    CUE_REACH,
    catches_the_eye,
    cue_in,
    is_alone,
    is_plain_landmark,
    is_whole,
    leads_its_line,
    long_cue_in,
    opening_of,
    quotation_up_to,
    quoted_text,
)
from msggen.operators.style import (
    FRAGMENT,
    MISNOMER,
    OTHER_LINE,
    POOR_LANDMARK,
    SIGN_ASTRAY,
    Dislikes,
)
from msggen.operators.terms.containing import (
    AtEdge,
    AtProgramEdge,
    Closing,
    Holding,
    Opening,
    Own,
    Starting,
    opens,
)
from msggen.operators.terms.evaluator import Term
from msggen.operators.terms.kinds import Every, Named
from msggen.operators.terms.layout import (
    OTHER_SIDE,
    closing_of,
    code_of,
    is_token,
    item_beside,
    opening_of_body,
)
from msggen.operators.terms.nearby import Beside
from msggen.operators.terms.understood import ROUTINE
from msggen.source.index import PROSE, Index
from msggen.source.items import Bounds, within

LANDMARK = (("landmark", 1),)
_MOST_PARTS = 400
by_landmark = partial(Selector, always="landmark", anchored=True)


def neighbour(index: Index, item: Bounds, side: str) -> Bounds | None:
    """The token next to an item, or in prose the word, with only blanks between them."""
    inner = index.tokens.holders(*item)
    in_prose = inner and inner[0][1] != item and index.token_kinds[inner[0][0]] in PROSE
    items = index.words if in_prose else index.tokens
    found = item_beside(items, item, side)
    return found if found and index.touch(found, item) else None


def _called(at: Listing) -> tuple[type[Term], str]:
    """The `kind` and `name` by which an item beside a landmark is called."""
    if at.scene.careful and Trait.SELF_NAMED in at.noun.traits:
        name = quoted_text(at.scene.index, at.item)
        if name and at.scene.index.named(name).holders(*at.item):
            return kind_by_name(at, name), name
    return Every, ""


def _framing(at: Listing, form: type[Term]) -> Iterable[Pick]:
    """A pick of the word or sign that opens or closes its scope."""
    if isinstance(at.noun, Symbol):
        return (Pick(form, loads=LANDMARK),)
    if Trait.SELF_NAMED not in at.noun.traits:
        return ()
    name = quoted_text(at.scene.index, at.item)
    return (Pick(form, loads=LANDMARK, kind=Named, name=name),)


def _needs_no_landmark(at: Listing) -> bool:
    """A word that is alone in its scope is simply named."""
    is_named = at.scene.careful and Trait.SELF_NAMED in at.noun.traits
    return is_named and is_alone(at.scene.index, at.item, at.scope)


def _line_beside(at: Listing, side: str) -> Iterable[Pick]:
    """ "the line after line 5", or if the line has no cue of its own, "the line after 'x := 1'"."""
    index = at.scene.index
    other = at.position + (1 if side == "before" else -1)
    if other < 0 or max(other, at.position) >= at.items.counted:
        return
    if at.scene.careful and cue_in(index, at.item, at.scope):
        return
    line = at.items.bounds(other)
    yield Pick(Beside, loads=LANDMARK, anchors=(line,), option=side)
    if at.scene.careful and within(line, at.scope):
        cue = long_cue_in(index, line, at.scope) or cue_in(index, line, at.scope)
        if cue and cue != line:
            yield Pick(Beside, loads=LANDMARK, anchors=(cue,), option=side, dislikes=(OTHER_LINE,))


def _landmarks_at(at: Listing, token: Bounds, side: str) -> Iterable[tuple[Bounds, Dislikes]]:
    """The item's neighbour, and what may stand for it: a quotation, or a comment's routine."""
    index = at.scene.index
    heads_code = side == "before" and index.kind_at(*at.item) == "comment"
    yield token, () if is_plain_landmark(index, token) and not heads_code else (POOR_LANDMARK,)
    if not at.scene.careful:
        return
    if longer := quotation_up_to(index, token, OTHER_SIDE[side], at.scope):
        yield longer, ()
    if heads_code:
        for routines in (ROUTINE.items(index, at.scope), index.structures("class")):
            yield from (
                (whole, ()) for _, whole in routines.holders(*token) if whole[0] == token[0]
            )


def _step_dislikes(at: Listing, side: str, *, changes_line: bool) -> Dislikes:
    index = at.scene.index
    if index.kind_at(*at.item) == "comment":
        return (OTHER_LINE,) if changes_line and side == "after" else ()
    if changes_line:
        is_astray = isinstance(at.noun, Symbol) and not leads_its_line(index, at.item)
        return (SIGN_ASTRAY,) if is_astray else (OTHER_LINE,)
    # A word is better quoted together with what follows it.
    return (POOR_LANDMARK,) if side == "before" and Trait.SELF_NAMED in at.noun.traits else ()


def _beside(side: str, *, across: bool) -> Selector:
    """ "the comma after 'total'". A landmark `across` a line end names a line of its own."""

    def picks(at: Listing) -> Iterable[Pick]:
        index, items = at.scene.index, at.items
        if Trait.LINE in at.noun.traits:
            return _line_beside(at, side)
        anchor = neighbour(index, at.item, OTHER_SIDE[side])
        if anchor is None or not at.is_countable:
            return ()
        gap = min(anchor[1], at.item[1]), max(anchor[0], at.item[0])
        lines_apart = index.line_of(gap[1]) - index.line_of(gap[0])
        if (across and not lines_apart) or (at.scene.careful and lines_apart > 1):
            return ()
        if Trait.CHARACTER in at.noun.traits and gap[0] != gap[1]:
            return ()
        if at.item != item_beside(items, anchor, side):
            return ()
        if _needs_no_landmark(at):
            return ()
        kind, name = _called(at)
        loads = (*LANDMARK, ("name_characters", len(name)))
        effort = LANDMARK if side == "before" else ()  # The eye has to go back.
        dislikes = _step_dislikes(at, side, changes_line=bool(lines_apart) and not across)
        pick = partial(Pick, Beside, loads=loads, effort=effort, kind=kind, name=name, option=side)
        return [
            pick(anchors=(landmark,), dislikes=dislikes + more)
            for landmark, more in _landmarks_at(at, anchor, side)
        ]

    name = f"{side}_across" if across else side
    return by_landmark(name.upper(), name, picks, 4, unscoped=across)


def _with(at: Listing) -> Iterable[Pick]:
    """ "the line with 'total'" """
    index = at.scene.index
    unique = cue_in(index, at.item, at.scope)
    cue = unique or _rarest_word(index, at.item)
    # A line is not found by the very thing that is to be found in it.
    if not cue or (at.item != at.goal and cue == at.goal):
        return ()
    if cue != at.item and [item for _, item in at.items.holders(*cue)[:1]] != [at.item]:
        return ()
    if not at.is_countable:
        return ()
    is_prose = index.kind_at(*cue) in PROSE and not is_token(index, cue)
    is_striking = at.scene.is_all_in_view or catches_the_eye(index, cue)
    is_plain = cue == at.item or (unique and is_striking and not is_prose)
    dislikes = _heading_dislikes(at) + (() if is_plain else (POOR_LANDMARK,))
    return (Pick(Holding, loads=LANDMARK, anchors=(cue,), dislikes=dislikes),)


def _with_frame(at: Listing) -> Iterable[Pick]:
    """ "the line with the 'end' that closes the while loop": it has nothing else to go by."""
    index = at.scene.index
    low, high = index.tokens.window(*at.item)
    if at.item != at.goal or not 0 < high - low <= 2:
        return ()
    if index.token_texts[low].lower() not in ("begin", "end", "{", "}"):
        return ()
    return (Pick(Holding, loads=LANDMARK, anchors=(index.tokens.bounds(low),)),)


def _heading_dislikes(at: Listing) -> Dislikes:
    """Nobody says "the line with 'def' in function show"."""
    return (MISNOMER,) if at.nested and at.item[0] <= at.scope[0] else ()


def _rarest_word(index: Index, line: Bounds) -> Bounds | None:
    """A word of the code that may be counted to, as in "the line with the second 'repeat'"."""
    low, high = index.words.window(*line)
    words = map(index.words.bounds, range(low, min(high, low + CUE_REACH)))
    return min(
        (word for word in words if word[1] - word[0] > 2 and index.kind_at(*word) not in PROSE),
        key=lambda word: index.named(index.text[word[0] : word[1]]).size,
        default=None,
    )


def _opening(at: Listing) -> Iterable[Pick]:
    """ "the line that starts with 'for k'" """
    if not at.is_countable:
        return ()
    if Trait.KEYWORDED in at.noun.traits and not _is_worth_naming(at):
        return ()
    opening = opening_of(at.scene.index, at.item, at.scope)
    if not opening or (at.item != at.goal and _says_it_all(at, opening)):
        return ()
    if not opens(at.scene.index, opening, at.item):
        return ()
    # Of two statements that start alike, the reader would not know which is meant.
    if len([1 for _, item in at.items.holders(*opening) if item[0] == at.item[0]]) > 1:
        return ()
    dislikes = _heading_dislikes(at) + (() if is_whole(at.scene.index, opening) else (FRAGMENT,))
    return (Pick(Opening, loads=LANDMARK, anchors=(opening,), dislikes=dislikes),)


def _says_it_all(at: Listing, opening: Bounds) -> bool:
    """Nobody says "the 'if' on the line that starts with 'if x'"."""
    is_first = at.goal[0] == opening[0] and at.scene.index.kind_at(*opening) not in PROSE
    return at.goal == opening or (is_first and within(at.goal, opening))


def _is_worth_naming(at: Listing) -> bool:
    """What is in a statement of one line is found by that line."""
    return at.item == at.goal or bool(sort_of(at)[1] and leads_to_the_goal(at))


def _starting(at: Listing) -> Iterable[Pick]:
    """ "the while loop that starts on line 5" """
    index = at.scene.index
    line = index.lines.bounds(index.line_of(at.item[0]))
    alone = (at.items.after(line[0]), at.items.after(line[1])) == (at.position, at.position + 1)
    if at.item[1] <= line[1] or not alone or at.doubts(*line) or not at.is_countable:
        return ()
    kind, keyword = sort_of(at)
    return (Pick(Starting, loads=LANDMARK, anchors=(line,), kind=kind, name=keyword),)


def _at_edge(edge: str) -> Selector:
    """ "the semicolon at the end of line 6" """

    def picks(at: Listing) -> Iterable[Pick]:
        index = at.scene.index
        code = code_of(index, at.scope)
        end = 1 if edge == "end" else 0
        if at.item[end] != code[end] or at.item == code or not is_token(index, at.item):
            return ()
        if not at.is_countable or _needs_no_landmark(at):
            return ()
        kind, name = _called(at)
        if at.nested and _is_closer(at):
            return ()
        if not at.nested and at.scope != index.whole:
            return ()
        form = AtEdge if at.nested else AtProgramEdge
        loads = (("name_characters", len(name)),)
        # Only a sign that closes it is seen as standing at the end of several lines.
        is_astray = at.nested and not (on_one_line(index, at.scope) or _is_closing_sign(at))
        dislikes: Dislikes = (SIGN_ASTRAY,) if is_astray else ()
        if edge == "start" and not on_one_line(index, (at.scope[0], at.item[0])):
            dislikes += (MISNOMER,)  # Comments come first.
        return (Pick(form, loads=loads, kind=kind, name=name, option=edge, dislikes=dislikes),)

    return Selector(f"AT_{edge.upper()}", f"at_{edge}", picks, 5)


def _is_closing_sign(at: Listing) -> bool:
    """Whether the item is a brace, or the sign after `end`, as the last thing in its scope."""
    index = at.scene.index
    is_after_closer = index.fold(index.token_texts[index.tokens.before(at.item[0])]) in ("end", "}")
    return is_after_closer or index.text[at.item[0]] == "}"


def _is_closer(at: Listing) -> bool:
    """Whether the item is the word that closes a scope of several lines."""
    index = at.scene.index
    if index.fold(index.text[at.item[0] : at.item[1]]) != "end" or not is_token(index, at.item):
        return False
    return at.item[1] == closing_of(index, at.scope) and not on_one_line(index, at.scope)


def _closing(at: Listing) -> Iterable[Pick]:
    """ "the 'end' that closes procedure Show" """
    branches = at.scene.index.structures("else_branch").holders(*at.item)
    if any(at.scope[0] < branch[0] for _, branch in branches):
        return ()  # The branch before the `else` may have an end of its own.
    return _framing(at, Closing) if _is_closer(at) else ()


def _body_start(at: Listing) -> Iterable[Pick]:
    """ "the 'begin' of procedure Show" """
    index = at.scene.index
    if index.text[slice(*at.item)].lower() not in ("begin", "{") or not is_token(index, at.item):
        return ()
    if at.item[0] != opening_of_body(index, at.scope) or on_one_line(index, at.scope):
        return ()
    return _framing(at, Own)


def _own_part(at: Listing) -> Iterable[Pick]:
    """ "the body of the while loop", "the condition of the first if statement" """
    owners = [at.items.owner(other) for other in range(at.low, min(at.high, at.low + _MOST_PARTS))]
    is_sole = at.among <= _MOST_PARTS and owners.count(at.scope[0]) == 1
    return (Pick(Own),) if is_sole and at.items.owner(at.position) == at.scope[0] else ()


LANDMARKS = (
    Selector("OWN", "own", _own_part, 2, needs=(Trait.PART,), scoped=True),
    *(_beside(side, across=across) for across in (False, True) for side in ("after", "before")),
    by_landmark("WITH", "with", _with, 4),
    by_landmark("WITH_FRAME", "with", _with_frame, 8, (Trait.LINE,), unscoped=True, final=True),
    by_landmark("OPENING", "opening", _opening, 6),
    by_landmark("STARTING", "starting", _starting, 6, unscoped=True, final=True),
    _at_edge("start"),
    _at_edge("end"),
    Selector("CLOSING", "closing", _closing, 3, needs=(Trait.SELF_NAMED,), scoped=True),
    Selector("BODY_START", "body_start", _body_start, 2, scoped=True),
)
