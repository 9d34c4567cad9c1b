"""The nouns: the kinds of thing that a reference lists before it selects one."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msggen.source.characters import SPACING
from msggen.source.index import PROSE, Index
from msggen.source.items import Bounds, Holder, Items

_ANY_SPACING = re.compile(f"[{SPACING}]")


@dataclass(frozen=True, eq=False)
class Noun:
    """A kind of thing, with its words and its cost.

    `items` lists the things for a scope. `shapes` are the traits of which a goal must have one
    for an item to hold it (see `shape_of`); with none, any goal is looked up. A `scattered` noun
    has to be searched for among other things, where lines and characters are simply counted off.
    A `spread` one is never a single token.
    """

    name: str
    items: Callable[[Index, Bounds], Items]
    cost: float
    shapes: tuple[str, ...] = ()
    said: str = ""
    synonyms: tuple[str, ...] = ()
    feature: str = ""
    terminal: str = ""
    scattered: bool = True
    spread: bool = False
    counted_link: str = "in"
    marked_link: str = "in"

    def __post_init__(self) -> None:
        defaults = {
            "said": self.name.replace("_", " "),
            "feature": f"noun_{self.name}",
            "terminal": self.name.upper(),
        }
        for field, default in defaults.items():
            object.__setattr__(self, field, getattr(self, field) or default)

    @property
    def plural(self) -> str:
        return re.sub("is$", "es", self.said) if self.said.endswith("s") else f"{self.said}s"

    @property
    def is_area(self) -> bool:
        """Whether it says by itself where in the program to look."""
        return self.spread or self.name == "line"

    def offered(self, index: Index, scope: Bounds, item: Bounds) -> bool:
        """Whether a teacher would use this noun here at all."""
        return True

    def doubts(self, index: Index, items: Items, scope: Bounds, start: int, end: int) -> int:
        """How many things between the offsets one reader would count and another would not."""
        return items.doubts_between(start, end)


class _Word(Noun):
    def offered(self, index: Index, scope: Bounds, item: Bounds) -> bool:
        return index.kind_at(*item) != "number"

    def doubts(self, index: Index, items: Items, scope: Bounds, start: int, end: int) -> int:
        """Nobody counts words from one line on into another."""
        return not on_one_line(index, scope) or items.doubts_between(start, end)


class _Symbol(Noun):
    def doubts(self, index: Index, items: Items, scope: Bounds, start: int, end: int) -> int:
        """Within one string or comment, every reader counts the marks in it."""
        return 0 if index.kind_at(*scope) in PROSE else items.doubts_between(start, end)


class _Character(Noun):
    def doubts(self, index: Index, items: Items, scope: Bounds, start: int, end: int) -> int:
        if not on_one_line(index, scope):
            return True
        if end >= min(scope[1], index.content_end):
            end = index.without_trailing_blanks(start, end)
        return bool(_ANY_SPACING.search(index.text, start, end))


class _Substrings(Items):
    """The paper's ALL, which is never listed: only the goal itself is ever selected."""

    def __init__(self, index: Index) -> None:
        super().__init__((), (), counted=2**63)
        self._characters = index.characters

    def holders(self, start: int, end: int) -> Sequence[Holder]:
        return ((0, (start, end)),) if start < end else ()

    def window(self, start: int, end: int) -> tuple[int, int]:
        low, high = self._characters.window(start, end)
        return 0, max(self._how_many(high - low), 1)

    def _how_many(self, length: int) -> int:
        return length * (length + 1) // 2

    def countable(self, low: int, high: int) -> bool:
        return False


class _Points(_Substrings):
    def holders(self, start: int, end: int) -> Sequence[Holder]:
        return ((0, (start, end)),) if start == end else ()

    def _how_many(self, length: int) -> int:
        return length + 1


def on_one_line(index: Index, scope: Bounds) -> bool:
    return min(scope[1], index.content_end) <= index.lines.ends[index.line_of(scope[0])]


def shape_of(index: Index, goal: Bounds) -> tuple[str, ...]:
    """The traits of a goal that rule most nouns out without a look-up."""
    start, end = goal
    if start == end:
        return ("point",)
    kind = index.kind_at(start, end) or "several tokens"
    if index.widen(start, start + 1)[1] < end:
        return ("text", kind)
    character = index.text[start]
    return ("text", kind, "character", character if character in SYMBOLS else "")


