from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from msggen import Program
from tutor_demo.checker import Report, check

SAMPLE = Program.read(Path(__file__).parents[3] / "benchmarks/pascal/development/turbo_shapes.pas")
PIECES = sorted({token.text for token in SAMPLE.tokens} | set("'\"{}#%&|!\\é\x00\r\n"))
SEEDED = settings(derandomize=True, deadline=None, max_examples=200, database=None)


def assert_well_formed(program):
    report = check(program)
    assert not (report.declined and report.findings)
    for finding in report.findings:
        assert finding.span.program == program
        assert (finding.explanation + finding.repair).isprintable()
        assert (finding.related_note or "").count("{}") == (finding.related is not None)


@SEEDED
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join))
def test_any_text_gets_a_well_formed_report(text):
    assert_well_formed(Program(text))


@SEEDED
@given(st.sampled_from(SAMPLE.tokens), st.lists(st.sampled_from(PIECES), max_size=2))
def test_any_change_to_a_program_gets_a_well_formed_report(token, pieces):
    text = SAMPLE.text
    assert_well_formed(Program(text[: token.start] + " ".join(pieces) + text[token.end :]))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("begin " * 10_000 + "end " * 10_000 + ".", "nested"),
        ("begin " * 10_000, "nested"),
        ("begin writeln(" + "(" * 300 + "1" + ")" * 301 + " end.", "nested"),
        ("word " * 100_000, "too long"),
        ("x" * 2**20, "too long"),
    ],
    ids=["begins", "open begins", "parentheses", "one word", "a megabyte"],
)
def test_text_past_a_limit_is_declined(text, reason):
    assert reason in check(Program(text)).declined


@pytest.mark.parametrize(
    "body",
    [
        "while true do " * 190,
        "writeln(" + "abs(" * 90 + "1" + ")" * 91,
        "writeln(" + "1 + " * 5_000 + "1)",
    ],
    ids=["loops", "calls", "a long sum"],
)
def test_nesting_just_under_the_limit_is_checked(body):
    assert check(Program(f"begin {body} end.")) == Report()


def test_threads_get_the_same_reports_as_one_caller():
    text = SAMPLE.text
    programs = [Program(text[: token.start] + text[token.end :]) for token in SAMPLE.tokens[::5]]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(check, programs)) == [check(program) for program in programs]
