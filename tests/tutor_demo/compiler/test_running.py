"""Run-time failures and stops, with the real compiler."""

import gc
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from msggen import Program
from tutor_demo.compiler import building, compiler_available, prepare
from tutor_demo.locales import set_locale

pytestmark = pytest.mark.skipif(not compiler_available(), reason="Free Pascal is not installed")

DECLARATIONS = """
type link = ^cell; cell = record name: string; value: integer; next: link end;
var a, b: array[1..3] of integer; grid: array[1..2, 1..4] of integer; list: array of integer;
  one, seven, zero, n: integer; small: 1..3; x, none: real; p: link; f: text; choice: integer;
procedure Take(b: byte); begin end;
procedure Show(p: link); begin Take(1); writeln(p^.name) end;
function Deep(n: longint): longint; begin Deep := Deep(n + 1) + 1 end;
procedure Huge; var k: integer; cells: array[1..9000000] of longint; begin cells[1] := 1 end;
procedure Spin; var k: integer; begin k := 0; while k < 5 do for n := 1 to 3000 do Take(1) end;
"""
# The statement, the place to be pointed at, the exit code and a word of the explanation.
FAILURES = [
    ("a[one] := b[seven] + a[one]", "b[seven]", 201, '"seven"'),
    ("a[seven + 1] := b[one]", "a[seven + 1]", 201, "1 to 3"),
    ("writeln(a[one], grid[one, seven], b[one])", "grid[one, seven]", 201, '"seven"'),
    ("n := a[b[one]]", "a[b[one]]", 201, '"b[one]"'),
    ("n := a[b[seven]]", "b[seven]", 201, "index"),
    ("n := a[abs(seven)]", "a[abs(seven)]", 201, "index"),
    ("list[one] := a[one]", "list[one]", 201, "index"),
    ("writeln(a[one], list[one])", "list[one]", 201, "index"),
    ("writeln(one div seven, one div zero, one div one)", "one div zero", 200, '"zero"'),
    ("writeln(one / seven:0:1, one / zero:0:1)", "one / zero", 208, '"zero"'),
    ("new(p); p^.next := nil; write(p^.value, p^.next^.value)", "p^.next^", 216, "nil"),
    ("small := b[one]", "small := b[one]", 201, "The value"),
    ("Take(b[one])", "Take(b[one])", 201, "argument"),
    ("n := seven * 10000", "n := seven * 10000", 201, "-32768 to 32767"),
    ("n := seven div one + seven div zero", "seven div zero", 200, "by zero"),
    ("x := x / one + x / none", "x / none", 208, "by zero"),
    ("x := none / none", "none / none", 207, "zero by zero"),
    ("x := sqrt(x) + 1", "sqrt(x)", 207, "square root"),
    ("x := ln(none)", "ln(none)", 208, "logarithm"),
    ("write('n? '); readln(n); n := 1", "readln(n)", 106, "number"),
    ("Show(p)", "p^", 216, "nil"),
    ("new(p); p^.next := nil; n := p^.value + p^.next^.value", "p^.next^", 216, '"p^.next"'),
    ("n := Deep(1)", "Deep(n + 1)", 202, "itself"),
    ("Huge", "cells: array[1..9000000] of longint", 202, "too large"),
    ("assign(f, 'none.txt'); reset(f)", "reset(f)", 2, "does not exist"),
    ("setlength(list, 900000000)", "setlength(list, 900000000)", 203, "memory"),
]
LOOPS = [
    ("while one = 1 do n := 1", "while one = 1"),
    ("while one > 0 do begin Take(1); writeln(n) end", "while one > 0"),
    ("repeat Spin until false", "while k < 5"),
    (
        "repeat for n := 1 to 9 do begin zero := 0; while zero < 1 do inc(zero) end until false",
        "repeat",
    ),
]
STATEMENTS = [row[0] for row in FAILURES + LOOPS]


def runner(uses):
    """Runs one statement. They share a program, and each has a line of its own."""
    branches = "".join(f"{k}: begin {text} end;\n" for k, text in enumerate(STATEMENTS))
    start = "one := 1; seven := 7; x := -1; b[1] := 300; readln(choice);"
    text = f"{uses}{DECLARATIONS}begin {start} case choice of\n{branches}end end."
    executable = prepare(Program(text))
    return lambda text, **limits: executable.run(f"{STATEMENTS.index(text)}\nKim\n", **limits)


@pytest.fixture(scope="module", params=["", "uses sysutils;"])
def run(request):
    if building.NEEDS_MARKS:
        pytest.skip("needs debug information")
    return runner(request.param)


