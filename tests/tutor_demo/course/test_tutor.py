"""Taking the lessons on the screen."""

import shutil

import pytest

from msggen import Program
from tutor_demo.checker import check
from tutor_demo.compiler import prepare
from tutor_demo.course.loading import built_in_course

LESSONS = built_in_course().lessons
needs_fpc = pytest.mark.skipif(not shutil.which("fpc"), reason="needs Free Pascal")


def test_the_whole_course_can_be_finished_and_every_page_fits_the_screen(course):
    learner = course()
    for lesson in LESSONS:
        assert " ".join(lesson.teaching.split()) in learner.words
        learner.press("enter")
        assert lesson.task in learner.words
        learner.rewrite(lesson.solution)
        learner.press("f2")
        assert "Well done" in learner.words
        learner.press("enter")
    assert learner.ended


def test_a_lesson_names_the_place_first(course):
    learner = course("assignment")
    learner.press("f2")
    assert learner.message.text in learner.words
    assert "compares" not in learner.words


@needs_fpc
def test_a_wrong_result_is_shown_beside_the_right_one_while_it_is_mended(course):
    learner = course("assignment")
    learner.rewrite(learner.session.lesson.solution.replace("*", "+"))
    learner.press("f2")
    assert '"The area is 20"' in learner.words
    assert '"The area is 9"' in learner.words
    learner.type(" ")
    assert "At your last check" in learner.words
    assert learner.session.lesson.task in learner.words


@needs_fpc
@pytest.mark.parametrize(("name", "line"), [("warmest", 11), ("for", 6)])
def test_a_failure_in_a_test_or_a_mistake_that_compiles_is_pointed_at(course, name, line):
    learner = course(name)
    learner.press("f2")
    assert learner.message.references[0].span.line == line


def test_hints_come_in_turn_and_start_no_program(course, monkeypatch):
    monkeypatch.setattr("subprocess.Popen", None)
    learner = course("leap")
    for hint in learner.session.lesson.hints:
        learner.press("f4")
        assert hint in learner.words


@needs_fpc
def test_after_the_place_and_the_repair_come_the_lessons_own_hints(course):
    learner = course("warmest")
    learner.press("f2", "f4", "f4", "f4")
    assert learner.session.lesson.hints[0] in learner.words


@needs_fpc
def test_a_run_has_the_lessons_files_and_shows_what_became_of_them(course):
    session = course("files").session
    outcome = session.execute(prepare(Program(session.lesson.solution)), "Slept.\n")
    assert '"Drew a tree.", "Slept."' in outcome.summary


def test_with_no_compiler_another_answer_is_neither_passed_nor_failed(course, monkeypatch):
    monkeypatch.setenv("PATH", "")
    learner = course("assignment")
    learner.rewrite(learner.session.lesson.solution.replace("*", "+"))
    learner.press("f2")
    assert "cannot tell" in learner.words
    assert learner.session.progress.passed_count == 0


def test_a_lesson_can_be_started_afresh_and_that_can_be_undone(course):
    learner = course("tree")
    learner.rewrite("mine")
    learner.press("f9")
    assert "solution" not in learner.words or not shutil.which("fpc")
    learner.type("s")
    learner.press("enter")
    assert learner.session.draft.text == "mine"
    learner.press("f9")
    learner.type("sd")
    assert learner.session.draft.text == learner.session.lesson.program
    learner.press("c-z")
    assert learner.session.draft.text == "mine"


@pytest.mark.parametrize(("number", "name"), [("12", "arrays"), ("6.2", "temperature")])
def test_a_lesson_can_be_chosen_by_its_number(course, number, name):
    learner = course()
    learner.press("enter", "f9")
    learner.type(f"{number}\r")
    assert learner.session.lesson.name == name


@pytest.mark.parametrize("channels", [(), ("highlight", "arrow")])
def test_the_papers_grammar_can_lead_to_the_mistake_of_every_lesson(editor, channels):
    for lesson in [lesson for lesson in LESSONS if lesson.mistakes]:
        tutor = editor(lesson.program, grammar="basic", learner="cau", channels=channels)
        tutor.press("f2")
        assert tutor.message.text in tutor.words
        tutor.press("f4")
        assert tutor.session.draft.cursor == check(Program(lesson.program)).findings[0].span.start
        tutor.press("c-q")
