"""Choosing a little text to quote: around a place, beside it, or as the cue for its line."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from msggen.operators.chunks import chunks_around, is_self_contained, needs_a_sequel, phrases_around
from msggen.source.index import PROSE, Index
from msggen.source.items import Bounds, within
from msggen.source.per_text import per_text, recent
from msggen.source.runs import runs_around

MAX_NAME = 40
# How many tokens, or words of a string or comment, are tried in a cue.
CUE_REACH = 8
# How many tokens are tried as the opening of a line.
_OPENING_REACH = 16
# Fewer words of a comment say too little to be recognised.
_PROSE_OPENING = 3
# A quotation of so many characters stands out wherever it is.
_STRIKING_LENGTH = 12
# A shorter word is in many others, and nobody takes those for it.
_TELLING_LENGTH = 3
# The only signs with which a quoted landmark may end, or start.
_OUTER_SIGNS = {"before": (")", "]", "^", "++", "--"), "after": ("(", "++", "--")}
_QUOTE_MARKS = "'\"`"
_PROSE_STOP = re.compile(r"(?<=[\w)\]])[,.:;]?(\s|$)")
_SUFFIXES = ("[", "(", ".", "^", "->", "::", "++", "--")
_ASSIGNING = ("=", ":=", "+=", "-=")
_SEPARATORS = (";", ",", "&&", "||", "and", "or")


def quoted_text(index: Index, stretch: Bounds) -> str:
    """The stretch as it would be quoted, or "" if it cannot be quoted, shown and said."""
    if stretch[1] - stretch[0] > 3 * MAX_NAME:
        return ""
    text = index.text[stretch[0] : stretch[1]].replace("\t", " ")
    if not text.isprintable() or text != text.strip() or ("'" in text and '"' in text):
        return ""
    text = " ".join(text.split())
    return text if len(text) <= MAX_NAME else ""


def string_content(index: Index, token: Bounds) -> Bounds | None:
    """What stands between the quotes of a plain string, less the blanks at its ends."""
    start, end = token
    text = index.text[start:end]
    inner = text[1:-1]
    if not inner.strip() or text[0] != text[-1] or text[0] not in _QUOTE_MARKS or text[0] in inner:
        return None
    return end - 1 - len(inner.lstrip()), start + 1 + len(inner.rstrip())


def is_header(index: Index, token: Bounds) -> bool:
    """Whether a token is one such as <stdio.h>, which only a lexer takes for a string."""
    return index.kind_at(*token) == "string" and index.text[token[0]] == "<"


def string_filled_by(index: Index, stretch: Bounds) -> Bounds | None:
    """The string whose whole content the stretch is."""
    for token, bounds in index.tokens.holders(*stretch):
        if index.token_kinds[token] == "string" and string_content(index, bounds) == stretch:
            return bounds
    return None


@recent
def can_quote_run(index: Index, stretch: Bounds, /) -> bool:
    """Whether the stretch is several whole tokens, or several whole words of one."""
    if stretch[0] == stretch[1] or not quoted_text(index, stretch):
        return False
    for token, bounds in index.tokens.holders(*stretch):
        kind = index.token_kinds[token]
        if bounds == stretch:
            # A token has a noun of its own, unless it is a word with a sign, such as #include.
            is_word = kind in ("identifier", "keyword") and not index.words.holders(*stretch)
            return is_word or is_header(index, stretch)
        # To quote all that a string holds is to name the string.
        if kind not in PROSE or string_filled_by(index, stretch):
            return False
        pieces = runs_around(index, stretch).atoms
        break
    else:
        pieces = index.tokens
    low, high = pieces.window(*stretch)
    is_whole = high - low > 1 and (pieces.starts[low], pieces.ends[high - 1]) == stretch
    # Two tokens may look like one word, as in `10do`.
    return is_whole and not any(map(index.is_inside_word, stretch))


@recent
def quotation_around(index: Index, goal: Bounds, scope: Bounds, /) -> Bounds | None:
    """The smallest piece round a token or word that is alone in the scope, or else the largest."""
    if is_alone(index, goal, scope) and goal[1] - goal[0] > 1:
        return None  # Its own name is enough.
    for token, bounds in index.tokens.holders(*goal):
        if bounds == goal or index.token_kinds[token] not in PROSE:
            pieces = chunks_around(index, token)
        else:
            words = index.words.holders(*goal)
            pieces = [run for word, _ in words for run in phrases_around(index, word)]
        usable = [run for run in pieces if within(run, scope) and can_quote_run(index, run)]
        return _first_unique(index, usable, scope) or (usable[-1] if usable else None)
    return None


@recent
def quotation_up_to(index: Index, item: Bounds, side: str, scope: Bounds, /) -> Bounds | None:
    """A piece that has the token as its last or first one, to stand for it as a landmark.

    It reaches to that `side` of the token. There is none if the token alone is enough.
    """
    if not (held := index.tokens.equal_to(*item)):
        return None
    if item[1] - item[0] > 1 and is_plain_landmark(index, item) and is_alone(index, item, scope):
        return None
    token = held[0][0]
    # A semicolon belongs to no piece, but may be quoted with the statement before it.
    follows = side == "before" and token > 0 and index.token_texts[token] == ";"
    is_sign = index.token_kinds[token] in ("operator", "punctuation")
    if is_sign and not follows and index.token_texts[token] not in _OUTER_SIGNS[side]:
        return None
    chunks = chunks_around(index, token - 1 if follows else token)
    if follows:
        chunks = [index.tokens.bounds(token - 1), *chunks]
    runs = [(start, item[1]) if side == "before" else (item[0], end) for start, end in chunks]
    usable = [
        run
        for run in runs
        if within(run, scope)
        and can_quote_run(index, run)
        and _self_contained(index, run)
        and (run in chunks or (side == "before" and (follows or is_whole(index, run))))
    ]
    if follows:
        usable = usable[-1:]
    return _first_unique(index, usable, scope) or (usable[-1] if usable else None)


@recent
def opening_of(index: Index, item: Bounds, scope: Bounds, /) -> Bounds | None:
    """The first few tokens of a line or statement, or words of a comment, that single it out."""
    start, end = item
    first = index.tokens.window(start, end)[0]
    in_prose = first < index.tokens.size and index.token_kinds[first] in PROSE
    in_prose = in_prose and index.without_trailing_blanks(start, end) <= index.tokens.ends[first]
    pieces = index.words if in_prose else index.tokens
    low, high = pieces.window(start, end)
    if low >= high or pieces.starts[low] < start:
        return None
    start = pieces.starts[low]
    end = min(end, index.lines.ends[index.line_of(start)])
    runs = (
        _prose_openings(index, start, end) if in_prose else _code_openings(index, start, end, scope)
    )
    whole = (run for run in runs if is_whole(index, run))
    broken = (run for run in runs if in_prose or _ends_an_operand(index, run))
    usable = (run for run in chain(whole, broken) if _can_be_a_cue(index, run))
    return _first_unique(index, usable, scope)


def _prose_openings(index: Index, start: int, end: int) -> list[Bounds]:
    stops = _PROSE_STOP.finditer(index.text, start, min(end, start + 2 * MAX_NAME))
    runs = [(start, stop.start()) for stop in stops if stop.start() - start <= MAX_NAME]
    return runs[_PROSE_OPENING - 1 :] or runs[-1:]


def _code_openings(index: Index, start: int, end: int, scope: Bounds) -> list[Bounds]:
    low, high = index.tokens.window(start, end)
    ends = index.tokens.ends[low : min(high, low + _OPENING_REACH)]
    first, *longer = [(start, stop) for stop in ends]
    is_name = index.token_kinds[low] == "identifier"
    is_enough = (
        longer and is_name and _is_telling(index, first, scope) and is_alone(index, first, scope)
    )
    runs = [first, *longer] if is_enough else longer
    return [run for run in runs if run[1] <= end]


def _can_be_a_cue(index: Index, run: Bounds) -> bool:
    return bool(index.words.equal_to(*run)) or can_quote_run(index, run)


@recent
def cue_in(index: Index, line: Bounds, scope: Bounds, /) -> Bounds | None:
    """A word, a string or a piece of a line that stands nowhere else in the scope."""
    for token in _cue_tokens(index, line):
        if index.token_kinds[token] in ("identifier", "keyword", "word"):
            word = index.tokens.bounds(token)
            is_telling = is_alone(index, word, scope) and _is_telling(index, word, scope)
            if is_telling and _ends_an_operand(index, word):
                return word
    return long_cue_in(index, line, scope)


@recent
def long_cue_in(index: Index, line: Bounds, scope: Bounds, /) -> Bounds | None:
    """A cue as from `cue_in`, but never a single word of a longer line."""
    return _first_unique(index, _longer_cues(index, line), scope)


def _cue_tokens(index: Index, line: Bounds) -> range:
    low, high = index.tokens.window(*line)
    return range(low, min(high, low + 3 * CUE_REACH))


def _longer_cues(index: Index, line: Bounds) -> Iterator[Bounds]:
    covered = line[0]
    for token in _cue_tokens(index, line):
        start, end = index.tokens.bounds(token)
        if index.token_kinds[token] in PROSE:
            low, high = index.words.window(max(start, line[0]), min(end, line[1]))
            content = string_content(index, (start, end))
            if content and quoted_text(index, content) and index.token_kinds[token] == "string":
                yield start, end
                continue
            words = range(low, min(high, low + CUE_REACH))
            phrases = (run for word in words for run in phrases_around(index, word))
            openings = (
                _prose_openings(index, index.words.starts[low], min(end, line[1])) if words else []
            )
            yield from (run for run in chain(openings, phrases) if can_quote_run(index, run))
        elif start >= covered:
            whole = [run for run in chunks_around(index, token) if can_quote_run(index, run)][-1:]
            covered = whole[0][1] if whole else covered
            yield from whole


def is_plain_landmark(index: Index, token: Bounds) -> bool:
    """Whether a token serves without its neighbours, as a sign or the `8` of `i < 8` does not."""
    kind = index.kind_at(*token)
    is_digit = kind == "number" and token[1] - token[0] == 1
    return kind not in ("operator", "punctuation") and not is_digit


def leads_its_line(index: Index, place: Bounds) -> bool:
    """Whether only blanks come before the place on its line, or in prose no word."""
    line_start = index.lines.starts[index.line_of(place[0])]
    pieces = index.words if index.kind_at(place[0], place[0] + 1) in PROSE else index.tokens
    return pieces.after(line_start) == pieces.after(place[0])


def catches_the_eye(index: Index, place: Bounds) -> bool:
    """Whether someone who skims the code would notice it: it is long, or at the left margin."""
    length = place[1] - place[0]
    return length >= _STRIKING_LENGTH or (length > 1 and leads_its_line(index, place))


def is_whole(index: Index, run: Bounds) -> bool:
    """Whether a run stops at the end of something, unlike `a[len` or the `p` of `p.next`."""
    if index.kind_at(*run) in PROSE:
        return is_self_contained(list(index.text[run[0] : run[1]].replace(",", "")))
    following = index.token_texts[(stop := index.tokens.after(run[1])) : stop + 1]
    if not _ends_an_operand(index, run):
        return False
    return _self_contained(index, run) or any(token in _SEPARATORS for token in following)


def is_alone(index: Index, item: Bounds, scope: Bounds) -> bool:
    """Whether no other word or token in the scope has the item's name."""
    if not (name := quoted_text(index, item)) or index.kind_at(*item) in PROSE:
        return False
    low, high = index.named(name).window(*scope)
    return high - low == 1


