"""What the tutor and the drill share: a text, a cursor, a message and the commands."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from msggen import CHANNELS, Channel, Code, Error, Mark, Message, Span, Synthesiser
from tutor_demo.dialogs.forms import (
    OPTIONS_TITLE,
    Action,
    Command,
    Menu,
    Notice,
    Option,
    Prompt,
    Switch,
)
from tutor_demo.dialogs.narrator import Narrator
from tutor_demo.editor.changes import each_line_of, lines_of
from tutor_demo.editor.draft import Draft
from tutor_demo.locales import (
    ARGUMENT,
    LOCALES,
    Sentence,
    current_locale,
    language_name,
    set_locale,
    tr,
    tr_in,
)
from tutor_demo.locales.library_errors import explained
from tutor_demo.memory.preferences import Preferences
from tutor_demo.memory.resilient_agent import ResilientAgent
from tutor_demo.pointing.about_me import learned_about
from tutor_demo.pointing.clock import WHOLE_WAIT, Clock, Now
from tutor_demo.pointing.findings import in_words
from tutor_demo.pointing.places import LIKELY, PlaceFinder, likely_places
from tutor_demo.pointing.pointer import PlacePointer

_MOST_CHOICES = 9
_USUAL_RATE = 175
_RATES = (120, 150, _USUAL_RATE, 220, 270, 330, 400, 500)
_STATES = {True: Sentence("{option}: on"), False: Sentence("{option}: off")}
_CHANNEL_LABELS = {
    "highlight": Sentence("&Highlights"),
    "blink": Sentence("&Blinking"),
    "arrow": Sentence("&Arrows"),
    "line_numbers": Sentence("&Line numbers"),
}


class Display(ABC):
    """What a session needs from the full screen or the plain mode."""

    channels: frozenset[Channel]
    """The channels that it is able to show."""
    menus_move: bool
    """Whether one moves through a menu with the arrow keys, and closes a page with Enter."""

    @abstractmethod
    def visible(self, detail: str = "") -> Span | None:
        """The part of the text in which a mark would be seen, above a message with this detail."""

    @abstractmethod
    def how(self, command: str) -> str:
        """How to give a command, as in "press F2"."""

    @abstractmethod
    def in_background(self, work: Callable[[], Any], then: Callable[[Any], object]) -> None:
        """Call `work` without blocking the keys, and pass its result to `then`.

        A new call cancels the one before it.
        """

    @abstractmethod
    def lend_terminal(self, use: Callable[[str | None], object]) -> None:
        """Give the terminal to `use`, with the program's input, or None for the keyboard."""

    @abstractmethod
    def acknowledge(self, words: str | Code, lines: Sequence[Span]) -> None:
        """Show and say a few words or lines, and leave the tutor's message as it is."""

    @abstractmethod
    def show_heard(self, words: str) -> None:
        """Show, but do not say, what the microphone heard."""

    @abstractmethod
    def went_to(self, place: Span) -> None:
        """The cursor has moved to a place that the learner named."""

    @abstractmethod
    def show_help(self) -> None: ...


