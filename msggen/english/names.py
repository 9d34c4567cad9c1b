"""Finding the runs of a phrase that are the program's own text, whether typed or dictated."""

from collections.abc import Iterator
from typing import NamedTuple

from msggen.english.meanings.values import Name
from msggen.english.numbers import number_words
from msggen.source.runs import Runs

# How many words may make up one dictated name, such as "c r t" or "total stu".
_LONGEST_JOIN = 12
_LONGEST_RUN = 60
_SOUNDS_LIKE = {"right": "write", "red": "read", "reed": "read"}
_HEARD_AS = {**_SOUNDS_LIKE, "line": "ln", "underscore": ""}


class Piece(NamedTuple):
    """Some tokens, up to `stop`, read as a piece of code. It is `typed` if it is just as given."""

    stop: int
    text: str
    typed: bool


def joined_pieces(words: list[str], start: int, runs: Runs) -> Iterator[Piece]:
    """The names of the program that several words make when they are run together."""
    spellings = [""]
    for at in range(start, min(start + _LONGEST_JOIN, len(words))):
        word = words[at]
        if not word[0].isalnum() or (at - start > 5 and len(word) > 1):
            return
        forms = [word]
        if word in _HEARD_AS:
            forms.append(_HEARD_AS[word])
        elif at > start and word in number_words():
            forms.append(str(number_words()[word][0]))
        spellings = [begun + form for begun in spellings for form in forms]
        spellings = [spelling for spelling in spellings if runs.some_word_starts_with(spelling)]
        if not spellings:
            return
        new = (whole for whole in spellings if at > start or whole == _SOUNDS_LIKE.get(word))
        yield from (Piece(at + 1, whole, False) for whole in new if runs.code_of(whole))


def runs_from(
    start: int, pieces: list[list[Piece]], runs: Runs
) -> Iterator[tuple[int, Name, bool]]:
    """Each run of the program that starts at a token: (stop, name, whether it is all typed)."""
    waiting = [(start, "", "", True)]
    seen = set()
    while waiting:
        at, text, code, typed = waiting.pop()
        for piece in pieces[at] if at < min(len(pieces), start + _LONGEST_RUN) else ():
            more = runs.code_of(piece.text)
            longer = code + more
            if more and (piece.stop, longer) not in seen and (not code or runs.exists(longer)):
                seen.add((piece.stop, longer))
                apart = text[-1:].isalnum() and piece.text[0].isalnum()
                whole = f"{text} {piece.text}" if apart else text + piece.text
                waiting.append((piece.stop, whole, longer, typed and piece.typed))
                yield piece.stop, Name(whole), typed and piece.typed
