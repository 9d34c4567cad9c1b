"""SSML in which every symbol is heard."""

import re
import unicodedata
from collections.abc import Sequence
from html import escape

from msggen.languages.pascal.lexer import KEYWORDS
from msggen.operators.nouns import SYMBOLS
from msggen.reference import Reference

_SYMBOL_NAMES = {symbol: names[0].replace("_", " ") for symbol, names in SYMBOLS.items()} | {
    "<": "less than",
    ">": "greater than",
    "=": "equals",
    "-": "minus",
    "+": "plus",
    "*": "star",
    "/": "slash",
    "\\": "backslash",
    "^": "caret",
    "@": "at sign",
    "#": "hash",
    "_": "underscore",
    ".": "dot",
}
# Quoted code, or a run of symbols that is not a sentence's own punctuation.
_CODE = re.compile(
    r"""(?<!\w)(?P<quote>['"`])(?P<quoted>[^\s'"`]+?|'|[^'"`\n]{1,60}?)(?P=quote)(?!\w)
      | (?P<symbols>:=|[<>=\[\]{}^|]+|(?<!\S)[;:,()+*/]+(?![^\s.,]))""",
    re.VERBOSE,
)
_PIECE = re.compile(r"\d+\.\d+|[^\W_]+|\S")


def ssml(literals: Sequence[str], references: Sequence[Reference]) -> str:
    """The template's own text and the phrases between, as one document."""
    parts = [_spoken(literals[0])]
    for reference, literal in zip(references, literals[1:], strict=True):
        named = reference.steps[-1].selector.startswith("name")
        parts += _spoken(reference.phrase, reference.span.text if named else ""), _spoken(literal)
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
        if code == spell and code.isidentifier() and len(code) > 1 and code.lower() not in KEYWORDS:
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
