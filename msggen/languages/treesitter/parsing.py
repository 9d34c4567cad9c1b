"""Parsing a text again with its one missing sign, or without the statements that are damaged."""

from collections.abc import Iterator
from typing import NamedTuple

from msggen.languages.treesitter.brackets import CLOSER_OF, OPENER_OF, Brackets
from msggen.languages.treesitter.mending import Copy, MendedCopy
from msggen.languages.treesitter.tables import Grammar
from msggen.languages.treesitter.tree import Tree
from msggen.source.index import Index
from msggen.source.items import Bounds

_MOST_RETRIES = 4
_MOST_TOKENS_RETRIED = 100_000
_LONGEST_LINE = 200
_FURTHEST_PARTNER = 5000


class Parse(NamedTuple):
    copy: Copy
    tree: Tree
    suspects: tuple[int, ...] = ()

    @property
    def spread(self) -> int:
        return sum(node.end_byte - node.start_byte for node in self.tree.spreading_errors)


def parse(index: Index, brackets: Brackets, grammar: Grammar, faulty: list[int]) -> Parse:
    """`faulty` are the tokens that are known to be wrong."""

    def without(suspects: tuple[int, ...]) -> Parse:
        copy = MendedCopy(index, brackets, grammar, suspects)
        return Parse(copy, Tree(copy.source, grammar), suspects)

    best = without(tuple(faulty))
    if index.tokens.size > _MOST_TOKENS_RETRIED or not (best.copy.faults or best.tree.errors):
        return best
    if repaired := _with_missing_sign(index, brackets, grammar, faulty):
        return repaired
    causes = best.tree.likely_causes()
    for _ in range(_MOST_RETRIES):
        if not causes:
            break
        cause = best.copy.original_offset(causes.pop(0))
        attempt = without((*best.suspects, _token_at(index, cause)))
        if attempt.spread < best.spread:
            best, causes = attempt, attempt.tree.likely_causes()
    return best


def _token_at(index: Index, offset: int) -> int:
    return min(index.tokens.window(offset, offset)[0], index.tokens.size - 1)


def _with_missing_sign(
    index: Index, brackets: Brackets, grammar: Grammar, faulty: list[int]
) -> Parse | None:
    """If one quote, bracket or colon more makes the whole text parse, only its line is damaged."""
    layout, unpaired = brackets.layout, [*brackets.unclosed, *brackets.unopened]
    if layout.by_indentation or len(faulty or unpaired) > 1:
        return None
    copy = Copy(index, layout, grammar, unmasked=faulty)
    tree = Tree(copy.source, grammar)
    at_errors = [_token_at(index, offset) for offset in tree.first_errors()]
    if faulty:
        sign, tokens = layout.texts[faulty[0]][0], faulty
    elif unpaired:
        sign = (CLOSER_OF | OPENER_OF)[layout.texts[unpaired[0]]]
        tokens = [*_partner_lines(brackets, unpaired[0]), *at_errors]
    else:
        sign, tokens = ":", at_errors
    lines = map(index.lines.bounds, dict.fromkeys(map(layout.line, tokens)))
    for line in lines:
        for offset in _gaps(index, line, sign):
            if tree.parses_with(offset, sign):
                copy.insert(offset, sign)
                return Parse(copy, Tree(copy.source, grammar))
    return None


def _gaps(index: Index, line: Bounds, sign: str) -> list[int]:
    """From the right. Two words may have run together where an opening bracket was lost."""
    start, end = line
    offsets = range(min(end, start + _LONGEST_LINE), start - 1, -1)
    gaps = [at for at in offsets if at == start or index.text[at - 1] not in " \t"]
    inside_words = list(filter(index.is_inside_word, gaps))
    return [at for at in gaps if at not in inside_words] + inside_words[::3] * (sign in "([")


def _partner_lines(brackets: Brackets, bracket: int) -> Iterator[int]:
    """A token of each line on which the indentation expects the partner, the likeliest first."""
    layout = brackets.layout
    is_opener = layout.texts[bracket] in CLOSER_OF
    if not (layout.ends_line(bracket) if is_opener else layout.starts_line(bracket)):
        yield bracket
    earlier = range(layout.first_on_line(bracket) - 1, -1, -1)
    later = range(layout.last_on_line(bracket) + 1, len(layout.texts))
    margin = layout.indentation(bracket)
    for token in (later if is_opener else earlier)[:_FURTHEST_PARTNER]:
        if layout.indentation(token) <= margin:
            yield from (token, token - is_opener)
            break
    yield bracket
