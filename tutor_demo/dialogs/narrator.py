"""Saying aloud whatever is new in a session."""

from collections.abc import Sequence
from dataclasses import replace

from msggen import Code, Span, Synthesiser
from tutor_demo.dialogs.forms import OPTIONS_TITLE, Menu, Notice, Option, Prompt
from tutor_demo.locales import current_locale, tr
from tutor_demo.speech.prose import Speech, spoken_line, spoken_prose

# A longer menu is heard one option at a time.
_MOST_OPTIONS = 9


class Narrator:
    """Collects the words of one event and speaks them together, so that none cuts another off."""

    def __init__(self, synthesiser: Synthesiser) -> None:
        self._synthesiser = synthesiser
        synthesiser.locale = current_locale()
        self._waiting: list[Speech] = []
        self._notice: Notice | None = None
        self._dialog: Menu | Prompt | None = None
        self._chosen = 0
        self._problem = ""
        self._tips: set[str] = set()

    def say(self, *parts: Speech) -> None:
        if self._synthesiser.on:
            self._waiting += parts

    def say_prose(self, text: str) -> None:
        if self._synthesiser.on:
            self.say(*spoken_prose(text))

    def acknowledge(self, words: str | Code, lines: Sequence[Span]) -> list[str]:
        """Say a few words and some lines of a program. Returns them as they are to be shown."""
        if isinstance(words, Code):
            self.say(words)
            words = " ".join(replace(words, locale=current_locale()).words)
        else:
            self.say_prose(words)
        for line in lines if self._synthesiser.on else ():
            self.say(*spoken_line(line))
        return [*filter(None, [words]), *(f"{line.line}: {line.text}" for line in lines)]

    def catch_up(
        self, notice: Notice, dialog: Menu | Prompt | None, problem: str, *, menus_move: bool
    ) -> None:
        """A notice that lies behind a dialog is said when the dialog closes."""
        if problem != self._problem:
            self._problem = problem
            self.say_prose(problem)
        if dialog and dialog is not self._dialog:
            self._say_dialog(dialog, menus_move)
        elif isinstance(dialog, Menu) and dialog.chosen != self._chosen:
            self._say_option(dialog.options[dialog.chosen])
        # In the plain mode a page closes by itself.
        is_open = isinstance(dialog, Prompt) or (dialog and (menus_move or dialog.options))
        if not is_open and notice is not self._notice:
            self._notice = notice
            self._say_notice(notice)
        self._dialog, self._chosen = dialog, dialog.chosen if isinstance(dialog, Menu) else 0

    def has_said(self, notice: Notice) -> bool:
        return notice is self._notice

    def start_again(self) -> None:
        """Have what is on show said once more, with its tip."""
        self._notice = self._dialog = None
        self._tips.clear()

    def flush(self) -> None:
        self._synthesiser.locale = current_locale()  # the student may have chosen another
        if self._waiting:
            self._synthesiser.speak(*self._waiting)
            self._waiting = []

    def _say_notice(self, notice: Notice) -> None:
        """Each tip is said only once. It would soon tire, and its time is lost to the clock."""
        if not (notice.is_news and notice.aloud):
            return
        headline = notice.spoken_headline
        self.say(*(spoken_prose(notice.headline) if headline is None else headline))
        self.say_prose(notice.detail)
        if notice.tip not in self._tips and self._synthesiser.on:
            self._tips.add(notice.tip)
            self.say_prose(notice.tip)

    def _say_dialog(self, dialog: Menu | Prompt, menus_move: bool) -> None:
        before = self._dialog
        if isinstance(dialog, Prompt):
            self.say_prose(f"{dialog.title}\n{dialog.text}")
            return
        if before and dialog.options and before.title == dialog.title == OPTIONS_TITLE():
            self._say_option(dialog.options[dialog.chosen])
            return
        self.say_prose(f"{dialog.title}\n{dialog.text}")
        for line in dialog.lines:
            self.say(*spoken_line(line))
        if menus_move and len(dialog.options) > _MOST_OPTIONS:
            self.say_prose(tr("Move through the list with Up and Down, and press Enter to choose."))
            self._say_option(dialog.options[dialog.chosen])
        else:
            for option in dialog.options:
                self._say_option(option)
        if menus_move and not dialog.options:
            self.say_prose(tr("Press Enter to continue."))

    def _say_option(self, option: Option) -> None:
        self.say_prose(f'"{option.key}": {option.plain_label}')
