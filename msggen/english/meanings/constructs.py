"""What a token stands for: "the readln" may be the whole call, and "Show" the whole procedure."""

from collections.abc import Iterator

from msggen.operators.landmarks import body_of, code_of
from msggen.operators.names import titled
from msggen.operators.nouns import NOUNS, Trait, on_one_line
from msggen.source.index import Index
from msggen.source.items import Bounds

_TITLED_NOUNS = [noun for noun in NOUNS if Trait.TITLED in noun.traits]
_OPENED_BY_A_KEYWORD = (
    "statement",
    "block",
    "section",
    "procedure",
    "function",
    "class",
    "heading",
)
_AFTER_A_KEYWORD = {"then": "then_branch", "else": "else_branch", "do": "body"}
_CALLS_THAT = {
    "read": ("read", "input", "scan"),
    "printed": ("write", "print", "puts", "log"),
}


def token_at(index: Index, place: Bounds) -> int | None:
    """The position of the token that the place is, if it is one."""
    return next((at for at, _ in index.tokens.equal_to(*place)), None)


def starting_at(index: Index, kind: str, offset: int) -> list[Bounds]:
    """The structures of a kind that start at the offset, the innermost first."""
    holders = index.structures(kind).holders(offset, offset + 1)
    return [bounds for _, bounds in holders if bounds[0] == offset]


def headed_by(index: Index, place: Bounds) -> Iterator[tuple[Bounds, float]]:
    """The call, routine or statement that a token names or opens, with the doubt that it does."""
    token = token_at(index, place)
    kind = "" if token is None else index.token_kinds[token]
    if token is not None and kind == "keyword":
        yield from _opened_by(index, token)
    elif token is not None and kind == "identifier":
        for call in index.structures("call").holders(*place)[:1]:
            if index.syntax.name_of(call[1]) == place:
                yield call[1], 1.0
        for pair in starting_at(index, "brackets", place[1]):
            yield (place[0], pair[1]), 1.0
        for declaration in starting_at(index, "declaration", place[0])[:1]:
            yield declaration, 1.5
        yield from _routines_named(index, token)


def _routines_named(index: Index, token: int) -> Iterator[tuple[Bounds, float]]:
    """The routines that have the token's name. Of one with no body yet, it gives the heading."""
    place, name = index.tokens.bounds(token), index.token_texts[token]
    owners = [owner for noun in _TITLED_NOUNS for owner in titled(index, noun, name)]
    for owner in owners:
        yield owner, 1.0 if index.syntax.name_of(owner) == place else 1.5
    if not owners and (headings := index.structures("heading").holders(*place)):
        _, heading = headings[0]
        keyword = index.tokens.after(heading[0])
        if token == keyword + 1:
            yield heading, 1.0


def _opened_by(index: Index, keyword: int) -> Iterator[tuple[Bounds, float]]:
    start, end = index.tokens.bounds(keyword)
    for kind in _OPENED_BY_A_KEYWORD:
        if found := starting_at(index, kind, start):
            yield found[0], 1.0
            return
    for _, record in index.structures("record").holders(start, end)[:1]:
        if index.token_texts[keyword].lower() == "record":
            yield record, 1.0
            return
    part = _AFTER_A_KEYWORD.get(index.token_texts[keyword].lower())
    if part and keyword + 1 < index.tokens.size:
        for branch in starting_at(index, part, index.tokens.starts[keyword + 1])[:1]:
            yield (start, branch[1]), 1.0
            return
    yield (start, max(end, index.lines.ends[index.line_of(start)])), 1.5


def with_semicolon(index: Index, place: Bounds) -> Bounds:
    """A statement or declaration together with the semicolon after it, if there is one."""
    token = index.tokens.after(place[1])
    if token < index.tokens.size and index.token_texts[token] == ";":
        return place[0], index.tokens.ends[token]
    return place


def scopes_for(index: Index, place: Bounds) -> Iterator[tuple[Bounds, float]]:
    """Where else to look for what is "in" a place, if it is not in the place itself."""
    for construct, doubt in headed_by(index, place):
        first_line = construct[0], min(construct[1], index.lines.ends[index.line_of(construct[0])])
        if first_line != construct and index.kind_at(*place) == "keyword":
            # "The 1 in the for" is in the loop's first line, if it can be.
            yield first_line, doubt - 0.25
        yield construct, doubt
        yield with_semicolon(index, construct), doubt + 0.5
    if token_at(index, place) is None:
        yield with_semicolon(index, place), 1.0


def own_edges(index: Index, place: Bounds) -> tuple[set[int], set[int]]:
    """The offsets at which a construct's own opening tokens start, and its closing ones end."""
    code = code_of(index, place)
    starts, ends = {code[0]}, {code[1]}
    last = index.tokens.before(code[1])
    if last > 0 and index.token_texts[last] in (";", "."):
        ends.add(index.tokens.ends[last - 1])
    for _, pair in index.structures("parentheses").holders(code[1] - 1, code[1])[:1]:
        if pair[1] == code[1]:
            starts.add(pair[0])
    if not on_one_line(index, place) and (body := body_of(index, code)):
        starts.add(body[0])
    for kind in ("then_branch", "condition"):
        parts = index.structures(kind)
        for at in range(*parts.window(*code))[:1]:
            if parts.owner(at) == code[0]:
                starts.add(parts.starts[at])
                ends.add(parts.ends[at])
    return starts, ends


def is_used(index: Index, usage: str, place: Bounds) -> bool:
    """Whether a name is "declared", "assigned", "called", "read" or "printed" at the place."""
    if usage in ("declared", "used"):
        is_declared = bool(index.structures("declared_name").equal_to(*place))
        return is_declared == (usage == "declared")
    if usage == "assigned":
        assignments = index.structures("assignment").holders(*place)
        return any(assignment[0] == place[0] for _, assignment in assignments)
    calls = [index.syntax.name_of(call) for _, call in index.structures("call").holders(*place)]
    if usage == "called":
        return place in calls or place in starting_at(index, "statement", place[0])
    return any(
        index.text[name[0] : name[1]].lower().startswith(_CALLS_THAT[usage]) and name != place
        for name in calls
        if name
    )
