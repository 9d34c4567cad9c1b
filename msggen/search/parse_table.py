"""Lark's LALR table as plain data, and its driver. Only this file reads the undocumented table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

_END = "$END"


class Reduction(NamedTuple):
    """Take `size` states off the stack, and go on by the rule's name, `origin`.

    The rest says what Lark's tree would be: a node of this `kind` with the children at the places
    `kept`, or the child itself if there is only one and the rule `yields_to_only_child`.
    """

    origin: str
    size: int
    kind: str
    kept: tuple[int, ...]
    yields_to_only_child: bool


@dataclass(frozen=True)
class ParseTable:
    """For each state and symbol, the state to shift to or the reduction to make.

    A terminal that the grammar spells out goes by its text, any other by its name, and the end of
    the input by "$END". A rule's name starts with "<", since it may be the same as a keyword.
    """

    actions: dict[int, dict[str, int | Reduction]]
    start: int
    end: int

    @classmethod
    def of(cls, grammar: str) -> "ParseTable":
        """Compile the text of a Lark grammar. A fault in it raises one of Lark's errors."""
        from lark import Lark

        lark = Lark(grammar, parser="lalr", lexer="basic")
        texts = {terminal.name: terminal.pattern.value for terminal in lark.terminals}
        reductions = {
            id(rule): Reduction(
                f"<{rule.origin.name}",
                len(rule.expansion),
                str(rule.alias or rule.origin.name),
                tuple(
                    place
                    for place, symbol in enumerate(rule.expansion)
                    if rule.options.keep_all_tokens or symbol.name not in texts
                ),
                rule.options.expand1 and not rule.alias,
            )
            for rule in lark.rules
        }
        table = lark.parse_interactive().parser_state.parse_conf
        actions = {
            state: {
                str(texts.get(name, name)) if name.isupper() else f"<{name}": (
                    target if isinstance(target, int) else reductions[id(target)]
                )
                for name, (_, target) in row.items()
            }
            for state, row in table.states.items()
        }
        return cls(actions, table.start_state, table.end_state)


class ParseStack:
    """A parser's stack that never changes, so that trying a terminal costs no copy.

    Equal stacks above one bottom are one object, which remembers its moves.
    """

    __slots__ = ("_above", "_actions", "_below", "_moves", "_table", "height")

    def __init__(
        self, table: ParseTable, state: int | None = None, below: "ParseStack | None" = None
    ) -> None:
        self._table = table
        self._actions = table.actions[table.start if state is None else state]
        self._below = below or self
        self._above: dict[int, ParseStack] = {}
        self._moves: dict[str, tuple[ParseStack | None, Sequence[Reduction]]] = {}
        self.height: int = below.height + 1 if below else 0

    @property
    def finished(self) -> bool:
        """Whether the input may end here."""
        return _END in self._actions and self.move(_END)[0] is not None

    def following(self) -> dict[str, "ParseStack"]:
        """Each word that can come next, with the stack once it is read."""
        terminals = (symbol for symbol in self._actions if symbol[0].isalpha())
        return {terminal: after for terminal in terminals if (after := self.after(terminal))}

    def after(self, terminal: str) -> "ParseStack | None":
        """The stack once the terminal is read, or None if it cannot come next."""
        if terminal not in self._actions or terminal == _END:
            return None
        return (self._moves.get(terminal) or self.move(terminal))[0]

    def move(self, terminal: str) -> tuple["ParseStack | None", Sequence[Reduction]]:
        """The stack after the terminal, and the rules reduced on the way that make a node."""
        if terminal not in self._moves:
            self._moves[terminal] = self._run(terminal)
        return self._moves[terminal]

    def settled(self) -> "ParseStack":
        """After the reductions that any terminal would make, so that like places are one stack."""
        stack = self
        for _ in self._table.actions:  # a cycle of rules never settles
            only, *others = set(stack._actions.values()) or [0]
            if others or isinstance(only, int):
                break
            below = stack
            for _ in range(only.size):
                below = below._below
            target = below._actions[only.origin]
            assert isinstance(target, int)
            if target == self._table.end:
                break
            stack = below._with(target)
        return stack

    def forget(self) -> None:
        """Unlink all stacks above this one. Left to the cycle collector, they cause long pauses."""
        waiting = [self]
        while waiting:
            stack = waiting.pop()
            waiting += stack._above.values()
            stack._above.clear()
            stack._moves.clear()

    def _run(self, terminal: str) -> tuple["ParseStack | None", Sequence[Reduction]]:
        # Most states that a reduction pushes are popped by the next, so they wait in a list.
        table, stack, actions = self._table, self, self._actions
        reduced: list[Reduction] = []
        waiting: list[int] = []
        patience = (self.height + 1) * len(table.actions)  # a cycle of rules never shifts
        while type(action := actions.get(terminal)) is Reduction and (patience := patience - 1):
            origin, size, _, _, yields_to_only_child = action
            for _ in range(size):
                if waiting:
                    waiting.pop()
                else:
                    stack = stack._below
            target = (table.actions[waiting[-1]] if waiting else stack._actions)[origin]
            assert isinstance(target, int)
            if target == table.end and terminal == _END:
                return stack, reduced
            waiting.append(target)
            actions = table.actions[target]
            if size != 1 or not yields_to_only_child:
                reduced.append(action)
        if not isinstance(action, int):
            return None, ()
        for state in (*waiting, action):
            stack = stack._with(state)
        return stack, reduced

    def _with(self, state: int) -> "ParseStack":
        if state not in self._above:
            self._above[state] = ParseStack(self._table, state, self)
        return self._above[state]
