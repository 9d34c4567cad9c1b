"""The text being edited, with its cursor, selection and undo. Line ends stay as they came."""

import re
from dataclasses import dataclass

from msggen import Program, Span

LINE_END = re.compile(r"\r\n?|\n")


@dataclass(frozen=True, slots=True)
class Edit:
    start: int
    removed: str
    inserted: str

    @property
    def end(self) -> int:
        """Where the removed text ended."""
        return self.start + len(self.removed)

    def touches(self, span: Span) -> bool:
        return self.start <= span.end and span.start <= self.end


class Draft:
    def __init__(self, text: str, language: str = "pascal") -> None:
        self.program = Program(text, language)
        self.cursor = 0
        self.anchor = 0
        self._done: list[Edit] = []
        self._undone: list[Edit] = []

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
        edit = self._apply(Edit(start, self.text[start:end], text))
        self._undone.clear()
        if self._done and _continues_word(self._done[-1], edit):
            last = self._done.pop()
            self._done.append(Edit(last.start, last.removed, last.inserted + text))
        else:
            self._done.append(edit)
        return edit

    def undo(self) -> Edit | None:
        return self._reverse(self._done, self._undone)

    def redo(self) -> Edit | None:
        return self._reverse(self._undone, self._done)

    def _reverse(self, source: list[Edit], destination: list[Edit]) -> Edit | None:
        if not source:
            return None
        last = source.pop()
        destination.append(self._apply(Edit(last.start, last.inserted, last.removed)))
        return destination[-1]

    def _apply(self, edit: Edit) -> Edit:
        text = self.text[: edit.start] + edit.inserted + self.text[edit.end :]
        self.program = Program(text, self.program.language)
        end = edit.start + len(edit.inserted)
        self.move(self.program.span(end, end).end)
        return edit


def _continues_word(last: Edit, edit: Edit) -> bool:
    """Whether an edit adds a letter to the word just typed, so that one undo removes both."""
    adjacent = not edit.removed and edit.start == last.start + len(last.inserted)
    return adjacent and len(edit.inserted) == 1 and (last.inserted[-1:] + edit.inserted).isalnum()
