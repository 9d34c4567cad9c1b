"""Each kind of warning, with programs that earn it and look-alikes that do not.

A case marks the place of its one warning between « and ». A case with no mark has no warning.
"""

import re
from pathlib import Path

import pytest

from msggen import Program
from tutor_demo.checker import check

TYPES = """type link = ^cell; cell = record value: integer; next: link end;
  pair = record left, right: integer end; row = array[1..5] of integer;
"""
VARIABLES = """var i, k, n, sum: integer; x, y: real; c: char; s: string; ok: boolean;
  p, q: link; two: pair; v: row; f: text;
"""
CASES = {
    "unset_variable": [
        "for i := 1 to 5 do sum := «sum» + i",
        "for i := 1 to 5 do if odd(i) then inc(«sum»)",
        "for i := 1 to 5 do begin readln(n); if n > «k» then k := n end",
        "while «n» <> 0 do readln(n)",
        "readln(n); if n > 0 then k := 1 else writeln(«k»)",
        "two.left := 1; writeln(«two.right»)",
        "with two do begin left := 1; writeln(«right») end",
        "for i := 1 to 5 do v[i] := «v[i]» + 1",
        "procedure Add(var total: integer); begin total := total + 1 end; | Add(«sum»)",
        "procedure Show; begin writeln(«n») end; | Show; n := 1",
        "procedure Show; var own: integer; begin writeln(«own») end; | Show",
        "procedure Push(var l: link); begin new(q); q^.next := l; l := q end; | Push(«p»)",
        "procedure Half(var t: pair); begin t.left := 1 end; | Half(two); writeln(«two.right»)",
        "for i := 1 to 5 do begin for k := 1 to 5 do sum := «sum» + k; sum := 0 end",
        "n := 0; for i := 1 to 5 do begin for k := 1 to n do if v[k] = i then halt;"
        "n := n + 1; v[n] := i end",
        "readln(n); if n > 0 then k := 1; if n > 0 then writeln(k)",
        "for i := 1 to 5 do begin if i > 1 then writeln(k); k := i end",
        "for i := 1 to 5 do begin ok := (i > 1) and (k > 0); k := i end",
        "for i := 1 to 5 do begin readln(n); if n > 0 then begin sum := k; k := n end end",
        "procedure Ask(var a: integer); begin readln(a) end; | Ask(n); writeln(n)",
        "procedure Start; begin n := 1 end; | Start; writeln(n)",
        "procedure Given(var a: integer); begin end; | Given(n); writeln(n)",
        "procedure Scratch(a: integer); begin a := 1; writeln(a) end; | Scratch(n)",
        "procedure B; forward; procedure A; begin B; write(n) end;"
        "procedure B; begin n := 1 end; | A",
        "var d: array of integer; given: integer = 1; | writeln(length(d), given, high(v))",
        "var at: ^integer; | at := @n; at^ := 1; writeln(n)",
        "fillchar(v, sizeof(v), 0); val('1', n, k); str(n, s); writeln(v[1], k, s)",
        "label 1, 2; | goto 2; 1: writeln(n); halt; 2: n := 1; goto 1",
        "var u: record case byte of 0: (a: byte); 1: (b: char) end; | u.a := 65; write(u.b)",
    ],
    "unset_pointer": [
        "«p»^.value := 1; new(p)",
        "with «p»^ do value := 1",
        "p := nil; «p»^.value := 1",
        "new(p); dispose(p); writeln(«p»^.value)",
        "procedure Fill(l: link); begin l^.value := 1 end; | Fill(«p»)",
        "new(p); q := p; q^.value := 1",
        "p := nil; if p <> nil then writeln(p^.value)",
        "p := nil; for i := 1 to 3 do begin if i > 1 then p^.value := 1; new(p) end",
    ],
    "unset_result": [
        "function «Cube»(a: integer): integer; begin a := a * a * a; write(a) end; | Cube(2)",
        "function «Big»(a: integer): boolean; begin if a > 9 then Big := true end; | Big(2)",
        "function Total: integer; begin Total := «Total» + 1 end; | Total",
        "function «Big»: boolean; begin for i := 1 to 5 do if i > 2 then Big := true end; |",
        "function Best: byte; var top: byte; begin top := 0; for i := 1 to 5 do "
        "if sqr(i) > top then begin top := sqr(i); Best := i end end; |",
        "function One: integer; begin result := 1 end; | One",
        "function One: integer; begin exit(1) end; | One",
        "function One: integer; procedure Inner; begin One := 1 end; begin Inner end; | One",
        "function Big(a: integer): boolean; begin if a > 9 then Big := true "
        "else Big := false end; |",
        "function Fact(a: integer): integer; begin Fact := 1;"
        "if a > 1 then Fact := Fact(a - 1) end; |",
    ],
    "lost_parameter": [
        "procedure Ask(«a»: integer); begin readln(a) end; | Ask(n); writeln(n)",
        "procedure Ask(«t»: pair); begin readln(t.left); readln(t.right) end; | Ask(two)",
        "procedure Ask(«a»: integer); begin repeat readln(a) until a > 0 end; | Ask(n); write(n)",
        "procedure Add(«t»: integer); begin t := t + 1 end; | n := 0; Add(n); write(n)",
        "procedure Ask(«a»: integer); begin readln(a) end;"
        "procedure All(var r: row); begin Ask(r[1]) end; | All(v); write(v[1])",
        "procedure Ask(a: integer); begin readln(a); writeln(a) end; | Ask(n)",
        "procedure Down(a: integer); begin while a > 0 do a := a - 1 end; "
        "| n := 2; Down(n); write(n)",
        "procedure Fill(l: link); begin readln(l^.value) end; | new(p); Fill(p); write(p^.value)",
    ],
    "endless_loop": [
        "i := 1; while «i < 4» do writeln(i)",
        "readln(n); repeat writeln(n) until «n = 0»",
        "new(p); while «p <> nil» do p^.value := 1",
        "assign(f, 'a'); reset(f); while «not eof(f)» do writeln('line')",
        "readln(two.left); while «two.left > 0» do readln(two.right)",
        "procedure Next; begin inc(i) end; | i := 1; while i < 4 do Next",
        "procedure Quit; begin halt end; | i := 1; while i < 4 do Quit",
        "function More: boolean; begin readln(n); More := n > 0 end; | while More do writeln",
        "i := 1; while i < 4 do if random(2) = 0 then break",
        "new(p); q := p; q^.value := 1; while p^.value > 0 do dec(q^.value)",
        "assign(f, 'a'); reset(f); while not eof(f) do readln(f)",
        "repeat writeln until random(2) = 0",
    ],
    "misleading_indentation": [
        "i := 1;\nwhile i < 4 do\n  writeln(i);\n  «i» := i + 1",
        "for i := 1 to 5 do\n  write('?');\n  «readln»(v[i])",
        "readln(n);\nif n > 0 then\n  writeln('a');\n  «writeln»('b')",
        "readln(n);\nif n > 0 then\n  k := 1\nelse\n  k := 2;\n  «writeln»('b');\nwriteln(k)",
        "for i := 1 to 5 do\n  write(i);\n  writeln;\n  readln",
        "sum := 0;\nfor i := 1 to 5 do\n  sum := sum + i;\n  writeln(sum)",
        "i := 1;\nwhile i < 4 do begin\n  if odd(i) then\n    write(i);\n    i := i + 1\nend",
        "readln(n);\nif n > 0 then\nwriteln('a');\nwriteln('b')",
    ],
    "real_equality": [
        "x := 0.1; y := x * 3; if «y = 0.5» then halt",
        "readln(x, y); if «x * x = y» then halt",
        "x := 1; while «x <> 0» do x := x - 0.1",
        "readln(x, y); if «x * 3 = y» then halt",
        "readln(x, y); if «(x + 0.1) * 2 = y» then halt",
        "x := 0.1 + 0.2; y := 0.3; if «x = y» then halt",
        "readln(n, k); x := n / 3; y := k / 3; if x <> y then halt",
        "readln(x); repeat readln(y) until x * 2 = y",
        "readln(x, y); if x / 2 = y then halt",
        "readln(n); if n > 0 then x := 10 / n else x := -1; if x <> -1 then halt",
        "repeat readln(x) until x = -1",
        "readln(x); y := x / 3; if y <> 0 then x := x / y",
        "readln(n); if sqrt(n) = trunc(sqrt(n)) then halt",
    ],
    "lost_fraction": [
        "x := 0; for k := 2 to 9 do x := x + 1 «div» k",
        "readln(n); x := 5 «div» 9 * n",
        "readln(n); x := n div 60",
        "readln(sum, n); x := sum «div» n",
        "readln(n); k := n div 2",
    ],
    "unformatted_real": [
        "readln(x); writeln('half: ', «x / 2»)",
        "readln(x); write(«x:8»)",
        "readln(x); writeln(x:0:2, round(x))",
        "var data: file of real; | readln(x); write(data, x)",
    ],
    "leftover_line_end": [
        "«read»(n); read(c)",
        "«read»(n); write('Name: '); readln(s)",
        "repeat write('Again? '); «read»(c) until c = 'n'",
        "procedure Ask; begin readln(s); «read»(n) end; | for i := 1 to 2 do Ask",
        "read(n); readln; read(c)",
        "read(n); read(k)",
        "read(n); read(c); read(k)",
        "repeat read(c); write(c) until c = '.'",
        "assign(f, 'a'); reset(f); read(f, n); read(f, c)",
    ],
}
ALL = [(code, case) for code, cases in CASES.items() for case in cases]


