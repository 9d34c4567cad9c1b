"""How places lie to one another. Both the selectors and the terms go by these definitions."""

from collections.abc import Iterator

from msggen.operators.names import titled
from msggen.operators.nouns import NOUNS, Trait, on_one_line
from msggen.source.characters import SPACING
from msggen.source.index import Index
from msggen.source.items import Bounds, Items

OTHER_SIDE = {"after": "before", "before": "after"}
HEADED = "what it heads"
"""The liberty of taking a token for the construct that it names or opens."""
_TITLED_NOUNS = [noun for noun in NOUNS if Trait.TITLED in noun.traits]
_OPENED_BY_A_KEYWORD = (
    *("statement", "block", "section", "procedure", "function", "class", "record", "heading"),
    *("except_clause", "case_branch"),
)
_AFTER_A_KEYWORD = {"then": "then_branch", "else": "else_branch", "do": "body"}


def item_beside(items: Items, anchor: Bounds, side: str) -> Bounds | None:
    """The nearest item "after" or "before" a place."""
    position = items.after(anchor[1]) if side == "after" else items.before(anchor[0])
    return items.bounds(position) if 0 <= position < items.size else None


def is_token(index: Index, place: Bounds) -> bool:
    return bool(index.tokens.equal_to(*place))


def is_line(index: Index, place: Bounds) -> bool:
    return place == index.lines.bounds(index.line_of(place[0]))


def lines_around(index: Index, place: Bounds) -> Bounds:
    """From the start of a place's first line to the end of its last."""
    first, last = index.line_of(place[0]), index.line_of(place[1])
    return index.lines.starts[first], max(index.lines.ends[last], place[1])


def trimmed(index: Index, place: Bounds) -> Bounds:
    """The place less the blanks at its ends."""
    end = index.without_trailing_blanks(*place)
    return end - len(index.text[place[0] : end].lstrip(SPACING)), end


def inside_of(index: Index, pair: Bounds) -> Bounds:
    """What stands between a pair of brackets or quotes, less the blanks at its ends."""
    return trimmed(index, (pair[0] + 1, pair[1] - 1))


def code_of(index: Index, scope: Bounds) -> Bounds:
    """The scope less the blanks and comments at its ends, unless it has nothing else."""
    tokens, kinds = index.tokens, index.token_kinds
    positions = range(*tokens.window(*scope))
    first = next((at for at in positions if kinds[at] != "comment"), None)
    if first is None:
        return scope
    last = next(at for at in reversed(positions) if kinds[at] != "comment")
    return max(tokens.starts[first], scope[0]), min(tokens.ends[last], scope[1])


def with_semicolon(index: Index, place: Bounds) -> Bounds:
    """A statement or declaration together with the semicolon after it, if there is one."""
    token = index.tokens.after(place[1])
    if token < index.tokens.size and index.token_texts[token] == ";":
        return place[0], index.tokens.ends[token]
    return place


def closing_of(index: Index, construct: Bounds) -> int:
    """Where a construct's closing token ends. A semicolon or full stop may still follow."""
    end = code_of(index, construct)[1]
    last = index.tokens.before(end)
    is_followed = last > 0 and index.token_texts[last] in (";", ".")
    return index.tokens.ends[last - 1] if is_followed else end


def opening_of_body(index: Index, construct: Bounds) -> int:
    """Where a construct's body starts, or else the construct itself."""
    bodies, end = index.structures("body"), construct[1] - 2
    own = (body for at, body in bodies.holders(end, end) if bodies.owner(at) == construct[0])
    return next(own, construct)[0]


def starting_at(index: Index, kind: str, offset: int) -> list[Bounds]:
    """The structures of a kind that start at the offset, the innermost first."""
    holders = index.structures(kind).holders(offset, offset + 1)
    return [bounds for _, bounds in holders if bounds[0] == offset]


def headed_by(index: Index, place: Bounds) -> Iterator[Bounds]:
    """What a token stands for: "the readln" may be the whole call, and "Show" the procedure."""
    for token, _ in index.tokens.equal_to(*place):
        if index.token_kinds[token] == "keyword":
            yield _opened_by(index, token)
        elif index.token_kinds[token] == "identifier":
            for _, call in index.structures("call").holders(*place)[:1]:
                if index.syntax.name_of(call) == place:
                    yield call
            yield from ((place[0], pair[1]) for pair in starting_at(index, "brackets", place[1]))
            for noun in _TITLED_NOUNS:
                yield from titled(index, noun, index.token_texts[token])
            yield from starting_at(index, "declaration", place[0])[:1]


def _opened_by(index: Index, keyword: int) -> Bounds:
    start, end = index.tokens.bounds(keyword)
    for kind in _OPENED_BY_A_KEYWORD:
        if found := starting_at(index, kind, start):
            return found[0]
    branches = index.structures("then_branch")
    if (own := branches.after(start)) < branches.size and branches.owner(own) == start:
        return start, branches.ends[own]
    part = _AFTER_A_KEYWORD.get(index.token_texts[keyword].lower())
    following = keyword + 1 + (index.token_texts[keyword + 1 : keyword + 2] == [":"])
    if part and following < index.tokens.size:
        for branch in starting_at(index, part, index.tokens.starts[following])[:1]:
            return start, branch[1]
    return start, max(end, index.lines.ends[index.line_of(start)])


def stood_for(index: Index, place: Bounds) -> Iterator[tuple[Bounds, str]]:
    """Where else people look for what is "in" a place, each with the name of that liberty."""
    for construct in headed_by(index, place):
        if not on_one_line(index, construct):
            yield (construct[0], index.lines.ends[index.line_of(construct[0])]), "its first line"
        yield with_semicolon(index, construct), HEADED
    if not is_token(index, place):
        yield with_semicolon(index, place), "with its semicolon"
    else:
        for kind in ("declaration", "statement"):
            for _, whole in index.structures(kind).holders(*place)[:1]:
                yield whole, "its statement"
    if place[0] < place[1] and on_one_line(index, place):
        yield lines_around(index, place), "its line"
