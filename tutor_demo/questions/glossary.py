"""What Pascal's words mean, and how to do common things."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec

from tutor_demo.course.lessons import Lesson
from tutor_demo.course.loading import built_in_course
from tutor_demo.course.translating import prose
from tutor_demo.locales import Sentence, tr


class Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`glossary.toml` describes the fields."""

    words: str = ""
    lesson: str = ""
    text: str = ""
    example: str = ""

    @property
    def in_full(self) -> str:
        lesson = _lessons().get(self.lesson)
        if lesson and not self.text:
            return prose(lesson.teaching)
        more = tr('My lesson "{title}" has more.', title=prose(lesson.title)) if lesson else ""
        return "\n\n".join(filter(None, [self.in_short, self.example, more]))

    @property
    def in_short(self) -> str:
        return Sentence(self.text)() if self.text else self.in_full


@cache
def glossary() -> dict[str, Entry]:
    text = Path(__file__).with_suffix(".toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text), dict[str, Entry])


def entry_for(word: str) -> Entry | None:
    """The entry that explains a keyword, a sign or a standard name."""
    return next((each for each in glossary().values() if word.lower() in each.words.split()), None)


@cache
def _lessons() -> dict[str, Lesson]:
    return {lesson.name: lesson for lesson in built_in_course().lessons}
