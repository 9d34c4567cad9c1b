"""The fragment, the replay's page and the example host in a browser."""

import json
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from msggen import FEATURES, Agent, Mark, Message, Program, Reference, resolve
from msggen.analysis import replay
from msggen.cli import main
from tests.fixtures.sessions import record

EXAMPLE = Path(__file__).parents[2] / "examples" / "web_host.py"
DISPLAYS = {
    "light": {},
    "dark": {"color_scheme": "dark"},
    "forced": {"forced_colors": "active"},
    "zoomed": {"viewport": {"width": 320, "height": 256}, "device_scale_factor": 4},
}
displays = pytest.mark.parametrize("display", DISPLAYS.values(), ids=DISPLAYS)
PROGRAM = Program("\ts := '漢字😀';\n" * 40 + "\twriteln(" + "long + " * 30 + "last);\n")
TOO_WIDE = "document.documentElement.scrollWidth > innerWidth"


def with_fragment(page, *styles):
    target = PROGRAM.find("last")
    marks = [Mark(style, target) for style in styles]
    message = Message("id", "{} {}", [Reference(target, "it", 1, {}, (), m) for m in (marks, [])])
    head = '<html lang="en"><title>Host</title><meta name="color-scheme" content="light dark">'
    page.set_content(f"<!doctype html>{head}<main><h1>Host</h1>{message.html}</main>")
    return page


@displays
def test_each_mark_looks_different_and_the_fragment_is_accessible(new_page, violations, display):
    page = new_page(reduced_motion="reduce", **display)
    looks = set()
    for style in ("highlight", "blink", "arrow"):
        looks.add(with_fragment(page, style).locator(".msggen-line").last.screenshot())
        assert violations(page) == [] and not page.evaluate(TOO_WIDE)
    page.locator("mark").evaluate("mark => mark.className = ''")
    assert len(looks | {page.locator(".msggen-line").last.screenshot()}) == 4


@pytest.mark.parametrize(("motion", "animations"), [("no-preference", 1), ("reduce", 0)])
def test_blinking_respects_reduced_motion(new_page, motion, animations):
    page = with_fragment(new_page(reduced_motion=motion), "blink")
    assert page.evaluate("document.getAnimations().length") == animations


def open_replay(page, store):
    output = store.with_suffix(".html")
    result = CliRunner().invoke(main, ["replay", str(store), "--html", str(output)])
    assert result.exit_code == 0, result.output
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(output.as_uri())
    assert requests == [output.as_uri()]
    return page


def test_a_replay_steps_through_every_turn(page, tmp_path):
    record(tmp_path / "store.db")
    open_replay(page, tmp_path / "store.db")
    for frame in replay(tmp_path / "store.db"):
        assert page.locator(".msggen-sentence").text_content() == frame.turn.text
        assert page.locator("#user").input_value() == frame.turn.user
        said = page.locator(".said td:first-child").all_text_contents()
        assert said == [slot.chosen.phrase for slot in frame.turn.slots]
        assert (page.locator("mark").count() > 0) == bool(frame.marks)
        for row in page.locator(".costs tbody tr").all()[:1]:
            name, change, *_ = row.locator("td").all_text_contents()
            name = name.replace("\u200b", "")
            costs = [float(cost) for cost in change.split("→")]
            assert costs == pytest.approx([frame.costs_before[name], frame.costs[name]], 0.01)
        page.keyboard.press("ArrowRight")


def test_a_replay_rebuilds_each_edit_and_keeps_text_as_text(page, tmp_path):
    attack = "</script><!--<script><img src=x>"
    texts = ["a\nx\na", "a\nx\na\nx\na", f"😀{attack}\r\nx\na", "x", "a\nx\na", "a\nx\na"]
    with Agent(attack, store=tmp_path / "store.db", channels=[]) as agent:
        for text in texts:
            agent.say(attack + " {}", Program(text, "text").find("x", 1))
    open_replay(page, tmp_path / "store.db")
    for text in texts:
        assert page.locator(".msggen-line > :last-child").all_text_contents() == text.splitlines()
        assert page.locator("mark, img").count() == 0
        page.get_by_text("Show the target").click()
        assert page.locator("mark").all_text_contents() == ["x"]
        page.keyboard.press("ArrowRight")


@displays
def test_a_replay_is_accessible(new_page, violations, tmp_path, display):
    with Agent(store=tmp_path / "store.db") as agent:
        agent.observe(agent.say("Look at {}.", PROGRAM.find("last")), 9)
    page = open_replay(new_page(**display), tmp_path / "store.db")
    assert page.locator("svg").count() > 0
    assert violations(page) == [] and not page.evaluate(TOO_WIDE)


@pytest.fixture
def example():
    pytest.importorskip("uvicorn")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, EXAMPLE, str(port)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        assert any("running on" in line for line in server.stderr)
        yield f"http://127.0.0.1:{port}"
        server.terminate()


def test_the_example_host_is_short_and_holds_a_dialogue(page, violations, middle_of, example):
    assert len(EXAMPLE.read_text("utf-8").splitlines()) < 80
    with page.expect_response("**/turn") as response:
        page.goto(example)
    reply = json.loads(response.value.text())
    assert "target" not in json.dumps(reply["message"])
    message, program = reply["message"], Program(reply["program"])
    marks = [
        Mark(mark["style"], program.span(mark["start"], mark["end"])) for mark in message["marks"]
    ]
    target = resolve(program, message["text"].removeprefix("Choose ")[:-1], marks)
    page.wait_for_function("document.querySelector('msggen-message').seconds > 0")
    page.mouse.click(*middle_of(page, program.text, target.start))
    page.get_by_text(re.compile(r"Yes, in [\d.]+ s")).wait_for()
    assert violations(page) == []


def test_a_replay_shows_each_file_under_its_name(page, tmp_path):
    one, copy = (Program("a := b", name=name) for name in ("one.pas", "copy.pas"))
    cheap_marks = {f.name: 0.01 for f in FEATURES if re.search("highlight|arrow|words", f.name)}
    with Agent(store=tmp_path / "store.db", costs=cheap_marks, threshold=1) as agent:
        agent.say("Compare {} with {}.", one.find("a"), copy.find("b"))
        agent.say("No {} at all.", "place")
    open_replay(page, tmp_path / "store.db")
    names_and_marks = page.locator(".msggen-name, mark").all_text_contents()
    assert names_and_marks == ["one.pas", "a", "copy.pas", "b"]
    page.get_by_role("button", name="Next").click()
    assert page.locator(".msggen-sentence, .msggen-file").all_text_contents() == [
        "No place at all."
    ]
