"""Run Lark's LALR table for Pascal on stacks that never change, so that a trial costs no copy."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from msggen import ParseTable, Reduction, built_in_table
from tutor_demo.checker.report import BeyondCheckerError
from tutor_demo.checker.syntax.lexemes import END_OF_TEXT, Lexeme
from tutor_demo.locales import tr

MAX_NESTING = 200
_STATES_IN_A_LEVEL = 8


@dataclass(slots=True)
class Node:
    """A rule of the grammar as it was matched. Its children leave out keywords and punctuation."""

    kind: str
    children: list[Any]
    first: Lexeme
    last: Lexeme


class Stack:
    """A parser's stack. Equal stacks of one parse are one object, which remembers its moves."""

    __slots__ = ("_above", "_actions", "_below", "_moves", "_table", "height")

    def __init__(self, table: ParseTable, state: int, below: "Stack | None" = None) -> None:
        self._table = table
        self._actions = table.actions[state]
        self._below = below or self
        self._above: dict[int, Stack] = {}
        self._moves: dict[str, tuple[Stack | None, Sequence[Reduction]]] = {}
        self.height: int = below.height + 1 if below else 0

    @property
    def finished(self) -> bool:
        """Whether the final full stop has been read. Pascal ignores whatever follows it."""
        return END_OF_TEXT in self._actions

    def after(self, terminal: str) -> "Stack | None":
        """The stack once the terminal is read, or None if it cannot come next."""
        if terminal not in self._actions:
            return None
        return (self._moves.get(terminal) or self.move(terminal))[0]

    def move(self, terminal: str) -> tuple["Stack | None", Sequence[Reduction]]:
        """The same, with the rules that are reduced on the way."""
        if terminal not in self._moves:
            self._moves[terminal] = self._run(terminal)
        return self._moves[terminal]

    def forget(self) -> None:
        """Unlink all stacks above this one. Left to the cycle collector, they cause long pauses."""
        waiting = [self]
        while waiting:
            stack = waiting.pop()
            waiting += stack._above.values()
            stack._above.clear()
            stack._moves.clear()

    def _run(self, terminal: str) -> tuple["Stack | None", Sequence[Reduction]]:
        # Most states that a reduction pushes are popped by the next, so they wait in a list.
        stack, actions, reduced = self, self._actions, []
        waiting: list[int] = []
        while type(action := actions.get(terminal)) is Reduction:
            origin, size, _, _, yields_to_only_child = action
            for _ in range(size):
                if waiting:
                    waiting.pop()
                else:
                    stack = stack._below
            target = (self._table.actions[waiting[-1]] if waiting else stack._actions)[origin]
            assert isinstance(target, int)
            waiting.append(target)
            actions = self._table.actions[target]
            if size != 1 or not yields_to_only_child:
                reduced.append(action)
        if not isinstance(action, int):
            return None, ()
        for state in (*waiting, action):
            if state not in stack._above:
                stack._above[state] = Stack(self._table, state, stack)
            stack = stack._above[state]
        return stack, reduced


@contextmanager
def empty_stack() -> Iterator[Stack]:
    """The stack from which all the parses of one check start."""
    table = built_in_table("pascal")
    bottom = Stack(table, table.start)
    try:
        yield bottom
    finally:
        bottom.forget()


class Parse:
    """How far some lexemes go as Pascal, and how far they would go with a change."""

    def __init__(self, lexemes: Sequence[Lexeme], bottom: Stack) -> None:
        self.lexemes = lexemes
        self.stacks = [bottom]
        """The stack before each lexeme, up to the first that cannot be read."""
        for lexeme in lexemes:
            if not (stack := self.stacks[-1].after(lexeme.terminal)):
                break
            self.stacks.append(stack)
        _limit_nesting(max(stack.height for stack in self.stacks) // _STATES_IN_A_LEVEL)
        self.stop = len(self.stacks) - 1
        self.complete = self.stacks[-1].finished
        self._reaches: dict[tuple[int, Stack], int] = {}

    def reach(self, first: int, stop: int, inserted: Sequence[Lexeme]) -> int:
        """Where parsing would stop with `inserted` in place of the lexemes from first to stop.

        That is `len(lexemes)` for a whole program.
        """
        stack = self.stacks[first]
        for lexeme in inserted:
            if not (following := stack.after(lexeme.terminal)):
                return first
            stack = following
        lexemes, index, passed = self.lexemes, stop, []
        while True:
            if lexemes[index].leads:  # most trials soon fall in step with an earlier one
                if (index, stack) in self._reaches:
                    index = self._reaches[index, stack]
                    break
                passed.append((index, stack))
            if not (following := stack.after(lexemes[index].terminal)):
                if stack.finished:
                    index = len(lexemes) if self._ends_program(index) else 0
                break
            stack, index = following, index + 1
        self._reaches.update(dict.fromkeys(passed, index))
        return index

    def _ends_program(self, index: int) -> bool:
        """A repair may not make a program by cutting it short."""
        rest = self.lexemes[index : index + 2000]
        own_full_stop = self.lexemes[index - 1].terminal == "."
        return len(rest) == 1 or (own_full_stop and all(word.key != "end" for word in rest))

    def tree(self) -> Node:
        """The tree of a complete parse."""
        lexemes = self.lexemes
        values: list[Any] = []
        firsts: list[Lexeme] = []
        depths: list[int] = []
        for index in range(self.stop):
            lexeme = lexemes[index]
            for _, size, kind, kept, yields in self.stacks[index].move(lexeme.terminal)[1]:
                base = len(values) - size
                children: list[Any] = []
                for place in kept:
                    value = values[base + place]
                    if type(value) is not list:
                        children.append(value)
                    elif children:
                        children += value
                    else:
                        children = value
                first, depth = (firsts[base], max(depths[base:])) if size else (lexeme, 0)
                if kind[0] == "_":
                    value = children
                elif yields and len(children) == 1:
                    value = children[0]
                else:
                    value, depth = Node(kind, children, first, lexemes[index - 1]), depth + 1
                values[base:], firsts[base:], depths[base:] = [value], [first], [depth]
            values.append(lexeme)
            firsts.append(lexeme)
            depths.append(0)
        _limit_nesting(max(depths))
        return Node("start", values[:-1], lexemes[0], lexemes[self.stop - 1])


def _limit_nesting(levels: int) -> None:
    if levels > MAX_NESTING:
        raise BeyondCheckerError(
            tr("The program is nested more than {limit} levels deep.", limit=MAX_NESTING)
        )
