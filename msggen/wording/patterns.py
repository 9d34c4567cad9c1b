"""Constructions, which pair a term with its wordings. A locale's table explains their notation."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple

from msggen.operators.terms.evaluator import Term, plain
from msggen.operators.terms.kinds import Called, Named

SLOT = re.compile(r"\{(\w+)(?::(\w+))?\}")
_USES = ("says", "formerly", "reads", "strains")
_ELEMENT = re.compile(r"(\{[\w:]+\}|<\w+>|\([^)]*\)|[^\s?]+)(\??)")
# What fills a term's field, where that is not the category of the same name.
_USUAL_CATEGORY = {
    **dict.fromkeys(("scope", "anchor", "first", "last"), "place"),
    "last_number": "number",
}


class Wording(NamedTuple):
    """It is said `when` each of those slots holds a term with one of the tags, or such a value."""

    words: str
    when: Mapping[str, list[str]] = {}

    def suits(self, term: Term) -> bool:
        held = ((getattr(term, slot), tags) for slot, tags in self.when.items())
        return all(
            not tags_of(each).isdisjoint(tags) if isinstance(each, Term) else each in tags
            for each, tags in held
        )


def tags_of(term: Term) -> set[str]:
    """What a wording may depend on: the class of a term and of its head, and the head's noun."""
    head = plain(term)
    name = type(head).__name__
    while inner := getattr(head, "item", None) or getattr(head, "kind", None):
        head = plain(inner)
    if not (noun := getattr(head, "noun", None)):
        is_letter = isinstance(head, Named) and len(head.name) == 1 and head.name.isalpha()
        return {name, type(head).__name__, *["one letter"] * is_letter}
    return {
        name,
        type(head).__name__,
        noun.name,
        *([] if isinstance(head, Called) else [f"{name} {noun.name}"]),
    }


@dataclass(frozen=True, eq=False)
class Construction:
    term: type[Term]
    makes: str
    says: list[Wording]
    formerly: list[Wording]
    reads: list[Wording]
    strains: list[Wording]

    @staticmethod
    def from_table(term: type[Term], table: Mapping[str, Any]) -> "Construction":
        def wordings(key: str) -> list[Wording]:
            listed = [table[key]] if isinstance(table.get(key), str) else table.get(key, [])
            return [Wording(each) if isinstance(each, str) else Wording(**each) for each in listed]

        return Construction(term, table["makes"], *map(wordings, _USES))


class Ending(NamedTuple):
    """A wording that has been matched, and the fields that its slots fill."""

    construction: Construction
    wording: Wording
    fields: tuple[str, ...]


def category_of(slot: re.Match[str]) -> str:
    return slot[2] or _USUAL_CATEGORY.get(slot[1], slot[1])


def sequences(pattern: str) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
    """Each sequence of labels that a pattern reads, with the fields that its slots fill."""
    elements = [(each, "") if optional else (each,) for each, optional in _ELEMENT.findall(pattern)]
    for chosen in product(*elements):
        slots = [SLOT.fullmatch(element) for element in chosen]
        labels = (
            f"{{{category_of(slot)}}}" if slot else element
            for element, slot in zip(chosen, slots, strict=True)
        )
        yield tuple(filter(None, labels)), tuple(slot[1] for slot in slots if slot)


@dataclass
class State:
    """A beginning that several patterns share."""

    next: dict[str, "State"] = field(default_factory=dict)
    complete: list[Ending] = field(default_factory=list)

    def add(self, labels: tuple[str, ...], ending: Ending) -> None:
        state = self
        for label in labels:
            state = state.next.setdefault(label, State())
        if all(other[::2] != ending[::2] for other in state.complete):
            state.complete.append(ending)
