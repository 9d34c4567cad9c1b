"""The selectors that pick an item out of its list: by count, mark, number, name or memory."""

from collections.abc import Callable, Iterable
from math import log

from msggen.operators.distance import line_distance, mark_distance
from msggen.operators.features import GLANCE
from msggen.operators.moves import Listing, Loads, Pick, Selector, Wording
from msggen.operators.nouns import ALL, BLANK, LINE, POINT, on_one_line
from msggen.source.items import Items, within
from msggen.source.words import WORD

MAX_NAME = 40
# The tokens looked at again for each thing that is counted over several lines.
RECHECK = 15
MARK_STYLES = ("highlight", "blink", "arrow")

_NTH = Wording("the {ordinal} {noun}", "counted")
_LAST = Wording("the last {noun}", "counted")
_NTH_LAST = Wording("the {ordinal} to last {noun}", "counted")
_THE = Wording("the {noun}")
_THE_ONLY = Wording("the only {noun}")
_NUMBERED = Wording("{noun} {k}")
_AT_COLUMN = Wording("the {noun} at column {k}", "of")
_NAMED = Wording("the {noun} {name}")
_QUOTED = Wording("{name}")
_NTH_NAMED = Wording("the {ordinal} {name}")
_LAST_NAMED = Wording("the last {name}")
_NTH_LAST_NAMED = Wording("the {ordinal} to last {name}")
_TITLED = Wording("{noun} {title}")


def _counting(at: Listing, k: int, start: int, end: int, *, scattered: bool) -> tuple[Loads, Loads]:
    """The work of counting to k across the text between the offsets.

    Over several lines, a reader also looks back to be sure that none was missed.
    """
    loads = (("ordinal_sum", k),)
    if not at.scene.careful:
        return loads, ()
    passed = 0.0
    if scattered:
        passed = at.scene.extent(start, end)
        if not on_one_line(at.scene.index, at.scope):
            passed += k * RECHECK + at.scene.extent(*at.scope) / 2
    return loads, (("long_count", max(k - GLANCE, 0)), ("scanned_items", passed))


def _searching(at: Listing) -> Loads:
    """The work of looking through the scope, where the thing turns up halfway on average."""
    return (("scanned_items", (at.scene.extent(*at.scope) + 1) / 2),) if at.scene.careful else ()


def _ordinal(at: Listing) -> Iterable[Pick]:
    """ "the third line" """
    among = at.high - at.low
    start, end = at.scope[0], at.item[1]
    if not at.items.countable(at.low, at.high) or at.doubts(start, end):
        return ()
    if at.scene.careful and among == 1 and at.noun.scattered and not at.doubts(end, at.scope[1]):
        return ()
    k = at.position - at.low + 1
    return (Pick(_NTH, k, among, *_counting(at, k, start, end, scattered=at.noun.scattered)),)


def _from_last(at: Listing) -> Iterable[Pick]:
    """ "the second to last word" """
    k = at.high - at.position
    start, end = at.item[0], min(at.scope[1], at.scene.index.content_end)
    if at.scene.careful and k > at.position - at.low:
        return ()
    if at.position >= at.items.counted or at.noun is BLANK:
        return ()
    if not at.items.countable(at.low, at.high) or at.doubts(start, end):
        return ()
    loads, effort = _counting(at, k, start, end, scattered=at.noun.scattered)
    work = loads, (*effort, ("backward_count", k - 1))
    return (Pick(_LAST if k == 1 else _NTH_LAST, k, at.high - at.low, *work),)


def _only(at: Listing) -> Iterable[Pick]:
    """ "the semicolon in line 3" """
    if at.high - at.low != 1 or not at.items.countable(at.low, at.high):
        return ()
    if at.position >= at.items.counted:
        return ()
    if at.doubts(at.scope[0], at.item[0]) or at.doubts(at.item[1], at.scope[1]):
        return ()
    plain = at.noun.scattered and at.scope != at.scene.index.whole
    return (Pick(_THE if plain else _THE_ONLY, None, 1, effort=_searching(at)),)


def _mark(style: str, template: str, for_point: str = "") -> Selector:
    wording, pointing = Wording(template, "marked"), Wording(for_point or template, "marked")
    focus, effort = f"log_focus_{style}", ((f"mark_{style}", 1),)

    def picks(at: Listing) -> Iterable[Pick]:
        visible = at.scene.visible
        if visible and not within(at.item, visible):
            return ()
        among = at.high - at.low
        said = pointing if at.noun is POINT else wording
        loads: Loads = ((focus, log(among)),)
        if among == 1 and not at.scene.careful:
            loads = effort
        distance = () if at.nested else mark_distance(at.scene, at.item[0])
        return (Pick(said, None, among, loads, (*effort, *distance)),)

    return Selector(
        style.upper(), style, picks, wording.words + 1, style, style, always=effort[0][0]
    )


def _number(at: Listing) -> Iterable[Pick]:
    """ "line 12" """
    if at.noun is not LINE or at.scope != at.scene.index.whole:
        return ()
    among = at.high - at.low
    loads = (("line_number", 1), ("log_line_count", log(among)))
    effort = line_distance(at.scene, at.item[0])
    return (Pick(_NUMBERED, at.position + 1, among, loads, effort),)


def _column(at: Listing) -> Iterable[Pick]:
    """ "the comma at column 40", where no tab or wide character lets editors disagree."""
    index = at.scene.index
    if at.noun is LINE or not on_one_line(index, at.scope):
        return ()
    line = index.line_of(at.item[0])
    start = index.lines.starts[line]
    before = index.text[start : at.item[0]]
    if line != index.line_of(at.scope[0]) or not (before.isascii() and before.isprintable()):
        return ()
    first = index.widen(at.item[0], min(at.item[0] + 1, at.item[1]))
    if at.noun is not ALL and at.items.holders(*first)[0][1] == at.item:
        columns = max(index.without_trailing_blanks(*index.lines.bounds(line)), at.item[0]) - start
        return (Pick(_AT_COLUMN, len(before) + 1, columns + 1, (("column_number", 1),)),)
    return ()