def _token(kind: str, cost: float, *synonyms: str) -> Noun:
    return Noun(kind, lambda index, _: index.of_kind(kind), cost, (kind,), synonyms=synonyms)


def _symbol(character: str, name: str, *synonyms: str) -> Noun:
    return _Symbol(
        name,
        lambda index, _: index.symbol(character),
        0.15,
        (character,),
        synonyms=synonyms,
        feature="noun_semicolon" if character == ";" else "noun_punctuation",
    )


def _part_of_line(name: str, said: str, *synonyms: str, blank: bool) -> Noun:
    return Noun(
        name,
        lambda index, scope: index.characters_in(scope, blank=blank),
        0.4,
        ("character",),
        said,
        synonyms,
        feature="noun_character",
        scattered=False,
        counted_link="of",
    )


def _compound(name: str) -> Callable[[Index, Bounds], Items]:
    return lambda index, _: index.structures(name)


SYMBOLS = {
    ";": ("semicolon", "semi colon"),
    ",": ("comma",),
    ":": ("colon",),
    ".": ("full_stop", "period", "dot"),
    "(": ("opening_parenthesis", "open parenthesis", "left parenthesis", "open paren"),
    ")": ("closing_parenthesis", "close parenthesis", "right parenthesis", "close paren"),
    "[": ("opening_square_bracket", "opening bracket", "open bracket", "left bracket"),
    "]": ("closing_square_bracket", "closing bracket", "close bracket", "right bracket"),
    "{": ("opening_brace", "open brace", "left brace"),
    "}": ("closing_brace", "close brace", "right brace"),
    "'": ("apostrophe", "quote", "single quote"),
    '"': ("double_quote",),
    "!": ("exclamation_mark",),
    "?": ("question_mark",),
}
_SEVERAL = ("several tokens",)
_OPERANDS = ("identifier", "number", "string", *_SEVERAL)

WORD = _Word(
    "word",
    lambda index, _: index.words,
    0.1,
    ("text",),
    counted_link="of",
    marked_link="of",
)
LINE = Noun(
    "line",
    lambda index, _: index.lines,
    0.1,
    synonyms=("row", "line number"),
    scattered=False,
    counted_link="of",
)
NUMERAL = Noun("number", lambda index, _: index.numbers, 0.15, ("number",), terminal="NUMERAL")
CHARACTER = _Character(
    "character",
    lambda index, _: index.characters,
    0.4,
    ("character",),
    synonyms=("char",),
    scattered=False,
    counted_link="of",
)
NONBLANK = _part_of_line(
    "nonblank", "non-blank character", "visible character", "letter", "symbol", blank=False
)
BLANK = _part_of_line("blank", "blank", "space", blank=True)
ARGUMENT = Noun("argument", _compound("argument"), 0.5, _OPERANDS, synonyms=("parameter",))
ALL = Noun("all", lambda index, _: _Substrings(index), 0.6, ("text",), "region", ("text",))
POINT = Noun(
    "point",
    lambda index, _: _Points(index),
    0.1,
    ("point",),
    "place",
    ("point", "spot", "position"),
)

# The likeliest come first, so that the search has a bound to prune by early.
NOUNS = (
    *(_symbol(character, *names) for character, names in SYMBOLS.items()),
    WORD,
    NUMERAL,
    _token("operator", 0.15),
    _token("string", 0.15),
    _token("comment", 0.15),
    POINT,
    LINE,
    _token("keyword", 0.7, "reserved word"),
    _token("identifier", 0.8, "name", "variable"),
    CHARACTER,
    NONBLANK,
    BLANK,
    Noun("parentheses", _compound("parentheses"), 0.4, _SEVERAL, "pair of parentheses"),
    ARGUMENT,
    Noun("statement", _compound("statement"), 0.5, ("identifier", *_SEVERAL)),
    Noun("block", _compound("block"), 0.4, _SEVERAL, "begin-end block", ("block",)),
    Noun("loop", _compound("loop"), 0.3, _SEVERAL),
    Noun("procedure", _compound("procedure"), 0.3, feature="noun_routine", spread=True),
    Noun("function", _compound("function"), 0.3, feature="noun_routine", spread=True),
    ALL,
)
