"""`msggen serve`, through the SDK's own client."""

import json
import subprocess
import sys
from contextlib import contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from click.testing import CliRunner
from mcp import Client, StdioServerParameters

from msggen import Agent, Store
from msggen.cli import main, serve
from msggen.service import memory
from msggen.service.server import make_server
from tests.samples import HELLO
from tests.wording.test_files import MAIN, SHAPES

WOLRD = {"start": {"line": 2, "character": 18}, "end": {"line": 2, "character": 23}}
PASCAL = {"text": HELLO, "language": "pascal"}


class Host:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def call(self, tool, **arguments):
        result = self.portal.call(self.client.call_tool, tool, arguments)
        assert not result.is_error, result.content
        return result.structured_content

    def error(self, tool, **arguments):
        result = self.portal.call(self.client.call_tool, tool, arguments)
        assert result.is_error
        return json.loads(result.content[0].text)


@contextmanager
def connected(server):
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as c:
        yield Host(portal, c)


def process(*options):
    return StdioServerParameters(command=sys.executable, args=["-m", "msggen", "serve", *options])


@pytest.fixture
def host():
    with connected(make_server(None)) as host:
        yield host


def test_every_tool_and_argument_is_described_and_every_result_is_typed(host):
    tools = host.portal.call(host.client.list_tools).tools
    names = {"describe", "resolve", "say", "observe", "rephrase", "interpret", "open", "mentions"}
    assert {tool.name for tool in tools} == names
    for tool in tools:
        assert tool.description and tool.output_schema["properties"]
        assert all(field["description"] for field in tool.input_schema["properties"].values())


@pytest.mark.parametrize(
    "target",
    [
        "the last word of line 3",
        {"phrase": "the word after the comma"},
        {"quote": "wolrd"},
        {"quote": "wolrd", "line": 3},
        {"line": 3, "column": 19, "length": 5},
        WOLRD,
        {"range": WOLRD},
        {"line": 3, "column": 19, "start": 36, "end": 41, "range": WOLRD, "text": "wolrd"},
    ],
)
def test_a_target_is_a_phrase_a_quotation_a_position_or_a_range(host, target):
    [reference] = host.call("describe", **PASCAL, target=target, top=1)["references"]
    assert (reference["target"]["range"], reference["marks"]) == (WOLRD, [])


@pytest.mark.parametrize("target", [{}, {"phrase": "hw", "line": 3}, {"column": 3}])
def test_a_target_in_no_form_or_in_two_is_refused(host, target):
    assert "exactly one" in host.error("describe", **PASCAL, target=target)["error"]


def test_resolve_gives_a_place_with_its_text_and_takes_the_marks_of_a_message(host):
    message = host.call("say", **PASCAL, target={"quote": ";", "nth": 2}, channels=["highlight"])
    phrase = message["references"][0]["phrase"]
    place = host.call("resolve", **PASCAL, phrase=phrase, marks=message["marks"])
    assert "highlighted" in phrase
    assert place == {**message["references"][0]["target"], "text": ";"}


def test_an_error_keeps_its_cause_and_candidates(host):
    error = host.error("resolve", **PASCAL, phrase="the semicolon")
    assert (error["kind"], "2 places" in error["error"]) == ("AmbiguousPlaceError", True)
    assert [place["line"] for place in error["candidates"]] == [1, 3]
    assert host.error("observe", message_id="none")["kind"] == "UnknownMessageError"


def test_the_name_of_a_file_is_only_text(host, tmp_path):
    (tmp_path / "a.pas").write_text(HELLO)
    error = host.error(
        "describe", text=str(tmp_path / "a.pas"), language="text", target={"quote": "wolrd"}
    )
    assert "is not in the program" in error["error"]


def test_a_message_is_followed_into_an_edited_text_of_its_own_language(host):
    text = "def mean(marks):\n    return sum(mark)\n"
    message = host.call("say", text=text, language="python", target={"quote": "mark"})
    about = {"message_id": message["id"], "text": f"# new\n{text}"}
    assert host.call("interpret", answer="the argument on line 3", **about)["is_target"]
    assert host.call("rephrase", **about)["references"][0]["target"]["line"] == 3


