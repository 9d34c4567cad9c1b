"""What a sentence, typed or spoken, asks of a session. Nothing here changes anything."""

import re
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher

from msggen import Error, PhraseError, Span
from tutor_demo.session.base import Session
from tutor_demo.session.dialogs import Action, Menu, Option
from tutor_demo.session.places import FROM_THE_LAST_GUESS
from tutor_demo.speech.commands import command_in, is_small_talk, without_politeness
from tutor_demo.speech.dictation import number_in
from tutor_demo.speech.edit_phrases import PhrasedEdit, edit_in
from tutor_demo.speech.transcripts import NUMBER

_READ = re.compile(
    r"""(?: (?P<spell>spell) | read | say | recite | speak | hear | repeat | me\ hear
              | let\ me\ hear
          | (?:tell|show)\ me\ what(?:'s|\ is)?(?:\ written)?(?:\ on|\ in)? | tell\ me
          | what(?:'s|\ is|\ do\ i\ have|\ have\ i\ got|\ did\ i\ (?:write|type|put))
            (?:\ written|\ there|\ the\ (?:code|text))?\ (?:on|in|at)
          | what\ does | what(?:'s|\ is)(?=\ line\ \S+$) | give\ me )
        (?:\ (?:me|us|out|back|aloud|loud|to\ me))*
        \ (?P<place>.+?)
        (?:\ (?:says?|reads?|contain|is|to\ me|out|loud|aloud|back|again|look\ like))*""",
    re.VERBOSE | re.IGNORECASE,
)
_GO = re.compile(
    r"""(?: (?:go|jump|move|skip|scroll|head|navigate|get|take|bring|put|place|set|send)
            (?:\ (?:me|us|the\ cursor|my\ cursor|back|up|down|over|straight|ahead))*
            (?:\ (?:to|on|at|onto)|(?=\ (?:right\ |just\ )?(?:after|before|between)))
          | cursor\ (?:to|on|at) | locate | be\ (?:at|on) | see | look\ at )\ (?P<place>.+)""",
    re.VERBOSE | re.IGNORECASE,
)
_MOVER = re.compile(r"\w+ (?:me|us|the cursor|my cursor) ", re.IGNORECASE)
_QUESTION = re.compile(
    r"(?:no,? )?(?:(?:do |did )?you mean|is (?:it|that)|"
    r"(?:are you|you're) (?:talking about|pointing (?:at|to)|referring to)|"
    r"is the (?:problem|mistake|error)(?: at| with| on)?) (?P<place>.+)",
    re.IGNORECASE,
)
# Spoken with no verb, a place must open as one does, or "what is your name" would be one.
_BARE_PLACE = re.compile(
    r"(?:where(?:'s| is)|find|show|select|highlight|point (?:at|to)) .+|"
    r"(?:i mean |what about |how about |what(?:'s| is) wrong (?:with|on) )?"
    r"(?:(?:the|that|(?:at|on|in) (?:the|line)|line|after|before|between|just|right|first|second"
    r"|third|last|next|previous|end|start|word|number) .+|\S+)$"
)
_NAMES_A_WORD = re.compile(r"\bthe (?:key)?word \w", re.IGNORECASE)  # as in "find the word repeat"
_SEARCH = re.compile(r"(?:search for|look for|find (?:all|every)) (?P<text>\S+)", re.IGNORECASE)
_LESSON = re.compile(r"(?:(?:go to|open|start) )?lesson (?P<number>.+)", re.IGNORECASE)
_REWORDINGS = {
    r"^(?:on|in) (line \S+),? ((?:go|move|jump|find|show|take) .+)": r"\2 on \1",
    r"^(line \S+),? (?:please |can you |could you )?(read|say|spell)(?: it| that)?": r"\2 \1",
    r" (?:that )?(?:you're|you are) (?:talking about|pointing at|referring to)$": "",
    r"^(.+?),? (?:is (?:that|it) (?:the one|it|right|wh\w+ you mean)|you mean)$": r"do you mean \1",
    r"^(?:back|over|down|up|straight) to ": "go to ",
    rf"^((?:let me )?hear|read(?: me| out)?) (?=(?:{NUMBER} ?)+$)": r"\1 line ",
    r"^what does it say (?:on|in|at) ": "read ",
    r"^(?:remind|tell) me what (line .+) (?:says|is|was)$": r"read \1",
    rf"^on ({NUMBER}) ": r"on line \1 ",
    r"^like ": "",
    r"^(?:(?:oh|no),? )?(the (?:one .+|(?:next|previous|other) one))": r"do you mean \1",
    r"\bto where (.+) (start|end)s$": r"to the \2 of \1",
    r"^(line \S+),? what does it say$": r"read \1",
    r"^what(?:'s| is) the (\S+ line)$": r"read the \1",
    r"(?<=\w) in (?:my|the) (?:code|program)$": "",
    r"\bmy (code|program|file)\b": r"the \1",
    r"^(?:go|move) (?:down|forward)(?: (?:a|one|1) line)?$": "go to the next line",
    r"^(?:go|move) (?:up|(?:up|back) (?:a|one|1) line)$": "go to the previous line",
    r"\bthe line (?:with|that has|of) the (?:mistake|error|problem)$": "this line",
}
_YES = re.compile(
    r"(?:(?:yes|yeah|yep|ok|okay|sure|please|do it|go ahead|correct|confirm|that's right|right"
    r"|thanks|thank you) ?)+"
)
_NO = re.compile(r"(?:(?:no|nope|cancel|that|don't|stop|never mind|go back|close|thanks) ?)+")
_ONWARD = re.compile(r"(?:go on|continue|next|carry on)")


