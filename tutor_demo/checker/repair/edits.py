"""The small changes that might mend a syntax error, each with a cost: the rarer, the dearer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from tutor_demo.checker.repair.layout import unmatched
from tutor_demo.checker.report import Finding
from tutor_demo.checker.spelling import near_words
from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.lexemes import END_OF_TEXT, ILLEGAL, Lexeme, made_up
from tutor_demo.checker.syntax.parsing import Parse

KEYWORDS = tuple(
    """begin end then do else if of to var until while for repeat program procedure function
    const type array record case downto uses and or not div mod in with string set file label
    goto nil packed otherwise forward""".split()  # noqa: SIM905
)
_INSERTIONS = {
    **dict.fromkeys(["if", "while", "for", "case", "with", "repeat", "to", "until"], 3.0),
    **dict.fromkeys(["program", "uses", "const", "type", "procedure", "function"], 3.0),
    **dict.fromkeys(["array", "record", "set", "..", "=", ":="], 3.0),
    **dict.fromkeys(["then", "do", "of"], 1.5),
    **dict.fromkeys([")", "]", ","], 2.0),
    **dict.fromkeys(["(", "[", ":", ";", "begin", "end", "var"], 2.5),
    **{
        "else": 3.6,
        ".": 3.6,
        "and": 3.55,
        "*": 5.0,
        "/": 5.1,
        "SIGN": 3.5,
        "NAME": 3.4,
        "NUMBER": 3.8,
        "file": 4.0,
    },
}
_PHRASES = {
    "end ;": 2.4, "end .": 2.6, "until NAME ;": 3.0,
    ") ;": 3.8, ") )": 4.5, ": NAME": 4.0, "of NAME": 4.0,
    ":= NAME": 5.6, "to NAME": 4.5, "then begin": 4.5, "do begin": 4.5,
}  # fmt: skip
_DELETIONS = {";": 2.2, ",": 3.0, ")": 3.0, "]": 3.2, "(": 3.2, "end": 3.2, "begin": 3.4, ".": 3.2}
_CONFUSIONS = {
    ("=", ":="): 1.0, (":=", "="): 1.0, (":", ":="): 1.8, ("=", ":"): 1.8, (":", "="): 1.8,
    (":=", ":"): 1.8, (",", ";"): 2.0, (";", ","): 2.0, (":", ";"): 2.0, (";", ":"): 2.0,
    (".", ";"): 1.8, (";", "."): 1.5, (".", ","): 2.2, (",", "."): 2.4, (".", ".."): 2.0,
    ("do", "then"): 1.5, ("then", "do"): 1.5, ("do", "of"): 1.5, (":", "then"): 1.5,
    (":", "do"): 1.5, (";", "then"): 2.5, (";", "do"): 2.5, ("]", ")"): 1.8, (")", "]"): 1.8,
    ("[", "("): 1.8, ("(", "["): 1.8, ("..", "to"): 2.0, ("to", ".."): 2.0, ("-", ".."): 2.0,
    (",", ".."): 2.8, (":", ".."): 2.4, ("while", "until"): 2.5, (",", ":"): 2.8, (":", ","): 2.8,
    ("procedure", "function"): 2.0, ("function", "procedure"): 2.5, ("const", "var"): 3.0,
    ("var", "const"): 3.0, ("var", "type"): 3.0, ("type", "var"): 3.0, ("then", "of"): 2.0,
    (",", "and"): 3.0, (":", "/"): 3.0,
}  # fmt: skip
OTHER_REPLACEMENT = 5.2
_OTHER_DELETION = 4.2
_RESERVED_WORD = 3.3
_MISSPELLING = 0.8
_COST_OF_DISTANCE = 0.03
_NEAR = 4
"""Within so many lexemes before the error, every edit is tried."""
_STATEMENT = 50
"""How many lexemes a statement is taken to have at most."""
_STARTS_A_SECTION = words("uses const type procedure function")
_BEFORE_A_BLOCK = words("then do else :")
_STARTS_A_STATEMENT = words("; then do else begin repeat")
_MADE_UP = {word: made_up(word) for word in (*_INSERTIONS, *KEYWORDS)}


@dataclass(slots=True)
class Trial:
    """An edit to try: `inserted` in place of the lexemes from `first` up to `stop`."""

    first: int
    stop: int
    inserted: Sequence[Lexeme]
    cost: float
    finding: Finding | None = None
    """What to say, where the general wording would not do."""

    @property
    def wraps(self) -> bool:
        """Whether it keeps the lexemes and puts a pair round them."""
        return self.stop > self.first and len(self.inserted) == self.stop - self.first + 2

    def placed(self, lexemes: Sequence[Lexeme]) -> list[Lexeme]:
        """The inserted lexemes, with the place and layout of what they replace."""
        old, replaces = lexemes[self.first], self.stop > self.first
        start = old.start if replaces else lexemes[self.first - 1].end if self.first else 0
        end = lexemes[self.stop - 1].end if replaces else start
        new = [replace(w, start=start, end=end) if w.start < 0 else w for w in self.inserted]
        if replaces and new and new[0].indent is None and not any(word is old for word in new):
            new[0] = replace(new[0], leads=old.leads, indent=old.indent)
        return new

    def apply(self, lexemes: Sequence[Lexeme]) -> list[Lexeme]:
        return [*lexemes[: self.first], *self.placed(lexemes), *lexemes[self.stop :]]


class Choice(NamedTuple):
    edit: Trial
    mended: Parse | None
    """None unless the edit is likely enough to look for further mistakes after it."""


def _edit(first: int, stop: int, text: str, cost: float) -> Trial:
    return Trial(first, stop, [_MADE_UP[word] for word in text.split()], cost)


def near_edits(parse: Parse) -> Iterator[Trial]:
    """One lexeme more, less or changed, in the statement where parsing stopped."""
    lexemes, error = parse.lexemes, parse.stop
    for index in range(error, max(-1, error - _STATEMENT), -1):
        lexeme, stack = lexemes[index], parse.stacks[index]
        far = _COST_OF_DISTANCE * (error - index)
        starts = lexeme.leads or lexemes[index - 1].terminal in _STARTS_A_STATEMENT
        open_to_all = error - index <= _NEAR or starts or lexeme.terminal not in ("NAME", "NUMBER")
        for word in _INSERTIONS if open_to_all else "([)]":
            terminal = _MADE_UP[word].terminal
            if not stack.after(terminal) or (word == ":" and _would_be_a_label(parse, index)):
                continue
            yield _edit(index, index, word, _insertion_cost(parse, index, word) + far)
            if lexeme.terminal not in (terminal, END_OF_TEXT):
                yield _edit(index, index + 1, word, _replacement_cost(parse, index, word) + far)
        if lexeme.terminal != END_OF_TEXT:
            yield Trial(index, index + 1, (), _deletion_cost(lexemes, index) + 2 * far)
        if error - index > 2 * _NEAR and lexemes[index - 1].terminal == ";" and lexeme.leads:
            break
    if [lexeme.key for lexeme in lexemes[max(0, error - 1) : error + 2]] == ["end", ";", "begin"]:
        yield Trial(error - 1, error + 2, (), _DELETIONS["end"])  # two main programs in a row
    for phrase, cost in _PHRASES.items():
        yield _edit(error, error, phrase, cost)


def _would_be_a_label(parse: Parse, index: int) -> bool:
    """Whether a colon here would make a label, in a program that declares none."""
    starts_statement = index > 0 and parse.stacks[index - 1].after("if")
    return bool(starts_statement) and all(
        word.terminal != "label" for word in parse.lexemes[:index]
    )


def _insertion_cost(parse: Parse, index: int, word: str) -> float:
    following, previous = parse.lexemes[index], parse.lexemes[index - 1]
    if word == ";" and following.leads:
        return 1.0
    if word == "." and following.terminal == END_OF_TEXT:
        return 1.0
    if word == "end" and following.terminal in (";", "."):  # a mark that has lost its word
        return 1.5 if following.leads or previous.terminal == ";" else 3.0
    if word == "begin" and previous.terminal in _BEFORE_A_BLOCK:
        return 2.3
    if word == "begin" and (following.terminal == word or parse.stacks[index].after("if")):
        return 4.0  # a block that belongs to nothing
    if word == "and" and (previous.key, following.key) == (")", "("):
        return 3.4
    if word in ("SIGN", "and", "=", ":=", ".", ":") and following.leads:
        return 4.6
    if word in _STARTS_A_SECTION and not following.leads:
        return 4.5
    if word == ")" and following.key in ("and", "or"):
        return 1.7
    if word == "(" and previous.key in ("and", "or", "not", "if", "while", "until", "("):
        return 2.1
    if word in ("(", "[") and previous.terminal == "NAME":
        return 2.2 if following.terminal in ("NAME", "NUMBER", "TEXT") else 3.0
    return _INSERTIONS[word]


def _deletion_cost(lexemes: Sequence[Lexeme], index: int) -> float:
    lexeme, previous = lexemes[index], lexemes[index - 1]
    if lexeme.terminal == ";" and lexemes[index + 1].terminal == "else":
        return 1.0
    if lexeme.key == "_":
        return 2.0
    if lexeme.key == previous.key and not lexeme.leads:
        return 2.4 if lexeme.terminal in ("(", ")") else 1.4
    if (previous.key, lexeme.key) == ("else", ":"):
        return 1.5
    is_stray = lexeme.terminal == ILLEGAL and not (len(lexeme.key) > 1 and lexeme.key.isalnum())
    return 2.0 if is_stray else _DELETIONS.get(lexeme.terminal, _OTHER_DELETION)


def _replacement_cost(parse: Parse, index: int, word: str) -> float:
    lexemes, lexeme = parse.lexemes, parse.lexemes[index]
    if (lexeme.key, word) == (";", ".") and lexemes[index - 1].key != "end":
        return OTHER_REPLACEMENT
    if word == "NAME" and lexeme.terminal != "NAME" and lexeme.key.isalpha():
        # A name in a calculation has been declared, and parsing would have stopped there.
        is_operand = parse.stacks[index].after("not") and not parse.stacks[index].after("if")
        return OTHER_REPLACEMENT + 1 if is_operand else _RESERVED_WORD
    return _CONFUSIONS.get((lexeme.key, word), OTHER_REPLACEMENT)


@lru_cache(maxsize=4096)
def keyword_like(key: str) -> tuple[str, ...]:
    """The keywords that a name could be a misspelling of."""
    return tuple(keyword for keyword, _ in near_words(key, KEYWORDS))


def respellings(parse: Parse, region: range) -> Iterator[Trial]:
    """A name changed into a keyword that it resembles, or parted from one: `thenwriteln`."""
    lexemes = parse.lexemes
    uses = Counter(lexeme.key for lexeme in lexemes)
    for index in region:
        lexeme = lexemes[index]
        is_word = lexeme.terminal == "NAME" or (lexeme.terminal == ILLEGAL and lexeme.key.isalpha())
        if not is_word or len(lexeme.key) > 40:
            continue
        if uses[lexeme.key] > 2 and parse.stop - index > 1:
            continue
        doubt = 2.5 * (uses[lexeme.key] > 1) + 1.0 * (len(lexeme.key) == 1)
        for keyword in keyword_like(lexeme.key):
            yield _edit(index, index + 1, keyword, _MISSPELLING + doubt)
        if lexeme.terminal == "NAME" and parse.stop - index <= _NEAR and uses[lexeme.key] == 1:
            for keyword in KEYWORDS:
                rest = lexeme.key.removeprefix(keyword)
                if rest != lexeme.key and (rest in uses or rest in KEYWORDS or rest.isdigit()):
                    second = _MADE_UP[rest if rest in KEYWORDS else "NAME"]
                    second = replace(second, text=lexeme.text[len(keyword) :])
                    yield Trial(index, index + 1, (_MADE_UP[keyword], second), 1.5)


def block_edits(parse: Parse, region: range, places: Sequence[int]) -> Iterator[Trial]:
    """A block or section opened or closed at one of the places, which may be far from the error."""
    lexemes, error = parse.lexemes, parse.stop
    # Each of these trials runs a long way, so only those that would even the counts are made.
    begins, repeats = unmatched(lexemes[region.start : region.stop])
    insertions = ["var", "const", "type"]
    insertions += ["end", "end ;"] if begins > 0 else ["begin"] if begins < 0 else []
    insertions += ["until NAME ;"] if repeats > 0 else ["repeat"] if repeats < 0 else []
    for index in places:
        word, previous = lexemes[index].terminal, lexemes[index - 1].terminal
        early = 0.2 * (error - index) / (error + 1)  # with no other sign, the later the likelier
        for text in insertions:
            cost = _PHRASES.get(text) or _insertion_cost(parse, index, text)
            yield _edit(index, index, text, cost + early)
        if (word, True) in (("begin", begins > 0), ("end", begins < 0), ("repeat", repeats > 0)):
            yield Trial(index, index + 1, (), _deletion_cost(lexemes, index) + early)
        if word == "end" and begins < 0 and lexemes[index + 1].terminal == ";":
            yield Trial(index, index + 2, (), _DELETIONS["end"] - 0.1 + early)
        if word == "end" and repeats > 0:
            yield _edit(index, index + 1, "until NAME", 3.0 + early)
        if word in ("begin", "do") and repeats < 0:
            yield _edit(index, index + 1, "repeat", 3.5 + early)
        if (previous, word) == (";", "var") and lexemes[index + 1].leads:  # a heading left open
            yield _edit(index - 1, index - 1, ")", 1.8 + early)
        if word == "else" and previous == ";":  # a `case` may have taken it for its own
            yield Trial(index - 1, index, (), 1.0 + early)


def wrappings(parse: Parse, places: Sequence[int]) -> Iterator[Trial]:
    """A pair put round some lexemes: `begin` and `end`, or the parentheses of a call."""
    lexemes, error = parse.lexemes, parse.stop
    ends = [i for i, word in enumerate(lexemes[error : error + 200], error) if word.key == ";"]

    def wrap(opener: str, first: int, stop: int, closer: str, cost: float) -> Trial:
        return Trial(first, stop, [_MADE_UP[opener], *lexemes[first:stop], _MADE_UP[closer]], cost)

    for index in places:
        previous = lexemes[index - 1].terminal
        if previous == "then" and lexemes[error].terminal == "else" and index < error:
            yield wrap("begin", index, error, "end", 3.5 + 0.001 * (error - index))
    labels = [i for i in range(max(1, error - _STATEMENT), error) if lexemes[i - 1].key == ":"]
    for index in [index for index in labels if parse.stacks[index].after("if")][-1:]:
        for stop in ends[:8]:
            yield wrap("begin", index, stop, "end", 3.3 + 0.001 * (stop - index))
    if ends and ends[0] > error and lexemes[error - 1].terminal == "NAME":
        yield wrap("(", error, ends[0], ")", 2.8)
