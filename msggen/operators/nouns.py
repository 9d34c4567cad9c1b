"""The nouns: the kinds of thing that a reference lists before it selects one."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial

from msggen.errors import UsageError
from msggen.operators.lists import Points, Quotations, Substrings
from msggen.operators.quotations import is_header
from msggen.source.characters import SPACING
from msggen.source.index import PROSE, Index
from msggen.source.items import Bounds, Items
from msggen.source.per_text import per_text

_ANY_SPACING = re.compile(f"[{SPACING}]")
_FURTHEST_COUNT = 10_000


class Trait(StrEnum):
    """What a noun declares of itself, so that no operator has to know it by name."""

    LINE = auto()
    """Its items are the numbered lines."""
    POINT = auto()
    """Its items lie between characters."""
    REGION = auto()
    """Any stretch of text is one of its items."""
    QUOTATION = auto()
    """Its items are runs of code, which are named by quoting them."""
    SELF_NAMED = auto()
    """An item is best named by its own text, as a word or an operator is."""
    VALUE = auto()
    """An item is named by its text after the noun, as in "the number 10"."""
    LITERAL = auto()
    """An item is named by what stands between its quotes."""
    CHARACTER = auto()
    """Its items are single characters, which nobody likes to count."""
    BLANK = auto()
    """Its items cannot be seen, so they cannot be counted from the end."""
    WITHIN_A_LINE = auto()
    """It is listed only in a scope on one line."""
    TITLED = auto()
    """An item has a name of its own, as a function has."""
    LABELLED = auto()
    """An item has a label, as the branch of a case statement has."""
    KEYWORDED = auto()
    """An item's first keyword tells its sort, as in "the while loop"."""
    PART = auto()
    """An item belongs to another, as a condition belongs to its loop."""
    OPERAND = auto()
    """An item is so small that nobody looks for it over several lines."""
    DECLARES = auto()
    """An item declares names, or gives them their type."""
    ASSIGNED = auto()
    """An item is a value that is given to a name, wherever that stands."""
    COMPOUND = auto()
    """A teacher does not use it for a single token, which has a name of its own."""
    UNIQUE = auto()
    """A text has at most one."""


