"""What passes a lesson. benchmarks/tutor/lessons.py tries twelve or more answers to every one."""

import os
import shutil
import subprocess
import sys

import pytest

from msggen import Program
from tutor_demo.checker import check
from tutor_demo.compiler import prepare
from tutor_demo.course import judging, lessons
from tutor_demo.course.differences import difference, fault_in_output
from tutor_demo.course.judging import first_failure, judge
from tutor_demo.course.loading import built_in_course
from tutor_demo.course.translating import translated
from tutor_demo.locales import LOCALES, set_locale

LESSONS = {lesson.name: lesson for lesson in built_in_course().lessons}
needs_fpc = pytest.mark.skipif(not shutil.which("fpc"), reason="needs Free Pascal")


@pytest.fixture(params=[(locale, name) for locale in LOCALES for name in LESSONS], ids="-".join)
def lesson(request):
    locale, name = request.param
    set_locale(locale)
    return translated(LESSONS[name])


def verdict_on(name, old, new):
    lesson = LESSONS[name]
    assert old in lesson.solution
    return judge(lesson, Program(lesson.solution.replace(old, new)))


def test_a_lesson_has_the_mistakes_that_it_claims_and_its_solution_has_none(lesson):
    text = lesson.program
    for mistake in lesson.mistakes:
        assert text.count(mistake.wrong) == 1
        assert check(Program(text)).findings[0].code == mistake.code
        text = text.replace(mistake.wrong, mistake.right)
    assert check(Program(text)).errors == ()
    assert check(Program(lesson.solution)).findings == ()


@needs_fpc
def test_a_solution_passes_its_tests_and_the_program_that_is_given_does_not(lesson):
    assert lesson.tests
    assert first_failure(lesson, Program(lesson.solution)) is None
    start = Program(lesson.program)
    assert check(start).errors or judge(lesson, start).passed is False


@needs_fpc
@pytest.mark.parametrize(
    ("name", "old", "new", "code", "shown"),
    [
        ("assignment", "width * depth", "width + depth", "wrong_output", "The area is 9"),
        ("assignment", "width * depth", "20", "wrong_output", 'changed "4" to "7"'),
        ("if", "<> 0", "= 0", "wrong_output", "7 is even"),
        ("if", "number := 7", "number := 3 + 4", "given_code_removed", '"7"'),
        ("tickets", "age < 12", "age <= 12", "wrong_output", 'I typed "12"'),
        ("files", "append", "rewrite", "wrong_file", "diary.txt"),
        ("files", "writeln(diary", "write(diary", "wrong_file", "no line end"),
        ("procedures", "DrawRow('*', 20)", f"writeln('{'*' * 20}')", "goal_missed", "DrawRow"),
    ],
)
def test_a_wrong_program_is_refused_with_the_reason(name, old, new, code, shown):
    verdict = verdict_on(name, old, new)
    assert (verdict.passed, verdict.code) == (False, code)
    assert shown in verdict.detail


@needs_fpc
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("assignment", "width", "across"), ("while", "count := count - 1", "dec(count)")],
)
def test_a_different_right_program_passes(name, old, new):
    assert verdict_on(name, old, new).passed


@needs_fpc
def test_a_failure_under_other_values_is_placed_in_the_learners_own_text():
    verdict = verdict_on("assignment", "depth;\n  w", "depth + 1 div (7 - width);\n  w")
    assert verdict.finding.span.line == 7
    assert "width := 4" in verdict.finding.span.program.text


@needs_fpc
def test_a_program_that_never_ends_is_stopped_and_refused(monkeypatch):
    monkeypatch.setattr(judging, "TIME_LIMIT", 0.2)
    assert verdict_on("hailstone", "number > 1", "number > 0").passed is False


@needs_fpc
@pytest.mark.parametrize(("printed", "traces"), [(1, [False]), (2, [False, True])])
def test_a_program_is_traced_only_to_explain_a_failure(printed, traces):
    def compile(program, traced):
        asked.append(traced)
        return prepare(program, traced=traced)

    asked, lesson = [], lessons.Lesson("a", "A", "Do it.", "", tests=(lessons.Test(output="1"),))
    program = Program(f"var n: byte; begin n := {printed}; write(n) end.")
    verdicts = [verdict for _, verdict in judging.failures(lesson, program, compile)]
    assert asked == traces
    assert ['"n" was 2.' in each.printer.explanation for each in verdicts] == traces[1:]


@needs_fpc
def test_a_stop_has_the_real_limit_and_the_values_of_a_shorter_run(monkeypatch):
    monkeypatch.setattr(judging, "TIME_LIMIT", 1)
    said = verdict_on("hailstone", "number > 1", "number > 0").finding.explanation
    assert "ran for 1 second" in said and '"number"' in said


