"""What a candidate is like by itself, and beside the places that were last spoken of."""

from collections.abc import Iterator, Sequence

from msggen.operators.chunks import is_self_contained
from msggen.operators.terms.evaluator import Context
from msggen.operators.terms.layout import code_of
from msggen.operators.terms.purposes import acts_named
from msggen.source.index import PROSE, Index
from msggen.source.items import Bounds, Items, within
from msggen.source.per_text import per_text
from msggen.wording.ranking.candidates import STRUCTURES, essence
from msggen.wording.ranking.relations import line_windows

NOTHING = "no place at all"
_ROLES = (
    *STRUCTURES,
    "declared_name",
    "argument",
    "parameter",
    "type",
    "heading",
    "block",
    "parentheses",
    "brackets",
    "value",
    "comparison",
)
_COUNTED_ROLES = ("loop", "argument", "parameter", "call")
_MOST_KEPT = 5000
_MOST_SIGNS = 12


@per_text
def _known(index: Index) -> dict[Bounds, tuple[str, ...]]:
    return {}


@per_text
def _known_lines(index: Index) -> dict[int, tuple[str, ...]]:
    return {}


@per_text
def _roles(index: Index) -> dict[Bounds, list[str]]:
    roles: dict[Bounds, list[str]] = {}
    for kind in _ROLES:
        items = index.structures(kind)
        for place in zip(items.starts, items.ends, strict=True):
            roles.setdefault(essence(index, place), []).append(kind)
    return roles


def traits_of(index: Index, place: Bounds) -> tuple[str, ...]:
    known = _known(index)
    if place not in known:
        if len(known) > _MOST_KEPT:
            known.clear()
        line = index.line_of(place[0])
        known[place] = traits = (*_own_traits(index, place, line), *_line_traits(index, line))
        return traits
    return known[place]


def _own_traits(index: Index, place: Bounds, line: int) -> Iterator[str]:
    start, end = place
    windows, tokens = line_windows(index, line), index.tokens
    whole_line = index.lines.bounds(line)
    code = code_of(index, whole_line)
    low, high = tokens.window(start, end)
    roles = _roles(index).get(place, [])
    yield from roles
    is_token = high - low == 1 and tokens.bounds(low) == place
    if start == end:
        yield "point"
        for side, at in (("after", low - 1), ("before", high)):
            is_sign = 0 <= at < tokens.size and index.token_kinds[at] == "punctuation"
            yield f"point {side} {index.token_texts[at] if is_sign else 'text'}"
    elif is_token:
        kind, text = index.token_kinds[low], index.token_texts[low]
        yield f"{kind} token"
        if kind in ("keyword", "operator", "punctuation"):
            yield f"is {text.lower()}"
        copies = index.of_kind(kind) if kind in PROSE else index.named(text)
        regions = {"line": windows.own_line, "routine": windows.same_routine, "text": index.whole}
        for name, region in regions.items():
            yield from _ranks(copies, start, region, f"copy in its {name}")
        following = index.token_texts[high] if high < tokens.size else ""
        if following in ("(", "[", "=", ":=", ".", ";", ")", ","):
            yield f"followed by {following}"
    elif high - low <= 1:
        yield f"inside a {index.kind_at(start, end)}"
    else:
        yield "several lines" if end > whole_line[1] else "run of tokens"
        yield f"of {min((high - low).bit_length(), 7)} sizes"
        if index.token_kinds[low] == "keyword":
            yield f"opens with {index.token_texts[low].lower()}"
    if place == essence(index, whole_line):
        yield "whole line"
    elif not roles and not is_token and start < end:
        is_whole = is_self_contained(index.token_texts[low : min(high, low + 40)])
        yield "no structure" if is_whole else "unpaired brackets"
    if start <= code[0]:
        yield "first on its line"
    if code[1] - 1 <= end <= whole_line[1]:
        yield "last on its line" if end >= code[1] else "all but last on its line"
    for role in roles:
        if role in _COUNTED_ROLES:
            region = windows.same_routine if role == "loop" else windows.own_line
            yield from _ranks(index.structures(role), start, region, "of its role")
    for role in ("condition", "parentheses", "brackets", "heading", "declaration"):
        if start < end and index.structures(role).holders(start, end):
            yield f"in {role}"


