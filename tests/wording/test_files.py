import pickle

import pytest
from rich.console import Console

from msggen import Agent, PlaceError, Program, UsageError, references, resolve
from msggen.wording.files.names import files_named
from msggen.wording.locale import locale_named

MAIN = Program(
    "import shapes\n\ndef main():\n    total = shapes.area(3)\n    print(total)\n",
    "python",
    "main.py",
)
SHAPES = Program("def area(width, height):\n    return width * height\n", "python", "shapes.py")
UNITS = Program("INCH = 2.54\nFOOT = 12 * INCH\n", "python", "lib/metric_units.py")
CALL, HEIGHT = MAIN.find("3"), SHAPES.find("height", 1)


def place(span):
    return span and (span.program.name, span.line, span.text)


def answer(text, locale="en", **keywords):
    agent = Agent(locale=locale, channels=["line_numbers"])
    return agent.interpret(agent.say("{}; {}", CALL, HEIGHT), text, **keywords)


@pytest.mark.parametrize("locale", ["en", "es", "pt"])
def test_each_phrase_names_its_file_and_reads_back(locale):
    agent = Agent(locale=locale, channels=["line_numbers"])
    for call in MAIN.tokens:
        message = agent.say("{}; {}", call, HEIGHT)
        for slot, reference in enumerate(message.references):
            program = reference.span.program
            assert reference.phrase.endswith(f" {program.name}")
            assert resolve(program, reference.phrase, locale=locale) == reference.span
            assert agent.interpret(message, reference.phrase).slot == slot


@pytest.mark.parametrize(
    ("locale", "ending"),
    [("en", "line 4 of main.py"), ("es", "línea 4 de main.py"), ("pt", "linha 4 de main.py")],
)
def test_a_line_is_of_its_file(locale, ending):
    found = references(MAIN.line(4), channels=["line_numbers"], previous=HEIGHT, locale=locale)
    assert next(found).phrase.endswith(ending)


def test_a_name_is_said_only_beside_another_file():
    agent, edited = Agent(), Program(MAIN.text + "main()\n", "python", "main.py")
    assert "main.py" not in agent.say("{} {}", CALL, MAIN.find("print")).text
    assert "main.py" not in agent.say("{}", CALL, previous=edited.find("print")).text
    message = agent.say("{}", CALL, previous=HEIGHT)
    assert "main.py" in message.text and "main.py" in agent.rephrase(message).text


def test_a_copy_under_another_name_is_another_file():
    agent, copy = Agent(), Program(MAIN.text, "python", "copy.py")
    message = agent.message(agent.say("{} {}", CALL, copy.find("3")).id)
    assert [r["target"]["file"] for r in message.to_dict()["references"]] == ["main.py", "copy.py"]
    assert agent.interpret(message, "the 3 in copy.py").slot == 1


@pytest.mark.parametrize("name", [None, "main.py"])
def test_files_that_cannot_be_told_apart_are_refused(name):
    with pytest.raises(UsageError, match="different names"):
        Agent().say("{} {}", CALL, Program("x = 1", "python", name).find("x"))


def test_marks_fall_only_in_the_file_on_screen():
    agent = Agent(learner="fixed")
    colon, bracket = SHAPES.find(":"), MAIN.find(")", 2)
    assert agent.say("{}", colon).marks
    message = agent.say("{} {}", colon, bracket, visible=MAIN.span(0, len(MAIN.text)), cursor=CALL)
    assert {mark["file"] for mark in message.to_dict()["marks"]} == {"main.py"}
    assert not agent.rephrase(message).references[0].marks


def test_the_terminal_and_the_voice_have_each_file():
    message = pickle.loads(pickle.dumps(Agent().say("{} and {}", CALL, UNITS.find("FOOT"))))
    console = Console(record=True, width=200)
    console.print(message)
    rows = console.export_text().splitlines()
    assert rows[rows.index("main.py") + 1] == "1 │ import shapes"
    assert rows[rows.index("lib/metric_units.py") + 1] == "1 │ INCH = 2.54"
    assert "lib slash metric underscore units dot" in message.ssml


