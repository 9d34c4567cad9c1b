"""Operator grammars: which noun and selector may come next, as Lark's LALR parser says."""

from functools import lru_cache, partial
from os import PathLike
from pathlib import Path
from typing import cast

from msggen.errors import GrammarError, LimitError, UsageError
from msggen.operators.vocabulary import Vocabulary
from msggen.search.dead_ends import dead_end
from msggen.search.nodes import Node, Operators
from msggen.search.parse_table import ParseTable, Reduction
from msggen.search.rules import fault_at, table_of, terminals_in
from msggen.search.saved_tables import GRAMMARS, built_in_table

BUILT_IN = ("full", "basic")
MAX_GRAMMAR_SIZE = 100_000

_PAPERS_OPERATORS = {
    *("LINE", "WORD", "SEMICOLON", "CHARACTER", "ALL"),
    *("ORDINAL", "FROM_LAST", "ONLY", "HIGHLIGHT", "BLINK", "ARROW"),
}

Stack = tuple[int, ...]


class Grammar:
    """The parse table of one grammar, walked on stacks of states so that no tree is built.

    It is `literal` if it has only the paper's operators, whose counts are then never in doubt.
    """

    def __init__(self, text: str, table: ParseTable, vocabulary: Vocabulary) -> None:
        named = terminals_in(text)
        self._operators = Operators(vocabulary, named)
        self.vocabulary = vocabulary
        self._states = table.actions
        self._end = table.end
        self._nodes: dict[Stack, Node] = {}
        first = self._node((table.start,))
        self.careful = "CAREFULLY" in first.next
        self.literal = named <= _PAPERS_OPERATORS
        self.start = first.next["CAREFULLY"] if list(first.next) == ["CAREFULLY"] else first

    def _node(self, stack: Stack) -> Node:
        if stack not in self._nodes:
            self._nodes[stack] = Node(
                self._operators,
                partial(self._successors, stack),
                self._feed(stack, "$END") is not None,
            )
        return self._nodes[stack]

    def _successors(self, stack: Stack) -> dict[str, Node]:
        fed = {t: self._feed(stack, t) for t in self._states[stack[-1]] if t[0].isalpha()}
        return {t: self._node(self._reduced(after)) for t, after in fed.items() if after}

    def _feed(self, stack: Stack, terminal: str) -> Stack | None:
        for _ in range(len(stack) * len(self._states) + 1):  # a cycle of rules never shifts
            if terminal not in self._states[stack[-1]]:
                return None
            action = self._states[stack[-1]][terminal]
            if isinstance(action, int):
                return (*stack, action)
            stack = self._reduce(stack, action)
            if terminal == "$END" and stack[-1] == self._end:
                return stack
        return None

    def _reduce(self, stack: Stack, rule: Reduction) -> Stack:
        stack = stack[: len(stack) - rule.size]
        return (*stack, cast(int, self._states[stack[-1]][rule.origin]))

    def _reduced(self, stack: Stack) -> Stack:
        """Make the reductions that any terminal would, so that like places share one node."""
        for _ in range(len(self._states)):
            actions = set(self._states[stack[-1]].values())
            if len(actions) != 1 or isinstance(only := actions.pop(), int):
                break
            reduced = self._reduce(stack, only)
            if reduced[-1] == self._end:
                break
            stack = reduced
        return stack


def load_grammar(grammar: str | PathLike[str], vocabulary: Vocabulary) -> Grammar:
    """A built-in grammar by name, or the one in a file as it stands now."""
    if grammar in BUILT_IN:
        return _built_in(grammar, vocabulary)
    if not isinstance(grammar, str | PathLike):
        raise UsageError(f'The grammar is "full", "basic" or a path, not {grammar!r}.')
    try:
        with Path(grammar).open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(MAX_GRAMMAR_SIZE + 1)
    except (OSError, ValueError) as error:
        raise GrammarError(
            f"Cannot read the grammar {grammar}: {getattr(error, 'strerror', error)}. "
            'Give "full", "basic" or the path of a .lark file.'
        ) from None
    if len(text) > MAX_GRAMMAR_SIZE:
        raise LimitError(f"{grammar} is longer than {MAX_GRAMMAR_SIZE:,} characters, the limit.")
    return _compiled(text, str(grammar), vocabulary)


@lru_cache
def _built_in(name: str, vocabulary: Vocabulary) -> Grammar:
    text = (GRAMMARS / f"{name}.lark").read_text("utf-8")
    return Grammar(text, built_in_table(name), vocabulary)


@lru_cache(maxsize=16)
def _compiled(text: str, label: str, vocabulary: Vocabulary) -> Grammar:
    grammar = Grammar(text, table_of(text, label, vocabulary), vocabulary)
    if fault := dead_end(grammar.start):
        terminal, reason = fault
        raise fault_at(terminal, text, label, reason)
    return grammar
