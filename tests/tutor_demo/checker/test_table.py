"""The parse table that is shipped beside the Pascal grammar."""

from msggen import ParseTable
from tutor_demo.checker.syntax.table import GRAMMAR, SAVED_TABLE, saved_form, table_for


def test_the_saved_table_is_that_of_the_grammar():
    is_fresh = SAVED_TABLE.read_text("utf-8") == saved_form(GRAMMAR.read_text("utf-8"))
    assert is_fresh, "Run python scripts/save_pascal_table.py."


def test_the_saved_table_acts_like_larks_in_every_state():
    grammar = GRAMMAR.read_text("utf-8")
    saved, built = table_for(grammar, saved_form(grammar)), ParseTable.of(grammar)
    twins, waiting = {saved.start: built.start}, [saved.start]
    for state in waiting:
        row, other = saved.actions[state], built.actions[twins[state]]
        for symbol, action in row.items():
            if isinstance(action, int) and action not in twins:
                twins[action] = other[symbol]
                waiting.append(action)
        assert {symbol: twins.get(action, action) for symbol, action in row.items()} == other
    assert len(twins) == len(built.actions) and twins[saved.end] == built.end


def test_an_edited_grammar_is_compiled_afresh():
    table = table_for('start: "new"', saved_form('start: "old"'))
    assert "new" in table.actions[table.start]
