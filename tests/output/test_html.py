"""`message.html`, read without a browser."""

import re
from html import unescape

import pytest

from msggen import Agent, Mark, Message, Program, Reference

LONG = Program("".join(f"value{n} := {n};\n" for n in range(1, 201)))


def pointing(*pairs, text="Look at {}."):
    """A message with a reference for each pair of a target and its marks."""
    references = [Reference(target, "it", 1, {}, (), marks) for target, marks in pairs]
    return Message("id", text, references)


def marked(html):
    return [
        (kind, unescape(text))
        for kind, text in re.findall(r'<mark class="(.*?)".*?<u>(.*?)<', html)
    ]


def numbers(html):
    return [int(number) for number in re.findall(r'msggen-number">(.*?)<', html)]


def test_marks_overlap_cross_lines_and_may_be_empty():
    program = Program("a := '😀<';\r\n\r\n\tb := 2")
    across, point = program.span(5, 16), program.span(21, 21)
    marks = [Mark("highlight", across), Mark("arrow", program.find("<")), Mark("arrow", point)]
    assert marked(pointing((across, marks)).html) == [
        ("highlight", "'😀"),
        ("highlight arrow tip", "<"),
        ("highlight", "';"),
        ("highlight point", ""),
        ("highlight", "\tb"),
        ("arrow tip point", ""),
    ]


def test_a_point_after_the_last_line_end_has_a_line():
    point = Program("end.\n").span(5, 5)
    assert numbers(pointing((point, [Mark("arrow", point)])).html) == [1, 2]


@pytest.mark.parametrize("text", [LONG.text, "short := 7; other := 150;", "x " * 500 + "7 150"])
def test_a_phrase_with_no_mark_gives_the_same_page_for_any_target(text):
    program = Program(text)
    assert pointing((program.find("7"), [])).html == pointing((program.find("150"), [])).html


@pytest.mark.parametrize("channel", ["highlight", "line_numbers"])
def test_a_long_program_shows_the_lines_around_a_mark_or_a_number_that_is_said(channel):
    message = Agent(channels=[channel]).say("Look at {}.", LONG.line(100))
    assert numbers(message.html) == [98, 99, 100, 101, 102]
    assert message._repr_html_() == message.html


def test_lines_that_the_reader_may_need_are_folded_and_not_lost():
    html = pointing((LONG.find("150"), [Mark("highlight", LONG.find("7"))])).html
    assert numbers(html) == list(range(1, 201))
    assert re.findall("<summary.*?>(.*?)<", html) == ["Lines 1 to 4", "Lines 10 to 200"]


def test_a_huge_line_is_cut_around_its_mark():
    target = Program("x + " * 50_000 + "needle" + " + x" * 50_000).find("needle")
    html = pointing((target, [Mark("blink", target)])).html
    assert marked(html) == [("blink", "needle")] and len(html) < 10_000


def test_each_file_stands_under_its_name_with_its_own_marks():
    one, copy = (Program("a := b", name=name) for name in ("one.pas", "copy.pas"))
    pairs = [(span, [Mark("highlight", span)]) for span in (one.find("a"), copy.find("b"))]
    _, *files = pointing(*pairs, text="{} and {}").html.split('<div class="msggen-name">')
    assert [(file.split("<")[0], marked(file)) for file in files] == [
        ("one.pas", [("highlight", "a")]),
        ("copy.pas", [("highlight", "b")]),
    ]


def test_text_stays_text():
    attack = '"><script>\u202e\x00\ud800'
    target = Program(attack, name=attack).span(0, 5)
    html = pointing((target, [Mark("arrow", target)]), text=attack + "{}").html
    assert not re.search("<script|[\u202e\x00\ud800]", html)
    assert html.count("&quot;&gt;&lt;script&gt;") == 3