def _ranks(items: Items, start: int, region: Bounds, name: str) -> Iterator[str]:
    low, high = items.window(*region)
    position = items.window(start, start + 1)[0]
    if high - low == 1:
        yield f"only {name}"
    elif low <= position < high:
        yield f"{name}, number {min(position - low + 1, 5)}"
        if high - position <= 2:
            yield f"{name}, number {position - high}"


def _line_traits(index: Index, line: int) -> tuple[str, ...]:
    known = _known_lines(index)
    if line not in known:
        known[line] = tuple(dict.fromkeys(_each_line_trait(index, line)))
    return known[line]


def _each_line_trait(index: Index, line: int) -> Iterator[str]:
    windows, (start, end) = line_windows(index, line), index.lines.bounds(line)
    low, high = index.tokens.window(start, end)
    for at in range(low, min(high, low + 4 * _MOST_SIGNS)):
        kind, text = index.token_kinds[at], index.token_texts[at].lower()
        if kind in ("keyword", "operator") or text in ("0", "1", "2", "["):
            yield f"line has {text}"
        elif kind in (*PROSE, "number"):
            yield f"line has a {kind}"
        elif kind == "identifier":
            yield from (f"line does {act}" for act in acts_named(index.token_texts[at]))
    for kind in ("declared_name", "call", "assignment", "heading"):
        first, last = index.structures(kind).window(start, end)
        yield from [f"line has a {kind}"] if first < last else []
    yield f"in {min(len(index.structures('loop').holders(end, end)), 2)} loops"
    yield f"in fifth {5 * line // max(index.lines.counted, line + 1)} of the text"
    routine = windows.same_routine
    if routine[1]:
        first, last = map(index.line_of, routine)
        yield f"line {min(line - first, 4)} of its routine"
        yield f"line {min(last - line, 3)} from the end of its routine"
    else:
        yield "in no routine"
    if windows.heads_it[1]:
        heading = index.tokens.after(windows.heads_it[0])
        is_keyword = index.token_kinds[heading] == "keyword"
        yield f"under {index.token_texts[heading].lower() if is_keyword else 'a statement'}"
    if index.structures("else_branch").holders(end - 1, end - 1):
        yield "in an else"


def traits_in_context(index: Index, context: Context, places: Sequence[Bounds]) -> list[list[str]]:
    """For each place, how it lies to each place that was spoken of."""
    listed: list[list[str]] = [[] for _ in places]
    spoken_of = [essence(index, place) for place in context.previous]
    for slot, target in enumerate(spoken_of):
        text, line = index.text[slice(*target)], index.line_of(target[0])
        kind = index.kind_at(*target)
        copies = sorted(place for place in places if index.text[slice(*place)] == text)
        position = copies.index(target)
        for place, traits in zip(places, listed, strict=True):
            lines_below = index.line_of(place[0]) - line
            if place == target:
                traits += ["is the target", f"is target {slot} of {len(spoken_of)}"]
                continue
            side = "after" if place > target else "before"
            traits.append(f"{min(abs(lines_below).bit_length(), 4)} sizes of lines {side} it")
            if place == (target[1], target[1]):
                traits.append("just after the target")
            elif place in copies:
                steps = min(abs(copies.index(place) - position), 2)
                traits += ["a copy", f"copy {steps} {side}", f"copy on line {lines_below == 0}"]
            elif within(target, place) or within(place, target):
                traits.append("around the target" if within(target, place) else "in the target")
            elif kind and index.kind_at(*place) == kind:
                traits.append(f"of its kind {side}")
    return listed
