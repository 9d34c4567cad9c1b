"""Parsing a phrase by `english.lark`, and the values of its words."""

import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken
from num2words import num2words

from msggen.english.vocabulary import LAST_SPELT_OUT, LINK_WORDS, ordinal
from msggen.errors import LimitError, PhraseError
from msggen.operators.nouns import NOUNS, Noun
from msggen.source.program import quote

MAX_PHRASE = 1000
_SIGNS = {"equal": "=", "plus": "+", "minus": "-", "times": "*", "assignment": ":="}
_EXAMPLES = """Try "the second word of line 3" or "the comma after 'total'"."""


def keyword_of(words: str) -> str:
    """Words as they compare: casefolded as the patterns fold them, with hyphens as spaces."""
    return " ".join(words.replace("İ", "i").replace("ı", "i").casefold().replace("-", " ").split())


_NOUNS = {keyword_of(words): noun for noun in NOUNS for words in (noun.said, *noun.synonyms)}
_NOUNS |= {keyword_of(noun.name.replace("_", " ")): noun for noun in NOUNS if noun.name != "all"}
_ORDINALS = {keyword_of(ordinal(number)): number for number in range(1, LAST_SPELT_OUT + 1)}
_CARDINALS = {keyword_of(num2words(number)): number for number in range(1, LAST_SPELT_OUT + 1)}


def _any_of(phrases: Iterable[str]) -> str:
    longest_first = sorted(phrases, key=len, reverse=True)
    return "(" + "|".join(longest_first).replace(" ", r"[-\s]+") + r")\b"


@cache
def _parser() -> Lark:
    forward = rf"(\d+(st|nd|rd|th)\b|{_any_of(_ORDINALS)})"
    to_last = r"[-\s]+((to|from)[-\s]+(the\s+)?)?last\b"
    words = rf"""
NOUN.3: /{_any_of(_NOUNS)}/i
TITLE.4: /(procedure|function)\s+(?!{_any_of(LINK_WORDS)})[^\W\d]\w*/i
RANK.4: /{forward}({to_last})?|next{to_last}|(last|final|penultimate)\b/i
CARDINAL.3: /\d+\b|{_any_of(_CARDINALS)}/i
"""
    grammar = files("msggen.grammar").joinpath("english.lark").read_text("utf-8")
    return Lark(grammar + words, parser="lalr", lexer="basic", maybe_placeholders=False)


def parse(phrase: str) -> Tree[Token]:
    if not isinstance(phrase, str) or not phrase.strip():
        raise PhraseError(f"The phrase is empty. {_EXAMPLES}")
    if len(phrase) > MAX_PHRASE:
        raise LimitError(f"The phrase is longer than {MAX_PHRASE:,} characters, the limit.")
    try:
        return _parser().parse(phrase)
    except UnexpectedCharacters as error:
        fault = f"I do not understand {quote(phrase[error.pos_in_stream :])}"
    except UnexpectedToken as error:
        rest = quote(phrase[error.token.start_pos :])
        fault = "it stops short" if error.token.type == "$END" else f"I am lost at {rest}"
    raise PhraseError(f"{quote(phrase)} does not name a place: {fault}. {_EXAMPLES}")


def noun_of(words: str) -> Noun:
    return _NOUNS[keyword_of(words)]


def cardinal_of(words: str) -> int:
    return int(words) if words[0].isdecimal() else _CARDINALS[keyword_of(words)]


def rank_of(words: str) -> int:
    """3 for "third", and -3 for "third to last"."""
    key = keyword_of(words)
    forward = re.sub(r"( to| from)?( the)? last$", "", key)
    if forward in ("last", "final"):
        return -1
    if forward in ("next", "penultimate"):
        return -2
    number = int(forward[:-2]) if forward[0].isdecimal() else _ORDINALS[forward]
    return number if forward == key else -number


def name_of(token: Token) -> str:
    if token.type == "SIGN":
        return _SIGNS[keyword_of(token).split()[0].replace("equals", "equal")]
    return token[1:-1] if token.type == "QUOTED" else str(token)
