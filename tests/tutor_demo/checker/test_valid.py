from pathlib import Path

import pytest

from msggen import Program
from tutor_demo.checker import Report, check

HERE = Path(__file__).parent
# Free Pascal 3.2.2 compiles each of these.
ONE_LINERS = (HERE / "valid.txt").read_text(encoding="utf-8").splitlines()
FILES = sorted((HERE.parents[2] / "benchmarks" / "pascal").rglob("*.pas"))


@pytest.mark.parametrize("text", ONE_LINERS, ids=range(len(ONE_LINERS)))
def test_unusual_but_valid_pascal_is_checked_and_not_accused(text):
    report = check(Program(text))
    assert (report.errors, report.declined) == ((), None)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_first_course_programs_are_clean_in_any_letter_case(path):
    text = Program.read(path).text
    for variant in (text, text.swapcase()):
        assert check(Program(variant)) == Report()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("library shapes; begin end.", "library"),
        ("uses windows; begin messagebeep(1) end.", '"windows"'),
        ("uses shapes; begin draw end.", '"shapes"'),
        ("type t = interface end; begin end.", '"interface"'),
        ("procedure p; external 'c'; begin end.", '"external"'),
        ("operator = (a, b: text) c: boolean; begin end; begin end.", '"operator"'),
        ("begin asm nop end end.", '"asm"'),
        ("{$I more.inc} begin more end.", "more.inc"),
        ("{$ifdef cpu64} begin {$endif} end.", "cpu64"),
        ("{$mode delphi} type box<t> = record end; begin end.", "generics"),
        ("type p = procedure; cdecl; begin end.", "calling convention"),
        ("begin mem[$B800] := 0 end.", "Turbo"),
    ],
)
def test_pascal_beyond_a_first_course_is_declined_with_its_reason(text, reason):
    report = check(Program(text))
    assert reason in report.declined
    assert report.errors == ()


def test_code_that_a_condition_leaves_out_is_not_read():
    text = "begin {$ifdef windows} ??? {$else} wrong {$endif} end."
    assert [finding.span.text for finding in check(Program(text)).findings] == ["wrong"]


def test_an_empty_loop_that_waits_is_not_accused():
    text = "uses crt;\nbegin\n  while not keypressed do;\n  writeln\nend."
    assert check(Program(text)) == Report()
