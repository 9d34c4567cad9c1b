"""Prose in rows."""

import pytest

from tutor_demo.frontends.screen.rows import wrap_words


@pytest.mark.parametrize("string", ["'The area is '", "'it''s a b'", '"a b c d"', "' '"])
@pytest.mark.parametrize("width", range(24, 60))
def test_a_string_that_fits_a_row_is_never_broken(string, width):
    hint = f"Don't forget the student's line: write({string}, area); and that's all."
    rows = list(wrap_words(hint, width))
    assert any(string in row for row in rows)
    assert " ".join(rows) == hint and max(map(len, rows)) <= width


def test_apostrophes_and_long_strings_still_break_at_blanks():
    assert list(wrap_words("it's a b that's", 10)) == ["it's a b", "that's"]
    assert list(wrap_words("a 'bbb ccc ddd'", 10)) == ["a 'bbb ccc", "ddd'"]
