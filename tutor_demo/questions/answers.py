"""From a question, as msggen read it, to its answer."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from msggen import Program, Request, Span
from tutor_demo.checker.checking import typed_tree
from tutor_demo.checker.meaning.kinds import Symbol
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.locales import tr
from tutor_demo.questions.facts import ACTIONS, Facts, actions_in, has_values
from tutor_demo.questions.flow import Flow
from tutor_demo.questions.glossary import Entry, entry_for, glossary
from tutor_demo.questions.origins import Origins
from tutor_demo.questions.places import Answer, Places
from tutor_demo.speech.words import folded
from tutor_demo.tracing import Step, Trace

_ABOUT_THE_RUN = ("ask_value", "ask_flow", "ask_origin", "ask_printed")
_ABOUT_A_NAME = ("ask_declared", "ask_set", "ask_used", "ask_value", "ask_origin")
# From this chance, a topic is taken to be meant. A second one shares its chance with the first.
_SURE_TOPIC, _SECOND_TOPIC = 0.4, 0.25
_WORD = re.compile(r"-?\d+(?:\.\d+)?|\w+")


class Oracle:
    """Knows a program, and perhaps its last run."""

    def __init__(
        self, program: Program, folder: Path | None, trace: Trace | None = None, *, numbers: bool
    ) -> None:
        tree = trace.tree if trace else typed_tree(program, folder)
        self._places = Places(Facts(tree), numbers=numbers) if tree else None
        self._run = Flow(trace, self._places) if trace and self._places else None

    def lacks(self, asked: Request) -> Literal["tree", "run"] | None:
        """What a full answer would need."""
        if asked.intent in ("ask_meaning", "ask_beyond"):
            return None
        if self._places is None:
            return "tree"
        return "run" if asked.intent in _ABOUT_THE_RUN and self._run is None else None

    def subjects(self, asked: Request, sentence: str) -> list[Span]:
        """One place for each different thing that the question may be about, likeliest first."""
        found: dict[object, Span] = {}
        for place in asked.places if self._places else ():
            if subject := self._subject(asked.intent, place):
                found.setdefault(id(subject), place)
        return list(found.values())

    def answer(self, asked: Request, sentence: str, place: Span | None) -> Answer | None:
        """What is known of the place comes first, and then what the glossary adds."""
        found = self._about_the_program(asked, sentence, place) if self._places else None
        entries = _entries_for(asked)
        if found:
            added = [each.in_short for each in entries if each.in_short not in found.text]
            return found._replace(text="\n".join([found.text, *added[:1]]))
        if entries:
            return Answer("\n\n".join(entry.in_full for entry in entries))
        if asked.intent in ("ask_meaning", "ask_what") and (
            entry := _guessed_entry(asked, sentence)
        ):
            doubt = tr("I am not sure that I understood. This may help.")
            return Answer(f"{doubt}\n\n{entry.in_full}")
        return None

    def about(self, place: Span) -> Answer | None:
        if self._places is None:
            entry = entry_for(place.text)
            return Answer(entry.in_short) if entry else None
        found = self._places.about(place)
        subject = self._subject("ask_what", place)
        if found is None or self._run is None:
            return found
        if isinstance(subject, Symbol) and subject.role == "variable":
            return found._replace(
                text=f"{found.text}\n{Origins(self._run).values_of(subject).text}"
            )
        return found

    def _about_the_program(
        self, asked: Request, sentence: str, place: Span | None
    ) -> Answer | None:
        places, run, intent = self._places, self._run, asked.intent
        assert places
        subject = self._subject(intent, place) if place else None
        if intent == "ask_what" and place:
            return self.about(place)
        if intent == "ask_program":
            return places.about_program()
        if (
            run
            and intent == "ask_printed"
            and (found := self._printer(run, asked, sentence, place))
        ):
            return Origins(run).of_output(*found)
        if isinstance(subject, Symbol):
            return self._about_name(intent, subject, asked.line)
        if run and isinstance(subject, Node):
            return run.of(subject)
        return run.of_loops() if run and intent == "ask_flow" else None

    def _about_name(self, intent: str, symbol: Symbol, line: Span | None) -> Answer:
        places, run = self._places, self._run
        assert places
        if intent == "ask_used":
            return places.uses(symbol)
        if intent == "ask_declared" or not has_values(symbol):
            return places.declaration(symbol)
        if run is None or intent == "ask_set":
            return places.settings(symbol)
        if intent == "ask_value":
            return Origins(run).values_of(symbol, line)
        return Origins(run).of_value(symbol)

    def _subject(self, intent: str, place: Span) -> Symbol | Node | Lexeme | None:
        """The name or the statement that a kind of question would mean by a place."""
        assert self._places
        facts = self._places.facts
        lexemes = facts.lexemes_in(place)
        if not lexemes:
            return None
        symbols = list(filter(None, map(facts.own_symbol, lexemes)))
        home = next(filter(None, map(facts.home_of, lexemes)), None)
        if intent in _ABOUT_A_NAME or (intent == "ask_what" and symbols and len(lexemes) == 1):
            return symbols[0] if symbols else None
        if intent == "ask_what":
            return home or lexemes[0]
        is_routine = len(lexemes) == 1 or (home and home.kind == "heading")
        if symbols and is_routine and (routine := facts.routine_of(symbols[0])):
            return routine
        if lexemes[0].key == "else" and home and home.kind == "if":
            branch: Node = home.children[-1]
            return branch if branch.kind in ACTIONS else next(actions_in(branch), home)
        return home if home and home.kind in ACTIONS else None

    def _printer(
        self, run: Flow, asked: Request, sentence: str, place: Span | None
    ) -> tuple[Step, str] | None:
        """The write whose text has most of the question's numbers, and else of its other words.

        If the question singles out none, it is the last that printed the value of a variable.
        """
        facts, said = run.places.facts, set(_words_in(sentence))
        meant = place and self._subject(asked.intent, place)

        def fit(written: tuple[Step, str]) -> tuple[int, bool, int, bool, int]:
            step, text = written
            shared = said.intersection(_words_in(text))
            numbers = sum(not word[0].isalpha() for word in shared)
            letters = sum(len(word) for word in shared if len(word) > 3)
            has_a_name = any(map(facts.own_symbol, facts.lexemes_in(step.span)))
            return numbers, step.node is meant, letters, has_a_name, step.number

        output = Origins(run).output()
        on_line = [
            each for each in output if not asked.line or each[0].span.line == asked.line.line
        ]
        best = max(on_line, key=fit, default=None)
        return best if best and (not meant or any(fit(best)[:2])) else None


def _words_in(text: str) -> list[str]:
    """30.00 and 30 are one number."""
    found = _WORD.findall(folded(text))
    return [word.rstrip("0").rstrip(".") if "." in word else word for word in found]


def _entries_for(asked: Request) -> Sequence[Entry]:
    likely = [(name, chance) for name, chance in asked.topics[:2] if chance >= _SECOND_TOPIC]
    is_sure = sum(chance for _, chance in likely) >= _SURE_TOPIC
    return [glossary()[name] for name, _ in likely if is_sure and name in glossary()]


def _guessed_entry(asked: Request, sentence: str) -> Entry | None:
    """That of the longest word of Pascal in the question, or else of its likeliest topic."""
    names = sorted(
        (word for word in _WORD.findall(sentence) if len(word) > 2), key=len, reverse=True
    )
    named = next(filter(None, map(entry_for, names)), None)
    return next((glossary().get(name) for name, _ in asked.topics), named)
