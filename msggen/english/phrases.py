"""Putting a reference's moves into English."""

from collections.abc import Sequence

from msggen.english.vocabulary import LINK_WORDS, ordinal
from msggen.operators.moves import Move


def phrase_of(moves: Sequence[Move]) -> str:
    """LINE ORDINAL WORD HIGHLIGHT gives "the highlighted word of the third line".

    Each move takes the phrases of its anchors and its scope off a stack, and leaves its own.
    """
    phrases: list[str] = []
    for move in moves:
        pick = move.pick
        wording = pick.wording
        anchors = [phrases.pop().removeprefix(wording.shared) for _ in pick.anchors][::-1]
        scope = phrases.pop() if move.nested else ""
        quoted = f"'{pick.name}'"
        plain_title = pick.name.isidentifier() and pick.name.isascii()
        phrase = wording.template.format(
            *anchors,
            noun=move.noun.said,
            k=pick.index,
            ordinal=ordinal(pick.index) if pick.index and "{ordinal}" in wording.template else "",
            name=quoted,
            title=pick.name if plain_title and pick.name.lower() not in LINK_WORDS else quoted,
            scope=scope,
        )
        if scope and not wording.takes_scope:
            phrase = f"{phrase} {wording.link_for(move.noun)} {scope}"
        phrases.append(phrase)
    return phrases.pop()
