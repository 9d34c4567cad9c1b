"""Parsing a text again without the statements that throw the parser off."""

from typing import NamedTuple

from msggen.languages.treesitter.brackets import Brackets
from msggen.languages.treesitter.mending import MendedCopy
from msggen.languages.treesitter.tables import Grammar
from msggen.languages.treesitter.tree import Tree
from msggen.source.index import Index

_MOST_RETRIES = 4
_MOST_TOKENS_RETRIED = 100_000


class Parse(NamedTuple):
    copy: MendedCopy
    tree: Tree
    suspects: tuple[int, ...]

    @property
    def spread(self) -> int:
        return sum(node.end_byte - node.start_byte for node in self.tree.spreading_errors)


def parse(index: Index, brackets: Brackets, grammar: Grammar, faulty: list[int]) -> Parse:
    """`faulty` are the tokens that are known to be wrong."""

    def without(suspects: tuple[int, ...]) -> Parse:
        copy = MendedCopy(index, brackets, grammar, suspects)
        return Parse(copy, Tree(copy.source, grammar), suspects)

    best = without(tuple(faulty))
    causes = best.tree.likely_causes()
    for _ in range(_MOST_RETRIES if index.tokens.size <= _MOST_TOKENS_RETRIED else 0):
        if not causes:
            break
        cause = best.copy.original_offset(causes.pop(0))
        token = min(index.tokens.window(cause, cause)[0], index.tokens.size - 1)
        attempt = without((*best.suspects, token))
        if attempt.spread < best.spread:
            best, causes = attempt, attempt.tree.likely_causes()
    return best
