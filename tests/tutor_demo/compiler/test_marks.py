"""Places without debug information, as on macOS."""

import pytest

from msggen import Program
from tutor_demo.compiler import building, compiler_available, prepare

pytestmark = pytest.mark.skipif(not compiler_available(), reason="Free Pascal is not installed")
ROUTINES = """uses sysutils; var zero, n: integer;
function One: integer; begin One := 1 end;
function Two: integer; begin Two := One + One end;
function Early: integer; begin exit(1); Early := 2 end;
function Bad(a, b, c, d, e, f, g, h: integer): integer; begin Bad := a div zero end;
procedure Throw; begin raise exception.create('no') end;
"""
AWKWARD = """label 1; var i, n: integer; r: record x: integer end; c: char;
begin
  if n = 0 then if n = 1 then write('a') else write('b');
  if n = 1 then else write('c'); if n = 0 then ; for i := 1 to 2 do ;
  case n of 1: ; 0: if n = 1 then write('d') else write('e') else write('f'); write('g') end;
  if n = 0 then repeat inc(n)until(n > 2)or(n < 0)else write('h');
  while(n > 0)do dec(n);with r do x := 5;for c in ['x', 'y'] do write(c);
  1: n += 1; if n < 3 then goto 1; // begin
  {$ifdef NOTHING} write('i') {$else} write(n, r.x) {$endif};
  write(1 div (n - 3))
end."""


@pytest.fixture(autouse=True)
def _as_on_macos(monkeypatch):
    monkeypatch.setattr(building, "NEEDS_MARKS", True)


@pytest.mark.parametrize(
    ("statement", "place"),
    [
        ("n := Two div zero", "Two div zero"),
        ("n := Early div zero", "Early div zero"),
        ("n := Two + strtoint('x')", "n := Two + strtoint('x')"),
        ("n := Two + Bad(1, 2, 3, 4, 5, 6, 7, Two)", "a div zero"),
        ("try Throw except end; n := 1 div zero", "1 div zero"),
        ("n := 2; while 6 div n > 0 do n := n - One", "6 div n"),
        ("n := 2; repeat dec(n) until 6 div n = 0", "6 div n"),
    ],
)
def test_a_routine_or_a_turn_of_a_loop_that_has_ended_is_not_blamed(statement, place):
    outcome = prepare(Program(f"{ROUTINES} begin {statement} end.")).run()
    assert outcome.finding.span.text == place


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_marks_change_nothing_that_a_program_does(line_end):
    outcome = prepare(Program(AWKWARD.replace("\n", line_end))).run()
    assert (outcome.output, outcome.finding.span.text) == ("bcexy35", "1 div (n - 3)")
