"""Which names and statements a question is about."""

import re

from msggen import Request, Span
from tutor_demo.checker.meaning.kinds import Symbol
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.questions.facts import ACTIONS, Facts, actions_in

# An answer says what it is about and changes nothing, so a place need not be as sure as an edit's.
_LIKELY, _POSSIBLE = 0.55, 0.2
_MOST_NAMES = 3
# As "a" and "no" are, a short name with a vowel may be a word of the question's own language.
_MAY_BE_A_WORD = re.compile(r"[aeiouy]\w?|\w[aeiouy]", re.IGNORECASE)


class Subjects:
    """`chosen` is the place that the student picked when asked which one was meant."""

    def __init__(self, facts: Facts, asked: Request, sentence: str, chosen: Span | None) -> None:
        self._facts = facts
        self._asked = asked
        self._words = re.findall(r"\w+", sentence.lower())
        likely = asked.places[0] if asked.places and asked.place_chance >= _LIKELY else None
        self.place = chosen or (None if asked.line else self._quoted()) or likely or asked.line

    @property
    def names(self) -> list[Symbol]:
        """Those that the question writes out, or else the first at its place."""
        return self.written or (self._facts.symbols_in(self.place)[:1] if self.place else [])

    @property
    def written(self) -> list[Symbol]:
        facts, places = self._facts, self._asked.places
        at_place = self._facts.symbols_in(self.place) if self.place else []
        offered = {place.text.lower() for place in places[:1]}
        found: list[Symbol] = []
        for word in dict.fromkeys(self._words):
            if word in offered or not _MAY_BE_A_WORD.fullmatch(word):
                there = [each for each in at_place if each.name.lower() == word]
                found += there or [each for each in facts.symbols if each.name.lower() == word]
        return found[:_MOST_NAMES]

    @property
    def statement(self) -> Node | None:
        """The statement or routine at the place, or else a routine that the question names."""
        routines = filter(None, map(self._facts.routine_of, self.names))
        return (self.place and self._statement_at(self.place)) or next(routines, None)

    @property
    def rivals(self) -> list[Span]:
        """Statements of one kind that the words fit about equally, such as two loops."""
        asked = self._asked
        if self.place or 0 < asked.place_chance < _POSSIBLE:
            return []
        found = {id(node): (node, at) for at in asked.places if (node := self._statement_at(at))}
        is_one_kind = len({node.kind for node, _ in found.values()}) == 1
        return [at for _, at in found.values()] if is_one_kind else []

    def _quoted(self) -> Span | None:
        """The one string with which a question on the flow ends: "why does it not print Hello?"."""
        found = [
            place
            for place in map(self._facts.span, self._facts.tree.lexemes)
            if place.text.startswith("'")
            and (words := re.findall(r"\w+", place.text.lower()))
            and self._words[-len(words) :] == words
        ]
        return found[0] if len(found) == 1 and self._asked.intent == "ask_flow" else None

    def _statement_at(self, place: Span) -> Node | None:
        facts = self._facts
        lexemes, symbols = facts.lexemes_in(place), facts.symbols_in(place)
        home = next(filter(None, map(facts.home_of, lexemes)), None)
        is_a_name = len(lexemes) == 1 or (home and home.kind == "heading")
        if symbols and is_a_name and (routine := facts.routine_of(symbols[0])):
            return routine
        if home and home.kind == "if" and lexemes[0].key == "else":
            branch: Node = home.children[-1]
            return branch if branch.kind in ACTIONS else next(actions_in(branch), home)
        return home if home and home.kind in ACTIONS else None
