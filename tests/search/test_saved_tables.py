"""The parse tables that are shipped beside the built-in grammars."""

import pytest

from msggen.search.parse_table import ParseTable
from msggen.search.saved_tables import GRAMMARS, compiled, loaded
from scripts.save_tables import SAVED, saved_form


@pytest.mark.parametrize("name", SAVED)
def test_the_saved_table_is_that_of_the_grammar_and_acts_like_larks_in_every_state(name):
    grammar = (GRAMMARS / f"{name}.lark").read_text("utf-8")
    built, text = compiled(name, grammar), (GRAMMARS / f"{name}.table.json").read_text("utf-8")
    is_fresh = text == saved_form(built, grammar)
    assert is_fresh, "Run python scripts/save_tables.py."
    saved = loaded(text, grammar)
    twins, waiting = {saved.start: built.start}, [saved.start]
    for state in waiting:
        row, other = saved.actions[state], built.actions[twins[state]]
        for symbol, action in row.items():
            if isinstance(action, int) and action not in twins:
                twins[action] = other[symbol]
                waiting.append(action)
        assert {symbol: twins.get(action, action) for symbol, action in row.items()} == other
    assert len(twins) == len(built.actions) and twins[saved.end] == built.end


def test_the_table_of_a_grammar_is_not_taken_for_that_of_an_edited_one():
    old = 'start: "old"'
    assert loaded(saved_form(ParseTable.of(old), old), 'start: "new"') is None
