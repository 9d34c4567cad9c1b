"""Write each grammar/*.table.json again, after an edit of its .lark file.

python scripts/save_tables.py
"""

import json
from collections import defaultdict
from pathlib import Path

from msggen.search.parse_table import ParseTable, Reduction
from msggen.search.saved_tables import checksum, compiled

GRAMMARS = Path(__file__).parent.parent / "grammar"
SAVED = ("basic", "full", "pascal")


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
        "grammar": checksum(grammar),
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


if __name__ == "__main__":
    for name in SAVED:
        grammar = (GRAMMARS / f"{name}.lark").read_text("utf-8")
        saved = saved_form(compiled(name, grammar), grammar)
        (GRAMMARS / f"{name}.table.json").write_text(saved, "utf-8")
