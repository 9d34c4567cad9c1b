"""What a sentence, typed or spoken, asks of a session. Nothing here changes anything."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import partial

import msggen
from msggen import PhraseError, Program, Span, read_request
from tutor_demo.dialogs.forms import Action, Menu, Option
from tutor_demo.editor.edits import Edit
from tutor_demo.locales import current_locale
from tutor_demo.pointing.places import LIKELY, likely_places
from tutor_demo.session.base import Session
from tutor_demo.session.tutor import Tutor
from tutor_demo.speech.dictation import number_in
from tutor_demo.speech.edits import change_at, code_in
from tutor_demo.speech.names import Names
from tutor_demo.speech.words import command_in, folded, is_no, is_yes, pattern, student_words

_EDITS = ("put", "put_below", "put_above", "change", "rename", "delete")
_NO_REQUEST = ("other", "yes", "no")
_WEIGHTY = ("run", "save", "undo", "redo", "quit", "fix", "confirm")
# Below this chance, a sentence is taken for other talk.
_LEAST_CHANCE = 0.35
# The same, for a sentence that is spoken, or that changes or starts something.
_LEAST_WEIGHTY_CHANCE = 0.55
# From this chance, a typed edit is made at once, and a guess or a yes is taken at its word.
_SURE = 0.85
_LIKELIER_THAN_NOT = 0.5
_LONGEST_COMMAND = 4


@dataclass(frozen=True)
class Do:
    command: str
    answer: str = ""
    """The option to choose in the menu that the command opens."""


@dataclass(frozen=True)
class Read:
    places: list[Span]
    spelt: bool = False
    is_likely: bool = True


@dataclass(frozen=True)
class Go:
    places: list[Span]
    is_question: bool = False
    """As in "do you mean total?"."""
    is_likely: bool = True


@dataclass(frozen=True)
class Write:
    """Its place may still have to be chosen from several. One that is not `is_sure` is offered."""

    places: list[Span]
    change_at: Callable[[Span], Edit]
    is_sure: bool


@dataclass(frozen=True)
class Search:
    text: str


@dataclass(frozen=True)
class Question:
    asked: msggen.Request
    sentence: str


@dataclass(frozen=True)
class Answer:
    """With no option, the dialog is closed."""

    option: Option | None

    @property
    def action(self) -> Action | None:
        return self.option.action if self.option else None


Request = Do | Read | Go | Search | Question | Answer | Write


def request_in(sentence: str, session: Session, *, spoken: bool) -> Request | None:
    """None if the sentence is nothing to do with the tutor.

    If it asks for a place that the program does not have, an error says so.
    """
    if isinstance(session.dialog, Menu) and (answer := answer_in(sentence, session.dialog)):
        return answer
    if command := _stepping_command(sentence, session):
        return Do(command)
    asked = session.places.read(sentence, spoken=spoken)
    if not spoken and session.editable and _may_be_a_question(asked, sentence, session):
        return question_in(sentence, session)
    intent, is_likely = asked.intent, asked.place_chance >= LIKELY
    is_weighty = spoken or intent in _WEIGHTY
    least_chance = _LEAST_WEIGHTY_CHANCE if is_weighty else _LEAST_CHANCE
    if intent in _NO_REQUEST or asked.chance < least_chance:
        return None
    if intent.startswith("ask_"):
        # In a drill, an answer could give the place away.
        return Question(asked, sentence) if session.editable else None
    # Spoken words that name no place were most likely meant for somebody else.
    if isinstance(asked.error, PhraseError) and (spoken or intent == "place"):
        return None
    # So were those that barely fit one. The chance is 0 if they fit several to the letter.
    barely_fits = asked.places and 0 < asked.chance * asked.place_chance < _LIKELIER_THAN_NOT
    if spoken and intent == "place" and barely_fits:
        return None
    if intent in _EDITS:
        return _edit(asked, sentence, session, spoken) if session.editable else None
    match intent:
        case "lesson":
            return Do("lessons", _as_figures(asked.text))
        case "search":
            return Search(asked.text.strip("'\""))
        case "read" | "spell":
            return Read(likely_places(asked), intent == "spell", is_likely)
        case "place" if asked.is_remark or asked.is_relative:
            # A right guess counts as a success, so a doubtful one is asked about first.
            is_sure = asked.place_chance >= _SURE
            places = likely_places(asked) if is_sure or asked.error else list(asked.places)
            return Go(places, is_question=True, is_likely=is_sure)
        case "go" | "place":
            return Go(likely_places(asked), is_likely=is_likely)
    return Do(intent)


def _may_be_a_question(asked: msggen.Request, sentence: str, session: Session) -> bool:
    """What is typed is meant for the tutor. If it is no plain command, an answer does no harm."""
    is_long, pointing = len(sentence.split()) > _LONGEST_COMMAND, session.pointer.pointing
    if asked.intent in _NO_REQUEST or asked.chance < _LEAST_CHANCE:
        return is_long or "?" in sentence
    if not is_long or (pointing and pointing.tags.get("code") != "question"):
        return False
    # With no mistake on show, nothing is being answered, and "it should be 20" is no edit.
    is_rambling = len(sentence.split()) > 2 * _LONGEST_COMMAND and asked.chance < _SURE
    is_remark = asked.intent in _EDITS and (asked.is_remark or is_rambling) and not asked.line
    is_reply = is_remark or asked.intent in ("place", "again", "found")
    return is_reply or ("?" in sentence and (asked.error is not None or asked.chance < _SURE))


def question_in(sentence: str, session: Session) -> Question:
    return Question(session.places.read(sentence, spoken=False, intent="question"), sentence)


def _stepping_command(sentence: str, session: Session) -> str | None:
    """While a step is on show, "go back" is no undo, and "the next one" is no place."""
    words = re.findall(r"\w+", sentence)
    is_stepping = isinstance(session, Tutor) and session.stepper and session.stepper.is_on
    if not is_stepping or len(words) > _LONGEST_COMMAND:
        return None
    assert isinstance(session, Tutor)
    commands = {command.name for command in session.stepping_commands}
    return next((name for name, _ in map(command_in, words) if name in commands), None)


def _edit(asked: msggen.Request, sentence: str, session: Session, spoken: bool) -> Write | None:
    if not asked.text and asked.intent in ("put", "change", "rename"):
        return None
    code = code_in(asked.text, Names(session.draft.program), spoken=spoken)
    places = likely_places(asked)
    if asked.intent == "put" and (gap := session.places.gap_in(places[0])):
        # "After count", said of `readln(count)`, means the gap under discussion.
        between = gap.program.text[places[0].end : gap.start]
        is_short = code == ";" and re.fullmatch(r"[)\]]+", between)
        if is_short or asked.place_chance < LIKELY or places[0].text:
            places = [gap]
    change = partial(change_at, request=asked, code=code, sentence=sentence)
    # Places that come to the same text, as a string and the word in it may, are no choice.
    outcomes = {change(place).apply() for place in asked.places[:2]}
    is_settled = len(outcomes) == 1 and len(asked.places) > 1
    places = places[:1] if is_settled else places
    is_placed = is_settled or len(places) > 1 or asked.place_chance >= _SURE
    is_sure = is_placed and asked.chance >= _SURE and not (spoken or asked.is_remark)
    return Write(places, change, is_sure)


def answer_in(sentence: str, menu: Menu) -> Answer | None:
    """An option is chosen by its key, by the first words of its label, or by a yes."""
    bare = " ".join(re.findall(r"[\w.']+", folded(sentence))).rstrip(".")
    for said, meant in student_words().answers:
        bare = re.sub(said, meant, bare)
    for option in menu.options:
        label = " ".join(re.findall(r"[\w']+", folded(option.plain_label)))
        starts_label = bare and f"{label} ".startswith(f"{bare} ")
        is_named = starts_label or SequenceMatcher(None, bare, label).ratio() > 0.85
        if _as_figures(bare) == folded(option.key) or (is_named and not option.key[:1].isdecimal()):
            return Answer(option)
    intent = _intent_of_answer(sentence, bare)
    if intent == "yes" and (menu.is_yes_or_no or len(menu.options) < 2):
        return Answer(menu.options[0] if menu.options else None)
    is_onward = intent == "confirm" and not menu.options
    return Answer(None) if intent in ("no", "stop") or is_onward else None


def _intent_of_answer(sentence: str, bare: str) -> str | None:
    if is_yes(bare) or is_no(bare):
        return "yes" if is_yes(bare) else "no"
    if len(bare) <= 1:
        return None
    said = read_request(Program(""), sentence, locale=current_locale())
    return said.intent if said.chance >= _LIKELIER_THAN_NOT else None


def _as_figures(words: str) -> str:
    """ "three point one" gives "3.1"."""
    numbers = [number_in(part) for part in re.split(f" {pattern('point')} ", folded(words))]
    return words if None in numbers else ".".join(map(str, numbers))
