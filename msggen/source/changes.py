"""What changed between two texts, and where a place in the one stands in the other.

Lines are matched first, whatever their indentation, and then the tokens of the lines left over.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import TypeAlias

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from msggen.source.items import Bounds

_LINE = re.compile(r"(\S(?:[^\r\n]*\S)?)")
_TOKEN = re.compile(r"(\w+|\S)")
# Equal text at both ends is passed over, but for this many characters, which settle ties.
_CONTEXT = 2000
# A stretch with no landmark counts as replaced whole if it needs more edits than this.
_MOST_EDITS = 5000
# Likewise for a run of changed lines that is longer than this many characters.
_LONGEST_REWRITE = 1_000_000
_REACH = 200  # How many lines or tokens are looked at to settle one tie.

Pairs: TypeAlias = list[tuple[int, int]]
Difference: TypeAlias = tuple[int, int, str]
"""A start and an end in the old text, and what the new one has there. Logs store these."""


def edited(old: str, edits: Iterable[Difference]) -> str:
    """The text that the edits make. They are in order, and do not overlap."""
    parts: list[str] = []
    position = 0
    for start, end, text in edits:
        parts += old[position:start], text
        position = end
    return "".join([*parts, old[position:]])


@lru_cache(maxsize=2)
def edits_between(old: str, new: str) -> tuple[Difference, ...]:
    """The edits that turn `old` into `new`. Each covers whole tokens, or blanks."""
    if old == new:
        return ()
    head = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[head:], new[head:])
    start = old.rfind("\n", 0, max(head - _CONTEXT, 0)) + 1
    line_end = old.find("\n", len(old) - tail + _CONTEXT)
    unread = len(old) - line_end if line_end >= 0 else 0
    whole = _Cut(old, _LINE, start, len(old) - unread), _Cut(new, _LINE, start, len(new) - unread)
    edits = []
    for was, now in _differences(*whole, _keeps_its_depth):
        if max(was[1] - was[0], now[1] - now[0]) > _LONGEST_REWRITE:
            edits.append(_edit(old, was, new, now))
            continue
        tokens = _Cut(old, _TOKEN, *was), _Cut(new, _TOKEN, *now)
        edits += [_edit(old, a, new, b) for a, b in _differences(*tokens, _keeps_its_line)]
    return tuple(edits)


def followed(old: str, new: str, place: Bounds) -> Bounds | None:
    """Where a place in `old` stands in `new`, or None if nothing of it is left."""
    edits = edits_between(old, new)
    if place[0] == place[1]:
        found = _follow_point(old, edits, place[0])
    else:
        found = _follow_stretch(old, new, edits, *place)
    return found or _moved(old, new, place)


def nearest(old: str, new: str, place: Bounds) -> Bounds:
    """The least stretch of `new` that covers a place in `old` and whatever replaced its ends."""
    edits = edits_between(old, new)
    start = _shifted(edits, place[0], after=False)
    return start, max(start, _shifted(edits, place[1], after=True))


class _Cut:
    """The lines or the tokens of a stretch of a text, and the blanks before each."""

    def __init__(self, text: str, pattern: re.Pattern[str], start: int, end: int) -> None:
        parts = pattern.split(text[start:end])
        self.text, self.blanks, self.pieces = text, parts[::2], parts[1::2]
        self._edges = list(accumulate(map(len, parts), initial=start))

    def between(self, before: int, after: int) -> Bounds:
        """What lies between two pieces. -1 and the count of pieces stand for the two ends."""
        return self._edges[2 * before + 2], self._edges[2 * after + 1]

    def indentation(self, line: int) -> int:
        blanks = self.blanks[line]
        return len(blanks) - 1 - max(blanks.rfind("\n"), blanks.rfind("\r"))

    def on_one_line(self, before: int, after: int) -> bool:
        between = self.text[slice(*self.between(before, after))]
        return "\n" not in between and "\r" not in between


# Whether pair number n would sit well with the pairs before it, if its new piece were this one.
_Fit: TypeAlias = Callable[[_Cut, _Cut, Pairs, int, int], bool]


def _keeps_its_depth(old: _Cut, new: _Cut, pairs: Pairs, n: int, line: int) -> bool:
    """A line moves sideways with the one that opens its block, as `end` does with `begin`."""
    depth, shift = old.indentation(pairs[n][0]), 0
    for was, now in reversed(pairs[max(n - _REACH, 1) : n]):
        if old.indentation(was) <= depth:
            shift = new.indentation(now) - old.indentation(was)
            break
    return new.indentation(line) - depth == shift


def _keeps_its_line(old: _Cut, new: _Cut, pairs: Pairs, n: int, token: int) -> bool:
    was, now = pairs[n - 1]
    return old.on_one_line(was, pairs[n][0]) == new.on_one_line(now, token)


def _differences(old: _Cut, new: _Cut, fits: _Fit) -> Iterator[tuple[Bounds, Bounds]]:
    """The stretches that differ, in each text, once equal pieces have been paired."""
    pairs = [(-1, -1), *_paired(old.pieces, new.pieces), (len(old.pieces), len(new.pieces))]
    pairs = _swapped(_settled(new, old, _swapped(_settled(old, new, pairs, fits)), fits))
    for (old_before, new_before), (old_after, new_after) in pairwise(pairs):
        are_neighbours = old_after - old_before == new_after - new_before == 1
        if are_neighbours and old.blanks[old_after] == new.blanks[new_after]:
            continue
        was, now = old.between(old_before, old_after), new.between(new_before, new_after)
        if old.text[slice(*was)] != new.text[slice(*now)]:
            yield was, now


def _paired(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    """Pair the landmarks, and between them the pieces that the fewest edits leave alone."""
    landmarks = [(-1, -1), *_landmarks(old, new), (len(old), len(new))]
    for (was, now), (old_end, new_end) in pairwise(landmarks):
        if was >= 0:
            yield was, now
        ours, theirs = old[was + 1 : old_end], new[now + 1 : new_end]
        if ours == theirs:
            yield from zip(range(was + 1, old_end), range(now + 1, new_end), strict=True)
            continue
        numbers = {piece: number for number, piece in enumerate(ours + theirs)}
        both = [numbers[piece] for piece in ours], [numbers[piece] for piece in theirs]
        if (edits := Levenshtein.distance(*both, score_cutoff=_MOST_EDITS)) <= _MOST_EDITS:
            for run in Levenshtein.editops(*both, score_hint=edits).as_matching_blocks():
                yield from ((was + 1 + run.a + n, now + 1 + run.b + n) for n in range(run.size))


def _landmarks(old: list[str], new: list[str]) -> Pairs:
    """The most pieces that stand once in each text and keep their order (a patience sort)."""
    in_old, in_new = Counter(old), Counter(new)
    position = {piece: at for at, piece in enumerate(new) if in_new[piece] == 1 == in_old[piece]}
    shared = [(at, position[piece]) for at, piece in enumerate(old) if piece in position]
    tops: list[int] = []
    piles = []
    for _, now in shared:
        piles.append(pile := bisect_left(tops, now))
        tops[pile : pile + 1] = [now]
    kept: Pairs = []
    for pair, pile in zip(reversed(shared), reversed(piles), strict=True):
        if pile == len(tops) - len(kept) - 1:
            kept.append(pair)
    return kept[::-1]


def _settled(old: _Cut, new: _Cut, pairs: Pairs, fits: _Fit) -> Pairs:
    """Where an old piece could be another new one with no more edits, take the likeliest."""
    for n in range(1, len(pairs) - 1):
        if pairs[n + 1][1] - pairs[n - 1][1] > 2:
            (old_before, before), (was, now), (old_after, after) = pairs[n - 1 : n + 2]
            edits = {
                at: max(was - old_before, at - before) + max(old_after - was, after - at)
                for at in (*range(before + 1, after)[:_REACH], now)
                if new.pieces[at] == old.pieces[was]
            }
            ranked = [
                (fits(old, new, pairs, n, at), at == before + 1, at == after - 1, at == now, at)
                for at in edits
                if edits[at] <= edits[now]
            ]
            pairs[n] = was, max(ranked)[-1]
    return pairs


def _swapped(pairs: Pairs) -> Pairs:
    return [(second, first) for first, second in pairs]


def _edit(old: str, was: Bounds, new: str, now: Bounds) -> Difference:
    """The edit of one stretch, less the blanks that both texts have at its ends."""
    gone, come = old[slice(*was)], new[slice(*now)]
    tail = Postfix.similarity(gone[len(gone.rstrip()) :], come)
    gone, come = gone[: len(gone) - tail], come[: len(come) - tail]
    head = Prefix.similarity(gone[: len(gone) - len(gone.lstrip())], come)
    return was[0] + head, was[1] - tail, come[head:]


def _shifted(edits: Sequence[Difference], offset: int, *, after: bool) -> int:
    """An offset in the new text. One that an edit touches goes before its text, or `after` it."""
    shift = 0
    for start, end, text in edits:
        if offset < start or (offset == start and (start < end or not after)):
            break
        if offset < end:
            return start + shift + (len(text) if after else 0)
        shift += len(text) - (end - start)
    return offset + shift


def _survives(edits: Sequence[Difference], offset: int) -> bool:
    """Whether the character at an offset is untouched."""
    last = bisect_right(edits, offset, key=lambda edit: edit[0]) - 1
    return last < 0 or edits[last][1] <= offset


def _follow_point(old: str, edits: Sequence[Difference], offset: int) -> Bounds | None:
    """A point stays with the character before it or after it: for choice, one that is no blank."""
    neighbours = [at for at in (offset - 1, offset) if 0 <= at < len(old)]
    for at in sorted(neighbours, key=lambda at: old[at].isspace()):
        if _survives(edits, at):
            point = _shifted(edits, offset, after=at == offset)
            return point, point
    return None if old else (0, 0)


def _follow_stretch(
    old: str, new: str, edits: Sequence[Difference], start: int, end: int
) -> Bounds | None:
    """A stretch grows and shrinks with the edits inside it, so long as some of it is left."""
    inside = [(left, right) for left, right, _ in edits if left < end and start < right]
    for left, right in inside:
        if (old[left:start] + old[end:right]).strip():
            return None  # It went with its surroundings.
    text = old[start:end]
    cuts = ((max(left - start, 0), right - start, "") for left, right in inside)
    rest = edited(text, cuts)
    if not (rest if text.isspace() else rest.strip()):
        return None
    first = _shifted(edits, start, after=_survives(edits, start))
    last = _shifted(edits, end, after=not _survives(edits, end - 1))
    found = new[first:last]
    # An edit at either end may have brought blanks in from outside.
    if not text[0].isspace():
        first += len(found) - len(found.lstrip())
    if not text[-1].isspace():
        last -= len(found) - len(found.rstrip())
    return first, last


def _line_start(text: str, offset: int) -> int:
    return max(text.rfind("\n", 0, offset), text.rfind("\r", 0, offset)) + 1


def _moved(old: str, new: str, place: Bounds) -> Bounds | None:
    """The place, if its lines were moved as they are, and neither text has others like them."""
    start, end = place
    lines = _LINE.finditer(old, _line_start(old, start))
    first = last = next(lines, None)
    while last and last.end() < end:
        last = next(lines, None)
    if not first or not last or first.start() > start:
        return None
    text = old[first.start() : last.end()]
    if old.count(text) != 1 or new.count(text) != 1:
        return None
    at = new.find(text)
    if new[_line_start(new, at) : at].strip():
        return None
    if (rest := _LINE.match(new, at + last.start() - first.start())) and rest[0] == last[0]:
        return at + start - first.start(), at + end - first.start()
    return None