@needs_fpc
def test_a_failure_after_the_right_output_has_its_place_with_no_debug_information(monkeypatch):
    monkeypatch.setattr("tutor_demo.compiler.building.NEEDS_MARKS", True)
    lesson = lessons.Lesson("a", "A", "Do it.", "", tests=(lessons.Test(output="1"),))
    _, verdict = first_failure(lesson, Program("var n: byte; begin write(1); n := 1 div n end."))
    assert verdict.code == "division_by_zero"


def test_with_no_compiler_only_the_solution_passes_however_it_is_laid_out(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert verdict_on("assignment", "area)\nend", " AREA ); { done } END").passed
    assert verdict_on("assignment", "The area", "THE AREA").passed is None
    assert verdict_on("assignment", "width * depth", "depth * width").passed is None


@needs_fpc
def test_a_lesson_with_no_tests_is_judged_by_what_its_solution_prints():
    def passes(solution, answer):
        lesson = lessons.Lesson(
            "a", "A", "Do it.", "", solution=f"var n: byte; begin {solution} end."
        )
        return judge(lesson, Program(f"var n: byte; begin {answer} end.")).passed

    assert passes("write(2 + 2)", "write(4)") is True
    assert passes("write(2 + 2)", "write(5)") is False
    assert passes("read(n); write(n + n)", "read(n); write(n * n)") is None


@pytest.mark.parametrize(
    ("actual", "shown"),
    [
        ("one  \r\ntwo\r\n\r\n", None),
        ("\x1b[2J\x1b[Hone\ntwo", None),
        ("one", "Line 2 is missing"),
        ("one\ntwo\nthree", '"three"'),
        (" one\ntwo", "spaces"),
        ("One\ntwo", "capital letters"),
    ],
)
def test_the_first_difference_is_described(actual, shown):
    found = difference("one\ntwo\n", actual)
    assert shown in found if shown else found == ""


@pytest.mark.parametrize(
    ("wanted", "output", "passes"),
    [
        ({"contains": ("es par",)}, "Número: 4 ES  PAR.", True),
        ({"contains": ("par",)}, "impar", False),
        ({"contains": ("par",)}, "4par", True),
        ({"contains": ("a", "b")}, "b a", False),
        ({"contains": ("12",)}, "Total12.", True),
        *(({"contains": ("12",)}, other, False) for other in ("120", "-12", "12.5", "0.12")),
        ({"contains": ("(x)",)}, "f(x)", True),
        ({"numbers": (12,)}, "Side 1: Side 2: Area=12.00 cm2", True),
        ({"numbers": (12,)}, " 1.2000000000000000E+001", True),
        ({"numbers": (12,)}, "Total12", True),
        *(({"numbers": (12,)}, other, False) for other in ("12.4", "-12", "112", "12 13", "")),
        ({"numbers": (7, 3.5)}, "Sum of 2: 7, mean of 2: 3.50", True),
        ({"numbers": (7, 3.5)}, "3.5 7", False),
        ({"numbers": (3.33,)}, "3.3333", True),
        ({"numbers": (3.33,)}, "3.3", False),
        ({"numbers": (1, 5)}, "1-5", True),
        ({"numbers": (1,)}, "9" * 5000, False),
        ({"pattern": "^[1-6]$"}, "Your throw:\r\n4 \r\n", True),
        ({"pattern": "^[1-6]$"}, "7", False),
        ({"contains": ("even",), "numbers": (4,)}, "5 is even", False),
    ],
)
def test_a_test_may_accept_the_students_own_words(wanted, output, passes):
    assert (fault_in_output(lessons.Test(**wanted), output) == "") is passes


def test_an_accent_is_the_same_whether_it_is_composed_or_not():
    assert difference("cafe\u0301", "caf\u00e9") == ""


def test_a_difference_far_into_a_long_line_is_in_view():
    found = difference("x" * 500 + "a" + "x" * 500, "x" * 500 + "b" + "x" * 500)
    assert "xax" in found and "xbx" in found and len(found) < 250


def test_a_test_s_files_are_named_in_utf_8_whatever_the_system_s_encoding():
    code = """if True:
        import os
        from tutor_demo.course import judging, lessons
        test = lessons.Test(files={"a\\xf1o.txt": "1"}, files_after={"a\\xf1o.txt": "1"})
        with judging.folder_for(test) as folder:
            assert os.listdir(bytes(folder)) == [b"a\\xc3\\xb1o.txt"]
            assert judging.files_after(test, folder) == test.files_after
    """
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0"}
    subprocess.run([sys.executable, "-c", code], env=ascii_only, check=True)
