"""Which of the tutor's commands a sentence asks for. The wordings are in commands.toml.

A sentence counts only if it has a command's cue, and all its other words are ones that people use
to a tutor. So "run it again" is a command, and "I went for a run" is not.
"""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

_CONTRACTIONS = {
    r"\b(?:can't|cant|cannot)\b": "can not",
    r"\bwon't\b": "will not",
    r"\blet's\b": "let us",
    r"\b(what|where|that)s\b": r"\1 is",
    r"n't\b|(?<=\bdo)nt\b": " not",
    r"'s\b": " is",
    r"'m\b": " am",
    r"'re\b": " are",
    r"'ve\b": " have",
    r"'d\b": " would",
    r"'ll\b": " will",
}


class _Wording(NamedTuple):
    command: str
    cue: re.Pattern[str]
    known_words: set[str]


def without_politeness(sentence: str) -> str:
    """ "Could you please run it for me" gives "run it"."""
    opening, closing = (_any_of(_table()[f"polite_{end}"]) for end in ("openings", "closings"))
    bare = re.sub(rf"(?i)^(?:(?:{opening}|right(?=,| (?:i|let|now|run|save)\b)),? )+", "", sentence)
    return re.sub(rf"(?i)(?:,? (?:{closing})){{1,4}}$", "", bare)


def command_in(sentence: str) -> str | None:
    """The name of the command that a sentence asks for, if any."""
    # "Can you" must go before "fix" opens the sentence, but "is it right now" needs its ending.
    forms = [_plain_words(without_politeness(sentence.rstrip(" .?!"))), _plain_words(sentence)]
    if any(re.match(_table()["refusal"], form) for form in forms):
        return None
    most_unknown = 1 if re.search(rf"\b(?:{_table()['anchor']})\b", forms[1]) else 0
    for command, cue, known_words in _wordings():
        for form in forms:
            unknown = set(form.split()) - known_words
            # In "where is the slash in my code", the odd word is a place.
            if cue.search(form) and len(unknown) <= (0 if command == "again" else most_unknown):
                return command
    return None


def is_small_talk(sentence: str) -> bool:
    """Whether it has only the words of talk with a tutor. "I can't find my keys" has others."""
    known_words = f"{_table()['common_words']} {_table()['reply_words']}".split()
    return set(_plain_words(sentence).split()) <= set(known_words)


def _plain_words(sentence: str) -> str:
    text = sentence.lower().replace("’", "'")
    for contraction, full in _CONTRACTIONS.items():
        text = re.sub(contraction, full, text)
    return " ".join(re.findall(r"\w+", text))


def _any_of(phrases: str) -> str:
    return "|".join(sorted(map(str.strip, phrases.split(",")), key=len, reverse=True))


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(files("tutor_demo.speech").joinpath("commands.toml").read_text("utf-8"))


@cache
def _wordings() -> list[_Wording]:
    table, wordings = _table(), []
    for command, entry in table.items():
        if isinstance(entry, dict) and "cues" in entry:
            cue = "|".join(entry["cues"]).replace("... ", r"(\w+ )*")
            cue = re.sub(r"<(\w+)>", lambda name: f"({table['classes'][name[1]]})", cue)
            listed = f"{table['common_words']} {entry.get('more_words', '')}".split()
            wordings.append(
                _Wording(command, re.compile(rf"\b({cue})\b"), {*listed, *_words_of(cue)})
            )
    return wordings


def _words_of(cue: str) -> set[str]:
    """The words that a pattern spells out, with and without an optional last letter."""
    words = re.findall(r"(?<!\\)\b[a-z]+\??", cue)
    return {word.rstrip("?") for word in words} | {w[:-2] for w in words if w.endswith("?")}
