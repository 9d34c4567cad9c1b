"""From a question, as msggen read it, to its answer."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from msggen import Program, Request, Span
from tutor_demo.checker.checking import typed_tree
from tutor_demo.checker.meaning.kinds import Symbol
from tutor_demo.checker.syntax.dialect import words
from tutor_demo.locales import tr
from tutor_demo.questions.facts import Facts, has_values
from tutor_demo.questions.flow import Flow
from tutor_demo.questions.glossary import Entry, entry_for, glossary
from tutor_demo.questions.origins import Origins
from tutor_demo.questions.places import Answer, Places
from tutor_demo.questions.subjects import Subjects
from tutor_demo.tracing import Trace

ABOUT_THE_RUN = ("ask_value", "ask_flow", "ask_origin", "ask_printed")
_GENERAL = ("ask_meaning", "ask_if", "ask_beyond")
_SURE_TOPIC, _POSSIBLE_TOPIC = 0.5, 0.12
# What it adds to a topic's chance that the question has a word which its entry explains.
_FOR_ITS_WORD = 0.35
# The "e+" of 2.5E+001 is a word of its own.
_WORD = re.compile(r"(?<=\d)e[+-]|\d+|\w+|[^\w\s]+")
_ALSO_IN_TALK = words("and or not of in with if then for to do program type text set , . - ( ) '")


class Oracle:
    """Knows a program, and perhaps its last run."""

    def __init__(
        self, program: Program, folder: Path | None, trace: Trace | None = None, *, numbers: bool
    ) -> None:
        tree = trace.tree if trace else typed_tree(program, folder)
        self._places = Places(Facts(tree), numbers=numbers) if tree else None
        self._flow = Flow(trace, self._places) if trace and self._places else None

    def lacks(self, asked: Request) -> Literal["tree", "run"] | None:
        """What a full answer would need."""
        if self._places is None and asked.intent not in _GENERAL:
            return "tree"
        return "run" if self._flow is None and asked.intent in ABOUT_THE_RUN else None

    def answer(
        self, asked: Request, sentence: str, chosen: Span | None = None
    ) -> Answer | list[Span] | None:
        """What is known of the program comes first, and then what the glossary adds.

        A list holds places of which one must be `chosen` first.
        """
        entries, is_sure = _entries_for(asked, sentence)
        if self._places and asked.intent not in _GENERAL:
            subjects = Subjects(self._places.facts, asked, sentence, chosen)
            if found := self._about_the_program(self._places, asked, sentence, subjects):
                added = [each.in_short for each in entries if each.in_short not in found.text]
                return found._replace(text="\n".join([found.text, *added[:1]]))
            if not is_sure and len(subjects.rivals) > 1:
                return subjects.rivals
        if not is_sure and asked.intent in ("ask_if", "ask_beyond"):
            return None
        doubt = [] if is_sure else [tr("I am not sure that I understood. This may help.")]
        texts = [entry.in_full for entry in entries]
        return Answer("\n\n".join([*doubt, *texts])) if texts else None

    def about(self, place: Span) -> Answer | None:
        """What is there and, after a run, what it held or how often it ran."""
        if self._places is None:
            entry = entry_for(place.text)
            return Answer(entry.in_short) if entry else None
        facts, found = self._places.facts, self._places.about(place)
        if found is None or found.place is None or self._flow is None:
            return found
        first, *others = facts.lexemes_in(found.place)
        if others and (home := facts.home_of(first)):
            more = self._flow.in_brief(home)
        elif (symbol := facts.own_symbol(first)) and symbol.role == "variable":
            more = Origins(self._flow).values_of(symbol).text
        else:
            more = ""
        return found._replace(text=f"{found.text}\n{more}".strip())

    def _about_the_program(
        self, places: Places, asked: Request, sentence: str, subjects: Subjects
    ) -> Answer | None:
        intent, flow, names = asked.intent, self._flow, subjects.names
        if intent == "ask_origin" and flow and not subjects.written:
            intent = "ask_printed"
        if intent == "ask_program":
            return places.about_program()
        if intent == "ask_what" and subjects.place:
            return self.about(subjects.place)
        if intent == "ask_flow" and flow:
            statement = subjects.statement
            return flow.of(statement) if statement else flow.overall()
        if flow and (intent == "ask_printed" or (intent in ABOUT_THE_RUN and not names)):
            statement, origins = subjects.statement, Origins(flow)
            if intent == "ask_value":
                return origins.last_values()
            found = origins.of_output(sentence, statement)
            return found or (flow.of(statement) if statement else None)
        if intent in ("ask_flow", "ask_printed"):
            return self.about(subjects.place) if subjects.place else None
        return _joined([self._about_name(places, intent, name, asked.line) for name in names])

    def _about_name(self, places: Places, intent: str, symbol: Symbol, line: Span | None) -> Answer:
        assert symbol.declared
        if intent == "ask_what":
            return self.about(places.facts.span(symbol.declared)) or places.declaration(symbol)
        if intent == "ask_used":
            return places.uses(symbol)
        if intent == "ask_declared" or not has_values(symbol):
            return places.declaration(symbol)
        if self._flow is None or intent == "ask_set":
            return places.settings(symbol)
        origins = Origins(self._flow)
        return (
            origins.values_of(symbol, line) if intent == "ask_value" else origins.of_value(symbol)
        )


def _joined(answers: Sequence[Answer]) -> Answer | None:
    rows = [row for answer in answers for row in answer.text.split("\n")]
    return Answer("\n".join(rows), answers[0].place) if answers else None


def _entries_for(asked: Request, sentence: str) -> tuple[list[Entry], bool]:
    """The likeliest two, and whether the first is sure."""
    said = set(_WORD.findall(sentence.lower())) - _ALSO_IN_TALK
    topics = dict(asked.topics)
    chances = {}
    for name, entry in glossary().items():
        chance = topics.get(name, 0.0)
        if not said.isdisjoint(entry.words.split()):
            chance += _FOR_ITS_WORD if chance else _POSSIBLE_TOPIC
        chances[entry] = chance
    likely = [entry for entry in chances if chances[entry] >= _POSSIBLE_TOPIC]
    likely = sorted(likely, key=chances.__getitem__, reverse=True)[:2]
    likely = [entry for entry in likely if chances[entry] >= chances[likely[0]] / 2]
    return likely, bool(likely) and chances[likely[0]] >= _SURE_TOPIC