@pytest.mark.parametrize(
    ("locale", "text", "slot"),
    [
        ("en", "the 3 on line 4 of main.py", 0),
        ("en", "In Shapes.py, the first 'height'", 1),
        ("en", "the height on line 1 of shapes dot py", 1),
        ("en", "the height on line 1 of the shapes file", 1),
        ("en", "the height on line 1 in shapes", 1),
        ("en", "the height on line 1", 1),
        ("en", "the second one", 1),
        ("en", "the first one?", 0),
        ("es", "el 3 de la línea 4 del archivo main.py", 0),
        ("es", "el height de la línea 1 de shapes punto py", 1),
        ("pt", "o height na linha 1 do arquivo shapes.py", 1),
        ("pt", "o 3 no main.py", 0),
    ],
)
def test_an_answer_finds_its_target_in_either_file(locale, text, slot):
    reply = answer(text, locale)
    assert (reply.is_target, reply.slot) == (True, slot)
    assert place(reply.span) == place((CALL, HEIGHT)[slot])


@pytest.mark.parametrize(
    "text",
    [
        "the 3 on line 4 of shapes.py",
        "the 3 on line 4 of other.py",
        "the 3 on line 4, but not in main.py",
        "found it in other.py",
        "found it in metric_units.py",
        "shapes.py?",
        "the second one on line 5",
    ],
)
def test_a_place_in_the_wrong_file_is_not_confirmed(text):
    reply = answer(text, program=[UNITS])
    assert not reply.is_target and reply.intent != "found"


def test_a_count_from_a_place_is_no_count_of_the_slots():
    assert answer("the first one after width").span == HEIGHT


def test_a_place_that_both_files_have_is_a_question():
    reply = answer("the 'def'")
    assert reply.span is None
    assert [place(span) for span in reply.candidates] == [
        ("main.py", 3, "def"),
        ("shapes.py", 1, "def"),
    ]


def test_a_name_may_be_followed_by_its_line_as_a_compiler_writes_it():
    assert resolve(MAIN, "main.py:4") == MAIN.line(4)
    assert place(answer("shapes.py:2").span)[:2] == ("shapes.py", 2)


def test_an_answer_may_name_a_file_that_the_message_did_not():
    reply = answer("the number on line 2 of metric units dot py", program=[UNITS])
    assert (place(reply.span), reply.is_target) == (("lib/metric_units.py", 2, "12"), False)


def test_a_message_follows_the_edit_of_one_of_its_files():
    agent, edited = Agent(), Program("import math\n" + SHAPES.text, "python", "shapes.py")
    again = agent.rephrase(agent.say("{} {}", CALL, HEIGHT), program=edited)
    assert [place(r.span) for r in again.references] == [place(CALL), ("shapes.py", 2, "height")]
    with pytest.raises(UsageError, match="its name"):
        agent.rephrase(again, program=Program(edited.text, "python"))


def test_a_phrase_about_another_file_has_no_place_but_code_is_not_a_file():
    with pytest.raises(PlaceError):
        resolve(MAIN, "line 2 of shapes.py")
    program = Program("print(point.c)\nopen('a.py')\n", "python", "a.py")
    assert resolve(program, "'point.c'").text == "point.c"
    assert resolve(program, "the string 'a.py'").line == 2
    assert not files_named("the string 'b.txt'", [program], locale_named("en"))


@pytest.mark.parametrize(
    ("locale", "text"),
    [
        ("en", "line 2 of the Python file?"),
        ("es", "¿la línea 2 del archivo de Python?"),
        ("es", "¿la línea 2 de shapes.py?"),
        ("pt", "a linha 2 do arquivo Python?"),
    ],
)
def test_a_file_is_named_by_its_language_and_before_a_question_mark(locale, text):
    script = Program("area(3);\n", "typescript", "api.ts")
    agent = Agent(locale=locale)
    message = agent.say("{}; {}", script.line(1), HEIGHT)
    assert agent.interpret(message, text).span == SHAPES.line(2)
