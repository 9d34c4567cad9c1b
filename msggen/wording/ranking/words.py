"""The words of a phrase that count as evidence, each with what it seems to be."""

from typing import NamedTuple

from msggen.wording.dictionary import SYMBOL, stem_of
from msggen.wording.lattice import Edge
from msggen.wording.loose_lattice import BLANK, LooseLattice

_TELLING_LENGTH = 5


class Word(NamedTuple):
    """The tokens from `start` up to `stop`. A whole quotation is one word.

    Its `form` is the same in every program, and its `sort` in every locale. So are its `senses`.
    """

    start: int
    stop: int
    form: str
    sort: str
    senses: tuple[str, ...]

    @property
    def is_content(self) -> bool:
        return self.sort in ("name", "quotation", "noun", "symbol", "act", "rank")


def words_of(lattice: LooseLattice) -> list[Word]:
    covering: list[list[Edge]] = [[] for _ in lattice.tokens]
    for edges in lattice.edges:
        for edge in edges:
            for at in range(edge.start, edge.stop):
                covering[at].append(edge)
    words: list[Word] = []
    for at, edges in enumerate(covering):
        if words and at < words[-1].stop:
            continue
        if lattice.quoted[at]:
            stop = next(edge.stop for edge in edges if edge.start == at)
            words.append(Word(at, stop, "QUOTATION", "quotation", ()))
        else:
            words.append(_word(lattice, at, edges))
    return words


def _word(lattice: LooseLattice, at: int, edges: list[Edge]) -> Word:
    dictionary, word = lattice.dictionary, lattice.respelt.get(at, lattice.words[at])
    labels = {edge.label for edge in edges if "misspelt" not in edge.liberties}
    names = [edge for edge in edges if edge.label == "{name}" and not edge.liberties]
    acts = dictionary.acts.get(stem_of(word), ())
    if word in dictionary.articles:
        sort = "article"
    elif word == BLANK:
        sort = "filler"
    elif lattice.is_sentence_mark(at):
        sort = "stop"
    elif word in dictionary.negations:
        sort = "negation"
    elif fixed := next((name for name in _SORTS if f"{{{name}}}" in labels), ""):
        sort = fixed
    elif SYMBOL in labels or not word[-1].isalnum():
        sort = "symbol"
    elif names:
        sort = "name"
    elif word in dictionary.fillers:
        sort = "filler"
    else:
        sort = "link" if labels - {"{name}"} else "act" if acts else "unknown"
    form = "NUMBER" if word.isdecimal() else word[:_TELLING_LENGTH]
    senses = [_sense(edge) for edge in edges if edge.label[0] != "(" and edge.label != "{name}"]
    return Word(at, at + 1, form, sort, tuple(dict.fromkeys([*senses, *acts])))


# A word that may be several of these is taken for the first.
_SORTS = ("rank", "number", "noun", "side", "edge", "memory", "depth", "style")


def _sense(edge: Edge) -> str:
    if edge.label == "{noun}":
        return f"noun {edge.value.name}"
    is_figure = isinstance(edge.value, str) and edge.value.isdecimal()
    if edge.value is None or is_figure or edge.label in ("{number}", "{amount}"):
        return edge.label
    return f"{edge.label} {edge.value}"
