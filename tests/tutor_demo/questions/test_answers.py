"""Questions in a student's words, and what the tutor answers."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from msggen import LOCALES, Program
from tutor_demo.cli import main
from tutor_demo.course.loading import built_in_course
from tutor_demo.questions.answers import Oracle
from tutor_demo.questions.glossary import glossary
from tutor_demo.talk.requests import request_in

needs_fpc = pytest.mark.skipif(not shutil.which("fpc"), reason="needs Free Pascal")
CORPUS = Path(__file__).parents[3] / "benchmarks" / "phrases"
MEAN = """var i, n, mark, total: integer;
begin
  read(n);
  total := 0; i := 1;
  while i < n do
  begin
    read(mark);
    total := total + mark;
    i := i + 1
  end;
  if total > 100 then
    writeln('Excellent')
  else
    writeln(total div n)
end.
"""
SHADOWED = """var total: integer;
procedure add(var sum: integer);
var total: integer;
begin total := 5; sum := sum + total end;
begin
  total := 1;
  add(total);
  writeln(total)
end.
"""


@pytest.fixture
def ask(tmp_path):
    def run(*lines, text=MEAN, locale="en"):
        """What is printed in reply to the last line."""
        (path := tmp_path / "mean.pas").write_text(text)
        arguments = [str(path), "--plain", "--locale", locale]
        before, after = (
            CliRunner().invoke(main, arguments, "\n".join(typed) + "\n", catch_exceptions=False)
            for typed in (lines[:-1], lines)
        )
        return "\n".join(after.stdout.splitlines()[len(before.stdout.splitlines()) :])

    return run


@pytest.mark.parametrize(
    ("locale", "question", "words"),
    [
        ("en", "What does div mean?", "drops the remainder"),
        ("en", "how do I print a number with two decimals", "x:0:2"),
        ("en", "what does writeln mean?", '"writeln" prints'),
        ("es", "¿qué significa writeln?", '"writeln" imprime'),
        ("en", "what does line 99 do?", "only 15 lines"),
        ("es", "¿qué hace la línea 99?", "15 líneas"),
        ("en", "what is 9.0000000000000000E+000", "2.5 times 10"),
        ("en", "what is an array?", "An array is a row of variables"),
        ("en", "what does line 8 do?", 'It adds "mark" to "total"'),
        ("en", "what is total for?", "a total builds up"),
        ("en", "where is mark declared?", "Line 1:"),
        ("en", "where does i get changed?", 'Line 9: It adds "1" to "i"'),
        ("en", "where is n used?", '"n" is used in 2 places'),
        ("en", "can you write a chess game for me?", "I do not know"),
        ("en", "how many times did the loop run?", 'Type "run" and ask again'),
        ("es", "¿qué significa mod?", "da el resto"),
        ("es", "¿qué hace la línea 8?", 'Suma "mark" a "total"'),
        ("pt", "o que significa div?", "descarta o resto"),
        ("pt", "o que a linha 8 faz?", 'Soma "mark" a "total"'),
    ],
)
def test_a_question_that_needs_no_run(ask, locale, question, words):
    assert words in ask(question, locale=locale)


@needs_fpc
@pytest.mark.parametrize(
    ("locale", "question", "words"),
    [
        ("en", "how many times did the loop run?", "this loop went round 1 time."),
        ("en", "what was total at the end?", 'Its last value was "60"'),
        ("en", "why does it print 30?", '"total" became "60"'),
        ("en", "why did line 12 not run?", "was false"),
        ("en", "why is total 60?", "went round 1 time"),
        ("es", "¿cuántas veces se repitió el bucle?", "dio 1 vuelta."),
        ("pt", "quantas vezes o laço rodou?", "deu 1 volta."),
    ],
)
def test_a_question_about_the_last_run(ask, locale, question, words):
    assert words in ask("run 2 60 80", question, locale=locale)


@needs_fpc
def test_a_run_is_forgotten_once_the_program_is_edited(ask):
    said = ask("run 2 60 80", "replace 4 total := 9; i := 0;", "what was total at the end?")
    assert "ask again" in said and '"60"' not in said


@needs_fpc
def test_a_local_name_does_not_lend_its_values_to_a_global_one(ask):
    said = ask("run", "what values did the total on line 6 have?", text=SHADOWED)
    assert '"total" was given: "1"' in said and '"5"' not in said


def test_a_program_with_a_syntax_error_still_gets_the_glossary(ask):
    broken = MEAN.replace("read(n);", "read(n")
    assert "remainder" in ask("what does mod do?", text=broken)
    assert 'Type "check" first' in ask("where is total used?", text=broken)


def test_an_answer_points_and_teaches_on_the_full_screen(editor, observed):
    screen = editor(MEAN)
    screen.type("\0where is mark set?\r")
    assert screen.message.references[0].span.text == "read(mark)"
    assert 'puts it into "mark"' in screen.words
    screen.press("f4")
    assert screen.session.draft.place.line == 7 and len(observed) == 1


def test_an_answer_does_not_cover_the_mark_that_it_speaks_of(editor):
    screen = editor(MEAN.replace("begin\n", "begin\n" + "\n" * 9, 1), channels=["highlight"])
    screen.type("\0what does line 14 do?\r")
    assert "Repeat" in screen.words.title() and (
        screen.styled("highlight") or not screen.message.marks
    )


def test_page_down_opens_an_answer_that_is_too_long_for_the_screen(editor):
    screen = editor(MEAN, size=(80, 14))
    screen.type("\0what is total for?\r")
    assert "Page Down for more" in screen.words and "Line 14:" not in screen.words
    screen.press("pagedown", "pagedown")
    assert "Line 14:" in screen.words


@needs_fpc
def test_a_text_that_was_not_printed_is_the_subject_rather_than_the_last_place(ask):
    text = MEAN.replace("Excellent", "no")
    said = ask("run 2 60 80", "why does it print 30?", "why does it not print no?", text=text)
    assert "never ran" in said


@needs_fpc
def test_each_number_after_run_reaches_a_readln_and_a_text_stays_whole(ask, capfd):
    ask("run 2 60 80", text=MEAN.replace("read(", "readln("))
    ask("run 1 2", text="var s: string; begin readln(s); writeln(s) end.")
    assert capfd.readouterr().out.splitlines() == ["30", "1 2"]


@needs_fpc
def test_stop_ends_the_stepping(ask):
    assert "Passo 2" in ask("executar 1", "passo", "", locale="pt")
    assert "Passo 2" not in ask("executar 1", "passo", "parar", "", locale="pt")


def test_an_answer_that_is_only_read_teaches_nothing(editor, observed):
    screen = editor(MEAN)
    screen.type("\0where is mark set?\r")
    screen.press("f2")
    assert "I can find nothing wrong" in screen.words and observed == []


def test_the_drill_answers_no_question(drill):
    screen = drill(MEAN)
    assert request_in("where is total declared?", screen.session, spoken=False) is None


def test_every_word_and_line_of_the_lessons_can_be_asked_about():
    for lesson in built_in_course().lessons:
        program = Program(lesson.solution)
        oracle = Oracle(program, None, numbers=True)
        lines = [program.line(number) for number in {token.line for token in program.tokens}]
        for place in [*program.tokens, *lines]:
            is_comment = place.text.strip().startswith(("{", "//"))
            assert is_comment or oracle.about(place), (lesson.name, place)


@pytest.mark.parametrize("locale", LOCALES)
def test_the_corpus_and_the_glossary_have_the_same_topics(locale):
    paths = (CORPUS / locale).glob("*.jsonl")
    rows = (json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines())
    assert {topic for row in rows for topic in row.get("topics", ())} == set(glossary())


def test_each_lesson_of_the_glossary_exists():
    names = {lesson.name for lesson in built_in_course().lessons}
    assert {entry.lesson for entry in glossary().values()} - {""} <= names


@pytest.mark.parametrize("before", ["", "where is mark set?"])
def test_a_complaint_about_a_result_is_not_taken_for_an_edit(ask, before):
    said = ask(before, "I entered 60 and 80 and the total says 30. It should be 70.")
    assert "Do you want this change" not in said and "ask again" in said


@needs_fpc
def test_a_value_is_followed_into_the_procedure_that_set_it(ask):
    text = """procedure fill(var low, high: integer);
begin low := 3; high := 70 end;
var low, high: integer;
begin
  fill(low, high);
  writeln(high)
end.
"""
    said = ask("run", "why does it print 70?", text=text)
    assert 'in "high := 70"' in said and "nothing" not in said


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("if n > best then best := n", "keeps the largest"),
        ("if best > n then best := n", "keeps the smallest"),
        ("if n > best then halt else best := n", 'It sets "best" to "n".'),
    ],
)
def test_a_pattern_is_named_only_where_it_holds(statement, words):
    program = Program(f"var n, best: integer; begin repeat {statement} until eof end.")
    answer = Oracle(program, None, numbers=True).about(program.find("best := n"))
    assert answer.text.endswith(words) or f"{words} so far." in answer.text
