"""The built-in grammars' LALR tables. Lark is slow to build one, so copies are shipped."""

import json
import zlib
from collections import defaultdict
from functools import cache
from importlib.resources import files

from msggen.search.parse_table import ParseTable, Reduction

GRAMMARS = files("msggen.grammar")
SAVED = ("basic", "full", "pascal")


@cache
def built_in_table(name: str) -> ParseTable:
    """The table of "pascal", "full" or "basic": the saved one, unless the grammar was edited."""
    grammar = (GRAMMARS / f"{name}.lark").read_text("utf-8")
    saved = (GRAMMARS / f"{name}.table.json").read_text("utf-8")
    return loaded(saved, grammar) or compiled(name, grammar)


def compiled(name: str, grammar: str) -> ParseTable:
    if name == "pascal":
        return ParseTable.of(grammar)
    from msggen.operators.vocabulary import BUILT_IN_VOCABULARY
    from msggen.search.rules import table_of

    return table_of(grammar, name, BUILT_IN_VOCABULARY)


def loaded(saved: str, grammar: str) -> ParseTable | None:
    """A saved table, or None if it was made from another grammar."""
    table = json.loads(saved)
    if table["grammar"] != _checksum(grammar):
        return None
    reductions = [
        Reduction(origin, size, kind, tuple(kept), yields)
        for origin, size, kind, kept, yields in table["reductions"]
    ]
    symbol_sets = [symbols.split() for symbols in table["symbol_sets"]]
    actions = {}
    for state, (row, reduced) in enumerate(table["states"]):
        for reduction, symbols in reduced:
            row |= dict.fromkeys(symbol_sets[symbols], reductions[reduction])
        actions[state] = row
    return ParseTable(actions, 0, table["end"])


def saved_form(table: ParseTable, grammar: str) -> str:
    """A grammar's table as JSON, which is the same whenever the grammar is."""
    numbers = _numbered_states(table)
    reductions: dict[Reduction, int] = {}
    symbol_sets: dict[str, int] = {}
    states = []
    for state in numbers:
        shifts, symbols_of = {}, defaultdict(list)
        for symbol, action in sorted(table.actions[state].items()):
            if isinstance(action, int):
                shifts[symbol] = numbers[action]
            else:
                symbols_of[reductions.setdefault(action, len(reductions))].append(symbol)
        reduced = [
            (reduction, symbol_sets.setdefault(" ".join(symbols), len(symbol_sets)))
            for reduction, symbols in symbols_of.items()
        ]
        states.append((shifts, reduced))
    saved = {
        "grammar": _checksum(grammar),
        "end": numbers[table.end],
        "reductions": list(reductions),
        "symbol_sets": list(symbol_sets),
        "states": states,
    }
    return json.dumps(saved, separators=(",", ":")) + "\n"


def _numbered_states(table: ParseTable) -> dict[int, int]:
    """New numbers, breadth first from the start, since Lark's own differ from run to run."""
    numbers, reached = {table.start: 0}, [table.start]
    for state in reached:
        for _, action in sorted(table.actions[state].items()):
            if isinstance(action, int) and action not in numbers:
                numbers[action] = len(numbers)
                reached.append(action)
    return numbers


def _checksum(grammar: str) -> int:
    return zlib.crc32(grammar.encode())
