import shutil

import pytest

from msggen import Program
from tutor_demo.checker import Report, check
from tutor_demo.course.lessons import Progress, lessons
from tutor_demo.course.tutor import CourseTutor
from tutor_demo.running import build

every_lesson = pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.name)


@pytest.fixture
def course(terminal, tmp_path):
    def start(user="ada"):
        progress = Progress(tmp_path / "lessons", user)
        return terminal(CourseTutor, progress, options={"until_next_query": False})

    return start


def passes(lesson, text):
    return check(Program(text)) == Report() and not lesson.shortfall(Program(text))


def rewrite(learner, text):
    learner.press("c-a")
    learner.paste(text)
    learner.press("f2")


def test_there_are_at_least_twelve_lessons():
    assert len({lesson.name for lesson in lessons()}) == len(lessons()) >= 12


@every_lesson
def test_a_lesson_has_the_mistakes_that_it_claims_and_its_solution_passes(lesson):
    text = lesson.program
    for mistake in lesson.mistakes:
        assert text.count(mistake.wrong) == 1
        assert check(Program(text)).findings[0].code == mistake.code
        text = text.replace(mistake.wrong, mistake.right)
    assert passes(lesson, text)


@every_lesson
def test_a_lesson_cannot_be_passed_by_deleting_code_or_making_it_a_comment(lesson):
    lines = lesson.program.splitlines()
    for first in range(len(lines)):
        for last in range(first + 1, len(lines) + 1):
            text = "\n".join(lines[:first] + lines[last:])
            assert lesson.shortfall(Program(text)) or check(Program(text)) != Report(), text
    assert not passes(lesson, f"begin end. (* {lesson.solution} *)")


def test_a_repair_other_than_the_listed_one_passes():
    names = next(lesson for lesson in lessons() if lesson.name == "names")
    assert passes(names, names.program.replace("pirce", "PRICE").replace("change", "paid"))


def test_an_end_in_the_wrong_place_does_not_pass():
    loop = next(lesson for lesson in lessons() if lesson.name == "while")
    assert not passes(loop, loop.program.replace("end.", "end end."))


def test_the_whole_course_can_be_finished_and_every_page_fits_the_screen(course):
    learner = course()
    for lesson in lessons():
        assert " ".join(lesson.teaching.split()) in learner.words
        learner.press("enter")
        assert lesson.task in learner.words
        assert learner.screen.visible().end >= len(lesson.program.rstrip())
        rewrite(learner, lesson.solution)
        assert "Well done" in learner.words
        learner.press("enter")
    assert learner.ended


def test_an_emptied_program_is_told_why_it_does_not_pass(course):
    learner = course()
    learner.press("enter")
    rewrite(learner, "begin end.")
    assert "has gone" in learner.words
    learner.press("f9")
    learner.type("s")
    assert learner.session.draft.text == lessons()[0].program


def test_progress_and_unfinished_work_are_kept_for_each_user(course):
    learner = course()
    learner.press("enter")
    rewrite(learner, lessons()[0].solution)
    learner.type("\r\r{ mine }\x11")
    assert learner.ended
    back = course()
    assert back.session.lesson.number == 2
    assert back.session.draft.text.startswith("{ mine }")
    assert course("Ada").session.lesson.number == 1


def test_a_lesson_can_be_chosen_by_its_number(course):
    learner = course()
    learner.press("enter", "f9")
    learner.type("12\r")
    assert learner.session.lesson.number == 12


def test_a_users_name_is_not_a_path(tmp_path):
    assert Progress(tmp_path, "../../x").folder.parent == tmp_path


def test_lessons_work_where_progress_cannot_be_kept(course, tmp_path):
    (tmp_path / "lessons").write_text("in the way")
    learner = course()
    learner.press("enter")
    assert "not being kept" in learner.words
    rewrite(learner, lessons()[0].solution)
    assert "Well done" in learner.words


@pytest.mark.skipif(not shutil.which("fpc"), reason="needs Free Pascal")
@every_lesson
def test_the_compiler_accepts_each_solution(lesson):
    assert build(Program(lesson.solution)).executable


@pytest.mark.parametrize("channels", [(), ("highlight", "arrow")])
def test_the_papers_grammar_can_lead_to_the_mistake_of_every_lesson(editor, channels):
    for lesson in lessons():
        tutor = editor(lesson.program, grammar="basic", learner="cau", channels=channels)
        tutor.press("f2")
        assert tutor.message.text in tutor.words
        tutor.press("f4")
        assert tutor.session.draft.cursor == check(Program(lesson.program)).findings[0].span.start
        tutor.press("c-q")
