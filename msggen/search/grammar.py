"""Operator grammars: which noun and selector may come next, as Lark's LALR parser says."""

from functools import lru_cache, partial
from os import PathLike
from pathlib import Path

from msggen.errors import GrammarError, LimitError, UsageError
from msggen.operators import basic
from msggen.operators.vocabulary import Vocabulary
from msggen.search.nodes import Node, Operators
from msggen.search.parse_table import ParseStack, ParseTable
from msggen.search.rules import dead_end, fault_at, table_of, terminals_in
from msggen.search.saved_tables import GRAMMARS, built_in_table

BUILT_IN = ("full", "basic")
MAX_GRAMMAR_SIZE = 100_000


class Grammar:
    """The parse table of one grammar, walked on stacks of states so that no tree is built.

    It is `literal` if it has only the paper's operators, whose counts are then never in doubt.
    """

    def __init__(self, text: str, table: ParseTable, vocabulary: Vocabulary) -> None:
        named = terminals_in(text)
        self._operators = Operators(vocabulary, named)
        self.vocabulary = vocabulary
        self._nodes: dict[ParseStack, Node] = {}
        first = self._node(ParseStack(table))
        self.careful = "CAREFULLY" in first.next
        self.literal = named <= basic.TERMINALS
        self.start = first.next["CAREFULLY"] if list(first.next) == ["CAREFULLY"] else first

    def _node(self, stack: ParseStack) -> Node:
        if stack not in self._nodes:
            successors = partial(self._successors, stack)
            self._nodes[stack] = Node(self._operators, successors, stack.finished)
        return self._nodes[stack]

    def _successors(self, stack: ParseStack) -> dict[str, Node]:
        return {word: self._node(after.settled()) for word, after in stack.following().items()}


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
