import io
import re

import pytest
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from msggen import Agent, Mark, Program
from msggen.output.terminal import Excerpt, channels_of
from tests.samples import HELLO


def shown(renderable, width=80, **settings):
    console = Console(
        file=io.StringIO(), width=width, legacy_windows=False, _environ={}, **settings
    )
    console.print(renderable)
    return console.file.getvalue()


def above_arrows(span, width=80):
    """The screen cells that the arrows stand under."""
    rows = shown(Excerpt([span], [Mark("arrow", span)]), width).split("\n")
    cells = ""
    for above, row in zip(rows, rows[1:], strict=False):  # noqa: RUF007
        if arrows := re.fullmatch(r"( +│ +)(\^+)", row):
            first, last = len(arrows[1]), len(row)
            cells += "".join(
                c for at, c in enumerate(above) if first <= cell_len(above[:at]) < last
            )
    return cells


def highlighted(span):
    output = shown(
        Excerpt([span], [Mark("highlight", span)]), force_terminal=True, color_system="standard"
    )
    text = Text.from_ansi(output)
    return "".join(text.plain[s.start : s.end] for s in text.spans if s.style.reverse)


BEFORE = [
    "",
    "\t",
    "a\tb\t",
    "漢字 ",
    "e\u0301 ",
    "👩\u200d👧 ",
    "a[i] [/i] :smile: ",
    "\f\x1b[31m\x9b\u202e ",
    "x\r",
    "\u200b",
]


@pytest.mark.parametrize("before", BEFORE)
def test_marks_fall_on_the_target_whatever_stands_before_it(before):
    target = Program(f"begin\r\n{before}here there\r\nend").find("here")
    assert above_arrows(target) == "here"
    assert highlighted(target) == "here"


@pytest.mark.parametrize("width", [12, 20, 41, 80])
@pytest.mark.parametrize("length", [30, 100_000])
def test_a_mark_stays_with_its_line_however_long_or_narrow(width, length):
    target = Program("x " * length + "needle" + " y" * length).find("needle")
    assert above_arrows(target, width) == "needle"
    assert len(shown(Excerpt([target]), width)) < 1000


@pytest.mark.parametrize(
    ("text", "start", "end", "last_rows"),
    [
        ("ab", 1, 1, ["1 │ ab", "  │  ^"]),
        ("ab", 2, 2, ["1 │ ab", "  │   ^"]),
        ("ab\n", 3, 3, ["2 │", "  │ ^"]),
        ("ab\r\n", 2, 4, ["1 │ ab", "  │   ^"]),
        ("ab  ", 3, 4, ["1 │ ab", "  │    ^"]),
        ("", 0, 0, ["1 │", "  │ ^"]),
    ],
)
def test_points_line_ends_and_the_end_of_the_file_are_drawn(text, start, end, last_rows):
    span = Program(text).span(start, end)
    rows = shown(Excerpt([span], [Mark("arrow", span)])).splitlines()
    assert [row.rstrip() for row in rows[-2:]] == last_rows


def test_users_text_is_never_markup_or_an_escape_sequence():
    nasty = "a[i] a[/i] [red] :smile: \x1b[2J \x9b \u202e \x07"
    output = shown(Agent().say(f"{nasty} {{}}", Program(f"{nasty} here").find("here")))
    assert output.count("a[i] a[/i] [red] :smile:") == 2
    assert not set(output) & set("\x1b\x9b\u202e\x07")


def test_a_highlight_is_drawn_and_named_where_there_are_no_styles():
    target = Program(HELLO).find("wolrd")
    assert "                  ~~~~~ highlighted" in shown(
        Excerpt([target], [Mark("highlight", target)])
    )


def test_the_name_of_a_highlight_is_kept_at_the_edge_of_a_narrow_pipe():
    target = Program(HELLO).find("wolrd")
    assert "~ is highlighted" in shown(Excerpt([target], [Mark("highlight", target)]), width=32)


def test_a_highlight_survives_no_color():
    target = Program(HELLO).find("wolrd")
    excerpt = Excerpt([target], [Mark("highlight", target)])
    output = shown(excerpt, force_terminal=True, color_system="standard", no_color=True)
    assert re.search(r"\x1b\[[\d;]*7m(w|wolrd)", output)


def test_only_a_colour_terminal_offers_the_highlight():
    colour = {"force_terminal": True, "color_system": "standard", "_environ": {}}
    assert "highlight" in channels_of(Console(**colour))
    assert "highlight" not in channels_of(Console(no_color=True, **colour))
    assert "highlight" not in channels_of(Console(file=io.StringIO(), _environ={}))


def test_a_long_program_shows_only_the_lines_near_the_places():
    program = Program("".join(f"line{number}\n" for number in range(1, 1001)))
    output = shown(Excerpt([program.find("line7"), program.find("line900")]))
    assert re.findall(r"(\d+) │", output) == [str(n) for n in (*range(5, 10), *range(898, 903))]
