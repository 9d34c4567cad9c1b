"""Operator grammars: which noun and selector may come next, as Lark's LALR parser says."""

import re
from functools import lru_cache, partial
from importlib.resources import files
from os import PathLike
from pathlib import Path

from lark import Lark, LarkError
from lark.parsers.lalr_analysis import Shift

from msggen.errors import GrammarError, LimitError, UsageError
from msggen.operators.nodes import ALL_SELECTORS, Node
from msggen.operators.nouns import NOUNS

BUILT_IN = ("full", "basic")
MAX_GRAMMAR_SIZE = 100_000
# Lark writes out every combination of a rule's options, so their number is limited.
MAX_ALTERNATIVES = 5_000
_TERMINALS = {"CAREFULLY", "TO", *(n.terminal for n in NOUNS), *(s.terminal for s in ALL_SELECTORS)}

Stack = tuple[int, ...]


class Grammar:
    """The parse table of one grammar, walked on stacks of states so that no tree is built."""

    def __init__(self, text: str, label: str) -> None:
        table = _parser(text, label).parse_interactive().parser_state.parse_conf
        self._states = table.states
        self._end = table.end_state
        self._nodes: dict[Stack, Node] = {}
        first = self._node((table.start_state,))
        self.careful = "CAREFULLY" in first.next
        self.start = first.next.get("CAREFULLY", first)

    def _node(self, stack: Stack) -> Node:
        if stack not in self._nodes:
            self._nodes[stack] = Node(
                partial(self._successors, stack), self._feed(stack, "$END") is not None
            )
        return self._nodes[stack]

    def _successors(self, stack: Stack) -> dict[str, Node]:
        fed = {t: self._feed(stack, t) for t in self._states[stack[-1]].keys() & _TERMINALS}
        return {t: self._node(self._reduced(after)) for t, after in fed.items() if after}

    def _feed(self, stack: Stack, terminal: str) -> Stack | None:
        for _ in range(len(stack) * len(self._states) + 1):  # a cycle of rules never shifts
            if terminal not in self._states[stack[-1]]:
                return None
            action, argument = self._states[stack[-1]][terminal]
            if action is Shift:
                return (*stack, argument)
            stack = self._reduce(stack, len(argument.expansion), argument.origin.name)
            if terminal == "$END" and stack[-1] == self._end:
                return stack
        return None

    def _reduce(self, stack: Stack, size: int, rule: str) -> Stack:
        stack = stack[: len(stack) - size]
        return (*stack, self._states[stack[-1]][rule][1])

    def _reduced(self, stack: Stack) -> Stack:
        """Make the reductions that any terminal would, so that like places share one node."""
        for _ in range(len(self._states)):
            actions = set(self._states[stack[-1]].values())
            if len(actions) != 1 or (only := actions.pop())[0] is Shift:
                break
            reduced = self._reduce(stack, len(only[1].expansion), only[1].origin.name)
            if reduced[-1] == self._end:
                break
            stack = reduced
        return stack


def load_grammar(grammar: str | PathLike[str]) -> Grammar:
    """A built-in grammar by name, or the one in a file as it stands now."""
    if grammar in BUILT_IN:
        return _built_in(grammar)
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
    return _compiled(text, str(grammar))


@lru_cache
def _built_in(name: str) -> Grammar:
    return Grammar(files("msggen.grammar").joinpath(f"{name}.lark").read_text("utf-8"), name)


_compiled = lru_cache(maxsize=16)(Grammar)


def _parser(text: str, label: str) -> Lark:
    code = re.sub(r"(//|#).*", "", text)
    _check_alternatives(code, label)
    used = set(re.findall(r"\b[A-Z][A-Z_0-9]*\b", code))
    if unknown := sorted(used - _TERMINALS):
        raise GrammarError(
            f"{label}, line {_line_of(unknown[0], code)}: {unknown[0]} is not an operator. "
            f"They are: {', '.join(sorted(_TERMINALS))}."
        )
    if stray := re.search(r"""["/%]""", code):
        raise GrammarError(
            f"{label}, line {code.count(chr(10), 0, stray.start()) + 1}: an operator grammar has "
            "only rules and operators' names, with no strings, patterns or % statements."
        )
    try:
        return Lark(f"{text}\n%declare {' '.join(used or ['TO'])}\n", parser="lalr", lexer="basic")
    except (LarkError, RecursionError) as error:
        reason = " ".join(str(error).split("\n\n")[0].split())[:300]
        raise GrammarError(f"{label}, line {_line_of_fault(reason, code)}: {reason}") from None


def _line_of(name: str, code: str) -> int:
    match = re.search(rf"\b{re.escape(name)}\b", code)
    return code.count("\n", 0, match.start() if match else 0) + 1


def _line_of_fault(reason: str, code: str) -> int:
    """Lark gives a line for a syntax error, and for other faults only the name of a rule."""
    if place := re.search(r"line (\d+)", reason):
        return min(int(place[1]), code.rstrip().count("\n") + 1)
    name = re.search(r"(?:'|<)(\w+)", reason)
    return _line_of(name[1], code) if name else 1


def _check_alternatives(code: str, label: str) -> None:
    """Count, without writing them out, the alternatives that the rules come to."""
    groups = [[0, 1, 1]]  # per open bracket: finished alternatives, the current one, its last item
    for token in re.finditer(r"\n(?!\s*\|)|~\s*\d+(?:\s*\.\.\s*\d+)?|\w+|[()\[\]|?*]", code):
        text, group = token[0], groups[-1]
        if text in "([":
            groups.append([0, 1, 1])
        elif text in ")]" and len(groups) > 1:
            size = sum(groups.pop()[:2]) + (text == "]")
            groups[-1][1:] = groups[-1][1] * size, size
        elif text in "|\n":
            group[:] = group[0] + group[1], 1, 1
        elif text in "?*":
            group[1:] = group[1] // group[2] * (group[2] + 1), group[2] + 1
        elif text[0] == "~":
            most = min(int(re.findall(r"\d+", text)[-1][:9]), MAX_ALTERNATIVES)
            size = min(group[2] ** most * most * most + 1, MAX_ALTERNATIVES + 1)
            group[1:] = group[1] * size, size
        else:
            group[2] = 1
        if sum(groups[-1][:2]) > MAX_ALTERNATIVES or len(groups) > 50:
            raise LimitError(
                f"{label}, line {code.count(chr(10), 0, token.start()) + 1}: the rules come to "
                f"over {MAX_ALTERNATIVES:,} alternatives or nest too deeply. Give parts a rule."
            )
