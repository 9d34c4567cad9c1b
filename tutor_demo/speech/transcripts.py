"""From what a recogniser writes to what was probably said."""

import re
from collections.abc import Iterator

from msggen import Request
from tutor_demo.speech.names import Names, sound_alike
from tutor_demo.speech.words import student_words


def as_said(transcript: str) -> str:
    """Without the recogniser's punctuation and capitals, and with the likelier homophones."""
    text = re.sub(r"""[,;:!?¡¿"“”«»]|\.(?!\d)""", " ", transcript.lower().replace("’", "'"))
    words = student_words()
    text = " ".join(text.split())
    for heard, meant in words.misheard:
        text = re.sub(heard.replace("{number}", words.number), meant, text)
    return text


def with_twin_of(change: Request, sentence: str, names: Names) -> str:
    """A misspelt name sounds right: "change pirce to price" is heard with "price" twice."""
    if not (twin := names.looking_like(change.text)):
        return sentence
    before, rest = sentence[: change.text_start].split(), sentence[change.text_start :]
    return " ".join([*(twin if sound_alike(word, change.text) else word for word in before), rest])


def with_names_by_sound(phrase: str, names: Names) -> Iterator[str]:
    """The phrase with one word changed to a name that sounds like it, in each possible way."""
    words = phrase.split()
    for at, word in enumerate(words):
        if name := names.sounding_like(word):
            yield " ".join([*words[:at], name, *words[at + 1 :]])
