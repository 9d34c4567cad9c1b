import pytest

from msggen import Program, resolve
from tests.samples import SORT


def listed(text, noun):
    items = Program(text).index.structures(noun)
    return [text[start:end] for start, end in zip(items.starts, items.ends, strict=True)]


@pytest.mark.parametrize(
    ("noun", "text", "expected"),
    [
        (
            "statement",
            "begin a := 1; if b then c else d end",
            ["a := 1", "if b then c else d", "c", "d"],
        ),
        ("statement", "begin a := 1\n b(2)\n c end", ["a := 1", "b(2)", "c"]),
        (
            "statement",
            "begin case a of 1, 2: b else c end end",
            ["case a of 1, 2: b else c end", "b", "c"],
        ),
        ("statement", "var a: record b: char end; begin end", []),
        ("loop", "begin repeat a until b; while c do d end", ["repeat a until b", "while c do d"]),
        ("block", "begin begin a end end.", ["begin begin a end end", "begin a end"]),
        ("argument", "f(a[1, 2], g(b), c:0:2)", ["a[1, 2]", "g(b)", "b", "c:0:2"]),
        ("argument", "procedure p(a, b: char); x := (1)", []),
        ("parentheses", "begin a := (1; b := (2) end", ["(2)"]),
        (
            "procedure",
            "procedure a; forward; procedure b; begin end; begin end.",
            ["procedure b; begin end;"],
        ),
        (
            "function",
            "function f: t; procedure g; begin end; begin end;",
            ["function f: t; procedure g; begin end; begin end;"],
        ),
        (
            "procedure",
            "type t = class procedure m; end; procedure t.m; begin end; begin end.",
            ["procedure t.m; begin end;"],
        ),
        (
            "procedure",
            "type t = class procedure m; end; procedure p; type r = record end; begin end;",
            ["procedure p; type r = record end; begin end;"],
        ),
        (
            "procedure",
            "procedure p; type t = class procedure m; end; begin end;",
            ["procedure p; type t = class procedure m; end; begin end;"],
        ),
        ("procedure", "unit u; interface procedure p; implementation begin end.", []),
    ],
)
def test_what_nests_is_listed(noun, text, expected):
    assert listed(text, noun) == expected


def test_a_missing_end_does_not_spoil_the_other_routines():
    broken = Program(SORT.replace("b := kept\nend;", "b := kept\n"))
    assert resolve(broken, "function Larger").text == resolve(Program(SORT), "function Larger").text
    assert resolve(broken, "procedure Swap").text.endswith("b := kept")
    assert resolve(broken, "the loop").text.startswith("for i")


def test_a_routine_that_lacks_its_end_stops_before_the_main_program():
    broken = Program(SORT.replace("Larger := b\nend;", "Larger := b\n"))
    assert resolve(broken, "function Larger").text.endswith("Larger := b")


def test_a_begin_that_lacks_its_end_does_not_take_the_outer_one():
    text = "procedure p;\nbegin\n  if a then\n  begin\n    b;\nend;\nprocedure q;\nbegin\nend;"
    assert listed(text, "block") == ["begin\nend"]


def test_an_open_string_spoils_only_its_line():
    broken = Program(SORT.replace("kept := a;", "kept := 'a;"))
    assert resolve(broken, "the first argument of 'writeln'").text == "total"


@pytest.mark.parametrize("name", ["try", "except", "finally", "class", "initialization"])
def test_a_word_that_only_some_modes_reserve_is_a_name_once_declared(name):
    text = f"var {name}: integer; begin {name} := 0; writeln({name.upper()}) end."
    assert listed(text, "statement") == [f"{name} := 0", f"writeln({name.upper()})"]
    assert Program(text).at(1, 5).kind == "identifier"
    assert Program(f"begin {name} a end").at(1, 7).kind == "keyword"
