"""What a trace says of a run, and that it changes nothing."""

import pytest

from msggen import Program
from tutor_demo.compiler import compiler_available, prepare
from tutor_demo.tracing.probes import Probes
from tutor_demo.tracing.reading import read_trace

pytestmark = pytest.mark.skipif(not compiler_available(), reason="Free Pascal is not installed")
ONE_SHORT = """var i, n, mark, total: integer;
begin
  readln(n); total := 0; i := 1;
  while i < n do begin readln(mark); total := total + mark; i := i + 1 end;
  writeln(total div n)
end."""


def run(text, typed="", **limits):
    return prepare(Program(text)).run(typed, **limits)


def changes(text, typed=""):
    return [dict(step.changes) for step in run(text, typed).trace.steps if step.changes]


def count_of(trace, code):
    return next(count for span, count in trace.counts.items() if span.text == code)


def test_each_step_has_its_changes_its_outcome_and_its_output():
    trace = run(ONE_SHORT, "2\n60\n80\n").trace
    assert [(s.span.text, s.changes, s.outcome, s.printed) for s in trace.steps] == [
        ("readln(n)", {"n": "2"}, None, ""),
        ("total := 0", {"total": "0"}, None, ""),
        ("i := 1", {"i": "1"}, None, ""),
        ("while i < n", {}, True, ""),
        ("readln(mark)", {"mark": "60"}, None, ""),
        ("total := total + mark", {"total": "60"}, None, ""),
        ("i := i + 1", {"i": "2"}, None, ""),
        ("while i < n", {}, False, ""),
        ("writeln(total div n)", {}, None, "30\n"),
    ]
    assert (trace.ending, trace.gap, count_of(trace, "while i < n").turns) == ("ended", None, 1)
    assert [value.shown for value in trace.steps[1].values.values()] == ["?", "2", "?", "0"]


@pytest.mark.parametrize(
    ("declared", "statement", "name", "text"),
    [
        ("real", "v := 1 / 4", "v", "0.25"),
        ("single", "v := 0.1", "v", "0.1"),
        ("extended", "v := -1e300", "v", "-1e+300"),
        ("currency", "v := 2.5", "v", "2.5"),
        ("qword", "v := high(qword)", "v", "18446744073709551615"),
        ("boolean", "v := false", "v", "false"),
        ("char", "v := ''''", "v", "''''"),
        ("string[9]", "v := #27'año'#9#10", "v", "#27'año'#9#10"),
        ("string", "v := 'a''#1\"\\'", "v", "'a''#1\"\\'"),
        ("ansistring", "v := ''", "v", "''"),
        ("(red, green)", "v := green", "v", "green"),
        ("set of 10..40", "v := [10, 33]", "v", "[10, 33]"),
        ("array[-1..1, 'a'..'c'] of byte", "v[0]['c'] := 7", "v[0, 'c']", "7"),
        ("array[1..3] of byte", "v[1 + 1] := 0", "v[2]", "0"),
        ("array of byte", "setlength(v, 2)", "v", "(0, 0)"),
        ("packed record a: byte; b: int64 end", "with v do b := 0", "v.b", "0"),
        ("^integer", "new(v); v^ := 4", "v^", "4"),
    ],
)
def test_a_value_is_written_as_in_pascal(declared, statement, name, text):
    assert changes(f"var v: {declared}; begin {statement} end.")[-1] == {name: text}


def test_calls_have_their_own_variables_and_come_before_the_statement_that_made_them():
    trace = run("""function F(n: integer): integer; inline;
        begin if n = 0 then exit(1); F := 2 * F(n - 1) end;
        var x: integer; begin x := F(1) end.""").trace
    assert [(s.call.depth, s.changes) for s in trace.steps if s.changes] == [
        *((1, {"n": "1"}), (2, {"n": "0"}), (2, {"F": "1"}), (1, {"F": "2"}), (0, {"x": "2"}))
    ]
    assert list(trace.steps[0].values) == ["n", "f"]
    assert trace.steps[2].call.caller is trace.steps[0].call


def test_an_exception_leaves_the_calls_that_it_passes():
    trace = run("""{$mode objfpc} uses sysutils; var x: integer;
        procedure P(k: integer); begin raise exception.create('no') end;
        begin try P(1) except on e: exception do x := 1 end end.""").trace
    last = trace.steps[-1]
    assert (trace.ending, last.call.depth, list(last.values)) == ("ended", 0, ["x"])


