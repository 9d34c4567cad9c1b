"""Collect the tutor's sentences, bring each locale's catalogues up to date, and compile them.

Run it with `make locales`. It lists what is still to be translated.
"""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from tutor_demo.course.loading import built_in_course
from tutor_demo.course.translating import texts_of
from tutor_demo.locales import ARGUMENT, DOMAINS, ENGLISH, FOLDER, LOCALES, SLOT
from tutor_demo.questions.glossary import glossary

PACKAGE = FOLDER.parent
# The domain of each part of the tutor. All the others are in "tutor".
DOMAIN_OF = {
    **dict.fromkeys(["checker", "compiler", "tracing"], "checker"),
    **dict.fromkeys(["speech", "talk", "plain.py", "line_commands.py"], "voice"),
    **dict.fromkeys(["places.py", "narrator.py"], "voice"),
    "course": "course",
    "questions": "questions",
}
MARKERS = {"tr": (1,), "Sentence": (1,), "tr_plural": (1, 2), "tr_in": ((1, "c"), 2)}
TRANSLATED = [locale for locale in LOCALES if locale != ENGLISH]
# With a fixed date and no version of Babel, a file changes only when its sentences do.
_GENERATOR = re.compile(rb'"Generated-By: .*\n')
DATE = datetime(2027, 1, 1, tzinfo=UTC)


def new_catalogue(locale: str | None = None) -> Catalog:
    note = "# The sentences of msggen's Pascal tutor."
    if locale:
        note += "\n# A language model translated them. No native speaker has checked them."
    return Catalog(
        locale,
        header_comment=note,
        project="msggen-tutor",
        version="1",
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=" ",
        creation_date=DATE,
        revision_date=DATE,
        fuzzy=False,
    )


def collect(domain: str) -> Catalog:
    """The sentences that the domain's source files mark. Lessons and the glossary are data."""
    template = new_catalogue()
    for path in sorted(PACKAGE.rglob("*.py")):
        place = path.relative_to(PACKAGE)
        if DOMAIN_OF.get(place.parts[0], DOMAIN_OF.get(place.name, "tutor")) != domain:
            continue
        found = extract_from_file("python", path, MARKERS, ["Translators:"], None, True)
        for _, sentence, comments, context in found:
            locations = [(place.as_posix(), None)]
            message = template.add(sentence, None, locations, (), comments, context=context)
            message.flags.clear()  # Babel takes Pascal's % and { for Python's formats
    if domain == "course":
        for lesson in built_in_course().lessons:
            for text, context, note in texts_of(lesson):
                template.add(text, auto_comments=[note], context=context)
    if domain == "questions":
        for topic, entry in glossary().items():
            if entry.text:
                template.add(entry.text, auto_comments=[f'The glossary on "{topic}".'])
    return template


def catalogue_path(locale: str, domain: str) -> Path:
    return FOLDER / locale / "LC_MESSAGES" / f"{domain}.po"


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)


def as_text(catalogue: Catalog) -> bytes:
    for message in catalogue:
        message.flags &= {"fuzzy"}
    file = BytesIO()
    write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    return _GENERATOR.sub(b"", file.getvalue()).rstrip() + b"\n"


def compiled(catalogue: Catalog) -> bytes:
    file = BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def faults(template: Catalog, catalogue: Catalog) -> Iterator[str]:
    """Each sentence whose translation is missing, is fuzzy or has other arguments."""
    for wanted in template:
        if wanted.id and (fault := _fault(catalogue.get(wanted.id, wanted.context))):
            yield f"{fault}: {wanted.id!r}"


def _fault(message: Message | None) -> str | None:
    if message is None or not all(_forms(message.string)):
        return "missing"
    if message.fuzzy:
        return "fuzzy"
    english = [_arguments(form) for form in _forms(message.id)]
    *others, last = (_arguments(form) for form in _forms(message.string))
    if last != english[-1] or any(form not in english for form in others):
        return "other arguments"
    return None


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def _arguments(sentence: str) -> tuple[set[str], int]:
    return set(ARGUMENT.findall(sentence)), sentence.count(SLOT)


def main() -> None:
    for domain in DOMAINS:
        template = collect(domain)
        (FOLDER / f"{domain}.pot").write_bytes(as_text(template))
        for locale in TRANSLATED:
            path = catalogue_path(locale, domain)
            catalogue = read(path) if path.exists() else new_catalogue(locale)
            catalogue.update(template, no_fuzzy_matching=True)
            path.write_bytes(as_text(catalogue))
            path.with_suffix(".mo").write_bytes(compiled(read(path)))
            for fault in faults(template, catalogue):
                print(f"{locale}/{path.name}: {fault}")


if __name__ == "__main__":
    main()
