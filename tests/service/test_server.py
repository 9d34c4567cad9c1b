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
from msggen.service.server import make_server
from tests.samples import HELLO

WOLRD = {"start": {"line": 2, "character": 18}, "end": {"line": 2, "character": 23}}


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
    names = {"describe", "resolve", "say", "observe", "rephrase", "interpret"}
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
        {"line": 3, "column": 19, "length": 5},
        WOLRD,
        {"range": WOLRD},
        {"line": 3, "column": 19, "start": 36, "end": 41, "range": WOLRD, "text": "wolrd"},
    ],
)
def test_a_target_is_a_phrase_a_quotation_a_position_or_a_range(host, target):
    [reference] = host.call("describe", text=HELLO, target=target, top=1)["references"]
    assert (reference["target"]["range"], reference["marks"]) == (WOLRD, [])


@pytest.mark.parametrize("target", [{}, {"quote": "hw", "line": 3}, {"column": 3}])
def test_a_target_in_no_form_or_in_two_is_refused(host, target):
    assert "exactly one" in host.error("describe", text=HELLO, target=target)["error"]


def test_resolve_gives_a_place_with_its_text_and_takes_the_marks_of_a_message(host):
    message = host.call("say", text=HELLO, target={"quote": ";", "nth": 2}, channels=["highlight"])
    phrase = message["references"][0]["phrase"]
    place = host.call("resolve", text=HELLO, phrase=phrase, marks=message["marks"])
    assert "highlighted" in phrase
    assert place == {**message["references"][0]["target"], "text": ";"}


def test_an_error_keeps_its_cause_and_candidates(host):
    error = host.error("resolve", text=HELLO, phrase="the semicolon")
    assert (error["kind"], "2 places" in error["error"]) == ("AmbiguousPlaceError", True)
    assert [place["line"] for place in error["candidates"]] == [1, 3]
    assert host.error("observe", message_id="none")["kind"] == "UnknownMessageError"


def test_the_name_of_a_file_is_only_text(host, tmp_path):
    (tmp_path / "a.pas").write_text(HELLO)
    error = host.error("describe", text=str(tmp_path / "a.pas"), target={"quote": "wolrd"})
    assert "is not in the program" in error["error"]


def test_a_message_is_followed_into_an_edited_text_of_its_own_language(host):
    text = "def mean(marks):\n    return sum(mark)\n"
    message = host.call("say", text=text, language="python", target={"quote": "mark"})
    about = {"message_id": message["id"], "text": f"# new\n{text}"}
    assert host.call("interpret", answer="the argument on line 3", **about)["is_target"]
    assert host.call("rephrase", **about)["references"][0]["target"]["line"] == 3


def test_one_user_cannot_reach_another_s_message(host):
    message = host.call("say", text=HELLO, target={"quote": "wolrd"}, user="ada")
    error = host.error("interpret", message_id=message["id"], answer="where?", user="bob")
    assert error["kind"] == "UnknownMessageError"


def test_each_call_may_have_its_own_locale_and_the_server_has_the_default():
    with connected(make_server(None, "es")) as host:
        spanish = host.call("say", text=HELLO, target="la línea 3")
        portuguese = host.call("say", text=HELLO, target="a linha 3", locale="pt-BR")
        found = host.call("resolve", text=HELLO, phrase="line 3", locale="en")
        again = host.call("rephrase", message_id=portuguese["id"])
    assert spanish["text"].startswith("Mira ") and again["text"].startswith("Veja ")
    assert found["line"] == 3


def test_a_call_cannot_name_a_folder_as_its_locale(host, tmp_path):
    error = host.error("resolve", text=HELLO, phrase="line 3", locale=str(tmp_path))
    assert "en, es, pt" in error["error"]


def test_two_server_processes_hold_one_conversation_through_a_store(tmp_path):
    store = str(tmp_path / "store.db")
    targets = [{"quote": ";", "nth": 2}, {"quote": "wolrd"}]
    with connected(process("--store", store)) as one, connected(process("--store", store)) as two:
        first = one.call("say", text=HELLO, target=targets, template="{} and {}.", user="ada")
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
    assert cause in host.error("say", text=HELLO, **arguments)["error"]


def test_a_target_may_go_on_from_the_previous_place_and_a_cursor_may_be_on_a_blank(host):
    said = host.call(
        "say",
        text=HELLO,
        target="the next word",
        previous={"quote": "Hello"},
        cursor={"line": 3, "column": 1},
    )
    assert said["references"][0]["target"]["range"] == WOLRD