def test_one_user_cannot_reach_another_s_message(host):
    message = host.call("say", **PASCAL, target={"quote": "wolrd"}, user="ada")
    error = host.error("interpret", message_id=message["id"], answer="where?", user="bob")
    assert error["kind"] == "UnknownMessageError"


def test_each_call_may_have_its_own_locale_and_the_server_has_the_default():
    with connected(make_server(None, "es")) as host:
        spanish = host.call("say", **PASCAL, target="la línea 3")
        portuguese = host.call("say", **PASCAL, target="a linha 3", locale="pt-BR")
        found = host.call("resolve", **PASCAL, phrase="line 3", locale="en")
        again = host.call("rephrase", message_id=portuguese["id"])
    assert spanish["text"].startswith("Mira ") and again["text"].startswith("Veja ")
    assert found["line"] == 3


def test_a_call_cannot_name_a_folder_as_its_locale(host, tmp_path):
    error = host.error("resolve", **PASCAL, phrase="line 3", locale=str(tmp_path))
    assert "en, es, pt" in error["error"]


def test_two_server_processes_hold_one_conversation_through_a_store(tmp_path):
    store = str(tmp_path / "store.db")
    targets = [{"quote": ";", "nth": 2}, {"quote": "wolrd"}]
    with connected(process("--store", store)) as one, connected(process("--store", store)) as two:
        first = one.call("say", **PASCAL, target=targets, template="{} and {}.", user="ada")
        reply = two.call("interpret", message_id=first["id"], answer="where?", user="ada")
        second = two.call("rephrase", message_id=first["id"], seconds=9, user="ada")
        one.call("observe", message_id=second["id"], seconds=8, user="ada")
    assert reply == {
        "intent": "again",
        "span": None,
        "candidates": [],
        "is_target": False,
        "slot": None,
    }
    with Store(store) as kept:
        assert [turn.outcome.understood for turn in kept.turns()] == [False, True]
        assert Agent("ada", store=kept).costs != Agent().costs


def test_it_ends_quietly_with_its_input():
    command = [sys.executable, "-m", "msggen", "serve"]
    done = subprocess.run(command, input=b"", capture_output=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_a_missing_extra_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(serve, "find_spec", lambda name: None)
    result = CliRunner().invoke(main, ["serve"])
    assert (result.exit_code, "msggen[mcp]" in result.output) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"target": "line 3", "lang": "python"}, "no argument 'lang'"),
        ({"target": {"line": 3, "col": 19}}, "no field 'col'"),
        ({"target": "line 3", "channels": "highlight"}, "channels"),
        ({"target": {"range": WOLRD, "text": "world"}}, "earlier text"),
        ({}, "target"),
    ],
)
def test_a_slip_in_the_arguments_is_refused_in_json(host, arguments, cause):
    assert cause in host.error("say", **PASCAL, **arguments)["error"]


def test_a_target_may_go_on_from_the_previous_place_and_a_cursor_may_be_on_a_blank(host):
    said = host.call(
        "say",
        **PASCAL,
        target="the next word",
        previous={"quote": "Hello"},
        cursor={"line": 3, "column": 1},
    )
    assert said["references"][0]["target"]["range"] == WOLRD


@pytest.fixture
def project(host):
    for program in (MAIN, SHAPES):
        assert host.call("open", name=program.name, text=program.text)["language"] == "python"
    return host


def test_the_list_of_tools_and_a_turn_are_short(project):
    tools = project.portal.call(project.client.list_tools)
    assert len(tools.model_dump_json(by_alias=True, exclude_none=True)) < 11_000
    target = {"quote": "total", "line": 5}
    say = {"program": "main.py", "target": target, "template": "{} is never rounded."}
    said = project.call("say", **say)
    answer, about = {"answer": "the total on line 5?"}, {"message_id": said["id"]}
    reply = project.call("interpret", **about, **answer)
    turn = [say, said, about | answer, reply, about, project.call("observe", **about)]
    assert reply["is_target"]
    assert sum(len(json.dumps(each, separators=(",", ":"))) for each in turn) < 400


def test_ssml_features_and_ranges_come_on_request(project):
    said = project.call("say", program="main.py", target={"line": 1}, details=True)
    [reference] = said["references"]
    assert said["ssml"].startswith("<speak") and reference["features"]["constant"] == 1
    assert reference["target"]["range"]["end"] == {"line": 0, "character": 13}


