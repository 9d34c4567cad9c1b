"""Numbers in words, in both directions."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from msggen.source.runs import as_heard
from msggen.wording.locale import FORMS, Locale, alternatives, first_of, in_every_form

_LAST_SPELT_OUT = 99
_FIGURES = re.compile(r"([0-9]{1,15})(\D*)")
_MOST_DIGITS = 4


class Number(NamedTuple):
    """The words up to `stop` as a number. One that is `spelt` was said digit by digit."""

    stop: int
    value: int
    is_ordinal: bool
    spelt: bool = False


class Numbers:
    def __init__(self, locale: Locale) -> None:
        self._table = table = locale.lexicon["numbers"]
        self._cardinals = _by_value(table["cardinals"], table["tens"], first=0)
        self._ordinals = _by_value(table["ordinals"], table["ordinal_tens"], first=1)
        listed = [
            *((word, value, False) for value, word in self._cardinals.items()),
            *((word, value, True) for value, word in self._ordinals.items()),
            *((word, value, False) for word, value in table["more"].items()),
            *((word, value, True) for word, value in table["more_ordinals"].items()),
        ]
        self.words = {
            as_heard(form): (value, is_ordinal)
            for word, value, is_ordinal in listed
            for form in in_every_form(word)
        }
        self.joiners = alternatives(table["joiners"])
        endings = [*table["ordinal_endings"].values(), *alternatives(table["more_endings"])]
        self._endings = {form for each in endings for form in each.split(FORMS)}

    def rank(self, rank: int) -> str:
        """ "third", "twenty-first", "120th", and for -2 "second to last"."""
        if rank < 0:
            return first_of(self._table["from_last"]).format(rank=self.rank(-rank))
        if rank in self._ordinals:
            return self._ordinals[rank]
        if rank > _LAST_SPELT_OUT:
            endings = self._table["ordinal_endings"]
            ending = endings[max(filter(str(rank).endswith, endings), key=len)]
            return FORMS.join(f"{rank}{form}" for form in ending.split(FORMS))
        tens = rank - rank % 10
        pattern: str = self._table["compound_ordinal"]
        return pattern.format(
            tens=self._cardinals.get(tens),
            ordinal_tens=self._ordinals[tens],
            ordinal=self._ordinals[rank % 10],
        )

    def starting_at(self, words: Sequence[str], start: int) -> list[Number]:
        """The numbers that start at a word, the shortest first: "twenty one" gives 20 and 21."""
        figures = _FIGURES.fullmatch(words[start])
        if figures and (not figures[2] or figures[2] in self._endings):
            return [Number(start + 1, int(figures[1]), bool(figures[2]))]
        if words[start] not in self.words:
            return []
        found = list(self._in_words(words, start))
        return found + [each for each in self._spelt(words, start) if each.stop > found[-1].stop]

    def _in_words(self, words: Sequence[str], start: int) -> Iterator[Number]:
        finished, current, room = 0, 0, 1000  # The next word must be worth less than `room`.
        for at in range(start, len(words)):
            if at > start and words[at] in self.joiners and room:
                continue
            if words[at] not in self.words:
                return
            value, is_ordinal = self.words[words[at]]
            if at > start and self.words.get(words[at - 1], (0, False))[1] > is_ordinal:
                return  # Only another ordinal goes on from one, as in "vigésimo primero".
            if value in (100, 1000) and current < value:
                current, room = max(current, 1) * value, value
                if value == 1000:
                    finished, current = current, 0
            elif value < room and (value or at == start):
                current += value
                takes_units = value % 10 == 0 and (value >= 20 or is_ordinal)
                room = 100 if value >= 100 else 10 if takes_units else 0
            else:
                return
            yield Number(at + 1, finished + current, is_ordinal)
            if is_ordinal and room != 10:
                return

    def _spelt(self, words: Sequence[str], start: int) -> Iterator[Number]:
        """ "five five" and "one oh five" """
        digits = ""
        for at in range(start, min(start + _MOST_DIGITS, len(words))):
            is_zero = words[at] == self._table["zero_digit"]
            value, is_ordinal = (0, False) if is_zero else self.words.get(words[at], (0, True))
            if is_ordinal or value > 9:
                return
            digits += str(value)
            yield Number(at + 1, int(digits), False, spelt=True)


def _by_value(units: str, tens: str, first: int) -> dict[int, str]:
    counted = dict(enumerate(alternatives(units), first))
    round_numbers = alternatives(tens)
    return counted | dict(
        zip(range(100 - 10 * len(round_numbers), 100, 10), round_numbers, strict=True)
    )


numbers_of = cache(Numbers)
