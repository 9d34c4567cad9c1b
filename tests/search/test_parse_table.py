"""These fail if Lark changes the table that it does not document."""

from itertools import product

import lark

from msggen.search.parse_table import ParseStack, ParseTable, Reduction

GRAMMAR = """
start: item+ "."
?item: NAME | "(" item item ")" -> pair
NAME: "x"
"""


def accepts(table, symbols):
    stack = ParseStack(table)
    for symbol in symbols:
        stack = stack and stack.after(symbol)
    return bool(stack and stack.finished)


def test_walking_the_table_accepts_what_lark_parses():
    table, parser = ParseTable.of(GRAMMAR), lark.Lark(GRAMMAR, parser="lalr")
    verdicts = set()
    for symbols in (s for length in range(6) for s in product("x().", repeat=length)):
        try:
            parsed = bool(parser.parse("".join(symbols)))
        except lark.UnexpectedInput:
            parsed = False
        assert accepts(table, symbols) == parsed, symbols
        verdicts.add(parsed)
    assert verdicts == {True, False}


def test_a_reduction_describes_the_tree_that_lark_would_build():
    rows = ParseTable.of(GRAMMAR).actions.values()
    actions = {action for row in rows for action in row.values()}
    assert Reduction("<item", 4, "pair", (1, 2), False) in actions
    assert Reduction("<item", 1, "item", (), True) in actions