class Session(ABC):
    """The state of one sitting. A front end draws it, and calls its commands."""

    editable = False
    display: Display

    def __init__(
        self,
        agent: ResilientAgent,
        synthesiser: Synthesiser,
        now: Now,
        *,
        until_next_query: bool = False,
    ) -> None:
        self.synthesiser = synthesiser
        self.preferences = Preferences(agent.store)
        clock = Clock(now, synthesiser.quiet_since)
        self.pointer = PlacePointer(
            agent, clock, lambda: self.draft.place, until_next_query=until_next_query
        )
        self.draft = Draft("")
        self.places = PlaceFinder(self.pointer, lambda: self.draft, near_message=self.editable)
        self.narrator = Narrator(synthesiser)
        self.notice = Notice("")
        self.dialog: Menu | Prompt | None = None
        self.finished = False
        self._must_restate = False

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def commands(self) -> list[Command]: ...

    @property
    @abstractmethod
    def introduction(self) -> str:
        """The first part of the help."""

    @abstractmethod
    def begin(self) -> None: ...

    @abstractmethod
    def cursor_rested(self) -> None:
        """The cursor has come to rest."""

    @abstractmethod
    def visit(self, place: Span) -> None:
        """The learner has named a place instead of moving there."""

    @abstractmethod
    def found(self) -> None:
        """The learner says that they have found the place."""

    @abstractmethod
    def close(self) -> str:
        """End the session, also after an error. Returns any last words to print."""

    @abstractmethod
    def announce(self, *, reached: bool = False) -> None:
        """Show the pointer's new message."""

    @abstractmethod
    def locale_changed(self) -> None:
        """Replace what was said in the old language."""

    @property
    def channels(self) -> frozenset[Channel]:
        return self.pointer.agent.settings.channels

    @property
    def marks(self) -> tuple[Mark, ...]:
        if self.pointer.pointing:
            return self.pointer.pointing.marks
        place = self.notice.place
        if place is None or place.program != self.draft.program:
            return ()
        return (Mark("highlight" if "highlight" in self.channels else "arrow", place),)

    @property
    def storage_problem(self) -> str:
        return self.pointer.agent.storage_problem

    @property
    def learned(self) -> str:
        text = learned_about(self.pointer.agent.paces, self.channels)
        return f"{text}\n\n{self.storage_problem}".strip()

    def load(self, text: str, name: str | None = None) -> None:
        """Start on another text, with no message and nothing to undo."""
        self.pointer.drop()
        self.draft = Draft(text, name=name)

    def start(self, display: Display) -> None:
        self.display = display
        self.pointer.agent.use(self.channels & display.channels)
        with self.handling_event(None):
            self.begin()

    def finish(self) -> None:
        self.finished = True

    @contextmanager
    def handling_event(self, effort: float | None) -> Iterator[None]:
        """Wrap one event: count its time, and show any error that it raises.

        `effort` is the seconds that the key or click takes, or None for a timer's event.
        """
        if effort is not None:
            self.pointer.clock.note(WHOLE_WAIT if self.dialog else effort)
        try:
            yield
        except Error as error:
            self.dialog = Menu(tr("That did not work"), explained(error))
        if self.editable:  # in a drill, the time runs on until the place is confirmed
            self.pointer.note_cursor(self.draft.cursor)
        if self._must_restate and not self.dialog:
            self._must_restate = False
            self._restate()
        self.narrate()
        self.narrator.flush()

    def narrate(self) -> None:
        """Add whatever is new on show to the words that will be spoken."""
        self.narrator.catch_up(
            self.notice, self.dialog, self.storage_problem, menus_move=self.display.menus_move
        )

    def repeat(self) -> None:
        """Give the dialog or the message again, as it was."""
        self.narrator.start_again()
        if self.dialog:
            self.dialog = replace(self.dialog)
        else:
            self.notice = replace(self.notice, is_news=True, spoken_headline=None)

    def show_task(self) -> None:
        self.dialog = Menu(self.title, self.introduction)

    def display_changed(self) -> None:
        """Have the message said again, since its marks may no longer be shown."""
        self._must_restate = True

    def _restate(self, template: str = "") -> None:
        """Say the message again. It is not timed, since the learner has seen the first one."""
        if old := self.pointer.pointing:
            template = template or old.message.template
            self.pointer.point(template, old.target, self.display.visible(), old.tags, timed=False)
            self.announce(reached=old.reached)

    def tell(
        self, headline: Message | str, detail: str = "", tip: str = "", *, aloud: bool = True
    ) -> None:
        spoken = [headline] if isinstance(headline, Message) else None
        self.notice = Notice(str(headline), detail, tip, aloud=aloud, spoken_headline=spoken)

    def tip(self, sentence: Sentence) -> str:
        """Each argument names a command, and becomes how to give it.

        Sentence("{hint} for a hint.") gives "Press F4 for a hint." or 'Type "hint" for a hint.'
        """
        tip = sentence(
            **{name: self.display.how(name) for name in ARGUMENT.findall(sentence.english)}
        )
        return tip[:1].upper() + tip[1:]

    def answer(self, action: Action | None) -> None:
        """Close the dialog, with one of its options or with none."""
        if self.dialog:
            self.synthesiser.stop()
        self.dialog = None
        if action:
            action()

    def go(self, phrase: str) -> None:
        """A leading number is a line's."""
        phrase = phrase.strip()
        if phrase.partition(" ")[0].isdecimal():
            # Translators: exactly as msggen says a line, since other words take longer to read.
            phrase = tr_in("place", "line {number}", number=phrase)
        asked = self.places.read(phrase, spoken=False, intent="go")
        self.choose_place(likely_places(asked), self.go_to, asked.place_chance >= LIKELY)

    def go_to(self, place: Span) -> None:
        self.visit(place)
        self.places.remember(place)
        self.display.went_to(place)

    def read(self, place: Span, *, spelt: bool = False) -> None:
        """Show the lines of a place, or with `spelt` give the place itself letter by letter."""
        self.places.remember(place)
        if spelt:
            code = Code(place.text or lines_of(place).text, spelt=True)
            self.display.acknowledge(code, [])
        else:
            self.display.acknowledge("", each_line_of(place))

    def choose_place(
        self, places: Sequence[Span], then: Callable[[Span], object], is_likely: bool = True
    ) -> None:
        """If the learner's words fit several places, or one that is in doubt, ask."""
        if len(places) == 1 and is_likely:
            then(places[0])
            return
        nearest = sorted(places[:_MOST_CHOICES], key=lambda place: (place.start, place.end))
        options = [
            Option(f"{n}. {in_words(place, self.channels).phrase}", partial(then, place), str(n))
            for n, place in enumerate(nearest, 1)
        ]
        more = "" if len(places) == len(nearest) else tr("For any other, name its line.")
        self.dialog = Menu(tr("Which do you mean?"), more, options)

    def ask_where(self, typed: str = "", problem: str = "") -> None:
        def accept(phrase: str) -> None:
            try:
                self.go(phrase)
            except Error as error:
                self.ask_where(phrase, explained(error))

        example = tr('Name a place, such as "line 12" or "second word of line 3".')
        self.dialog = Prompt(tr_in("key label", "Go to"), problem or example, accept, typed)

    def show_learned(self) -> None:
        self.dialog = Menu(tr("What I have learned about you"), self.learned)

    @property
    def switches(self) -> list[Switch]:
        channels = [
            Switch(name, label(), name in self.channels, partial(self._switch_channel, name))
            for name, label in _CHANNEL_LABELS.items()
            if name in self.display.channels
        ]
        return [
            *channels,
            Switch("speech", tr("&Speech"), self.synthesiser.on, self.synthesiser.switch),
        ]

    def show_options(self, chosen: int = 0) -> None:
        def flip(at: int, switch: Switch) -> None:
            switch.turn(not switch.on)
            self.preferences.switch(switch.name, not switch.on)
            self.show_options(at)

        options = [
            Option.lettered(_STATES[switch.on](option=switch.label), partial(flip, at, switch))
            for at, switch in enumerate(self.switches)
        ]
        language = tr("Lan&guage: {name}", name=language_name(current_locale()))
        options.append(Option.lettered(language, self._show_languages))
        if self.synthesiser.on:
            rate = tr("&Rate of speech: {rate}", rate=self.synthesiser.rate or _USUAL_RATE)
            options.append(Option.lettered(rate, self._show_rates))
        text = tr("Choose one to switch it on or off. I will remember it next time.")
        self.dialog = Menu(OPTIONS_TITLE(), text, options, chosen)

    def _show_languages(self) -> None:
        locales = list(dict.fromkeys([*LOCALES, current_locale()]))
        options = [
            Option(f"{n}. {language_name(locale)}", partial(self._choose_locale, locale), str(n))
            for n, locale in enumerate(locales, 1)
        ]
        self.dialog = Menu(tr("Language"), "", options, locales.index(current_locale()))

    def _show_rates(self) -> None:
        def choose(rate: int) -> None:
            self.preferences.choose_rate(self.synthesiser, rate)
            self.show_options(len(self.switches) + 1)

        options = [
            Option(f"{n}. {rate}", partial(choose, rate), str(n))
            for n, rate in enumerate(_RATES, 1)
        ]
        self.dialog = Menu(tr("Words a minute"), "", options)

    def _choose_locale(self, locale: str) -> None:
        set_locale(locale)
        self.preferences.remember_locale(locale)
        self.preferences.tune(self.synthesiser)
        self.pointer.agent.follow_locale()
        self.locale_changed()

    def _switch_channel(self, name: str, on: bool) -> None:
        shown = self.channels | {name} if on else self.channels - {name}
        self.pointer.agent.use(frozenset(each for each in CHANNELS if each in shown))
        self.display_changed()

    @property
    def shared_commands(self) -> list[Command]:
        return [
            Command(
                "go",
                tr_in("key label", "Go to"),
                tr("go to a place that you name in words"),
                self.ask_where,
            ),
            Command(
                "me",
                tr_in("key label", "About me"),
                tr("see what I have learned about you"),
                self.show_learned,
            ),
            Command(
                "options",
                tr_in("key label", "Options"),
                tr("choose how I point and explain"),
                self.show_options,
            ),
        ]
