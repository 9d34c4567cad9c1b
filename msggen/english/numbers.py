"""Numbers in words, in both directions."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

LAST_SPELT_OUT = 99
_FIGURES = re.compile(r"([0-9]{1,15})(st|nd|rd|th)?")
_SCALES = {"hundred": 100, "thousand": 1000}
_ORDINAL_SCALES = {"hundredth": 100, "thousandth": 1000}


@lru_cache(maxsize=1024)
def ordinal(number: int) -> str:
    """ "third", "twenty-first", "120th" """
    from num2words import num2words

    return str(num2words(number, to="ordinal" if number <= LAST_SPELT_OUT else "ordinal_num"))


@cache
def number_words() -> dict[str, tuple[int, bool]]:
    """From each single word below a hundred to its value, and whether it is an ordinal."""
    from num2words import num2words

    values = (*range(20), *range(20, 100, 10))
    cardinals = {str(num2words(value)): (value, False) for value in values}
    cardinals["nought"] = 0, False
    return cardinals | {ordinal(value): (value, True) for value in values[1:]}


def is_number_word(word: str) -> bool:
    return word in number_words() or word in _SCALES or word in _ORDINAL_SCALES


def numbers_at(words: Sequence[str], start: int) -> Iterator[tuple[int, int, bool]]:
    """The numbers that start at a word, the shortest first: (end, value, is ordinal).

    "twenty one" gives 20 and 21. "one hundred and five" and "one oh five" both come to 105.
    """
    if figures := _FIGURES.fullmatch(words[start]):
        yield start + 1, int(figures[1]), bool(figures[2])
        return
    finished, current, room = 0, 0, 100  # The next word must be worth less than `room`.
    for at in range(start, len(words)):
        word = words[at]
        if at > start and (word == "-" or (word == "and" and room == 100)):
            continue
        if word == "oh" and at == start + 1 and 0 < current < 10:
            current, room = current * 100, 10
            continue
        if scale := _SCALES.get(word) or _ORDINAL_SCALES.get(word):
            if current >= scale:
                return
            current, room = max(current, 1) * scale, 100
            if scale == 1000:
                finished, current = current, 0
            is_ordinal = word in _ORDINAL_SCALES
        else:
            value, is_ordinal = number_words().get(word, (room, False))
            if value >= room or (value == 0 and at > start):
                return
            current += value
            room = 10 if value >= 20 else 0
        yield at + 1, finished + current, is_ordinal
        if is_ordinal:
            return
