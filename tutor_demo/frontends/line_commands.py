"""The plain mode's commands that work by line numbers, such as "read 3-9" and "delete 7"."""

import re

from msggen import Span, UsageError, plural
from tutor_demo.editor.changes import Change, deletion, end_of_code, insertion, replacement
from tutor_demo.session.base import Session
from tutor_demo.session.conversation import Conversation

READING = {
    "read": 'read the program; "read 7" reads line 7, and "read 3 to 9" lines 3 to 9',
    "spell": '"spell 7" gives line 7 in words and letters',
    "find": '"find total" reads the lines that hold "total"',
    "go": 'go to a place, as in "go 7", "go 7 total" or "go second word of line 3"',
    "repeat": "have the last message again",
    "task": "be told what you are to do",
}
WRITING = {
    "put": 'add something, as in "put ; at the end of line 4"',
    "change": 'change something, as in "change pirce to price"',
    "replace": '"replace 7 TEXT" makes TEXT the new line 7',
    "insert": '"insert 7 TEXT" puts a new line before line 7',
    "append": '"append 7 TEXT" adds to the end of line 7, and "append 7" takes new lines after it',
    "delete": 'remove something, as in "delete 7", "delete 3 to 9" or "delete the comma on line 2"',
    "run": "run your program; in a pipe, the words after it are its input",
}
_RANGE = re.compile(r"\s*(\d{1,9})(?:\s*(?:-|to|\s)\s*(\d{1,9}))?\s*")
_NUMBER_AND_TEXT = re.compile(r"\s*(\d{1,9})(?: (.*))?")
# In "replace 100 with 50" and "insert 1 after the plus", the number is code and not a line.
_REST_OF_A_PHRASE = re.compile(r"(?i)(?:with(?!.*\bdo\b)|after|before|between|at|on line) [^:]")


class LineCommands:
    def __init__(self, session: Session, conversation: Conversation) -> None:
        self._session = session
        self._conversation = conversation
        self._after_line: int | None = None
        self._taken = 0

    @property
    def is_taking_lines(self) -> bool:
        return self._after_line is not None

    def obey(self, name: str, rest: str) -> bool:
        """Returns False if it is no such command, and so may be a phrase."""
        session = self._session
        if name in ("read", "spell") and (lines := self._range(rest)):
            session.read(lines, spelt=name == "spell")
        elif name == "read" and not rest.strip():
            session.read(session.draft.program.span(0, len(session.draft.text.rstrip())))
        elif name == "find" and rest.strip() and not re.match(r"(?i)\s*the ", rest):
            self._conversation.search(re.sub(r'^"(.+)"$', r"\1", rest.strip()))
        elif session.editable and name == "delete" and (lines := self._range(rest)):
            self._conversation.make(deletion(lines))
        elif session.editable and name in ("replace", "insert", "append"):
            return self._write(name, rest)
        elif name in ("spell", "find", "go", "put", "change", "delete") and not rest.strip():
            raise UsageError(f"That command needs more words: {(READING | WRITING)[name]}.")
        else:
            return False
        return True

    def take(self, text: str) -> None:
        """One more of the lines that "append" asked for."""
        assert self._after_line is not None
        if text.strip() == ".":
            self._after_line = None
            self._session.display.acknowledge(f"I have added {plural(self._taken, 'line')}.", [])
        else:
            self._add_line(self._after_line + self._taken, text)
            self._taken += 1

    def _range(self, text: str) -> Span | None:
        if not (wanted := _RANGE.fullmatch(text)):
            return None
        draft = self._session.draft
        first, last = int(wanted[1]), int(wanted[2] or wanted[1])
        if last < first:
            raise UsageError(f"Give the first line first, as in {last} to {first}.")
        start = draft.program.line(first).start
        return draft.program.span(start, draft.program.line(min(last, draft.line_count)).end)

    def _write(self, verb: str, rest: str) -> bool:
        draft = self._session.draft
        given = _NUMBER_AND_TEXT.fullmatch(rest)
        if given is None and verb == "append" and not re.search(r"(?i) to .*\bline\b", rest):
            last = draft.line_at(len(draft.text.rstrip())).line if draft.text.strip() else 0
            self._append_after(last, rest)
            return True
        if not rest.strip():
            raise UsageError(f"Give a line's number: {WRITING[verb]}.")
        if given is None or _REST_OF_A_PHRASE.match(given[2] or ""):
            return False
        number, text = int(given[1]), given[2] or ""
        if verb == "insert":
            self._add_line(number - 1, text)
        elif verb == "replace":
            line = draft.program.line(number)
            has_indent = text[:1].isspace()
            whole = Change(line.start, line.end, text)
            self._conversation.make(whole if has_indent else replacement(line, text))
        elif text:
            offset = end_of_code(draft.program.line(number))
            self._conversation.make(insertion(draft.program, offset, text))
        else:
            self._append_after(draft.program.line(number).line, "")
        return True

    def _append_after(self, number: int, text: str) -> None:
        if text:
            self._add_line(number, text)
            return
        self._after_line, self._taken = number, 0
        advice = "Type the new lines. To finish, type a line with only a full stop."
        self._session.display.acknowledge(advice, [])

    def _add_line(self, after: int, text: str) -> None:
        if after == 0:
            self._conversation.make(Change(0, 0, f"{text}\n"))
        else:
            end = self._session.draft.program.line(max(after, 0)).end
            self._conversation.make(Change(end, end, f"\n{text}"))
