"""Which word a mistyped one was meant to be."""

from collections.abc import Iterable, Iterator


def near_words(typed: str, known: Iterable[str]) -> Iterator[tuple[str, int]]:
    """Each known word that the typed one may be a slip for, with the number of slips.

    A slip is a letter that is missing, extra, wrong or swapped. Two long words may differ by two.
    """
    from rapidfuzz.distance import OSA  # most programs have no misspelt word

    for word in known:
        most = 2 if min(len(typed), len(word)) > 4 else 1
        distance = OSA.distance(typed, word, score_cutoff=most)
        if 0 < distance <= most and max(len(typed), len(word)) > 1:
            yield word, distance
