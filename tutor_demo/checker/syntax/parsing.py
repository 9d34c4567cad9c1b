"""Run Lark's LALR table for Pascal on stacks that never change, so that a trial costs no copy."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from msggen.toolkit import ParseStack, built_in_table
from tutor_demo.checker.report import BeyondCheckerError
from tutor_demo.checker.syntax.lexemes import Lexeme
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


@contextmanager
def empty_stack() -> Iterator[ParseStack]:
    """The stack from which all the parses of one check start."""
    bottom = ParseStack(built_in_table("pascal"))
    try:
        yield bottom
    finally:
        bottom.forget()


class Parse:
    """How far some lexemes go as Pascal, and how far they would go with a change."""

    def __init__(self, lexemes: Sequence[Lexeme], bottom: ParseStack) -> None:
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
        self._reaches: dict[tuple[int, ParseStack], int] = {}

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
        """A repair may not make a program by cutting it short. But a file may hold several."""
        rest = self.lexemes[index : index + 2000]
        if len(rest) == 1 or self.lexemes[index - 1].terminal != ".":
            return len(rest) == 1
        is_past_error = index > self.stop + 2 or rest[0].key == "program"
        return is_past_error or all(word.key != "end" for word in rest)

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
