"""Saving and leaving, with a question before anything could be lost."""

from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from os.path import expanduser, lexists
from pathlib import Path
from tempfile import gettempdir

from msggen import Program, UsageError
from tutor_demo.dialogs.forms import Action, Menu, Option, Prompt
from tutor_demo.editor.encodings import readings, reread, typed_accents
from tutor_demo.editor.files import FileFormat, SourceFile, rescue
from tutor_demo.locales import tr
from tutor_demo.locales.library_errors import reason_for
from tutor_demo.session.base import Session


class Saver(ABC):
    """Keeps a session's text. `then` is called once the work is safe, or knowingly given up."""

    @property
    @abstractmethod
    def name(self) -> str:
        """What is being saved, as in "Saved hello.pas"."""

    @property
    @abstractmethod
    def unsaved(self) -> bool: ...

    @abstractmethod
    def save(self, then: Action) -> None: ...

    @abstractmethod
    def leave(self, then: Action) -> None:
        """Make sure of the work before the text is closed."""

    @abstractmethod
    def rescue(self) -> str:
        """Keep unsaved work when no question can be asked. Returns words that say where it is."""


def rescued(text: str, data: bytes, name: str, *folders: Path) -> str:
    """Write a copy of unsaved work, and say where. If that fails too, the words hold the text."""
    kept = rescue(data, name, [*folders, Path(gettempdir())])
    if kept:
        return tr("Your unsaved work is in {files}.", files=kept)
    return tr("Not saved:") + "\n" + text


@dataclass(frozen=True)
class _Attempt:
    """One try at saving, with the answers that the learner has given so far."""

    file: SourceFile
    then: Action
    leaving: bool = False
    overwrite: bool = False


class FileSaver(Saver):
    def __init__(self, session: Session, file: SourceFile) -> None:
        self._session = session
        self.file = file

    @property
    def name(self) -> str:
        return self.file.path.name

    @property
    def unsaved(self) -> bool:
        return self._session.draft.text != self.file.text

    def save(self, then: Action) -> None:
        self._write(_Attempt(self.file, then))

    def leave(self, then: Action) -> None:
        if not self.unsaved:
            then()
            return
        attempt = _Attempt(self.file, then, leaving=True)
        save = Option.lettered(tr("&Save them"), partial(self._write, attempt))
        self._ask(tr("{name} has changes that are not saved.", name=self.name), [save], attempt)

    def rescue(self) -> str:
        """The copy has the file's own encoding, unless that would rest on a guess."""
        if not self.unsaved:
            return ""
        text, format = self._session.draft.text, self.file.format
        data = text.encode("utf-8", "replace")
        if not (format.guessed and typed_accents(format, text)):
            with suppress(UnicodeEncodeError):
                data = format.byte_order_mark + format.encode(text)
        return rescued(text, data, self.name, self.file.path.parent)

    def _write(self, attempt: _Attempt) -> None:
        file, text = attempt.file, self._session.draft.text
        if file.format.guessed and (accents := typed_accents(file.format, text)):
            self._ask_encoding(attempt, accents)
            return
        elsewhere = Option.lettered(
            tr("Save under &another name"), partial(self._ask_name, attempt)
        )
        try:
            if not attempt.overwrite and file.changed_on_disk():
                if file.data is None:
                    problem = tr("{path} is already there.", path=file.path)
                else:
                    problem = tr("{path} has changed on the disk.", path=file.path)
                anyway = partial(self._write, replace(attempt, overwrite=True))
                options = [elsewhere, Option.lettered(tr("&Replace it with my text"), anyway)]
                self._ask(problem, options, attempt)
                return
            file.save(text)
        except UnicodeEncodeError as error:
            self._offer_unicode(attempt, error.object[error.start])
        except (OSError, ValueError) as error:
            problem = tr(
                "{path} could not be saved: {reason}.", path=file.path, reason=reason_for(error)
            )
            again = Option.lettered(
                tr("&Try again"), partial(self._write, replace(attempt, overwrite=False))
            )
            self._ask(problem, [elsewhere, again], attempt)
        else:
            if file.name != self.file.name:  # A unit's name is compared with that of its file.
                self._session.pointer.drop()
                self._session.draft.program = Program(text, name=file.name)
            self.file = file
            attempt.then()

    def _ask(self, problem: str, options: list[Option], attempt: _Attempt) -> None:
        if attempt.leaving:
            options.append(Option.lettered(tr("&Discard my changes"), attempt.then))
        options.append(Option.lettered(tr("&Keep editing"), lambda: None))
        self._session.dialog = Menu(tr("Your work is not saved yet"), problem, options)

    def _ask_name(self, attempt: _Attempt) -> None:
        def accept(name: str) -> None:
            if name.strip():
                path = Path(expanduser(name.strip()))  # noqa: PTH111 (Path's own may raise)
                same = lexists(path) and path == self.file.path
                file = replace(attempt.file, path=path, data=self.file.data if same else None)
                self._write(replace(attempt, file=file, overwrite=False))

        self._session.dialog = Prompt(tr("Save as"), tr("Type a name for the file."), accept)

    def _offer_unicode(self, attempt: _Attempt, character: str) -> None:
        draft = self._session.draft
        line = draft.line_at(draft.text.index(character)).line
        problem = tr(
            'The file is in {encoding}, which cannot hold "{character}" (line {line}).',
            encoding=attempt.file.format.encoding,
            character=character,
            line=line,
        )
        in_unicode = replace(attempt, file=replace(attempt.file, format=FileFormat()))
        save = Option.lettered(tr("Save as &UTF-8"), partial(self._write, in_unicode))
        self._ask(problem, [save], attempt)

    def _ask_encoding(self, attempt: _Attempt, accents: str) -> None:
        confirm = partial(self._confirm_encoding, attempt)
        options = [
            Option(f"{number}. {sample}  ({encoding})", partial(confirm, encoding), str(number))
            for number, (encoding, sample) in enumerate(readings(attempt.file.format, accents), 1)
        ]

        def ask_by_name() -> None:
            question = tr("Type the name of the file's encoding, such as cp850.")
            self._session.dialog = Prompt(tr("Encoding"), question, confirm)

        options.append(Option.lettered(tr("&None of these"), ask_by_name))
        problem = tr(
            'To save "{character}", I must know the encoding of this file. '
            "Here is one of its lines, read in several ways. Which one looks right?",
            character=accents[0],
        )
        self._ask(problem, options, attempt)

    def _confirm_encoding(self, attempt: _Attempt, encoding: str) -> None:
        encoding, draft = encoding.strip(), self._session.draft
        try:
            file = attempt.file.read_as(encoding)
        except (LookupError, ValueError):
            raise UsageError(
                tr(
                    'The file cannot be read as "{encoding}", so it is not saved.',
                    encoding=encoding,
                )
            ) from None
        text = reread(attempt.file.format, draft.text, encoding)
        if text != draft.text:
            # The old text and its undo steps hold the wrongly read characters.
            self._session.load(text, draft.program.name)
            self._session.draft.move(min(draft.cursor, len(text)))
        self.file = self.file.read_as(encoding)
        self._session.preferences.remember_encoding(file.path, encoding)
        self._write(replace(attempt, file=file))
