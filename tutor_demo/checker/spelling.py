"""Which word a mistyped one was meant to be."""

from collections.abc import Iterable, Iterator


def slips(typed: str, meant: str, most: int = 2) -> int:
    """How many letters are missing, extra, wrong or swapped; `most + 1` if more than `most`."""
    if abs(len(typed) - len(meant)) > most:
        return most + 1
    same = 0
    while same < min(len(typed), len(meant)) and typed[same] == meant[same]:
        same += 1
    typed, meant = typed[same:], meant[same:]
    if not typed or not meant:
        return len(typed) + len(meant)
    if most == 0:
        return 1
    rests = [(typed[1:], meant), (typed, meant[1:]), (typed[1:], meant[1:])]
    if typed[:2] == meant[1::-1]:
        rests.append((typed[2:], meant[2:]))
    return 1 + min(slips(*rest, most - 1) for rest in rests)


def near_words(typed: str, known: Iterable[str]) -> Iterator[tuple[str, int]]:
    """Each known word that the typed one may be a slip for, with the number of slips.

    That is one slip, or two if both words are long.
    """
    letters = set(typed)
    for word in known:
        most = 2 if min(len(typed), len(word)) > 4 else 1
        if abs(len(word) - len(typed)) > most or len(letters.symmetric_difference(word)) > 2 * most:
            continue
        distance = slips(typed, word, most)
        if 0 < distance <= most and max(len(typed), len(word)) > 1:
            yield word, distance
