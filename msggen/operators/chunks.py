"""The pieces of a line that make sense when quoted alone, such as `marks[i]` or `x := x + 1`.

They are found from the tokens alone, so they serve for broken code and for every language.
"""

import re
from itertools import accumulate

from msggen.source.index import PROSE, Index
from msggen.source.items import Bounds
from msggen.source.per_text import recent

# How many tokens to each side are looked at, and how many words of a string or comment.
_REACH = 24
_PROSE_REACH = 3
_PLAIN_WORDS = re.compile(r"[^()\[\]{}\\%\"]+")

_OPENERS = frozenset("([")
_CLOSERS = frozenset(")]")
# From the loosest to the tightest. A piece is cut first where it is held together most loosely.
_LEVELS = (
    "; { }",
    "begin end else then do",
    ":= += -= *= /= %= ^= |= &= =>",
    ", to downto of",
    ": ?",
    "or xor ||",
    "and &&",
    "<< >>",
    "= == === <> != !== < > <= >= in ..",
    "+ -",
    "* / // % div mod",
)
_LOOSENESS = {word: level for level, words in enumerate(_LEVELS) for word in words.split()}
_TIGHT = len(_LEVELS)
_SELECTING = (".", "->", "::", "[")
# The signs in `Map<String, Integer>` part nothing.
_TYPE_ARGUMENTS = re.compile(r"(?<=\w)<(?![ <])[\w ,:.?*<>]{0,60}(?<![ -])>")
_CLAUSE_ENDS = ("then", "do")
_AFTER_A_LIST = (":", "=", "in", "import")


@recent
def chunks_around(index: Index, token: int, /) -> list[Bounds]:
    """The pieces of two tokens or more that hold a token, the smallest first."""
    tokens = index.tokens
    line = index.lines.bounds(index.line_of(tokens.starts[token]))
    low, high = tokens.window(*line)
    low, high = max(low, token - _REACH), min(high, token + _REACH)
    words = [
        ";" if kind == "comment" else text.lower()
        for text, kind in zip(index.token_texts[low:high], index.token_kinds[low:high], strict=True)
    ]
    start, end = tokens.starts[low], tokens.ends[high - 1]
    for types in _TYPE_ARGUMENTS.finditer(index.text, start, min(end, line[1])):
        for at in range(*tokens.window(*types.span())):
            words[at - low] = "" if index.token_kinds[at] not in PROSE else words[at - low]
    found: list[Bounds] = []
    piece: tuple[int, int] | None = 0, len(words)
    while piece and piece[1] - piece[0] > 1:
        first, stop = piece
        bounds = tokens.starts[low + first], tokens.ends[low + stop - 1]
        if _stands_alone(words[first:stop]) and line[0] <= bounds[0] and bounds[1] <= line[1]:
            found.append(bounds)
        leads = index.token_kinds[low + first] == "keyword" and _can_lead(words[first:stop])
        piece = _inner_piece(words, first, stop, token - low, leads)
    return found[::-1]


def _can_lead(words: list[str]) -> bool:
    """Whether the rest makes sense without the keyword, unlike in `this.x` or `for x in xs`."""
    is_for_in = words[0] == "for" and words[1] != "(" and "in" in words
    return words[1] not in _SELECTING and not is_for_in


def needs_a_sequel(word: str) -> bool:
    """Whether something must follow a word or sign, as with `to` or `+`."""
    return word in _LOOSENESS and word not in (*_CLAUSE_ENDS, "begin")


def _stands_alone(words: list[str]) -> bool:
    if words[0] in _LOOSENESS and words[0] not in ("else", "-"):
        return False
    return not needs_a_sequel(words[-1]) and is_self_contained(words)


def is_self_contained(words: list[str]) -> bool:
    """Whether the brackets pair up, and the words are not a bare list such as `a, b`."""
    depth = 0
    outside = set()
    for word in words:
        if word in _OPENERS:
            depth += 1
        elif word in _CLOSERS:
            depth -= 1
            if depth < 0:
                return False
        elif depth == 0:
            outside.add(word)
    return depth == 0 and ("," not in outside or not outside.isdisjoint(_AFTER_A_LIST))


def _inner_piece(
    words: list[str], first: int, stop: int, goal: int, keyword_leads: bool
) -> tuple[int, int] | None:
    """The next smaller piece that holds the goal."""
    cuts, inside = _cuts(words, first, stop, goal)
    loosest = min(cuts.values(), default=_TIGHT)
    places = [at for at, level in cuts.items() if level == loosest]
    # `if a then` is quoted whole before `a` is.
    is_clause = places == [stop - 1] and words[stop - 1] in _CLAUSE_ENDS
    if keyword_leads and loosest > 1 and (body := _after_header(words, first, stop)):
        return (first, body) if goal < body else (body, stop)
    if is_clause or (keyword_leads and loosest > 1):
        inner = first + 1 if keyword_leads else first, stop - 1 if is_clause else stop
        return inner if inner[0] <= goal < inner[1] else None
    if not places:
        return inside
    start = max((at + 1 for at in places if at < goal), default=first)
    end = min((at for at in places if at >= goal), default=stop)
    if end < stop and words[end] in _CLAUSE_ENDS:
        end += 1
    return (start, end) if goal < end and (start, end) != (first, stop) else None


def _after_header(words: list[str], first: int, stop: int) -> int | None:
    """Where the body starts in a piece such as `while (x) step()`."""
    if words[first] not in ("for", "if", "while") or words[first + 1] != "(":
        return None
    depths = accumulate((word == "(") - (word == ")") for word in words[first + 1 : stop - 1])
    body = next((at for at, depth in enumerate(depths, first + 2) if not depth), None)
    return body if body and words[body].isidentifier() and words[body] not in _LOOSENESS else None


def _cuts(
    words: list[str], first: int, stop: int, goal: int
) -> tuple[dict[int, int], tuple[int, int] | None]:
    """The looseness at each token outside brackets, and the inside of the pair round the goal."""
    cuts: dict[int, int] = {}
    inside = None
    opened: list[int] = []
    for at in range(first, stop):
        word = words[at]
        if word in _OPENERS:
            opened.append(at)
        elif word in _CLOSERS:
            if not opened:
                cuts[at] = 0
            elif (opener := opened.pop()) < goal < at and not opened:
                inside = opener + 1, at
        elif not opened and word in _LOOSENESS:
            ends_a_heading = word == ":" and at == len(words) - 1
            cuts[at] = 0 if ends_a_heading else _LOOSENESS[word]
        elif not opened and word in ("for", "if") and at > first and words[at - 1] != "else":
            cuts[at] = _LOOSENESS["else"]  # a clause of a comprehension
    if opened:
        cuts[opened[0]] = 0
    return cuts, inside


def phrases_around(index: Index, word: int) -> list[Bounds]:
    """In a string or comment, the runs of two or three words that hold a word."""
    words = index.words
    start, end = words.bounds(word)
    if not (held := index.tokens.holders(start, end)):
        return []
    token, (token_start, token_end) = held[0]
    if index.token_kinds[token] not in PROSE:
        return []
    line_start, line_end = index.lines.bounds(index.line_of(start))
    low, high = words.window(max(token_start, line_start), min(token_end, line_end))
    return [
        (words.starts[first], words.ends[first + size - 1])
        for size in range(2, _PROSE_REACH + 1)
        for first in range(word, word - size, -1)
        if low <= first
        and first + size <= high
        and _PLAIN_WORDS.fullmatch(index.text, words.starts[first], words.ends[first + size - 1])
    ]
