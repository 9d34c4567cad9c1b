"""SSML in which every symbol is heard."""

import re
import unicodedata
from collections.abc import Sequence
from html import escape

from msggen.output.code import Code, name_of
from msggen.reference import Reference

# Quoted code, or a run of symbols that is not a sentence's own punctuation.
_CODE = re.compile(
    r"""(?<!\w)(?P<quote>['"`])(?P<quoted>'|(?:(?!(?P=quote)).){1,60}?)(?P=quote)(?!\w)
      | (?P<symbols>:=|[<>=\[\]{}^|]+|(?<!\S)[;:,()+*/]+(?![^\s.,]))""",
    re.VERBOSE,
)


def ssml(literals: Sequence[str], references: Sequence[Reference]) -> str:
    """The template's own text and the phrases between, as one document."""
    return document(sentence(literals, references))


def document(content: str) -> str:
    # espeak-ng says "dot" for a last full stop that follows a letter.
    content = re.sub(r"(?<=</say-as>)[.,]\s*$", "", content)
    return (
        '<speak version="1.1" xmlns="http://www.w3.org/2001/10/synthesis" xml:lang="en">'
        f"{content}</speak>"
    )


def sentence(literals: Sequence[str], references: Sequence[Reference]) -> str:
    parts = [_spoken(literals[0])]
    for reference, literal in zip(references, literals[1:], strict=True):
        target = reference.span
        is_keyword = target.program.index.kind_at(target.start, target.end) == "keyword"
        parts += _spoken(reference.phrase, "" if is_keyword else target.text), _spoken(literal)
    return "".join(parts)


def spoken_code(code: Code) -> str:
    """A lone letter is marked as one, or else "a" would sound like the article."""
    return " ".join(
        _letter(word[0]) + word[1:] if word[0].isalpha() and word[1:] in ("", ",") else word
        for word in code.words
    )


def _spoken(text: str, spell: str = "") -> str:
    """The target's name is spelt out as well, since a misspelt word may sound right."""
    # XML allows no control characters, and espeak-ng takes one of them as a command.
    text = "".join(c if c.isprintable() or unicodedata.category(c) == "Cf" else " " for c in text)
    parts, position = [], 0
    for match in _CODE.finditer(text):
        code = match["quoted"] or match["symbols"]
        parts.append(escape(text[position : match.start()], quote=False))
        words = spoken_code(Code(code))
        parts.append(words if match["quoted"] else f" {words} ")
        if code == spell and code.isidentifier() and len(code) > 1:
            letters = (name_of(c) if c == "_" else _letter(c) for c in code)
            parts.append(f", spelt {' '.join(letters)},")
            spell = ""
        position = match.end()
    return "".join(parts) + escape(text[position:], quote=False)


def _letter(character: str) -> str:
    return f'<say-as interpret-as="characters">{character}</say-as>'
