"""The text being edited, with its cursor, selection and undo. Line ends stay as they came."""

import re

from msggen import Program, Span
from tutor_demo.editor.edits import Edit

LINE_END = re.compile(r"\r\n?|\n")


class Draft:
    def __init__(self, text: str, language: str = "pascal", name: str | None = None) -> None:
        self.program = Program(text, language, name)
        self.cursor = 0
        self.anchor = 0
        # Each way back is a start, an end and a text. An `Edit` would keep its whole program.
        self._done: list[tuple[int, int, str]] = []
        self._undone: list[tuple[int, int, str]] = []

    @property
    def text(self) -> str:
        return self.program.text

    @property
    def place(self) -> Span:
        return self.program.span(self.cursor, self.cursor)

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.anchor, self.cursor), max(self.anchor, self.cursor)

    @property
    def line_count(self) -> int:
        return self.program.span(len(self.text), len(self.text)).line

    def line_at(self, offset: int) -> Span:
        return self.program.line(self.program.span(offset, offset).line)

    def before(self, offset: int) -> int:
        """The start of the whole character before an offset."""
        return self.program.span(max(offset - 1, 0), offset).start

    def after(self, offset: int) -> int:
        return self.program.span(offset, min(offset + 1, len(self.text))).end

    def move(self, offset: int, *, select: bool = False) -> None:
        self.cursor = self.program.span(offset, offset).start
        if not select:
            self.anchor = self.cursor

    def replace(self, start: int, end: int, text: str) -> Edit:
        """Replace a range. Any new lines get the same line end as the line they go into."""
        if LINE_END.search(text):
            model = LINE_END.search(self.text, start) or LINE_END.search(self.text)
            text = LINE_END.sub(model[0] if model else "\n", text)
        removed = self.text[start:end]
        self._undone.clear()
        first = start
        if not removed and self._continues_word(start, text):
            first, _, removed = self._done.pop()
        self._done.append((first, start + len(text), removed))
        return self._apply(start, end, text)

    def undo(self) -> Edit | None:
        return self._reverse(backwards=True)

    def redo(self) -> Edit | None:
        return self._reverse(backwards=False)

    def _reverse(self, *, backwards: bool) -> Edit | None:
        source, other = (self._done, self._undone) if backwards else (self._undone, self._done)
        if not source:
            return None
        start, end, text = source.pop()
        other.append((start, start + len(text), self.text[start:end]))
        edit = self._apply(start, end, text)
        if text.strip() and text.endswith(("\n", "\r")):  # on the lines that came back, not after
            self.move(start)
        return edit

    def _apply(self, start: int, end: int, text: str) -> Edit:
        edit = Edit(self.program.span(start, end), text)
        # Not `edit.apply()`: a span widens to whole characters, and undo may remove just an accent.
        changed = self.text[:start] + text + self.text[end:]
        self.program = Program(changed, self.program.language, self.program.name)
        self.move(self.program.span(start + len(text), start + len(text)).end)
        return edit

    def _continues_word(self, offset: int, typed: str) -> bool:
        """Whether a letter is added to the word just typed, so that one undo removes both."""
        if not self._done or len(typed) != 1:
            return False
        start, end, _ = self._done[-1]
        return offset == end and (self.text[start:end][-1:] + typed).isalnum()