def test_a_text_with_no_language_is_refused_with_the_way_out(host):
    assert '"language"' in host.error("say", text="x = 4 // 2", target={"quote": "2"})["error"]
    assert '"language"' in host.error("open", name="notes", text="x")["error"]
    assert "open" in host.error("say", target={"line": 1})["error"]


def test_opening_a_name_again_is_an_edit_that_messages_follow(project):
    targets = [{"quote": "3"}, {"literal": "{}"}, {"quote": "*", "program": "shapes.py"}]
    said = project.call("say", program="main.py", target=targets, template="{}, {}, {}")
    assert "main.py, {}, " in said["text"] and said["text"].endswith("shapes.py")
    project.call("open", name="shapes.py", text=f"import math\n{SHAPES.text}")
    reply = project.call("interpret", message_id=said["id"], answer="the * on line 3 of shapes.py")
    assert reply == {"intent": "place", "is_target": True, "slot": 2}
    reply = project.call("interpret", message_id=said["id"], answer="line 1 of shapes.py")
    assert (reply["span"]["program"], reply["span"]["text"]) == ("shapes.py", "import math")
    again = project.call("rephrase", message_id=said["id"], details=True)
    assert again["references"][1]["target"]["line"] == 3


def test_a_name_that_was_dropped_must_be_opened_again(project, monkeypatch):
    said = project.call("say", program="main.py", target={"line": 1})
    project.call("open", name="main.py", text=f"# edited\n{MAIN.text}")
    monkeypatch.setattr(memory, "MOST_PROGRAMS", 1)
    project.call("open", name="other.py", text="pass")
    assert "Open it again" in project.error("resolve", program="main.py", phrase="line 1")["error"]
    assert "Open it again" in project.error("rephrase", message_id=said["id"])["error"]
    project.call("open", name="main.py", text=f"# edited\n{MAIN.text}")
    assert project.call("interpret", message_id=said["id"], answer="line 2")["is_target"]


def test_a_users_own_file_is_kept_from_the_others(project):
    project.call("open", name="main.py", text="secret", user="ada")
    lines = [
        project.call("resolve", program="main.py", phrase="line 1", user=user)["text"]
        for user in ("ada", "bob")
    ]
    assert lines == ["secret", "import shapes"]


def test_a_quotation_is_looked_for_on_its_line_only(project):
    def refusal(**target):
        return project.error("say", program="main.py", target=target)

    assert "4:5, 5:11" in refusal(quote="total", line=3)["error"]
    project.call("open", name="main.py", text="f(a, a)\n")
    second = refusal(quote="a", line=1)["candidates"][1]
    for target in (second, {"quote": "a", "line": 1, "nth": 2}):
        found = project.call("describe", program="main.py", target=target)
        assert found["references"][0]["target"]["column"] == 6
    project.call("open", name="main.py", text="f(a, b)\n")
    assert "earlier text" in refusal(**second)["error"]


def test_phrases_and_prose_may_name_any_open_file(project):
    assert project.call("resolve", phrase="line 2 of shapes.py")["program"] == "shapes.py"
    assert "'main.py'" in project.error("resolve", phrase="line 2 of gone.py")["error"]
    prose = (
        "Look at line 5. The call on line 4 of main.py does not fit line 1 of shapes.py. "
        "In shapes.py, line 2 is fine. See line 1 of gone.py."
    )
    found = project.call("mentions", program="main.py", prose=prose)["mentions"]
    assert project.call("mentions", prose="See shapes.py:2.")["mentions"][0]["span"]["line"] == 2
    spans = [each["span"] and (each["span"]["program"], each["span"]["line"]) for each in found]
    assert spans == [("main.py", 5), ("main.py", 4), ("shapes.py", 1), ("shapes.py", 2), None]


def test_the_server_uses_the_learner_that_it_is_given(tmp_path):
    store = str(tmp_path / "store.db")
    refused = CliRunner().invoke(main, ["serve", "--store", store, "--learner", "none"])
    assert refused.exit_code == 2 and not list(tmp_path.iterdir())
    with connected(process("--store", store, "--learner", "fixed", "--import", "json")) as host:
        host.call("say", **PASCAL, target={"line": 1})
    with Store(store) as kept:
        assert [turn.learner for turn in kept.turns()] == ["fixed"]
