"""The built-in grammars' LALR tables. Lark is slow to build one, so copies are shipped."""

import json
import zlib
from functools import cache
from importlib.resources import files

from msggen.search.parse_table import ParseTable, Reduction

GRAMMARS = files("msggen.grammar")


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
    if table["grammar"] != checksum(grammar):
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


def checksum(grammar: str) -> int:
    return zlib.crc32(grammar.encode())
