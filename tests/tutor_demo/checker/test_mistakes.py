import re
from pathlib import Path

import pytest

from msggen import Program
from tutor_demo.checker import check

HERE = Path(__file__).parent
OPENING = """program T;
const N = 3;
var
  i, j: integer; x: real; s: string; c: char; b: boolean;
  a: array[1..N] of integer; r: record name: string end;
function f(u, v: integer): integer; begin f := u end;
procedure p(var u: integer); begin end;
begin
  i := 0;
"""
CASES = [
    line.split(maxsplit=1)
    for line in (HERE / "mistakes.txt").read_text(encoding="utf-8").splitlines()
    if not line.startswith("#")
]
# After the first repair, each of these has a second mistake.
TWO_MISTAKES = ("Bob's", "«&&» j", "«||» j")


def unmark(piece, line_end="\n"):
    """The program that a piece stands for, and the span that is marked in it."""
    if piece.startswith("D "):
        text = f"{piece[2:]}⏎begin⏎end.⏎"
    elif piece.startswith("W "):
        text = f"{piece[2:]}⏎"
    else:
        text = f"{OPENING}  {piece.replace('⏎', '⏎  ')}⏎  writeln('Bye');⏎end.⏎"
    before, marked, after = re.split("[«»]", re.sub("[⏎\n]", line_end, text))
    program = Program(before + marked + after)
    return program, program.span(len(before), len(before + marked))


def findings_in(piece):
    return check(unmark(f"«»{piece}")[0]).findings


def own_findings(program, code):
    """The errors or, for a mistake that compiles, the warnings with this code."""
    report = check(program, HERE)
    return report.errors or tuple(finding for finding in report.findings if finding.code == code)


@pytest.mark.parametrize(("code", "piece"), CASES)
def test_one_mistake_gives_one_finding_at_its_place_whose_fix_mends_it(code, piece):
    program, place = unmark(piece)
    [finding] = own_findings(program, code)
    assert (finding.code, finding.span) == (code, place)
    if finding.fix and not any(sign in piece for sign in TWO_MISTAKES):
        assert own_findings(Program(finding.fix.apply()), code) == ()


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends_change_no_finding(line_end):
    for code, piece in CASES:
        program, place = unmark(piece, line_end)
        assert [(f.code, f.span) for f in own_findings(program, code)] == [(code, place)]


def test_the_manual_lists_exactly_the_codes_that_the_cases_show():
    manual = (HERE.parents[2] / "docs" / "checker.md").read_text(encoding="utf-8")
    table = manual.split("## Codes")[1].split("\n## ")[0]
    cells = re.findall(r"^\| (.*?) \|", table, re.MULTILINE)
    listed = set(re.findall(r"`(\w+)`", " ".join(cells)))
    assert listed == {code for code, _ in CASES}


def test_separate_mistakes_are_all_found_in_the_order_of_the_text():
    findings = findings_in("i := s;⏎j := 1⏎x = 2;")
    assert [f.code for f in findings] == ["type_mismatch", "missing_semicolon", "equals_for_assign"]


def test_names_above_a_syntax_error_that_nothing_mends_are_still_checked():
    findings = findings_in("i := s;⏎j := ...;")
    assert [f.code for f in findings] == ["type_mismatch", "unexpected_token"]


def test_what_free_pascal_accepts_is_only_a_warning():
    assert {f.severity for f in findings_in("while i > 1 do;⏎  a[4] := 1;")} == {"warning"}
    assert [f.severity for f in findings_in("{$R+} a[4] := 1;")] == ["error"]


def test_an_undeclared_name_is_reported_once_however_often_it_is_used():
    assert [f.span.line for f in findings_in("total := 1;⏎i := total + total;")] == [10]


def test_a_duplicate_name_leads_to_the_first_declaration():
    [finding] = check(Program("var n: real;\n  N: char;\nbegin n := 1.5 end.")).findings
    assert (finding.related.line, finding.related.column) == (1, 5)
    assert finding.related_note == '"n" is first declared at {}.'


def test_a_missing_end_leads_to_its_begin():
    [finding] = findings_in("if b then⏎begin⏎  j := 1;⏎j := 2;")
    assert (finding.related.text, finding.related.line) == ("begin", 11)


def test_quoted_text_is_short_and_has_no_control_characters_or_slots():
    [finding] = findings_in(f"j := 1; '\x1b[31m{{}}\u202e{'x' * 100}';")
    assert "[31m" in finding.explanation
    assert finding.explanation.isprintable()
    assert "{}" not in finding.explanation
    assert len(finding.explanation) < 100


def test_a_second_mistake_does_not_make_a_call_into_a_choice_of_a_case():
    case = "case i of⏎1: j := 1;⏎write('Mark: ');⏎readln(j);⏎2: j := 2;⏎end;⏎"
    findings = findings_in(case + "if b then⏎j := 1;⏎j := 2;⏎else⏎j := 3;")
    assert findings[0].code == "missing_begin"
