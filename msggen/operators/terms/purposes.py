"""The terms that find a place by what it does, from the names, strings and operations in it."""

import tomllib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain

import regex

from msggen.operators.terms.containing import Holding
from msggen.operators.terms.evaluator import Evaluator, Found, Readings, Term
from msggen.operators.terms.layout import lines_around
from msggen.source.index import PROSE, Index
from msggen.source.items import Bounds, within
from msggen.source.per_text import per_text
from msggen.source.runs import as_heard, runs_of
from msggen.source.words import WORD

# Words that start with so many like letters are taken for forms of one word.
STEM = 4
_PART = regex.compile(r"\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{L}+")


class Akin(Term, frozen=True):
    """The names and the words of prose that are related to a word: `midIndex` to "middle"."""

    name: str

    def find(self, evaluator: Evaluator, scope: Bounds) -> Iterator[Found]:
        index, word = evaluator.index, as_heard(self.name)
        by_likeness: dict[tuple[str, str], set[Bounds]] = defaultdict(set)
        for part, places in _parts(index).get(word[0], {}).items():
            if not (likeness := _likeness(word, part)):
                continue
            for place, kind in places:
                if within(place, scope):
                    by_likeness[likeness, f"akin in {kind}"].add(place)
        for part, places in _compounds(index):
            if len(word) > STEM - 1 and word[:STEM] in part[2:]:
                inside = (place for place, kind in places if kind == "code")
                by_likeness["inside a name", "akin in code"].update(inside)
        for liberties, alike in by_likeness.items():
            yield Found(sorted(alike), liberties)


def _likeness(word: str, part: str) -> str:
    if part[:STEM] == word[:STEM]:
        return "same part" if part == word else "same stem"
    if len(part) < 2 or len(part) > STEM:
        return ""
    if word.startswith(part):
        return f"its first {len(part)} letters"
    letters = iter(word)
    return f"{len(part)} of its letters" if all(each in letters for each in part) else ""


@per_text
def _parts(index: Index) -> dict[str, dict[str, list[tuple[Bounds, str]]]]:
    """By their first letter, the parts of names and the words of prose, with their tokens."""
    parts: dict[str, dict[str, list[tuple[Bounds, str]]]] = {}
    parts_of = cache(lambda text: {as_heard(part) for part in _PART.findall(text)})
    for token, (text, kind) in enumerate(zip(index.token_texts, index.token_kinds, strict=True)):
        if kind in ("identifier", "keyword", "word", *PROSE):
            place = index.tokens.bounds(token), kind if kind in PROSE else "code"
            for part in parts_of(text):
                parts.setdefault(part[0], {}).setdefault(part, []).append(place)
    return parts


@per_text
def _compounds(index: Index) -> list[tuple[str, list[tuple[Bounds, str]]]]:
    """Parts of names that may be several words run together, such as `maxvalue`."""
    parts = chain.from_iterable(group.items() for group in _parts(index).values())
    long = ((part, places) for part, places in parts if len(part) > STEM + 1)
    return [(part, places) for part, places in long if any(kind == "code" for _, kind in places)]


class Doing(Term, frozen=True):
    """The code that does an act, such as `writeln` for "print", or `mod 2` for "even"."""

    act: str

    def find(self, evaluator: Evaluator, scope: Bounds) -> Iterator[Found]:
        yield Found([place for place in _doing(evaluator.index, self.act) if within(place, scope)])


class Used(Term, frozen=True):
    """ "total where it is declared": the things that an act is done to."""

    kind: Term
    usage: str

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        index, signs = evaluator.index, _doing(evaluator.index, self.usage)
        for place, liberties in evaluator.landmarks(self.kind, scope):
            name = index.syntax.name_of(place) or place
            # What is declared, set or called comes first. What is printed or read comes later.
            is_first = self.usage in ("declare", "assign", "call")
            start = name[0] if is_first else lines_around(index, name)[0]
            at = bisect_left(signs, (start, 0))
            if at < len(signs) and signs[at][0] <= name[0]:
                yield place, liberties


class Using(Term, frozen=True):
    """ "line that prints total" """

    kind: Term
    usage: str
    anchor: Term

    def find(self, evaluator: Evaluator, scope: Bounds) -> Iterator[Found]:
        return Holding(self.kind, Used(self.anchor, self.usage)).find(evaluator, scope)


@cache
def acts() -> dict[str, list[str]]:
    listed = tomllib.loads(files(__package__).joinpath("acts.toml").read_text("utf-8"))
    return {act: [sign.strip() for sign in signs.split(",")] for act, signs in listed.items()}


@lru_cache(maxsize=4096)
def acts_named(name: str) -> list[str]:
    """The acts of which a name, or a part of it, is a sign."""
    parts = {part.lower() for part in _PART.findall(name)}
    return [act for act, signs in acts().items() if not parts.isdisjoint(signs)]


def _doing(index: Index, act: str) -> list[Bounds]:
    known = _known_acts(index)
    if act not in known:
        places = chain.from_iterable(_signs_of(index, sign) for sign in acts()[act])
        known[act] = sorted(set(places))
    return known[act]


def _signs_of(index: Index, sign: str) -> Iterator[Bounds]:
    if sign.startswith("<") and sign[1:-1].isidentifier():
        structures = index.structures(sign[1:-1])
        yield from zip(structures.starts, structures.ends, strict=True)
    elif WORD.fullmatch(sign) and sign.isalpha():
        found = _parts(index).get(sign[0], {}).get(sign, ())
        yield from (place for place, kind in found if kind == "code")
    else:
        runs, tokens = runs_of(index), index.tokens
        for start, end in runs.find(runs.code_of(sign), index.whole):
            low, high = tokens.window(start, end)
            if (tokens.starts[low], tokens.ends[high - 1]) == (start, end):
                yield start, end


@per_text
def _known_acts(index: Index) -> dict[str, list[Bounds]]:
    return {}
