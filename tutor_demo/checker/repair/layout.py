"""How well the indentation agrees with the blocks, which shows where a begin or end belongs."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.lexemes import Lexeme

OPENERS = words("begin case record repeat try")
CLOSERS = words("end until")
_BEFORE_A_STATEMENT = words("; begin record repeat try except finally of")
_BEFORE_A_BODY = words("then do else :")
_NOT_A_STATEMENT = words("; else otherwise except finally $END")


@dataclass(slots=True)
class _Block:
    opener: Lexeme
    margin: int
    """The indentation of the statement that the block belongs to."""
    body: int | None = None


def shapes_layout(lexeme: Lexeme, following: Lexeme) -> bool:
    """Whether `misfits` needs the lexeme."""
    terminal = lexeme.terminal
    return lexeme.leads or following.leads or terminal in OPENERS or terminal in CLOSERS


def misfits(lexemes: Iterable[Lexeme]) -> list[tuple[Lexeme, float]]:
    """Each lexeme that is not indented as its block suggests, and how telling that is."""
    found: list[tuple[Lexeme, float]] = []
    blocks: list[_Block] = []
    previous, margin = ";", 0
    for lexeme in lexemes:
        terminal, indent = lexeme.terminal, lexeme.indent
        if terminal in CLOSERS:
            if blocks:
                block = blocks.pop()
                margin = block.margin
                if lexeme.leads and indent not in (None, margin, block.opener.indent):
                    free = block.opener.indent is None and margin < (indent or 0)
                    found.append((lexeme, 0.4 if free else 1.0))
                elif block.body is None and None in (indent, block.opener.indent):
                    found.append((lexeme, 0.7))  # few people write an empty block
        elif lexeme.leads and indent is not None:
            if previous in _BEFORE_A_STATEMENT and terminal not in _NOT_A_STATEMENT:
                margin = indent
                if blocks and blocks[-1].body is None:
                    blocks[-1].body = indent
                    if indent <= blocks[-1].margin:
                        found.append((lexeme, 0.5))
                elif blocks and indent != blocks[-1].body:
                    found.append((lexeme, 1.0))
            elif terminal == "else" or (previous in _BEFORE_A_BODY and terminal != "begin"):
                margin = indent
        in_record = terminal == "case" and blocks and blocks[-1].opener.terminal == "record"
        if terminal in OPENERS and not in_record:
            blocks.append(_Block(lexeme, margin if blocks or indent is None else indent))
        previous = terminal
    return found


def innermost_open(
    lexemes: Iterable[Lexeme], openers: frozenset[str], closers: frozenset[str]
) -> Lexeme | None:
    """The last opener that no closer has matched."""
    waiting: list[Lexeme] = []
    for lexeme in lexemes:
        if lexeme.terminal in openers:
            waiting.append(lexeme)
        elif lexeme.terminal in closers and waiting:
            waiting.pop()
    return waiting[-1] if waiting else None


def unmatched(lexemes: Iterable[Lexeme]) -> tuple[int, int]:
    """How many more blocks are opened than `end` closes, and how many more than `until` does."""
    counts: Counter[str] = Counter()
    in_record = False
    for lexeme in lexemes:
        if lexeme.terminal in ("record", "begin"):
            in_record = lexeme.terminal == "record"
        if not (in_record and lexeme.terminal == "case"):  # it shares the record's `end`
            counts[lexeme.terminal] += 1
    opened = sum(counts[opener] for opener in OPENERS - {"repeat"})
    return opened - counts["end"], counts["repeat"] - counts["until"]