def _is_telling(index: Index, word: Bounds, scope: Bounds) -> bool:
    name = index.text[word[0] : word[1]]
    return len(name) >= _TELLING_LENGTH and not hides_in_others(index, name, scope, 1)


def hides_in_others(index: Index, name: str, stretch: Bounds, copies: int) -> bool:
    """Whether a reader may see more copies of a name than there are, as 'write' in 'writeln'."""
    return len(name) >= _TELLING_LENGTH and _lowered(index).count(name.lower(), *stretch) > copies


@per_text
def _lowered(index: Index) -> str:
    return index.text.replace("İ", "i").lower()  # No other letter grows in lower case.


def _first_unique(index: Index, runs: Iterable[Bounds], scope: Bounds) -> Bounds | None:
    return next((run for run in runs if runs_around(index, scope).is_unique(run, scope)), None)


def _self_contained(index: Index, run: Bounds) -> bool:
    return is_self_contained(index.token_texts[slice(*index.tokens.window(*run))])


def _ends_an_operand(index: Index, run: Bounds) -> bool:
    """Whether a run stops where a person would: after an operand, and not before its index."""
    stop = index.tokens.after(run[1])
    last = index.token_texts[stop - 1]
    if last in _ASSIGNING:
        return _self_contained(index, run)  # "the line that starts with 'total ='"
    is_followed = stop < index.tokens.size and index.tokens.starts[stop] == run[1]
    goes_on = is_followed and index.token_texts[stop] in _SUFFIXES
    if goes_on and index.token_texts[stop] == "(" and index.tokens.equal_to(*run):
        return True  # "the line that starts with 'printf'"
    is_sign = index.token_kinds[stop - 1] in ("operator", "punctuation")
    is_complete = last in _OUTER_SIGNS["before"] if is_sign else not needs_a_sequel(last.lower())
    return is_complete and not goes_on