@dataclass(frozen=True)
class Do:
    command: str
    answer: str = ""
    """The option to choose in the menu that the command opens."""


@dataclass(frozen=True)
class Read:
    places: list[Span]
    spelt: bool = False


@dataclass(frozen=True)
class Go:
    places: list[Span]
    is_question: bool = False
    """As in "do you mean total?"."""


@dataclass(frozen=True)
class Search:
    text: str


@dataclass(frozen=True)
class Answer:
    """With no option, the dialog is closed."""

    option: Option | None

    @property
    def action(self) -> Action | None:
        return self.option.action if self.option else None


Request = Do | Read | Go | Search | Answer | PhrasedEdit


def request_in(sentence: str, session: Session, *, spoken: bool) -> Request | None:
    """None if the sentence is nothing to do with the tutor.

    If it asks for a place that the program does not have, an error says so.
    """
    if isinstance(session.dialog, Menu) and (answer := answer_in(sentence, session.dialog)):
        return answer
    if not _NAMES_A_WORD.search(sentence) and (command := command_in(sentence)):
        return Do(command)
    bare = without_politeness(sentence).strip()
    for pattern, usual in _REWORDINGS.items():
        bare = re.sub(pattern, usual, bare, flags=re.IGNORECASE)
    if lesson := _LESSON.fullmatch(bare):
        return Do("lessons", _as_figures(lesson["number"]))
    if search := _SEARCH.fullmatch(bare):
        return Search(search["text"])
    errors = []
    for reader in (_reading, _going, _editing, _replying):
        try:
            if bare and (request := reader(bare, session, spoken)):
                return request
        except Error as error:
            errors.append(error)
    if (intent := _small_talk(sentence, session)) and (not spoken or is_small_talk(sentence)):
        return Do(intent)
    # Spoken words that name no place were most likely meant for somebody else.
    if told := [e for e in errors if not (spoken and isinstance(e, PhraseError))]:
        raise told[0]
    return None


def answer_in(sentence: str, menu: Menu) -> Answer | None:
    """An option is chosen by its key, by the first words of its label, or by a yes."""
    words = " ".join(re.findall(r"[\w.']+", sentence.lower())).rstrip(".")
    bare = without_politeness(words).removeprefix("number ").removeprefix("lesson ")
    bare = re.sub(r"^(?:no )?(?:don't|do not) save.*|.*without saving$", "discard", bare)
    for option in menu.options:
        label = " ".join(re.findall(r"[\w']+", option.plain_label.lower()))
        starts_label = bare and f"{label} ".startswith(f"{bare} ")
        is_named = starts_label or SequenceMatcher(None, bare, label).ratio() > 0.85
        if _as_figures(bare) == option.key or (is_named and not option.key[:1].isdecimal()):
            return Answer(option)
    if _YES.fullmatch(words) and (menu.is_yes_or_no or len(menu.options) < 2):
        return Answer(menu.options[0] if menu.options else None)
    if _NO.fullmatch(words) or (_ONWARD.fullmatch(bare) and not menu.options):
        return Answer(None)
    return None


def _as_figures(words: str) -> str:
    """ "three point one" gives "3.1"."""
    numbers = [number_in(part) for part in words.split(" point ")]
    return words if None in numbers else ".".join(map(str, numbers))


def _reading(sentence: str, session: Session, spoken: bool) -> Read | None:
    if not (match := _READ.fullmatch(sentence)):
        return None
    phrase = match["place"]
    if re.fullmatch(r"(?i)everything|it all|(?:my|the) (?:whole )?(?:code|program|file)", phrase):
        phrase = "the whole program"
    elif not re.search(r"(?i)\b(?:lines?|it|that|this)\b", phrase) and not match["spell"]:
        return None
    # "Read line on line twelve" is about `readln`.
    return Read(session.places.find(phrase, spoken=spoken), bool(match["spell"]))


def _going(sentence: str, session: Session, spoken: bool) -> Go | None:
    if not (match := _GO.fullmatch(sentence)):
        return None
    if sentence.lower().startswith(("put ", "place ", "set ")) and not _MOVER.match(sentence):
        return None
    return Go(session.find(_as_figures(match["place"]), spoken=spoken))


def _editing(sentence: str, session: Session, spoken: bool) -> PhrasedEdit | None:
    return edit_in(sentence, session.places, spoken=spoken) if session.editable else None


def _replying(sentence: str, session: Session, spoken: bool) -> Go | None:
    if question := _QUESTION.fullmatch(sentence):
        phrase = re.sub(r"^(\d+)$", r"the number \1", question["place"])
        # "Is it that?" names nothing.
        if is_small_talk(phrase) and not FROM_THE_LAST_GUESS.search(phrase):
            return None
        return Go(session.places.find(phrase, spoken=spoken, is_reply=True), is_question=True)
    if not is_small_talk(sentence) and (not spoken or _BARE_PLACE.match(sentence)):
        with suppress(PhraseError):
            is_sought = bool(re.match(r"where|find|show", sentence))
            is_guess = sentence.endswith("?") and not is_sought
            places = session.places.find(sentence, spoken=spoken and is_sought, is_reply=is_guess)
            return Go(places, is_question=is_guess)
    return None


def _small_talk(sentence: str, session: Session) -> str | None:
    if pointing := session.pointer.pointing:
        reply = session.pointer.agent.interpret(pointing.message, sentence, session.draft.program)
        if reply and reply.intent in ("found", "again"):
            return reply.intent
    return None