def test_a_ring_of_pointers_and_bad_pointers_do_no_harm():
    outcome = run("""type link = ^node; node = record n: integer; next: link end;
        var p, wild: link; procedure Skip(var n: integer); begin write('in') end;
        begin wild := link($7000000000); Skip(wild^.n); new(p); p^.n := 1; p^.next := p end.""")
    last = outcome.trace.steps[-1]
    assert (outcome.output, outcome.exit_code) == ("in", 0)
    assert last.values["p"].shown == "@1 (n: 1; next: @1)"


def test_a_long_run_keeps_its_start_its_end_and_exact_counts():
    trace = run("""var i, odds: longint; begin odds := 0;
        for i := 1 to 3000000 do if odd(i) then inc(odds);
        repeat dec(odds) until true; writeln(odds) end.""").trace
    assert (trace.gap, trace.total) == (1000, 7_500_005)
    assert len(trace.steps) <= 2000
    assert count_of(trace, "if odd(i)").outcomes == {True: 1_500_000, False: 1_500_000}
    assert count_of(trace, "for i := 1 to 3000000").turns == 3_000_000
    assert (trace.steps[-1].printed, trace.steps[-1].values["odds"].text) == (
        "1499999\n",
        "1499999",
    )


def test_the_printer_of_a_line_is_known_even_in_the_gap():
    trace = run("""var i: integer; begin
        for i := 1 to 900 do begin write('n='); writeln(i); if i = 0 then end end.""").trace
    assert [trace.printer_of(450, at).text for at in (1, 2)] == ["write('n=')", "writeln(i)"]
    assert trace.printer_of(901) is trace.printing_step(450) is None


@pytest.mark.parametrize(
    "text",
    [
        """var n: integer; a: array[1..9] of integer;
        function Next: integer; begin inc(n); write(n); Next := n end;
        begin a[Next] := Next; while Next < 5 do; case Next of 1: end; inc(a[Next]);
        if (Next > 0) or (Next > 0) then repeat until Next > 9; write(a[1], a[2]) end.""",
        """{$mode tp} var n: integer;
        function F: integer; begin inc(n); F := n end; begin write(F, F) end.""",
        """{$mode delphi} function F(n: integer): integer; begin exit(n) end;
        begin write(F(3)); halt(4) end.""",
        """procedure A; var x, y: longint; begin x := 41; y := 42; if x < y then write(x) end;
        procedure B; var x, y: longint; begin write(x, y) end; begin A; B end.""",
        """var f: text; begin {$I-} assign(f, 'none'); reset(f); write('a'); write(ioresult);
        assign(output, 'o'); rewrite(output); write('b') end.""",
        """var r: record F: integer end;
        function F: integer; begin F := 1; with r do exit(2) end; begin write(F, r.F) end.""",
        """type gaps = (a = 1, b = 5); var g: gaps; r: record g: gaps end; v: variant;
        begin g := b; r.g := a; write(ord(g)) end.""",
    ],
)
def test_tracing_changes_nothing_that_a_program_does(text):
    plain, traced = prepare(Program(text), traced=False).run(), run(text)
    assert (traced.output, traced.exit_code) == (plain.output, plain.exit_code)
    assert traced.trace.steps and plain.trace is None


@pytest.mark.parametrize("directive", ["{$B+}", "{$if true}{$endif}"])
def test_a_program_that_cannot_be_traced_still_runs(directive):
    outcome = run(f"{directive} begin if 1 < 2 then write('a') end.")
    assert (outcome.output, outcome.trace) == ("a", None)


@pytest.mark.parametrize("written", [b"", b"[1,[]]\n\n[0,99]\n", b"[1,[]]\n\n[0,1,1,0,0,5]\n"])
def test_a_spoilt_file_gives_no_trace(written):
    assert read_trace(Probes(run(ONE_SHORT, "1\n").trace.tree), written, "ended") is None


@pytest.mark.parametrize(
    ("statement", "ending"),
    [
        ("write(a[best])", '"best" was 0, and it had not been given a value.'),
        ("a[1] := 200; n := a[i] * 200", '"a[1]" was 200. "i" was 1.'),
        ("n := 0; write(i div n)", 'The divisor "n" was 0. "i" was 1.'),
        ("while i < 5 do n := 2", 'this loop. "i" stayed 1.'),
        ("repeat i := 1; n := 1 - n until (i = 2) or (n > 1)", '"i" stayed 1. The last values of'),
    ],
)
def test_a_failure_and_an_endless_loop_give_the_values_that_matter(statement, ending):
    text = f"var a: array[1..3] of integer; i, n, best: integer; begin i := 1; {statement} end."
    assert ending in run(text, time_limit=0.3).finding.explanation
