"""The student's locale, and the tutor's sentences in it.

Write each sentence whole, as one literal in English, with named arguments:

    tr("There is no lesson {name}.", name=name)
    tr_plural("{count} test failed.", "{count} tests failed.", len(failed))
    tr_in("menu", "Run")                          # a short text that has several meanings
    HELP = {"run": Sentence("Run the program.")}  # made at import, before the locale is known
    HELP["run"]()                                 # ... and translated here; it takes arguments too

An argument is a name, a number or code. The only translated arguments are whole noun phrases, such
as "a record", in a place where no other word has to agree with them. A bare `{}` is left for msggen
to fill. In the label of a menu's option, "&" stands before the letter that chooses it.
A comment that starts with "Translators:" goes into the catalogues.

`make locales` collects the sentences into `<locale>/LC_MESSAGES/<domain>.po` and compiles those.
Run it, translate what it lists, and run it again. A sentence with no translation stays English.
"""

import gettext
import re
import struct
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path

FOLDER = Path(__file__).parent
ENGLISH = "en"
LOCALES = (ENGLISH, *sorted(path.parent.name for path in FOLDER.glob("*/LC_MESSAGES")))
DOMAINS = ("checker", "course", "questions", "tutor", "voice")
ARGUMENT = re.compile(r"\{(\w+)\}")
SLOT = "{}"

_locale = ENGLISH
_catalogue = gettext.NullTranslations()


class LocaleError(ValueError):
    """A locale is unknown, or its catalogue cannot be read."""


def shipped_locale(name: str) -> str | None:
    """The locale for a name such as "es", "pt-BR" or "pt_BR.UTF-8", if the tutor has it."""
    language = re.split(r"[-_.@]", name)[0].lower()
    return language if language in LOCALES else None


def set_locale(locale: str | PathLike[str]) -> None:
    """Choose a locale for the whole process, by its name or by a folder with `LC_MESSAGES`."""
    global _locale, _catalogue
    name = fspath(locale)
    is_name = Path(name).name == name
    if is_name and (shipped := shipped_locale(name)):
        chosen = shipped
    elif name and Path(name).is_dir():
        from tutor_demo.locales.pascal import read_pascal_file

        chosen = str(Path(name).resolve())
        read_pascal_file(Path(chosen))  # a fault in it is told now, and not during a check
    else:
        known = ", ".join(LOCALES)
        raise LocaleError(
            tr(
                'There is no locale "{name}". Choose one of {known}, or give a folder.',
                name=name,
                known=known,
            )
        )
    if chosen != _locale or chosen not in LOCALES:  # only a folder's files can have changed
        _catalogue = read_catalogues(FOLDER / chosen)
    _locale = chosen


def current_locale() -> str:
    """One of `LOCALES`, or a folder's full path. msggen's `locale=` takes either."""
    return _locale


def locale_folder() -> Path:
    """Where the current locale keeps its data."""
    return FOLDER / _locale


def language_name(locale: str) -> str:
    """What the speakers of a locale call their language."""
    name = read_catalogues(FOLDER / locale).gettext(_LANGUAGE_NAME.english)
    return Path(locale).name if name == _LANGUAGE_NAME.english and locale != ENGLISH else name


def tr(sentence: str, /, **arguments: object) -> str:
    return _filled(_catalogue.gettext(sentence), arguments)


def tr_plural(singular: str, plural: str, count: int, /, **arguments: object) -> str:
    """The form for `count`, which is also the argument `{count}`."""
    return _filled(_catalogue.ngettext(singular, plural, count), {"count": count, **arguments})


def tr_in(context: str, sentence: str, /, **arguments: object) -> str:
    return _filled(_catalogue.pgettext(context, sentence), arguments)


def decimal(number: float, format_spec: str) -> str:
    # Translators: the sign between a whole number and its fraction, as in "1.5 seconds".
    return format(number, format_spec).replace(".", tr_in("decimal sign", "."))


def without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFD", text)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@dataclass(frozen=True)
class Sentence:
    """A sentence that is translated each time it is called."""

    english: str

    def __call__(self, /, **arguments: object) -> str:
        return _filled(_catalogue.gettext(self.english), arguments)


# Translators: the name of your own language, for the menu of languages.
_LANGUAGE_NAME = Sentence("English")


def _filled(sentence: str, arguments: Mapping[str, object]) -> str:
    """One pass, so that braces in an argument stay text. Other braces may be Pascal's own."""

    def text_of(match: re.Match[str]) -> str:
        text = str(arguments.get(match[1], match[0]))
        return text.replace(SLOT, "{ }") if SLOT in sentence else text

    return ARGUMENT.sub(text_of, sentence) if arguments else sentence


def read_catalogues(folder: Path, domains: Iterable[str] = DOMAINS) -> gettext.NullTranslations:
    catalogue = gettext.NullTranslations()
    for domain in domains:
        path = folder / "LC_MESSAGES" / f"{domain}.mo"
        if path.exists():
            try:
                with path.open("rb") as file:
                    catalogue.add_fallback(gettext.GNUTranslations(file))
            except (OSError, ValueError, LookupError, struct.error) as error:
                raise LocaleError(f"{path} is not a compiled gettext catalogue.") from error
    return catalogue
