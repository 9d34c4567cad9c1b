"""Lark's LALR table as plain data. Lark does not document its table, so only this file reads it."""

from dataclasses import dataclass
from typing import NamedTuple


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
