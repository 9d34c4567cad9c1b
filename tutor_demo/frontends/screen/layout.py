"""The whole screen as a list of rows, from the state of a session."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from prompt_toolkit.data_structures import Point

from msggen import Span
from tutor_demo.dialogs.forms import Action, Command, Menu, Notice, Prompt
from tutor_demo.frontends.screen import panels
from tutor_demo.frontends.screen.keymap import help_text, key_of
from tutor_demo.frontends.screen.source import Drawn, SourceView
from tutor_demo.frontends.screen.values import width_for_values, with_values
from tutor_demo.locales import tr, tr_in
from tutor_demo.session.base import Session
from tutor_demo.session.stepping import Stepper
from tutor_demo.session.tutor import Tutor
from tutor_demo.talk.conversation import Conversation

# The panel keeps this height for short words, so that a message does not move the program.
PANEL_ROWS = 5
_KEY_ROWS = 4
_ROWS_ROUND_DETAIL = 3


class Page:
    def __init__(
        self,
        session: Session,
        size: Callable[[], tuple[int, int]],
        bar: str,
        more_commands: Callable[[], list[Command]],
    ) -> None:
        self._more_commands = more_commands
        self._session = session
        self._size = size
        self._bar = bar
        self._view = SourceView(session.draft)
        self._shown: tuple[object, int] = (None, 0)
        self.dialog_scroll = 0
        self.dialog_has_more = False
        self.notice_has_more = False
        self.blink_lit = True
        self.asides: list[str] = []
        """Short words that stand above the tutor's until the next key, such as what was heard."""

    @property
    def commands(self) -> list[Command]:
        help_ = Command("help", tr_in("key label", "Help"), "", self.show_help)
        session = self._session
        commands = [*Conversation(session).commands, *self._more_commands(), help_]
        if not isinstance(session, Tutor):
            return commands
        # Their keys move the cursor at other times.
        stepping = [command.name for command in session.stepping_commands]
        if not self.stepper:
            return [command for command in commands if command.name not in stepping]
        labelled = (*stepping, "run", "quit", "help")
        return [each if each.name in labelled else replace(each, label="") for each in commands]

    @property
    def stepper(self) -> Stepper | None:
        stepper = self._session.stepper if isinstance(self._session, Tutor) else None
        return stepper if stepper and stepper.is_on else None

    @property
    def view(self) -> SourceView:
        """The window on the program, as it is above a panel of the usual height."""
        return self._fitted(self._body_height() - self._usual_panel() - 1)

    def visible(self, detail: str = "") -> Span:
        body = self._body_height()
        panel = len(panels.notice_rows(Notice("", detail), self._size()[0], 0)) + _ROWS_ROUND_DETAIL
        usual = self._usual_panel()
        return self._fitted(body - (max(panel, usual) if detail else usual) - 1).visible

    def draw(self) -> tuple[list[Drawn], Point | None]:
        session, (width, height) = self._session, self._size()
        body = self._body_height()
        heading, panel = self._panel(body)
        room = body - len(panel) - 1
        rows = [panels.bar(session.title, tr("msggen tutor"), width)]
        cursor = None
        if session.dialog and room < body // 2:
            rows = [heading, Drawn([]), *panel][: body + 1]
        else:
            # A dialog covers the last rows without scrolling the program.
            view = self.view if session.dialog else self._fitted(room)
            marks = [mark for mark in session.marks if mark.style != "blink" or self.blink_lit]
            source = view.draw(marks, room, self._bar) if room > 0 else []
            if not session.dialog and (found := view.cursor_in(source)):
                cursor = Point(found[1], found[0] + 1)
            source += [Drawn([])] * (room - len(source))
            if self.stepper and source and width_for_values(width):
                source = with_values(source, self.stepper.step, width, self._bar)
            rows += [*source, heading, *panel]
        if isinstance(session.dialog, Prompt):
            y = max(y for y, row in enumerate(rows) if row.fragments)
            cursor = Point(sum(len(text) for _, text in rows[y].fragments) - 1, y)
        rows += [Drawn([])] * (body + 1 - len(rows))
        return (rows + self._keys())[:height], cursor if cursor and cursor.y < height else None

    def _fitted(self, height: int) -> SourceView:
        if self._view.draft is not self._session.draft:
            self._view = SourceView(self._session.draft)
        width = self._size()[0]
        width -= width_for_values(width) if self.stepper else 0
        self._view.fit(width, height, "line_numbers" in self._session.channels)
        return self._view

    def _body_height(self) -> int:
        return max(self._size()[1] - 1 - len(self._command_keys()), 2)

    def _usual_panel(self) -> int:
        return min(PANEL_ROWS, max(self._body_height() // 3, 1))

    def _panel(self, body: int) -> tuple[Drawn, list[Drawn]]:
        session, width = self._session, self._size()[0]
        dialog, usual = session.dialog, self._usual_panel()
        asides = panels.aside_rows(self.asides, width)[: body // 3]
        if dialog is None:
            rows = asides + panels.notice_rows(session.notice, width, usual - len(asides))
            words = panels.notice_rows(replace(session.notice, tip=""), width, 0)
            most, (left, right) = max(body - 3, usual), self._status()
            self.notice_has_more = len(asides + words) > most and not self.stepper
            right = tr("Page Down for more") if self.notice_has_more else right
            return panels.bar(left, right, width), rows[:most]
        if isinstance(dialog, Prompt):
            rows = (asides + panels.prompt_rows(dialog, width))[-(body - 1) :]
        else:
            rows = asides + self._scrolled(dialog, body - 1 - len(asides))
        more = tr("Page Down for more") if isinstance(dialog, Menu) and self.dialog_has_more else ""
        return panels.bar(dialog.title, more, width), rows + [Drawn([])] * (usual - len(rows))

    def _scrolled(self, menu: Menu, height: int) -> list[Drawn]:
        rows, chosen = panels.menu_rows(menu, self._size()[0], self._session.answer)
        if self._shown[0] is not menu:
            self.dialog_scroll = 0 if menu.text else max(chosen - height // 2, 0)
        if self._shown[0] is not menu or self._shown[1] != chosen:
            self.dialog_scroll = min(max(self.dialog_scroll, chosen - height + 1), chosen)
        self._shown = menu, chosen
        self.dialog_scroll = max(min(self.dialog_scroll, len(rows) - height), 0)
        self.dialog_has_more = self.dialog_scroll + height < len(rows)
        return rows[self.dialog_scroll :][:height]

    def _status(self) -> tuple[str, str]:
        session, place = self._session, self._session.draft.place
        left = (
            tr("Progress is not being kept ({key} says why)", key=key_of("me"))
            if session.storage_problem
            else tr("Tutor")
        )
        if "line_numbers" not in session.channels:
            return left, ""
        return left, tr("Line {line}, column {column}", line=place.line, column=place.column)

    def _command_keys(self) -> list[Drawn]:
        """The rows of keys. If they do not all fit, Help and Quit come first."""
        width, height = self._size()
        commands, most = self.commands, min(_KEY_ROWS, max(height // 6, 1))
        rows = panels.key_rows(panels.command_buttons(commands), width)
        if len(rows) > most:
            commands.sort(key=lambda command: command.name not in ("help", "quit"))
            rows = panels.key_rows(panels.command_buttons(commands), width)
        return rows[:most]

    def _keys(self) -> list[Drawn]:
        dialog, answer = self._session.dialog, self._session.answer
        if dialog is None:
            return self._command_keys()
        buttons: list[tuple[str, str, Action]] = [
            ("Esc", tr_in("key label", "Go back"), partial(answer, None))
        ]
        if isinstance(dialog, Prompt):
            buttons.insert(0, ("Enter", dialog.title, self.accept))
        elif dialog.options:
            buttons[:0] = [
                ("Enter", tr_in("key label", "Choose"), self.accept),
                (tr_in("key label", "Up/Down"), tr_in("key label", "Move"), lambda: None),
            ]
        else:
            buttons = [("Enter", tr_in("key label", "Go on"), self.accept)]
        buttons += panels.command_buttons(self._more_commands())
        return panels.key_rows(buttons, self._size()[0])

    def accept(self) -> None:
        """What Enter does in a dialog."""
        dialog, answer = self._session.dialog, self._session.answer
        if isinstance(dialog, Prompt):
            answer(partial(dialog.accept, dialog.typed))
        elif dialog and dialog.options:
            answer(dialog.options[dialog.chosen].action)
        elif self.dialog_has_more:
            self.dialog_scroll += max(self._body_height() - 2, 1)
        else:
            answer(None)

    def show_whole_notice(self) -> None:
        notice = self._session.notice
        self._session.dialog = Menu(tr("Tutor"), f"{notice.headline}\n{notice.detail}")

    def show_help(self) -> None:
        session = self._session
        text = help_text(session.introduction, self.commands, session.editable)
        session.dialog = Menu(tr_in("key label", "Help"), text)
