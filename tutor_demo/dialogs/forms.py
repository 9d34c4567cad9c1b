"""What a session shows, in a form that the full screen and the plain mode can both present."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msggen import Span
from tutor_demo.locales import Sentence
from tutor_demo.speech.prose import Speech

Action = Callable[[], object]
OPTIONS_TITLE = Sentence("Options")


@dataclass(frozen=True)
class Notice:
    """The tutor's words: the main point, more about it, and what to do next."""

    headline: str
    detail: str = ""
    tip: str = ""
    is_news: bool = True
    """False if it only tidies the screen, so that there is no need to print or say it."""
    aloud: bool = True
    spoken_headline: Sequence[Speech] | None = None
    """What to say in place of the headline."""
    place: Span | None = None
    """A place to mark while it is on show, where no message points at one."""


@dataclass(frozen=True)
class Option:
    label: str
    action: Action
    key: str = ""

    @classmethod
    def lettered(cls, label: str, action: Action) -> "Option":
        """The key is the letter after "&" in the label, or else the first one."""
        before, _, after = label.partition("&")
        return cls(before + after, action, (after or before)[:1].lower())

    @property
    def plain_label(self) -> str:
        """Without the indentation and the number that line it up on the screen."""
        return self.label.strip().removeprefix(f"{self.key}. ").lstrip()


@dataclass
class Menu:
    """A question. It can always be left unanswered, and with no options it is a page to read."""

    title: str
    text: str = ""
    options: Sequence[Option] = ()
    chosen: int = 0
    digits: str = ""
    lines: Sequence[Span] = ()
    """Lines of a program, to be shown under the text."""
    is_yes_or_no: bool = False


@dataclass
class Prompt:
    title: str
    text: str
    accept: Callable[[str], object]
    typed: str = ""


@dataclass(frozen=True)
class Switch:
    """One of the options. It is remembered under `name`, and `turn` is given its new state."""

    name: str
    label: str
    on: bool
    turn: Callable[[bool], object]


@dataclass(frozen=True)
class Command:
    """`name` is typed in the plain mode; `label` stands beside its key on the screen."""

    name: str
    label: str
    meaning: str
    action: Action