@pytest.fixture(scope="module", params=["", "uses sysutils;"])
def run_marked(request):
    """As on macOS."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(building, "NEEDS_MARKS", True)
        return runner(request.param)


@pytest.mark.parametrize(("statement", "place", "code", "word"), FAILURES)
def test_with_marks_a_failure_is_in_its_statement_and_no_other_part_is_blamed(
    run_marked, statement, place, code, word
):
    outcome = run_marked(statement)
    found = outcome.finding.span
    assert outcome.exit_code == code
    assert place in found.text or found.text == statement == "Huge"
    assert ";" not in found.text
    if found.text != place and code == 201:
        assert "A value or an index" in outcome.summary


@pytest.mark.parametrize(("statement", "place"), LOOPS)
def test_with_marks_the_time_limit_points_at_the_loop(run_marked, statement, place):
    assert run_marked(statement, time_limit=0.2, output_limit=10**9).finding.span.text == place


@pytest.mark.parametrize(("statement", "place", "code", "word"), FAILURES)
def test_a_failure_is_narrowed_to_the_part_that_failed(run, statement, place, code, word):
    outcome = run(statement)
    assert (outcome.finding.span.text, outcome.exit_code) == (place, code)
    assert word in outcome.summary
    assert "$0000" not in outcome.output


@pytest.mark.parametrize(("statement", "place"), LOOPS)
def test_the_time_limit_points_at_the_loop_that_does_not_end(run, statement, place):
    outcome = run(statement, time_limit=0.2, output_limit=10**9)
    assert (outcome.finding.span.text, outcome.exit_code) == (place, None)
    assert "0.2 seconds" in outcome.summary


def test_endless_output_is_cut_and_its_loop_pointed_at(run):
    outcome = run(LOOPS[1][0], time_limit=None, output_limit=1000)
    assert (outcome.output, outcome.finding.span.text) == ("0\n" * 500, LOOPS[1][1])


def test_one_compilation_serves_many_threads_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    executable = prepare(Program("var n: integer; begin readln(n); write(2 * n) end."))
    with ThreadPoolExecutor(4) as pool:
        outcomes = list(pool.map(executable.run, map(str, range(8))))
    assert [outcome.output for outcome in outcomes] == [str(2 * n) for n in range(8)]
    del executable
    gc.collect()
    assert list(tmp_path.iterdir()) == []


def test_halt_is_no_failure():
    outcome = prepare(Program("begin halt(2) end.")).run()
    assert (outcome.exit_code, outcome.finding) == (2, None)
    assert outcome.summary == "Your program has finished, with code 2."


@pytest.mark.parametrize("uses", ["", "uses sysutils;"])
def test_a_false_assertion_is_pointed_at_and_names_no_other_file(uses):
    outcome = prepare(Program(f"{{$assertions on}} {uses} begin assert(false, 'no') end.")).run()
    assert outcome.finding.span.text == "assert(false, 'no')"
    assert ".pas" not in outcome.summary + outcome.output


def test_only_an_exception_that_nothing_handles_is_a_failure():
    text = """uses sysutils; var n: integer;
    begin
      try write(1 div n) except write('caught') end;
      n := strtoint('x')
    end."""
    outcome = prepare(Program(text)).run()
    assert (outcome.output, outcome.finding.span.line) == ("caught", 4)
    assert "EConvertError" in outcome.summary


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_marks_that_the_compiler_reads_as_one_keep_their_meaning(line_end):
    text = """var a: array(.1..2.) of real; n: integer; // it's {
    begin { two
    lines } write('é'^I'b'#33, 5.:0:0, 2**3 = 8); a[1] := a[n] end.""".replace("\n", line_end)
    outcome = prepare(Program(f"uses math; {text}")).run()
    assert (outcome.output, outcome.finding.span.text) == ("é\tb!5TRUE", "a[n]")


def test_a_failure_in_a_unit_is_placed_in_its_file(tmp_path):
    unit = tmp_path / "Sums.pas"
    unit.write_text(
        "unit sums; interface function Mean(n: integer): integer; implementation\n"
        "function Mean(n: integer): integer; begin\n  Mean := 9 div n\nend; end."
    )
    finding = prepare(Program("uses sums; begin write(Mean(0)) end."), tmp_path).run().finding
    assert (finding.file, finding.span.text) == (unit, "Mean := 9 div n")


def test_a_program_beyond_the_checker_fails_on_its_line():
    text = "{$mode objfpc} type t = interface end;\nvar n: integer;\nbegin\n  write(1 div n);\nend."
    assert prepare(Program(text)).run().finding.span.text == "write(1 div n);"


def test_a_constant_out_of_range_is_an_error_in_the_checkers_words():
    finding = prepare(Program("var a: array[1..10] of integer; begin a[11] := 1 end."))
    assert (finding.code, finding.severity) == ("out_of_range", "error")


def test_where_the_compiler_refuses_the_checker_names_the_place():
    finding = prepare(Program("begin\n  writeln(1)\n  writeln(2)\nend."))
    assert (finding.code, finding.span.line) == ("missing_semicolon", 2)


@pytest.mark.parametrize(("locale", "advice"), [("en", "a point"), ("es", "con punto")])
def test_a_decimal_comma_in_the_input_is_explained(locale, advice):
    set_locale(locale)
    finding = prepare(Program("var x: real; begin readln(x) end.")).run("7,5").finding
    assert finding.code == "bad_input"
    assert advice in finding.repair
