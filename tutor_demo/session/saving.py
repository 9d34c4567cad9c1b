"""Saving and leaving, with a question before anything could be lost."""

from dataclasses import replace
from os.path import expanduser, lexists
from pathlib import Path

from tutor_demo.editor.files import SourceFile
from tutor_demo.session.base import Session
from tutor_demo.session.dialogs import Action, Menu, Option, Prompt


def _stay() -> None:
    pass


class Saver:
    """Each method takes `then`, which is called once the work is safe or knowingly given up."""

    def __init__(self, session: Session, file: SourceFile) -> None:
        self._session = session
        self.file = file

    @property
    def unsaved(self) -> bool:
        return self._session.draft.text != self.file.text

    def save(self, then: Action, *, leaving: bool = False) -> None:
        self._write(self.file, then, leaving, overwrite=False)

    def leave(self, then: Action) -> None:
        if not self.unsaved:
            then()
            return
        save = Option("Save them", lambda: self.save(then, leaving=True), "s")
        self._ask(f"{self.file.path.name} has changes that are not saved.", [save], then, True)

    def _write(self, file: SourceFile, then: Action, leaving: bool, *, overwrite: bool) -> None:
        text = self._session.draft.text
        elsewhere = Option("Save under another name", lambda: self._ask_name(then, leaving), "a")

        def attempt(label: str, key: str, target: SourceFile, overwrite: bool) -> Option:
            return Option(
                label, lambda: self._write(target, then, leaving, overwrite=overwrite), key
            )

        try:
            if not overwrite and file.changed_on_disk():
                problem = "is already there" if file.data is None else "has changed on the disk"
                options = [elsewhere, attempt("Replace it with my text", "r", file, True)]
                self._ask(f"{file.path} {problem}.", options, then, leaving)
                return
            file.save(text)
        except UnicodeEncodeError as error:
            character = error.object[error.start]
            line = self._session.draft.line_at(text.index(character)).line
            problem = (
                f'The file is in {file.encoding}, which cannot hold "{character}" (line {line}).'
            )
            in_unicode = replace(file, encoding="utf-8", byte_order_mark="")
            self._ask(
                problem, [attempt("Save as UTF-8", "u", in_unicode, overwrite)], then, leaving
            )
        except (OSError, ValueError) as error:
            problem = f"{file.path} could not be saved: {getattr(error, 'strerror', error)}."
            self._ask(problem, [elsewhere, attempt("Try again", "t", file, False)], then, leaving)
        else:
            self.file = file
            then()

    def _ask(self, problem: str, options: list[Option], then: Action, leaving: bool) -> None:
        if leaving:
            options.append(Option("Discard my changes", then, "d"))
        options.append(Option("Keep editing", _stay, "k"))
        self._session.dialog = Menu("Your work is not saved yet", problem, options)

    def _ask_name(self, then: Action, leaving: bool) -> None:
        def accept(name: str) -> None:
            if name.strip():
                path = Path(expanduser(name.strip()))  # noqa: PTH111 (Path's own may raise)
                same = lexists(path) and path == self.file.path
                other = self.file if same else replace(self.file, path=path, data=None)
                self._write(other, then, leaving, overwrite=False)

        self._session.dialog = Prompt("Save as", "Type a name for the file.", accept)