def is_nameable(name: str) -> bool:
    """Whether a text can be quoted, shown and said."""
    return 0 < len(name) <= MAX_NAME and name.isprintable() and "'" not in name and " " not in name


def _namesakes(at: Listing) -> tuple[str, Items, int, int, int] | None:
    """The item's name, all that share it, their window in the scope and the item's position."""
    if at.item[1] - at.item[0] > MAX_NAME:
        return None
    name = at.scene.index.text[at.item[0] : at.item[1]]
    if not is_nameable(name):
        return None
    if at.noun.feature == "noun_character" and (
        WORD.match(name) or at.scene.index.kind_at(*at.item) == "operator"
    ):
        return None  # "the character 'n'" is in every word with an n, and '+' is an operator
    namesakes = at.scene.index.named(name)
    for position, bounds in namesakes.holders(*at.item):
        if bounds == at.item:
            return name, namesakes, *namesakes.window(*at.scope), position
    return None


def _name(at: Listing) -> Iterable[Pick]:
    """ "the word 'wolrd'", "the second 'i'", or just "'total'" as a landmark."""
    if not (found := _namesakes(at)):
        return ()
    name, namesakes, low, high, position = found
    start, end = at.scope[0], at.item[1]
    spelling = (("name_characters", len(name)),)
    if high - low == 1:
        if namesakes.doubts_between(*at.scope) > namesakes.doubts_between(*at.item):
            return ()
        wording = _QUOTED if at.for_anchor and at.item == at.goal else _NAMED
        return (Pick(wording, None, at.high - at.low, spelling, _searching(at), name=name),)
    if namesakes.doubts_between(start, end):
        return ()
    k = position - low + 1
    loads, effort = _counting(at, k, start, end, scattered=True)
    return (Pick(_NTH_NAMED, k, at.high - at.low, loads + spelling, effort, name=name),)


def _name_from_last(at: Listing) -> Iterable[Pick]:
    """ "the last 'end'" """
    if not (found := _namesakes(at)):
        return ()
    name, namesakes, low, high, position = found
    k = high - position
    start, end = at.item[0], at.scope[1]
    if k > position - low or namesakes.doubts_between(start, end):
        return ()
    loads, effort = _counting(at, k, start, end, scattered=True)
    loads += (("name_characters", len(name)),)
    effort += (("backward_count", k - 1),)
    wording = _LAST_NAMED if k == 1 else _NTH_LAST_NAMED
    return (Pick(wording, k, at.high - at.low, loads, effort, name=name),)


def _title(at: Listing) -> Iterable[Pick]:
    """ "procedure Swap", which is found by running the eye down the starts of the lines."""
    index = at.scene.index
    if at.noun.feature != "noun_routine":
        return ()
    name = index.routine_name(at.item[0])
    if not is_nameable(name) or len(index.routines_by_name[at.noun.name, index.fold(name)]) > 1:
        return ()
    lines = index.line_of(min(at.scope[1], index.content_end)) - index.line_of(at.scope[0]) + 1
    loads = (("name_characters", len(name)), ("scanned_items", lines / 2))
    return (Pick(_TITLED, None, at.high - at.low, loads, name=name),)


def _remembered(name: str, position: Callable[[Items, int, int], int | None]) -> Selector:
    """ "the same line", "the next word": counted from the place last spoken of."""
    wording = Wording(f"the {name} {{noun}}")

    def picks(at: Listing) -> Iterable[Pick]:
        previous, index = at.scene.previous, at.scene.index
        if previous is None or at.for_anchor or not index.lines.holders(*previous):
            return ()
        if at.scope != index.whole or position(at.items, *previous) != at.position:
            return ()
        if at.noun is not LINE:
            start, end = min(previous[0], at.item[0]), max(previous[1], at.item[1])
            inner = [bounds for _, bounds in at.items.holders(*previous)]
            if inner[:1] != [previous] or at.items.doubts_between(start, end):
                return ()
        return (Pick(wording, None, at.high - at.low, (("recall", 1),)),)

    return Selector(name.upper(), name, picks, 3, "memory", unscoped=True, always="recall")


def _same(items: Items, start: int, end: int) -> int | None:
    return next((position for position, _ in items.holders(start, end)), None)


FROM_PREVIOUS: dict[str, Callable[[Items, int, int], int | None]] = {
    "same": _same,
    "next": lambda items, _, end: items.after(end),
    "previous": lambda items, start, _: items.before(start),
}
SELECTORS = (
    _mark("highlight", "the highlighted {noun}"),
    _mark("blink", "the blinking {noun}"),
    _mark("arrow", "the {noun} at the arrow", "the tip of the arrow"),
    Selector("NUMBER", "number", _number, 2, "line_numbers", unscoped=True, always="line_number"),
    Selector("ONLY", "only", _only, 2, scans=True),
    Selector("NAME", "name", _name, 1, scans=True),
    Selector("TITLE", "name", _title, 2),
    Selector("ORDINAL", "ordinal", _ordinal, 3, scans=True),
    Selector("FROM_LAST", "from_last", _from_last, 3, scans=True),
    Selector("NAME_FROM_LAST", "name_from_last", _name_from_last, 3, scans=True),
    Selector("COLUMN", "column", _column, 5, "line_numbers", always="column_number"),
    *(_remembered(name, position) for name, position in FROM_PREVIOUS.items()),
)
