"""Guessing which string of several lines, in triple quotes or backticks, has lost a quote."""

import re
from collections.abc import Iterator

from msggen.languages.treesitter.tables import REST_OF_LINE
from msggen.source.characters import SPACING

_START = rf"[{SPACING}]*+[a-zA-Z]{{0,2}}"
_LONG_STRING = re.compile(rf"""{_START}(?:"{{3}}|'{{3}}|`)[^\r\n]*+[\r\n]""")
_FIRST_LINE = re.compile(rf"[{SPACING}]*+{REST_OF_LINE}")
# A quote that stands where a string would start, or in a comment.
_ENDS_WITH_OPENER = re.compile(
    r"""(?:[:=(,\[{+%?|>'"]|return|(?: //|\n \*).*)\s*+(?:\#.*+\s*+)*+\w{0,2}(?:"{3}|'{3})\Z"""
    r"|(?:[(\[{]|(?:[,=:+?|]|=>|return|extends) |[(,+=]\s++|(?: //|\n ++\*).*|[={] ?[\w.]++)`\Z"
)
_THREE_QUOTES_TO_TWO = re.compile(
    rf"""{_START}(["'])\1\1.*?(?<![=(,] )(?<![=(])\1\1(?=[ \t]*[\r\n).,;])""", re.DOTALL
)
_TWO_QUOTES_TO_THREE = re.compile(rf"""{_START}(["'])\1(?!\1)(?:(?!\1\1).)++\1\1\1""", re.DOTALL)

Guess = tuple[bool, int, str]
"""Whether it is unlikely, the index of the piece that starts the string, and its text then."""


def damaged_strings(text: str, pieces: list[str], starts: list[int]) -> Iterator[Guess]:
    follows_suspect = False
    for at, piece in enumerate(pieces):
        if piece[-1] not in "\"'`":
            continue
        if _LONG_STRING.match(piece):
            # One that has lost its closer takes the next one's opener, and so does each after it.
            is_suspect = _ends_with_opener(piece)
            match = _THREE_QUOTES_TO_TWO.match(piece, 0, len(piece) - 3)
            is_likely = bool(match) or (is_suspect and not follows_suspect)
            if (is_likely or piece[-1] == "`") and (match := match or _FIRST_LINE.match(piece)):
                yield not is_likely, at, match[0]
            follows_suspect = is_suspect
            continue
        match = _TWO_QUOTES_TO_THREE.match(text, starts[at])
        if match and not _ends_with_opener(match[0]):
            yield False, at, match[0]


def inverted_templates(pieces: list[str]) -> list[int]:
    """Those that seem to run on to the next one's opener. In sound code they prove nothing."""
    templates = (
        at for at, piece in enumerate(pieces) if piece[-1] == "`" and "\n" in piece.strip()
    )
    return [at for at in templates if _ends_with_opener(pieces[at])]


def _ends_with_opener(string: str) -> bool:
    return _ENDS_WITH_OPENER.search(string[-200:]) is not None
