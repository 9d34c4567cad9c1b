"""The library's own words around a phrase, from each locale's `output.toml`."""

import tomllib
from functools import lru_cache

from msggen.errors import UsageError
from msggen.locales import FOLDER
from msggen.wording.locale import ENGLISH, LocaleName, locale_named

Tables = dict[str, dict[str, str]]


def own_words(locale: LocaleName, file: str = "output.toml") -> Tables:
    """What the locale's file lacks is English."""
    return _read(locale_named(locale).name, file)


def own_sentence(locale: LocaleName, name: str, /, **arguments: object) -> str:
    return filled(own_words(locale)["sentences"][name], **arguments)


def filled(text: str, /, **arguments: object) -> str:
    for name, value in arguments.items():
        text = text.replace(f"{{{name}}}", str(value))
    return text


@lru_cache(maxsize=32)
def _read(name: str, file: str) -> Tables:
    path = FOLDER / name / file
    try:
        tables = tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
    except (OSError, ValueError) as error:
        raise UsageError(f"{path} cannot be read: {error}.") from None
    if name == ENGLISH:
        return tables
    english = _read(ENGLISH, file)
    for title, table in tables.items():
        if title not in english or not isinstance(table, dict):
            raise UsageError(f"{path} has {title!r}, but its tables are {', '.join(english)}.")
        for key, text in table.items():
            is_known = key in english[title] or title == "characters"
            slots = english[title].get(key, "").count("{}")
            if not is_known or not isinstance(text, str) or text.count("{}") != slots:
                raise UsageError(f"{path} is wrong at {title}.{key}. Compare the English file.")
    return {title: table | tables.get(title, {}) for title, table in english.items()}