def text_of(case):
    declarations, _, body = case.rpartition("|")
    return f"{TYPES}{VARIABLES}{declarations}\nbegin\n{body.strip()}\nend."


def findings_in(text):
    report = check(Program(re.sub("[«»]", "", text)))
    assert not report.declined
    return report.findings


@pytest.mark.parametrize(("code", "case"), ALL)
def test_a_warning_is_given_at_its_place_and_nowhere_else(code, case):
    text = text_of(case)
    found = [(f.code, f.severity, f.span.start, f.span.end) for f in findings_in(text)]
    marked = [(code, "warning", m.start(), m.end() - 2) for m in re.finditer("«.*?»", text)]
    assert found == marked


@pytest.mark.parametrize("case", [case for _, case in ALL if "«" in case])
def test_a_fix_leaves_a_program_with_nothing_to_say_about_it(case):
    [finding] = findings_in(text_of(case))
    always_fixed = ("lost_fraction", "unformatted_real", "misleading_indentation")
    assert finding.fix or finding.code not in always_fixed
    if finding.fix:
        assert findings_in(finding.fix.apply()) == ()


@pytest.mark.parametrize(
    "case",
    [
        "function Raised(b, e: integer): integer; begin if e = 0 then Raised := 1 "
        "else Raised := b * Raised(b, e - 1) end; | readln(n); write(Raised(n, 3), n)",
        "procedure Show(l: link); begin if l <> nil then begin l := l^.next; Show(l) end end;"
        "| p := nil; Show(p); Show(p)",
        "procedure Move(d: byte; a, b, t: char); begin if d > 0 then begin Move(d - 1, a, t, b);"
        "write(a, b); Move(d - 1, t, b, a) end end; | readln(c); Move(3, c, 'b', 'c'); write(c)",
        "procedure Add(m: byte); begin if m = 0 then sum := 0 "
        "else begin Add(m - 1); sum := sum + m end end; | Add(3); write(sum)",
        "procedure Add(m: byte; var t: integer); begin if m = 0 then t := 0 "
        "else begin Add(m - 1, t); t := t + m end end; | Add(3, sum); write(sum)",
        "procedure Eat; begin readln(c); if c = '(' then while c <> ')' do Eat end; | Eat",
        "function B(m: integer): boolean; forward; function A(m: integer): boolean; "
        "begin A := (m = 0) or B(m) end; function B(m: integer): boolean; "
        "begin B := (m > 0) and A(m - 1) end; | readln(n); write(A(n), n)",
        "function Has(r: row; at: byte): boolean; begin if at > 5 then Has := false "
        "else Has := (r[at] = 0) or Has(r, at + 1) end; | read(v[1]); write(Has(v, 1), v[1])",
    ],
)
def test_ordinary_recursion_gets_no_warning(case):
    assert findings_in(text_of(case)) == ()


