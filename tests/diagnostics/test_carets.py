"""A caret under an echo is trusted over a column, however the echo is laid out."""

import random
from pathlib import Path

import pytest

from msggen import Program
from msggen.diagnostics import places

SUM = "\tint c = a + b + 1 / 0 + a + b;"


@pytest.mark.parametrize("column", [27, 20, 23, 26], ids=["cells", "bytes", "tab of 4", "from 0"])
def test_the_caret_decides_whatever_the_column_counts(read, column):
    output = f"a.c:1:{column}: warning: zero\n {SUM.expandtabs()}\n{' ' * 27}^\n"
    assert read("a.c", SUM, output) == [("warning: zero", "1:20 /")]


def test_any_layout_and_cut_of_the_echo_gives_the_same_token(read):
    chance = random.Random(1)
    names = [f"n{number}" for number in range(30)]
    for _ in range(60):
        line = "".join(chance.choice([" ", "\t", ' "é" ', ", "]) + name for name in names) + ";"
        at = chance.randrange(10, 20)
        echo = line.expandtabs(chance.choice([1, 4, 8]))
        start = echo.index(names[at])
        left, mark = chance.randrange(start - 9), chance.choice(["", "...", "…"])
        echo, start = mark + echo[left : start + 20] + mark, start - left + len(mark)
        [(_, place)] = read("a.c", line, f"a.c:1:1: error: no\n{echo}\n{' ' * start}^\n")
        assert place == f"1:{line.index(names[at]) + 1} {names[at]}"


def test_a_cut_echo_that_fits_twice_is_not_guessed(read):
    output = "a.py:1: error: no\n    ...b, a, b...\n          ^\n"
    assert read("a.py", "f(a, b, a, b, a, b, a)", output) == [("error: no", None)]


def test_a_note_with_no_drawing_has_the_caret_of_its_message(read):
    output = "a.c:1:11: error: no\n        a+b+c+d+e+f+g\n          ^\na.c:1:11: note: so\n"
    assert [place for _, place in read("a.c", "\ta+b+c+d+e+f+g", output)] == ["1:4 b"] * 2


def test_the_steps_of_a_template_count_bytes_in_gcc(read):
    output = "a.cpp: In function ‘f’:\na.cpp:1:12:   required from here\n"
    assert read("a.cpp", "\tx = a.find(b);", output)[1] == ("required from here", "1:12 (")


def test_rustc_labels_are_found_in_a_cut_echo_and_beside_a_margin(read):
    text = 'let a = 1; let b = 2; let c: i32 = if a {\n\t1\n} else { "x" };'
    output = """\
error: types
 --> a.rs:3:10
  |
1 |   ...2; let c: i32 = if a {
  |                --- due to this
2 | |     1
  | |     - because of this
3 | | } else { "x" };
  | |          ^^^ found text
  | |______________- these differ
"""
    assert read("a.rs", text, output)[1:] == [
        ("note: due to this", "1:30 i32"),
        ("note: because of this", "2:2 1"),
        ("note: these differ", "3:14 }"),
    ]


def test_python_underlines_several_lines(read):
    output = """\
  File "a.py", line 1, in <module>
    x = (a +
         ~~~
    ...<2 lines>...
         d +
         ~~^
         "e")
         ~~~
TypeError: no
"""
    text = 'x = (a +\n     b +\n     c +\n     d +\n     "e")\n'
    assert read("a.py", text, output) == [("in <module>: TypeError: no", "4:8 +")]


@pytest.mark.parametrize("margin", ["", "    ", "E   ", "  | "])
def test_a_bad_indentation_is_the_place_in_any_report(read, margin):
    error = "IndentationError: unindent does not match any outer indentation level"
    rows = ['  File "a.py", line 3', "    b = 2", "         ^", error]
    output = "".join(f"{margin}{row}\n" for row in rows)
    assert read("a.py", "if 1:\n    a\n  b = 2\n", output) == [(error, "3:1   ")]


def test_pytest_names_the_file_after_the_caret_or_before_it(read):
    output = """\
>       return "日", 2 + 1 / a
                        ^^^^^
E       ZeroDivisionError: division by zero

a.py:2: ZeroDivisionError
a.py:2: in g
    return "日", 2 + 1 / a
                    ^^^^^
"""
    assert read("a.py", 'def g(a):\n    return "日", 2 + 1 / a\n', output) == [
        '>       return "日", 2 + 1 / a',
        "E       ZeroDivisionError: division by zero",
        "",
        ("ZeroDivisionError: division by zero", "2:21 1 / a"),
        ("in g", "2:21 1 / a"),
    ]


def test_mypy_wraps_its_message_and_cuts_its_drawing(read):
    output = "a.py:1: error: Argument 2 \nis wrong\n    ...c, d(e, f...\n          ^~~~~~...\n"
    assert read("a.py", "a(b, c, d(e, f, g))", output) == [("error: Argument 2 is wrong", "1:9 d")]


def test_each_of_many_files_is_read_once_and_memory_is_bounded(read, monkeypatch):
    reads, real = [], Program.read
    monkeypatch.setattr(Program, "read", lambda *given: reads.append(given) or real(*given))
    for number in range(40):
        Path(f"{number}.c").write_text("int x;")
    output = "".join(f"{number % 40}.c:1:5: error: no\n" for number in range(120))
    assert read("a.c", "", output) == [("error: no", "1:5 x")] * 120
    assert len(reads) == 40
    monkeypatch.setattr(places, "_KEPT_BYTES", 60)
    read("b.c", "int y;", "b.c:1:5: error: no\n")
    assert len(places._kept) <= 10


@pytest.mark.parametrize(
    "output",
    [
        'a.py:1:16: error: Argument 1 to "pow" is wrong',
        'a.py:1: error: Expected a statement  [syntax]\n    "Größe"; x = pow(a):\n'
        + " " * 24
        + "^",
    ],
)
def test_what_mypy_leaves_in_doubt_is_not_guessed(read, output):
    assert read("a.py", '"Größe"; x = pow(a):', output)[0][1] is None
