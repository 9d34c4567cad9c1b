"""The terms for kinds: the things in a scope that a noun, a name or both stand for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import ClassVar

from msggen.operators.names import declared_with, titled
from msggen.operators.nouns import CHARACTER, LINE, WORD, Noun, Trait, on_one_line
from msggen.operators.quotations import string_content, string_filled_by
from msggen.operators.terms.evaluator import (
    MOST_PLACES,
    Evaluator,
    Found,
    Places,
    Readings,
    Term,
    grouped,
)
from msggen.operators.terms.layout import headed_by, is_line, is_token, starting_at
from msggen.operators.terms.understood import LETTER
from msggen.source import words
from msggen.source.index import PROSE, Index
from msggen.source.items import Bounds, Nest, within
from msggen.source.per_text import per_text
from msggen.source.runs import is_spelt, runs_of

_UNLISTABLE = frozenset({Trait.POINT, Trait.REGION, Trait.QUOTATION})
_LONGEST_LISTED_TEXT = 100_000


class Every(Term, frozen=True):
    """ "comma" """

    noun: Noun

    def find(self, evaluator: Evaluator, scope: Bounds) -> Iterator[Found]:
        index, noun = evaluator.index, self.noun
        if not _UNLISTABLE.isdisjoint(noun.traits):
            return
        is_long = scope[1] - scope[0] > _LONGEST_LISTED_TEXT
        if Trait.WITHIN_A_LINE in noun.traits and is_long and not on_one_line(index, scope):
            return
        items = noun.items(index, scope)
        low, high = items.window(*scope)
        # The blank lines that end a file count only for someone who has got that far.
        is_past_the_code = 0 < index.content_end <= scope[0]
        positions = range(low, high if is_past_the_code else min(high, items.counted))
        if not positions:
            evaluator.lack("none", self, scope)
        yield Found(Places(items.bounds, positions), (), noun)


class Letters(Term, frozen=True):
    """ "letter" """

    only_said = True
    noun: Noun = CHARACTER

    def find(self, evaluator: Evaluator, scope: Bounds) -> Iterable[Found]:
        return Every(LETTER).find(evaluator, scope)


class Named(Term, frozen=True):
    """ "'total'", "a * b": the copies of some text."""

    name: str

    def find(self, evaluator: Evaluator, scope: Bounds) -> Iterator[Found]:
        index = evaluator.index
        if not (found := copies_of(index, self.name, scope)).places:
            evaluator.lack("none", self, scope)
        if len(found.places) > MOST_PLACES:
            yield found
            return
        if evaluator.is_loose and found.places and _is_one_piece(index, scope):
            # "The n in the writeln" is more often in the call than in the word.
            yield found if found.places == [scope] else Found(found.places, ("part of the word",))
            return
        if evaluator.is_loose and len(self.name) == 1 and found.liberties == ("sounds alike",):
            yield Found(_substrings(index, self.name, scope), ("inside a token",))
        in_code = [place for place in found.places if index.kind_at(*place) not in PROSE]
        if len(in_code) == len(found.places):
            yield found
            return
        strings = [string for place in found.places if (string := _string_around(index, place))]
        if len(strings) == len(found.places) and not _is_one_token(index, self.name):
            yield Found(strings, found.liberties)  # To quote all of a string is to name it.
            return
        yield found
        yield Found(strings, (*found.liberties, "whole string"))
        yield Found(in_code, (*found.liberties, "in code"))


def _string_around(index: Index, place: Bounds) -> Bounds | None:
    """The string that holds nothing but the place, which may be a blank."""
    quoted = place[0] - 1, place[1] + 1
    is_all_of_it = index.kind_at(*place) == "string" and is_token(index, quoted)
    return quoted if is_all_of_it else string_filled_by(index, place)


def copies_of(index: Index, name: str, scope: Bounds) -> Found:
    """The copies that are spelt so; else those that sound so; else those inside a word."""
    if _is_one_token(index, name):
        items = index.named(name)
        places: Sequence[Bounds] = Places(items.bounds, range(*items.window(*scope)))
        if len(places) <= MOST_PLACES:
            places = [place for place in places if within(place, scope)]
        if places:
            return Found(places)
    runs = runs_of(index)
    heard = list(islice(runs.find(runs.code_of(name), scope), 10 * MOST_PLACES))
    if spelt := [place for place in heard if is_spelt(index, place, name)]:
        return Found(spelt)
    if _is_one_piece(index, scope):
        return Found(_substrings(index, name, scope))
    if heard:
        return Found([_whole_token(index, place) for place in heard], ("sounds alike",))
    return Found(_substrings(index, name, scope) if name.strip() else [], ("inside a word",))


def _is_one_token(index: Index, name: str) -> bool:
    return len(name) == 1 or bool(words.WORD.fullmatch(name)) or name.lower() in _signs(index)


@per_text
def _signs(index: Index) -> set[str]:
    """The operators and numbers of a text, in lower case."""
    kinds = dict(zip(index.token_texts, index.token_kinds, strict=True))
    wanted = ("operator", "number", "punctuation")
    return {text.lower() for text, kind in kinds.items() if kind in wanted}


def _is_one_piece(index: Index, scope: Bounds) -> bool:
    is_short = scope[1] - scope[0] <= 1000
    is_held = is_short and bool(index.tokens.holders(*scope) or index.words.holders(*scope))
    return is_held and " " not in index.text[slice(*scope)]


def _whole_token(index: Index, run: Bounds) -> Bounds:
    """ "The equals sign" of a line that has only `:=` is that token."""
    for token, bounds in index.tokens.holders(*run):
        return run if index.token_kinds[token] in PROSE else bounds
    return run


def _substrings(index: Index, text: str, scope: Bounds) -> list[Bounds]:
    flags = re.NOFLAG if index.language.case_matters else re.IGNORECASE
    matches = re.compile(words.pattern_for(text), flags).finditer(index.text, *scope)
    return [index.widen(*match.span()) for match in islice(matches, 10 * MOST_PLACES)]


class Called(Term, frozen=True):
    """ "word 'total'", "string 'so far'": the things of a noun that a name stands for."""

    noun: Noun
    name: str
    traits: ClassVar[tuple[Trait, ...]] = ()
    """If there are any, only a noun with one of them is called in this way."""

    def makes_sense(self) -> bool:
        return not self.traits or any(trait in self.noun.traits for trait in self.traits)

    def find(self, evaluator: Evaluator, scope: Bounds) -> Iterable[Found]:
        index, noun = evaluator.index, self.noun
        if Trait.CHARACTER in noun.traits:
            lists = [Found(_substrings(index, self.name, scope))]
        elif noun is WORD and words.WORD.fullmatch(self.name):
            lists = [copies_of(index, self.name, scope)]
        else:
            lists = grouped(self.readings(evaluator, scope), noun)
        if not any(found.places and not found.liberties for found in lists):
            evaluator.lack("none", self, scope)
        return lists

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        index, noun = evaluator.index, self.noun
        if Trait.TITLED in noun.traits or Trait.LABELLED in noun.traits:
            owners = titled(index, noun, self.name) or titled(index, noun, f"'{self.name}'")
            yield from ((owner, ()) for owner in owners if scope[0] <= owner[0] < scope[1])
            if not evaluator.is_loose:
                return
        if Trait.POINT in noun.traits:
            return
        copies, taken, _ = evaluator.few(copies_of(index, self.name, scope))
        items = noun.items(index, scope)
        for copy in copies:
            holders = [holder for _, holder in items.holders(*copy)]
            opened = [holder for holder in holders if holder[0] == copy[0]]
            if copy in holders:
                yield copy, taken
            elif holders and Trait.LITERAL in noun.traits:
                is_all = string_content(index, holders[0]) == copy
                yield holders[0], taken if is_all else (*taken, "part of its text")
            elif opened and isinstance(items, Nest) and Trait.TITLED not in noun.traits:
                yield opened[0], taken
            elif holders and noun is LINE:
                yield holders[0], taken
            elif holders and Trait.TITLED not in noun.traits:
                yield holders[0], (*taken, f"{noun.name} that has the name")
            if copy not in holders and noun is not LINE and noun.name not in PROSE:
                yield copy, (*taken, "name alone" if holders else "name of another noun")


class Titled(Called, frozen=True):
    """ "procedure Swap" """

    traits = (Trait.TITLED,)
    only_said = True


class Labelled(Called, frozen=True):
    """ "the case branch for '7'" """

    traits = (Trait.LABELLED, Trait.TITLED, Trait.KEYWORDED)


class Keyworded(Called, frozen=True):
    """ "while loop" """

    traits = (Trait.KEYWORDED,)
    only_said = True


class Valued(Called, frozen=True):
    """ "number 10" """

    traits = (Trait.VALUE,)
    only_said = True


class Letter(Term, frozen=True):
    """ "letter 'a'" """

    name: str

    def find(self, evaluator: Evaluator, scope: Bounds) -> Iterable[Found]:
        return Called(CHARACTER, self.name).find(evaluator, scope)


class Declaring(Term, frozen=True):
    """ "the declaration of 'total'", "the type of 'n'", "the value of 'width'" """

    noun: Noun
    name: str

    def makes_sense(self) -> bool:
        return Trait.DECLARES in self.noun.traits

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        return [(item, ()) for item in declared_with(evaluator.index, self.noun, self.name, scope)]


class Nested(Term, frozen=True):
    """ "inner loop", "outer if": one that is in another of its kind, or has one in it."""

    depth: str
    kind: Term

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        index = evaluator.index
        for found in evaluator.found(self.kind, scope):
            places, liberties, _ = evaluator.few(found)
            extents = [(starting_at(index, "statement", at[0]) or [at])[-1] for at in places]
            around: list[int] = []
            for at, extent in enumerate(extents):
                around = [outer for outer in around if within(extent, extents[outer])]
                if around:
                    yield places[at if self.depth == "inner" else around[0]], liberties
                around.append(at)


class Cased(Term, frozen=True):
    """ "capital L" """

    casing: str
    kind: Term

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        fits = str.isupper if self.casing == "upper" else str.islower
        text = evaluator.index.text
        return (
            each for each in evaluator.each(self.kind, scope) if fits(text[slice(*each[0])][:1])
        )


class Whole(Term, frozen=True):
    """ "whole writeln": all that a token heads. Any other place is whole as it is."""

    kind: Term

    def readings(self, evaluator: Evaluator, scope: Bounds) -> Readings:
        index = evaluator.index
        for place, liberties in evaluator.each(self.kind, scope):
            wholes = [] if is_line(index, place) else list(headed_by(index, place))
            yield from ((whole, liberties) for whole in wholes[:1] or [place])


class One(Term, frozen=True):
    """ "one", as in "the second one": the things like what was last spoken of.

    If several things were spoken of, it is first of all those.
    """

    def find(self, evaluator: Evaluator, scope: Bounds) -> Iterator[Found]:
        previous = evaluator.context.previous
        is_among_them = len(previous) > 1 and scope == evaluator.index.whole
        if is_among_them:
            yield Found(list(previous))
        for place in (place for place in previous if place[0] < place[1]):
            for places, liberties, noun in self._like(evaluator, place, scope):
                yield Found(places, (*liberties, "like one") if is_among_them else liberties, noun)

    def _like(self, evaluator: Evaluator, place: Bounds, scope: Bounds) -> Iterator[Found]:
        index = evaluator.index
        kind = index.kind_at(*place) if is_token(index, place) else None
        if is_line(index, place) and not kind:
            yield from Every(LINE).find(evaluator, scope)
            return
        if kind not in PROSE:
            yield copies_of(index, index.text[place[0] : place[1]][:200], scope)
        items = index.of_kind(kind) if kind else index.structures("statement")
        alike = Places(items.bounds, range(*items.window(*scope)))
        yield Found(alike, () if kind in PROSE else ("of its kind",))
