"""SSML in which every symbol is heard."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from html import escape

from msggen.output.code import Code, code_words
from msggen.output.words import own_words
from msggen.reference import Reference
from msggen.wording.locale import ENGLISH

# Quoted code, or a run of symbols that is not a sentence's own punctuation.
_CODE = re.compile(
    r"""(?<!\w)(?P<quote>['"`])(?P<quoted>'|(?:(?!(?P=quote)).){1,60}?)(?P=quote)(?!\w)
      | (?P<symbols>:=|[<>=\[\]{}^|]+|(?<!\S)[;:,()+*/]+(?![^\s.,]))""",
    re.VERBOSE,
)


def document(content: str, locale: str) -> str:
    # espeak-ng says "dot" for a last full stop that follows a letter.
    content = re.sub(r"(?<=</say-as>)[.,]\s*$", "", content)
    tag = escape(own_words(locale)["voice"]["tag"])
    return (
        f'<speak version="1.1" xmlns="http://www.w3.org/2001/10/synthesis" xml:lang="{tag}">'
        f"{content}</speak>"
    )


def sentence(
    parts: tuple[list[str], list[str]], references: Sequence[Reference], locale: str
) -> str:
    """From a message's `parts`: the template's own texts, and the phrases between them."""
    (first, *literals), phrases = parts
    spoken = [spoken_text(first, locale)]
    for reference, phrase, literal in zip(references, phrases, literals, strict=True):
        target = reference.span
        is_keyword = target.program.index.kind_at(target.start, target.end) == "keyword"
        phrase = phrase.removesuffix(reference.file or "")
        spoken.append(spoken_text(phrase, locale, "" if is_keyword else target.text))
        if reference.file:
            spoken.append(spoken_code(Code(reference.file, locale=locale)))
        spoken.append(spoken_text(literal, locale))
    return "".join(spoken)


def spoken_code(code: Code) -> str:
    """A lone letter is marked as one, or else "a" would sound like the article."""
    return " ".join(
        _letter(word[0]) + word[1:] if is_letter else escape(word)
        for word, is_letter in _words_and_letters(code)
    )


def _words_and_letters(code: Code) -> Iterator[tuple[str, bool]]:
    """The middle word of a symbol's name, as in "punto y coma", is no letter."""
    words = code.words
    symbols = code_words(code.locale or ENGLISH).symbols
    joined = {tuple(names[0].split()) for names in symbols.values()}
    for at, word in enumerate(words):
        is_lone = word[0].isalpha() and word[1:] in ("", ",")
        yield word, is_lone and tuple(words[at - 1 : at + 2]) not in joined


def spoken_text(text: str, locale: str, spell: str = "") -> str:
    """The target's name is spelt out as well, since a misspelt word may sound right."""
    # XML allows no control characters, and espeak-ng takes one of them as a command.
    text = "".join(c if c.isprintable() or unicodedata.category(c) == "Cf" else " " for c in text)
    parts, position = [], 0
    for match in _CODE.finditer(text):
        code = match["quoted"] or match["symbols"]
        parts.append(escape(text[position : match.start()], quote=False))
        words = spoken_code(Code(code, locale=locale))
        parts.append(words if match["quoted"] else f" {words} ")
        if code == spell and code.isidentifier() and len(code) > 1:
            names = code_words(locale)
            letters = (escape(names.name_of(c)) if c == "_" else _letter(c) for c in code)
            parts.append(f", {escape(names.spelt)} {' '.join(letters)},")
            spell = ""
        position = match.end()
    return "".join(parts) + escape(text[position:], quote=False)


def _letter(character: str) -> str:
    return f'<say-as interpret-as="characters">{character}</say-as>'
