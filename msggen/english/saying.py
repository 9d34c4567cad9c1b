"""Putting a reference's moves into English, by the table of constructions."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msggen.english.constructions import SAID
from msggen.english.dictionary import is_english, word_for
from msggen.english.lexicon import (
    COUNTED_WITH_OF,
    MARKED_WITH_OF,
    OWNED_WITH_OF,
    VALUED_WORDS,
    first_of,
)
from msggen.english.numbers import ordinal
from msggen.operators.moves import Move, Pick
from msggen.operators.nouns import Noun, Trait, on_one_line
from msggen.source.index import Index
from msggen.source.items import Bounds
from msggen.source.language import Language

_SLOT = re.compile(r"\{(\w+)\}")
_OPTION_WORDS = {
    option: first_of(words) for group in VALUED_WORDS.values() for option, words in group.items()
}


def _template(form: str, kind: str) -> str:
    return SAID[form].says.replace("{sort}", "{kind}").replace("{kind}", SAID[kind].says)


class English:
    """The wording of steps in one text. With `careful`, things are "on" a line, not "in" it."""

    def __init__(self, index: Index, careful: bool) -> None:
        self._index = index
        self._language = index.language
        self.careful = careful

    def length(self, noun: Noun, pick: Pick) -> int:
        words = _fixed_words(pick.form, pick.kind, noun, self._language) + pick.name.count(" ")
        return words + 2 if pick.backwards and pick.index != 1 else words  # "... to last"

    def is_also_a_name(self, noun: Noun, scope: Bounds) -> bool:
        word = word_for(noun, self._language)
        if " " in word or not on_one_line(self._index, scope):
            return False
        low, high = self._index.named(word).window(*scope)
        return low < high

    def phrase_of(self, moves: Sequence[Move]) -> str:
        """LINE ORDINAL WORD HIGHLIGHT gives "the highlighted word of the third line".

        Each move takes the phrases of its anchors and its scope off a stack, and leaves its own.
        """
        stack: list[tuple[Move, str]] = []
        for move in moves:
            anchors = [stack.pop() for _ in move.pick.anchors][::-1]
            scope = stack.pop() if move.nested else None
            stack.append((move, self._step(move, anchors, scope)))
        return stack.pop()[1]

    def _step(
        self, move: Move, anchors: list[tuple[Move, str]], scope: tuple[Move, str] | None
    ) -> str:
        pick = move.pick
        template = _template(pick.form, pick.kind)
        if scope and "{scope}" not in template:
            template = SAID["inside"].says.replace("{item}", template)

        def filled(slot: re.Match[str]) -> str:
            match slot[1]:
                case "noun":
                    return word_for(move.noun, self._language)
                case "name":
                    return quoted(pick.name)
                case "title":
                    is_plain = pick.name.isidentifier() and pick.name.isascii()
                    return (
                        pick.name if is_plain and not is_english(pick.name) else quoted(pick.name)
                    )
                case "keyword" | "figure":
                    return pick.name
                case "rank":
                    return _rank(pick)
                case "number":
                    return str(pick.index)
                case "line_number":
                    return str((anchors.pop(0)[0].pick if anchors else pick).index)
                case "anchor":
                    return anchors.pop(0)[1]
                case "scope" if scope:
                    return scope[1]
                case "link":
                    return self._link(move, (scope or anchors[0])[0].noun)
            return _OPTION_WORDS[pick.option]

        return _SLOT.sub(filled, template)

    def _link(self, move: Move, outer: Noun) -> str:
        pick, name = move.pick, move.noun.name
        is_counted = pick.form == "ranked" and not pick.name and name in COUNTED_WITH_OF
        if is_counted or pick.form == "at_column":
            return "of"
        if self.careful and Trait.LINE in outer.traits:
            return "on"
        if pick.form == "definite" and name in OWNED_WITH_OF:
            return "of"
        return "of" if move.selector.mark and name in MARKED_WITH_OF else "in"


def quoted(name: str) -> str:
    return f'"{name}"' if "'" in name else f"'{name}'"


def _rank(pick: Pick) -> str:
    count = pick.index or 1
    if not pick.backwards:
        return ordinal(count)
    return "last" if count == 1 else f"{ordinal(count)} to last"


@lru_cache(maxsize=4096)
def _fixed_words(form: str, kind: str, noun: Noun, language: Language) -> int:
    """The words of a construction, with one for its name or rank and none for its anchors."""
    template = _template(form, kind).replace("{noun}", word_for(noun, language))
    words = len([word for word in template.split() if word != "{anchor}"])
    if "{scope}" in template:
        return words - 2  # The scope and its link are counted by the search.
    if form == "lines":
        return words - 4  # Each anchor is counted as "line 4", but only its number is said.
    return words
