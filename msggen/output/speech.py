"""SSML in which every symbol is heard."""

import re
import unicodedata
from collections.abc import Sequence
from html import escape

from msggen.english.lexicon import SYMBOL_WORDS, first_of
from msggen.reference import Reference

_SYMBOL_NAMES = {symbol: first_of(words) for symbol, words in SYMBOL_WORDS.items()}
# Quoted code, or a run of symbols that is not a sentence's own punctuation.
_CODE = re.compile(
    r"""(?<!\w)(?P<quote>['"`])(?P<quoted>'|(?:(?!(?P=quote)).){1,60}?)(?P=quote)(?!\w)
      | (?P<symbols>:=|[<>=\[\]{}^|]+|(?<!\S)[;:,()+*/]+(?![^\s.,]))""",
    re.VERBOSE,
)
_PIECE = re.compile(r"\d+\.\d+|[^\W_]+|\S")


def ssml(literals: Sequence[str], references: Sequence[Reference]) -> str:
    """The template's own text and the phrases between, as one document."""
    parts = [_spoken(literals[0])]
    for reference, literal in zip(references, literals[1:], strict=True):
        target = reference.span
        is_keyword = target.program.index.kind_at(target.start, target.end) == "keyword"
        parts += _spoken(reference.phrase, "" if is_keyword else target.text), _spoken(literal)
    return (
        '<speak version="1.1" xmlns="http://www.w3.org/2001/10/synthesis" xml:lang="en">'
        f"{''.join(parts)}</speak>"
    )


def _spoken(text: str, spell: str = "") -> str:
    """The target's name is spelt out as well, since a misspelt word may sound right."""
    # XML allows no control characters, and espeak-ng takes one of them as a command.
    text = "".join(c if c.isprintable() or unicodedata.category(c) == "Cf" else " " for c in text)
    parts, position = [], 0
    for match in _CODE.finditer(text):
        code = match["quoted"] or match["symbols"]
        parts.append(escape(text[position : match.start()], quote=False))
        words = " ".join(map(_piece, _PIECE.findall(code)))
        parts.append(words if match["quoted"] else f" {words} ")
        if code == spell and code.isidentifier() and len(code) > 1:
            letters = (_SYMBOL_NAMES.get(c) or _letter(c) for c in code)
            parts.append(f", spelt {' '.join(letters)},")
            spell = ""
        position = match.end()
    return "".join(parts) + escape(text[position:], quote=False)


def _piece(piece: str) -> str:
    if piece[0].isalnum():
        return _letter(piece) if len(piece) == 1 and piece.isalpha() else piece
    return _SYMBOL_NAMES.get(piece) or unicodedata.name(piece, "symbol").lower()


def _letter(character: str) -> str:
    return f'<say-as interpret-as="characters">{character}</say-as>'
