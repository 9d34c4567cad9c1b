"""The plain mode's commands that work by line numbers, such as "read 3-9" and "delete 7"."""

import re

from msggen import Span, UsageError
from tutor_demo.editor.changes import deletion, end_of_code, insertion, replacement
from tutor_demo.editor.edits import Edit
from tutor_demo.locales import Sentence, tr, tr_plural
from tutor_demo.session.base import Session
from tutor_demo.speech.words import fits, folded, pattern
from tutor_demo.talk.conversation import Conversation

READING = {
    "read": Sentence('read the program; "read 7" reads line 7, and "read 3 to 9" lines 3 to 9'),
    "spell": Sentence('"spell 7" gives line 7 in words and letters'),
    "find": Sentence('"find total" reads the lines that have "total"'),
    "go": Sentence('go to a place, as in "go 7", "go 7 total" or "go second word of line 3"'),
    "repeat": Sentence("get the last message again"),
    "task": Sentence("see what you have to do"),
}
WRITING = {
    "put": Sentence('add something, as in "put ; at the end of line 4"'),
    "change": Sentence('change something, as in "change pirce to price"'),
    "replace": Sentence('"replace 7 TEXT" makes TEXT the new line 7'),
    "insert": Sentence('"insert 7 TEXT" puts a new line before line 7'),
    "append": Sentence(
        '"append 7 TEXT" adds to the end of line 7, and "append 7" takes new lines after it'
    ),
    "delete": Sentence(
        'remove something, as in "delete 7", "delete 3 to 9" or "delete the comma on line 2"'
    ),
    "run": Sentence("run your program; in a pipe, the words after it are its input"),
}
_RANGE = r"\s*(?P<first>\d{1,9})(?:\s*(?:-|TO|\s)\s*(?P<last>\d{1,9}))?\s*"
_NUMBER_AND_TEXT = re.compile(r"\s*(\d{1,9})(?: (.*))?")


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
        elif name == "find" and rest.strip() and not fits("after_find", rest):
            self._conversation.search(re.sub(r'^"(.+)"$', r"\1", rest.strip()))
        elif session.editable and name == "delete" and (lines := self._range(rest)):
            self._conversation.make(deletion(lines))
        elif session.editable and name in ("replace", "insert", "append"):
            return self._write(name, rest)
        elif name in ("spell", "find", "go", "put", "change", "delete") and not rest.strip():
            usage = (READING | WRITING)[name]()
            raise UsageError(tr("That command needs more words: {usage}.", usage=usage))
        else:
            return False
        return True

    def take(self, text: str) -> None:
        """One more of the lines that "append" asked for."""
        assert self._after_line is not None
        if text.strip() == ".":
            self._after_line = None
            added = tr_plural("I added {count} line.", "I added {count} lines.", self._taken)
            self._session.display.acknowledge(added, [])
        else:
            self._add_line(self._after_line + self._taken, text)
            self._taken += 1

    def _range(self, text: str) -> Span | None:
        if not (wanted := re.fullmatch(_RANGE.replace("TO", pattern("range")), folded(text))):
            return None
        draft = self._session.draft
        first, last = int(wanted["first"]), int(wanted["last"] or wanted["first"])
        if last < first:
            raise UsageError(
                tr("Give the first line first, as in {low} to {high}.", low=last, high=first)
            )
        start = draft.program.line(first).start
        return draft.program.span(start, draft.program.line(min(last, draft.line_count)).end)

    def _write(self, verb: str, rest: str) -> bool:
        draft = self._session.draft
        given = _NUMBER_AND_TEXT.fullmatch(rest)
        if given is None and verb == "append" and not fits("after_append", rest):
            last = draft.line_at(len(draft.text.rstrip())).line if draft.text.strip() else 0
            self._append_after(last, rest)
            return True
        if not rest.strip():
            raise UsageError(tr("Give a line's number: {usage}.", usage=WRITING[verb]()))
        if given is None or fits("after_a_number", given[2] or ""):
            return False
        number, text = int(given[1]), given[2] or ""
        if verb == "insert":
            self._add_line(number - 1, text)
        elif verb == "replace":
            line = draft.program.line(number)
            has_indent = text[:1].isspace()
            whole = Edit(line, text)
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
        advice = tr("Type the new lines. To finish, type a line with only a dot.")
        self._session.display.acknowledge(advice, [])

    def _add_line(self, after: int, text: str) -> None:
        program = self._session.draft.program
        if after == 0:
            self._conversation.make(Edit(program.span(0, 0), f"{text}\n"))
        else:
            end = program.line(max(after, 0)).end
            self._conversation.make(Edit(program.span(end, end), f"\n{text}"))
