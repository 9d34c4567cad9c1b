"""Which word a mistyped one was meant to be."""

from collections.abc import Iterable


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


def closest(typed: str, known: Iterable[str]) -> str | None:
    """The first of the known words that is fewest slips away, if any is near enough."""
    best, most, letters = None, 1 if len(typed) < 5 else 2, set(typed)
    for word in known:
        if abs(len(word) - len(typed)) > most or len(letters.symmetric_difference(word)) > 2 * most:
            continue
        distance = slips(typed, word, most)
        if 0 < distance <= (most if len(word) > 4 else 1) and max(len(typed), len(word)) > 1:
            if distance == 1:
                return word
            best, most = word, 1
    return best
