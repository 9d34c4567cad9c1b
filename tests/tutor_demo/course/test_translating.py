"""The one built-in course, in each locale and across a change of locale."""

import re
import shutil

import pytest
from click.testing import CliRunner

from msggen import Program
from tutor_demo.checker import check
from tutor_demo.cli.tutor import main
from tutor_demo.course.judging import first_failure, judge
from tutor_demo.course.loading import built_in_course
from tutor_demo.course.translating import translated
from tutor_demo.locales import ENGLISH, FOLDER, LOCALES, set_locale

LESSONS = {lesson.name: lesson for lesson in built_in_course().lessons}
TRANSLATED = [locale for locale in LOCALES if locale != ENGLISH]
needs_fpc = pytest.mark.skipif(not shutil.which("fpc"), reason="needs Free Pascal")
# All that a lesson's programs may have besides its `words`, and names of one letter.
KEPT = """program type var procedure function begin end if then else case of for to downto do while
repeat until untill and or not in div mod nil array record integer longint real char string boolean
text true false read readln write writeln length upcase ord chr assign reset rewrite append close
eof new dispose Tom"""


def in_locale(locale, name, work=""):
    set_locale(locale)
    return translated(LESSONS[name], work)


def switch(learner, locale):
    learner.session.show_options()
    learner.session.answer(learner.session.dialog.options[-1].action)
    learner.type(f"{LOCALES.index(locale) + 1}")
    if learner.session.dialog:
        learner.press("enter")


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_every_name_and_message_of_a_program_is_offered_to_translators(lesson):
    text = lesson.program + lesson.solution
    for word in sorted(lesson.words, key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(word)}(?!\w)", " ", text)
    assert set(re.findall(r"[A-Za-z]{2,}", text)) <= set(KEPT.split())


@pytest.mark.parametrize("locale", TRANSLATED)
def test_every_page_fits_the_screen_and_the_whole_course_can_be_finished(course, locale):
    set_locale(locale)
    learner = course()
    for name, english in LESSONS.items():
        lesson = in_locale(locale, name)
        assert lesson.teaching != english.teaching
        assert " ".join(lesson.teaching.split()) in learner.words
        learner.press("enter")
        assert lesson.task in learner.words
        assert learner.session.draft.text == lesson.program != english.program
        learner.rewrite(lesson.solution)
        learner.press("f2")
        keys = [option.key for option in learner.session.dialog.options]
        assert len(set(keys)) == len(keys)
        learner.press("enter")
    assert learner.ended


@pytest.mark.parametrize("name", LESSONS)
def test_work_from_any_locale_meets_that_locales_lesson_in_every_other(name):
    for written_in in LOCALES:
        theirs = in_locale(written_in, name)
        for locale in LOCALES:
            assert in_locale(locale, name, theirs.solution).solution == theirs.solution
            assert in_locale(locale, name, theirs.program).program == theirs.program


@needs_fpc
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("guess", "Too low", "Muy bajo"), ("scores", "scores.txt", "puntos.txt")],
)
def test_a_program_may_be_begun_in_one_locale_and_finished_in_another(name, old, new):
    work = LESSONS[name].solution.replace(old, new)
    assert first_failure(in_locale("es", name, work), Program(work)) is None


@needs_fpc
def test_a_message_in_the_wrong_place_is_wrong_in_any_locale():
    work = LESSONS["guess"].solution.replace("Too low", "Muy alto")
    assert not check(Program(work)).errors
    assert judge(in_locale("es", "guess", work), Program(work)).code == "wrong_output"


@needs_fpc
def test_a_change_of_locale_keeps_work_and_progress_and_translates_what_is_untouched(course):
    learner = course("case")
    switch(learner, "es")
    assert "puesto := 1" in learner.words
    work = learner.session.lesson.solution.replace("puesto + 1", "1 + puesto")
    learner.rewrite(work)
    switch(learner, "pt")
    assert learner.session.draft.text == work
    assert "outro idioma" in learner.words
    learner.press("f2")
    assert "Muito bem" in learner.words
    set_locale("en")
    assert course().session.progress.has_passed(LESSONS["case"])


def test_a_teachers_copy_of_a_built_in_lesson_is_shown_as_written():
    path = FOLDER.parent / "course" / "pascal" / "3-structure.toml"
    shown = CliRunner().invoke(main, ["--plain", "--locale", "es", "--lessons", str(path)]).stdout
    assert "Lección 1 de 4: Arrays" in shown
    assert LESSONS["arrays"].task in " ".join(shown.split())


def test_a_class_report_is_in_the_teachers_locale_but_its_data_is_not(course, tmp_path):
    set_locale("es")
    course("assignment").press("f2")
    arguments = ["class", "--store", str(tmp_path / "class.db"), "--locale", "pt"]
    assert "ada, na lição 3 (Variáveis e atribuição)" in CliRunner().invoke(main, arguments).stdout
    as_json = CliRunner().invoke(main, [*arguments, "--json"]).stdout
    assert '"title": "Variables and assignment"' in as_json


@pytest.mark.parametrize(
    ("locale", "said"),
    [("es", "Falta algo en la posición resaltada."), ("pt", "Falta algo na posição destacada.")],
)
def test_the_first_message_of_the_course_keeps_its_noun(course, locale, said):
    set_locale(locale)
    learner = course("statements")
    learner.session.pointer.agent.use(frozenset({"highlight"}))
    learner.press("f2")
    assert said in learner.words
