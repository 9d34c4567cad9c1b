"""What each locale's `pascal.toml` says about Pascal in its language."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated

import msgspec

from tutor_demo.locales import FOLDER, LOCALES, LocaleError, locale_folder

_PascalWord = Annotated[str, msgspec.Meta(pattern="^[a-z]+$")]


class PascalFile(msgspec.Struct, forbid_unknown_fields=True):
    free_pascal_messages: str = ""
    words: dict[_PascalWord, list[str]] = {}


def free_pascal_messages() -> str:
    """The name of Free Pascal's file of messages for the current locale, if it has one."""
    return read_pascal_file(locale_folder()).free_pascal_messages


def native_words() -> Mapping[str, list[str]]:
    """For a word such as "entonces", the words of Pascal that a student may mean by it.

    Every shipped locale counts, since many students have a system in English.
    """
    return _native_words(locale_folder())


@cache
def _native_words(current: Path) -> dict[str, list[str]]:
    meanings: dict[str, list[str]] = {}
    for folder in dict.fromkeys([current, *(FOLDER / locale for locale in LOCALES)]):
        for pascal, natives in read_pascal_file(folder).words.items():
            for native in natives:
                meanings.setdefault(native.lower(), []).append(pascal)
    return meanings


@cache
def read_pascal_file(folder: Path) -> PascalFile:
    path = folder / "pascal.toml"
    if not path.exists():
        return PascalFile()
    try:
        return msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), PascalFile)
    except (OSError, ValueError, msgspec.ValidationError) as error:
        raise LocaleError(f"{path} cannot be read: {error}") from error
