"""An editor's text as a program to check."""

import io
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pygls.uris import to_fs_path

from msggen import Error, Program


class Document(NamedTuple):
    """One version of a text that is open in the editor."""

    uri: str
    version: int | None
    text: str

    @property
    def path(self) -> Path | None:
        """None for a text that has never been saved."""
        path = to_fs_path(self.uri)
        return Path(path) if path else None

    @property
    def is_checked(self) -> bool:
        """A blank text has no mistakes yet, and an include file is only a part of a program."""
        return bool(self.text.strip()) and not self.uri.lower().endswith(".inc")

    def program(self) -> Program:
        """In the encoding of the saved file, which decides whether 'é' is one character."""
        name = self.path.name if self.path else None
        if self.path and not self.text.isascii():
            with suppress(Error, UnicodeError):
                encoding = Program.read(self.path).encoding
                data = io.BytesIO(self.text.encode(encoding))
                saved = Program.read(data, encoding, "pascal", name=name)
                if saved.text == self.text:
                    return saved
        return Program(self.text, name=name or None)
