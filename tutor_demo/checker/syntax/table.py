"""Pascal's LALR table. Lark needs longer to build it than a check takes, so a copy is shipped."""

import json
import zlib
from collections import defaultdict
from functools import cache
from importlib.resources import files

from msggen import ParseTable, Reduction

GRAMMAR = files("msggen.grammar") / "pascal.lark"
SAVED_TABLE = files("msggen.grammar") / "pascal.table.json"


@cache
def pascal_table() -> ParseTable:
    return table_for(GRAMMAR.read_text("utf-8"), SAVED_TABLE.read_text("utf-8"))


def table_for(grammar: str, saved: str) -> ParseTable:
    """The saved table or, if the grammar has been edited since, a new one."""
    table = json.loads(saved)
    if table["grammar"] != _checksum(grammar):
        return ParseTable.of(grammar)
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


def saved_form(grammar: str) -> str:
    """The grammar's table as JSON, which is the same whenever the grammar is."""
    table = ParseTable.of(grammar)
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