@pytest.mark.parametrize(
    ("case", "start"),
    [
        ("sum := sum + 2", '"sum := 0"'),
        ("inc(sum)", '"sum := 0"'),
        ("sum := sum * 2", '"sum := 1"'),
        ("s := s + 'a'", "\"s := ''\""),
        ("readln(v[k])", '"k := 1"'),
        ("var z: array['a'..'z'] of byte; | readln(z[c])", "\"c := 'a'\""),
        ("readln(n); if n < k then k := n", None),
        ("writeln(6 div k)", None),
        ("while n <> 0 do readln(n)", None),
    ],
)
def test_a_first_value_is_suggested_only_where_it_is_sure_to_suit(case, start):
    [finding] = findings_in(text_of(case))
    assert finding.repair.partition("as in ")[2] == (f"{start}." if start else "")


def test_a_function_whose_result_nobody_uses_becomes_a_procedure():
    heading = "function Greet(a: byte): integer; begin write(a) end; | "
    [finding] = findings_in(text_of(heading + "Greet(1)"))
    assert "procedure Greet(a: byte); begin" in finding.fix.apply()
    [finding] = findings_in(text_of(heading + "Greet(1); write(Greet(2))"))
    assert not finding.fix and "procedure" not in finding.repair


def test_the_correct_programs_of_the_benchmarks_get_no_warning():
    paths = list((Path(__file__).parents[4] / "benchmarks" / "pascal").rglob("*.pas"))
    assert paths
    assert [(p.name, f.code) for p in paths for f in check(Program.read(p)).findings] == []


@pytest.mark.parametrize(
    "caller",
    [
        "procedure Load(var w: byte); begin Ask(w); write(w) end; begin Load(g) end.",
        "procedure Load; begin Ask(g); write(g) end; begin Load end.",
        "procedure Load; begin Ask(g) end; begin Load; write(g) end.",
    ],
)
def test_a_missing_var_is_the_only_warning_however_far_away_the_value_is_missed(caller):
    text = f"var g: byte; procedure Ask(x: byte); begin x := 1 end; {caller}"
    assert [finding.code for finding in check(Program(text)).findings] == ["lost_parameter"]
