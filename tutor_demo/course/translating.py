"""The built-in lessons in the student's locale. Their translations are in the domain `course`.

A lesson's prose is translated whole. Its programs and tests are written once, in English, and each
of its `words` is replaced wherever it stands in them. So a lesson is the same in every locale.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from gettext import NullTranslations

from msgspec.structs import replace

from tutor_demo.course.lessons import Lesson, Mistake, Test
from tutor_demo.locales import FOLDER, LOCALES, current_locale, read_catalogues

_PROSE = "lesson"


def texts_of(lesson: Lesson) -> Iterator[tuple[str, str, str]]:
    """All that a translator is given: each text with its gettext context and a note."""
    for key in ("title", "teaching", "task", "goal_missed"):
        if text := getattr(lesson, key):
            yield text, _PROSE, f'The {key} of "{lesson.name}".'
    for hint in lesson.hints:
        yield hint, _PROSE, f'A hint of "{lesson.name}".'
    for word in lesson.words:
        yield word, _context_of_words(lesson), "Pascal: keep a name in ASCII, and add no quote."


def prose(english: str) -> str:
    return _catalogue(current_locale()).pgettext(_PROSE, english)


def translated(lesson: Lesson, work: str = "") -> Lesson:
    """Where the student's `work` has a word as another locale gives it, the lesson follows it."""
    locales = [current_locale(), *LOCALES] if work else [current_locale()]
    context = _context_of_words(lesson)
    forms = {
        word: [_catalogue(locale).pgettext(context, word) for locale in locales]
        for word in lesson.words
    }
    used = _any_of(form for each in forms.values() for form in each).findall(work)
    chosen = {word: next(filter(used.__contains__, each), each[0]) for word, each in forms.items()}
    return replace(
        _with_words(lesson, chosen),
        title=prose(lesson.title),
        teaching=prose(lesson.teaching),
        task=prose(lesson.task),
        goal_missed=prose(lesson.goal_missed),
        hints=tuple(map(prose, lesson.hints)),
    )


def _with_words(lesson: Lesson, words: Mapping[str, str]) -> Lesson:
    pattern = _any_of(words)

    def text(english: str) -> str:
        return pattern.sub(lambda found: words[found[0]], english)

    def table(english: Mapping[str, str]) -> dict[str, str]:
        return {text(key): text(value) for key, value in english.items()}

    def test(english: Test) -> Test:
        return replace(
            english,
            input=text(english.input),
            output=english.output and text(english.output),
            change=table(english.change),
            files=table(english.files),
            files_after=table(english.files_after),
        )

    return replace(
        lesson,
        program=text(lesson.program),
        solution=text(lesson.solution),
        goal=text(lesson.goal),
        mistakes=tuple(
            Mistake(one.code, text(one.wrong), text(one.right)) for one in lesson.mistakes
        ),
        tests=tuple(map(test, lesson.tests)),
    )


def _any_of(words: Iterable[str]) -> re.Pattern[str]:
    """The longest comes first, so that "The area is" is not taken for the name "area"."""
    choices = "|".join(map(re.escape, sorted(set(words), key=len, reverse=True)))
    never = "(?!)"
    return re.compile(rf"(?<!\w)(?:{choices or never})(?!\w)")


def _context_of_words(lesson: Lesson) -> str:
    return f"program {lesson.name}"


@cache
def _catalogue(locale: str) -> NullTranslations:
    return read_catalogues(FOLDER / locale, ["course"])