@dataclass(frozen=True, eq=False)
class Noun:
    """A kind of thing, and the seconds that it takes to think of it.

    `items` lists the things for a scope. A goal must have one of the `shapes` for an item to hold
    it (see `shape_of`); with none, any goal is looked up. A `scattered` noun has to be searched
    for among other things, where lines and characters are simply counted off. A `spread` one is
    never a single token.

    A host's noun is said by its name, or by `said`, and is also read by its `synonyms`. The words
    for the built-in nouns are in each locale's lexicon.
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
    traits: tuple[Trait, ...] = ()

    def __post_init__(self) -> None:
        if not callable(self.items):
            raise UsageError(
                f"The items of the noun {self.name!r} are a function of two arguments."
            )
        for field in ("shapes", "synonyms"):
            if isinstance(one := getattr(self, field), str):
                object.__setattr__(self, field, (one,))
        object.__setattr__(self, "feature", self.feature or f"noun_{self.name}")
        object.__setattr__(self, "terminal", self.terminal or self.name.upper())
        if not str(getattr(self.items, "__module__", "")).startswith("msggen."):
            object.__setattr__(self, "items", partial(_checked_items, self.name, self.items))

    def offered(self, index: Index, item: Bounds) -> bool:
        """Whether a teacher would use this noun for the item at all."""
        return True

    def doubts(self, index: Index, items: Items, scope: Bounds, start: int, end: int) -> int:
        """How many things between the offsets one reader would count and another would not."""
        return items.doubts_between(start, end)

    def misnames(self, index: Index, items: Items, start: int, end: int) -> bool:
        """Whether a count between the offsets would take in an item that has a better noun."""
        return False

    def is_marginal(self, index: Index, item: Bounds) -> bool:
        """Whether many readers would pass over this item in a count."""
        return False


def _checked_items(
    name: str, items: Callable[[Index, Bounds], object], index: Index, scope: Bounds
) -> Items:
    if not isinstance(listed := items(index, scope), Items):
        raise UsageError(
            f"The noun {name!r} gave {type(listed).__name__}, and not Items. "
            "Give Items.of(bounds), where each of the bounds is a start and an end."
        )
    return listed


class _Word(Noun):
    def offered(self, index: Index, item: Bounds) -> bool:
        """Nobody sees a word in a number, or in the `n` of \\n or the `d` of %d."""
        kind = index.kind_at(*item)
        return kind != "number" and not (kind == "string" and index.text[item[0] - 1] in "\\%")

    def doubts(self, index: Index, items: Items, scope: Bounds, start: int, end: int) -> int:
        """A count of words across a line end, or along a minified line, is always in doubt."""
        is_far = end - start > _FURTHEST_COUNT or not on_one_line(index, scope)
        return is_far or items.doubts_between(start, end)

    def is_marginal(self, index: Index, item: Bounds) -> bool:
        return index.text[item[0]].isdecimal()


class _Broad(Noun):
    """It is understood for the items of a narrower noun, but is not said of them or past them."""

    def narrower(self, index: Index) -> Items:
        return index.structures("constructor")

    def offered(self, index: Index, item: Bounds) -> bool:
        return not self.is_marginal(index, item)

    def misnames(self, index: Index, items: Items, start: int, end: int) -> bool:
        narrower = self.narrower(index)
        offsets = narrower.starts[slice(*narrower.window(start, end))]
        is_counted = (items.window(offset, offset + 1) for offset in offsets)
        return any(low < high for low, high in is_counted)

    def is_marginal(self, index: Index, item: Bounds) -> bool:
        return bool(self.narrower(index).equal_to(*item))


@per_text
def _between_slashes(index: Index) -> Items:
    strings = index.of_kind("string")
    bounds = zip(strings.starts, strings.ends, strict=True)
    return Items.of((start, end) for start, end in bounds if index.text[start] == "/")


class _Regex(Noun):
    def offered(self, index: Index, item: Bounds) -> bool:
        """One in quotes is plainly a string."""
        return index.text[item[0]] == "/"


class _String(_Broad):
    def narrower(self, index: Index) -> Items:
        characters = index.structures("character_literal")
        return characters if characters.size else _between_slashes(index)

    def offered(self, index: Index, item: Bounds) -> bool:
        is_other = is_header(index, item) or index.structures("docstring").equal_to(*item)
        return not is_other and super().offered(index, item)


class Symbol(Noun):
    """A punctuation sign. Its copies in strings and comments count for some readers only."""

    def doubts(self, index: Index, items: Items, scope: Bounds, start: int, end: int) -> int:
        """Within one string or comment, every reader counts the signs in it."""
        return 0 if index.kind_at(*scope) in PROSE else items.doubts_between(start, end)

    def is_marginal(self, index: Index, item: Bounds) -> bool:
        return index.kind_at(*item) in PROSE


class _Character(Noun):
    def doubts(self, index: Index, items: Items, scope: Bounds, start: int, end: int) -> int:
        if not on_one_line(index, scope):
            return True
        if end >= min(scope[1], index.content_end):
            end = index.without_trailing_blanks(start, end)
        return bool(_ANY_SPACING.search(index.text, start, end))

    def is_marginal(self, index: Index, item: Bounds) -> bool:
        return index.text[item[0]] in SPACING


def on_one_line(index: Index, scope: Bounds) -> bool:
    return min(scope[1], index.content_end) <= index.lines.ends[index.line_of(scope[0])]


def is_named_in(index: Index, word: str, scope: Bounds, times: int) -> bool:
    """Whether a line so often has a name that sounds like the word for a noun, such as `number`."""
    if " " in word or not on_one_line(index, scope):
        return False
    low, high = index.named(word).window(*scope)
    return high - low >= times


def shape_of(index: Index, goal: Bounds) -> tuple[str, ...]:
    """What a goal is like, which rules most nouns out without a look-up."""
    start, end = goal
    if start == end:
        return ("point",)
    kind = index.kind_at(start, end) or "several tokens"
    if index.widen(start, start + 1)[1] < end:
        return ("text", kind)
    character = index.text[start]
    return ("text", kind, "character", character if character in SYMBOLS else "")


def _token(kind: str, cost: float, *traits: Trait) -> Noun:
    return Noun(kind, lambda index, _: index.of_kind(kind), cost, (kind,), traits=traits)


def _symbol(character: str, name: str) -> Noun:
    feature = "noun_semicolon" if character == ";" else "noun_punctuation"
    return Symbol(
        name, lambda index, _: index.symbol(character), 0.15, (character,), feature=feature
    )


def _part_of_line(name: str, *traits: Trait) -> Noun:
    return Noun(
        name,
        lambda index, scope: index.characters_in(scope, blank=Trait.BLANK in traits),
        0.4,
        ("character",),
        feature="noun_character",
        scattered=False,
        traits=(Trait.CHARACTER, Trait.WITHIN_A_LINE, *traits),
    )


def structure(
    name: str,
    cost: float,
    shapes: tuple[str, ...],
    *traits: Trait,
    feature: str = "",
    sort: type[Noun] = Noun,
) -> Noun:
    """A noun whose items the language finds. With no shapes, it is a large area of a program."""
    return sort(
        name,
        lambda index, _: index.structures(name),
        cost,
        shapes,
        feature=feature,
        spread=not shapes,
        traits=traits,
    )


def _routine(name: str, sort: type[Noun] = Noun) -> Noun:
    return structure(name, 0.3, (), Trait.TITLED, feature="noun_routine", sort=sort)


def _role(name: str, shapes: tuple[str, ...], *traits: Trait) -> Noun:
    return structure(name, 0.3, shapes, *traits, feature="noun_role")


SYMBOLS = {
    ";": "semicolon",
    ",": "comma",
    ":": "colon",
    ".": "full_stop",
    "(": "opening_parenthesis",
    ")": "closing_parenthesis",
    "[": "opening_square_bracket",
    "]": "closing_square_bracket",
    "{": "opening_brace",
    "}": "closing_brace",
    "'": "apostrophe",
    '"': "double_quote",
    "!": "exclamation_mark",
    "?": "question_mark",
}
_ANY_TEXT = ("text",)
_SEVERAL = ("several tokens",)
_OPERANDS = ("identifier", "number", "string", *_SEVERAL)
_SIGNS = {character: _symbol(character, name) for character, name in SYMBOLS.items()}

SEMICOLON = _SIGNS[";"]
WORD = _Word("word", lambda index, _: index.words, 0.1, _ANY_TEXT, traits=(Trait.SELF_NAMED,))
LINE = Noun("line", lambda index, _: index.lines, 0.1, scattered=False, traits=(Trait.LINE,))
NUMERAL = Noun(
    "number",
    lambda index, _: index.numbers,
    0.15,
    ("number",),
    terminal="NUMERAL",
    traits=(Trait.SELF_NAMED, Trait.VALUE),
)
CHARACTER = _Character(
    "character",
    lambda index, _: index.characters,
    0.4,
    ("character",),
    scattered=False,
    traits=(Trait.CHARACTER,),
)
ALL = Noun("all", lambda index, _: Substrings(index), 0.6, _ANY_TEXT, traits=(Trait.REGION,))
POINT = Noun("point", lambda index, _: Points(index), 0.1, ("point",), traits=(Trait.POINT,))

# The likeliest come first, so that the search has a bound to prune by early.
NOUNS = (
    *_SIGNS.values(),
    WORD,
    NUMERAL,
    _token("operator", 0.15, Trait.SELF_NAMED),
    _String(
        "string",
        lambda index, _: index.of_kind("string"),
        0.15,
        ("string",),
        traits=(Trait.LITERAL,),
    ),
    structure("character_literal", 0.15, ("string",), Trait.LITERAL, feature="noun_string"),
    structure("docstring", 0.15, ("string",), feature="noun_string"),
    structure("regex", 0.15, ("string",), feature="noun_string", sort=_Regex),
    _token("comment", 0.15),
    POINT,
    LINE,
    Noun("code", Quotations, 0.2, _ANY_TEXT, traits=(Trait.QUOTATION,)),
    _token("keyword", 0.7),
    _token("identifier", 0.8),
    CHARACTER,
    _part_of_line("nonblank"),
    _part_of_line("blank", Trait.BLANK),
    structure("parentheses", 0.4, _SEVERAL, Trait.OPERAND),
    structure("argument", 0.5, _OPERANDS, Trait.PART, Trait.OPERAND),
    structure("statement", 0.5, _ANY_TEXT, Trait.KEYWORDED, Trait.COMPOUND),
    structure("block", 0.4, _ANY_TEXT, Trait.COMPOUND),
    structure("loop", 0.3, _ANY_TEXT, Trait.KEYWORDED, Trait.COMPOUND),
    *(_routine(name, _Broad) for name in ("procedure", "function", "method")),
    *map(_routine, ("constructor", "class", "record")),
    _role("main_program", (), Trait.UNIQUE),
    _role("heading", _ANY_TEXT, Trait.PART, Trait.COMPOUND),
    _role("condition", _OPERANDS, Trait.PART, Trait.COMPOUND),
    *(_role(name, _SEVERAL, Trait.PART) for name in ("body", "then_branch", "else_branch")),
    _role("declaration", _ANY_TEXT, Trait.DECLARES, Trait.COMPOUND),
    _role("type", ("identifier", "keyword", *_SEVERAL), Trait.PART, Trait.DECLARES),
    _role("case_branch", (), Trait.PART, Trait.LABELLED),
    _role("indentation", _SEVERAL, Trait.PART),
    ALL,
)
