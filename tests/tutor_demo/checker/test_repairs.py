"""What holds for the advice and the repair of every case, in every locale."""

import re
from collections import Counter

import pytest

from msggen import Program
from tests.tutor_demo.checker import test_mistakes as mistakes
from tests.tutor_demo.checker.warnings import test_warnings as warnings
from tutor_demo.checker import check
from tutor_demo.checker.meaning.library import COMMON_UNITS, unit_symbols
from tutor_demo.locales import LOCALES, set_locale

TEXTS = [mistakes.unmark(piece)[0].text for _, piece in mistakes.CASES]
TEXTS += [re.sub("[«»]", "", warnings.text_of(case)) for _, case in warnings.ALL if "«" in case]
STANDARD = {*unit_symbols("system"), *COMMON_UNITS, "forward", "pas"}


def first_findings(texts):
    reports = (check(Program(text), mistakes.HERE) for text in texts)
    return [report.findings[0] for report in reports if report.findings]


def words_in(text, *kinds):
    return Counter(token.text.lower() for token in Program(text).tokens if token.kind in kinds)


@pytest.fixture(params=LOCALES)
def locale(request):
    set_locale(request.param)


def test_advice_names_nothing_that_the_student_has_not_written(locale):
    # Longer names, so that an example's "n" or "x" cannot be the student's by chance.
    texts = [re.sub(r"(?<![\w'$])[a-zA-Z](?![\w'])", r"my_\g<0>", text) for text in TEXTS]
    for finding in first_findings(texts):
        code = " ".join(re.findall(r'"([^"]*)"', finding.repair))
        written = finding.span.program.text + (finding.fix.text if finding.fix else "")
        invented = {name for name in words_in(code, "identifier") if name not in STANDARD}
        assert invented <= set(re.findall(r"\w+", written.lower())), finding.repair


def test_a_repair_adds_only_what_its_advice_names(locale):
    kinds = ("identifier", "keyword", "number", "operator")
    for finding in first_findings(TEXTS):
        if finding.fix and "string" not in finding.code and "apostrophe" not in finding.code:
            before, after = finding.span.program.text.lower(), finding.fix.apply().lower()
            for word in words_in(after, *kinds) - words_in(before, *kinds):
                is_split_off = after.count(word) == before.count(word)
                assert is_split_off or word in finding.repair.lower(), finding.repair


def test_advice_that_gives_the_whole_code_has_a_repair_that_writes_it():
    exact = re.compile(r"""(?:Write|Add) (?:"([^"]*)"|('.*'))(?: here| in its place)?\.""")
    promises = [(f, match) for f in first_findings(TEXTS) if (match := exact.fullmatch(f.repair))]
    assert len(promises) > 100
    for finding, match in promises:
        assert finding.fix, finding.repair
        assert (match[1] or match[2]) in finding.fix.apply()


def test_a_repair_loses_no_word_but_those_that_it_points_at_or_names():
    kinds = ("identifier", "keyword", "number")
    for finding in first_findings(TEXTS):
        if finding.fix and finding.code not in ("stray_text", "unset_result"):
            before = words_in(finding.span.program.text, *kinds)
            after = finding.fix.apply().lower()
            told = f"{finding.span.text} {finding.repair}".lower()
            for word in before - words_in(after, *kinds):
                is_kept = after.count(word) >= finding.span.program.text.lower().count(word)
                is_respelt = finding.span.text and finding.span.text.lower() in word
                assert is_kept or word in told or is_respelt, (word, finding)


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("var i, n: byte; begin i++ end.", "var i, n: byte; begin i := i + 1 end."),
        ("type t = 'a' .. z; begin end.", "type t = 'a'..'z'; begin end."),
        ("var c: char; begin if c in [A] then end.", "var c: char; begin if c in ['A'] then end."),
        ("var x: real; begin delay(x) end.", "uses crt;\nvar x: real; begin delay(x) end."),
        (
            "var num: byte; begin number_read := 0; inc(number_read) end.",
            "var number_read: byte; begin number_read := 0; inc(number_read) end.",
        ),
        ("type t = A..F; begin end.", "type t = 'A'..'F'; begin end."),
        (
            "var y: integer; begin getdate(y,y,y,y) end.",
            "uses dos;\nvar y: integer; begin getdate(y,y,y,y) end.",
        ),
        ("begin halt endé", "begin halt end."),
        ("begin halt endé.", "begin halt end."),
        ("begin write(2 x 3) end.", "begin write(2 * 3) end."),
        ("1. begin\n2.   halt\n3. end.", "begin\n  halt\nend."),
        ("var n: byte; \nbegin write('a,n*2:3) end.", "var n: byte; \nbegin write('a',n*2:3) end."),
        ("var n: byte; begin write(1<n<5) end.", "var n: byte; begin write((1<n) and (n<5)) end."),
    ],
)
def test_a_repair_makes_what_was_meant(text, mended):
    assert check(Program(text)).findings[0].fix.apply() == mended


@pytest.mark.parametrize("loop", ["repeat halt; while true;", "do halt; while true;"])
def test_no_repair_turns_a_loop_round(loop):
    finding = check(Program(f"begin {loop} end.")).findings[0]
    assert not finding.fix and '"until"' in finding.repair


@pytest.mark.parametrize(
    ("text", "repair"),
    [
        ('begin writeln("Hi") end.', "Write 'Hi' here."),
        ("var a: integer; begin \u0430 := 1 end.", 'Replace "а" (U+0430)'),
        ("var s: string; n: integer; begin s := n end.", 'Convert the number with "str".'),
        ("var m: integer; begin m := 7 / 2; write(m:0:2) end.", 'Declare "m" as "real"'),
        ("var m: integer; begin m := 7 / 2; { write(m:0:2) } end.", 'Use "div"'),
        (
            "type t = record k: byte end; u = record d: t end; var v: u;"
            "procedure p(var w: t); begin end; begin p(v); write(v.k) end.",
            'Declare "v" as "t".',
        ),
    ],
)
def test_a_repair_can_be_followed_to_the_letter(text, repair):
    assert check(Program(text)).findings[0].repair.startswith(repair)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("var v: array[m..n] of byte; begin end.", 'Define it in a "const"'),
        ("var max: byte; begin max := 0; maxCod := 1; write(max) end.", 'Write "max" if you meant'),
        ("var mark: byte; begin read(mark); write(mark + other) end.", "Declare it"),
        ("var sum: byte; begin total := 0; sum := sum + 1 end.", 'Write "sum" if you meant'),
        ("var sum: byte; begin sum := 1; write(total) end.", 'Write "sum" if you meant'),
    ],
)
def test_an_undeclared_name_gets_no_repair_that_could_be_wrong(text, advice):
    finding = check(Program(text)).findings[0]
    assert finding.repair.startswith(advice) and not finding.fix


def test_a_range_of_bare_letters_is_one_mistake():
    assert len(check(Program("type t = A..F; begin end.")).findings) == 1


def test_a_name_with_an_accent_that_is_stuck_to_a_keyword_is_a_bad_name():
    text = "var i: integer; begin for i := 1 to 3 doñu su“ :=ñu i + i end."
    first = check(Program(text)).errors[0]
    assert "no accents" in first.explanation and first.span.text in ("doñu", "ñ")
