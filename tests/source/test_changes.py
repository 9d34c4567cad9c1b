"""`Program.follow`, and the edits behind it. In the cases, « and » stand around the place."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from msggen import Program, UsageError
from msggen.source.changes import edited, edits_between, followed, nearest

SAME = "  writeln;\n"
CASES = {
    "no edit": ("a «b» c", "a «b» c"),
    "before": ("a := «b»;", "x;\na1 := «b»;"),
    "after": ("«a» := b;", "«a» := b + 1;\nx"),
    "both sides": ("f(1, «x», 2)", "g(x, 1, «x», 3, x)"),
    "a twin comes first": ("y := 1;\n«x» := 2;", "x := 0;\ny := 1;\n«x» := 2;"),
    "inside": ("«if a then b»; c", "«if a and z then b»; c"),
    "its last token": ("«x := 1»; y", "«x := 22»; y"),
    "its first line": ("p;\n«a;\nb;»\nq;", "p;\n«b;»\nq;"),
    "a line above a line": ("a;\n«  b;»\nc;", "a;\n  new;\n«  b;»\nc;"),
    "a line below a line": ("a;\n«  b;»\nc;", "a;\n«  b;»\n  new;\nc;"),
    "indented": ("begin\n«x» := 1;\nend", "begin\n\t\t«x» := 1;\nend"),
    "spaced": ("x:=a«+»b+c;", "x := a «+» b + c;"),
    "joined": ("if a then\n  «b»;", "if a then «b»;"),
    "split": ("a; b«;» c;", "a;\nb«;»\nc;"),
    "line ends": ("a;\nb«;»\nc;\n", "a;\r\nb«;»\r\nc;\r\n"),
    "swapped lines": ("a := «1»;\nb := 2;\n", "b := 2;\na := «1»;\n"),
    "moved far": ("«go»(1);\na;\nb;\nc;\n", "a;\nb;\nc;\n  «go»(1);\n"),
    "the next line goes": ("a := 1«;»\nb := 2;\n", "a := 3«;»\n"),
    "the line before goes": ("a := 1;\nb := 2«;»\n", "b := 3«;»\n"),
    "an inner end is added": (
        "begin\n  if a then begin\n    b;\n«end»;",
        "begin\n  if a then begin\n    b;\n  end;\n«end»;",
    ),
    "an inner end is removed": ("begin\n  b;\n  end;\n«end»;", "begin\n  b;\n«end»;"),
    "wrapped": (
        "p;\nfor i do\nbegin\n  b;\n«end»;\nq;",
        "p;\nif a then\nbegin\n  for i do\n  begin\n    b;\n  «end»;\nend;\nq;",
    ),
    "a like routine after": (
        "procedure a;\nbegin\n  x;\n«end»;\nbegin\n  y\nend.",
        "procedure a;\nbegin\n  x;\n«end»;\nprocedure b;\nbegin\n  z;\nend;\nbegin\n  y\nend.",
    ),
    "a like routine before": (
        "procedure a;\nbegin\n  x;\nend;\n«begin»\n  y\nend.",
        "procedure a;\nbegin\n  x;\nend;\nprocedure b;\nbegin\n  z;\nend;\n«begin»\n  y\nend.",
    ),
    "among equal lines": (
        f"{SAME * 9}  «writeln»;\n{SAME * 9}",
        f"{SAME * 2}  a;\n{SAME * 6}  «writeln»;\n{SAME * 5}  b;\n{SAME * 3}",
    ),
    "a point after a token": ("a := 1«»\nb", "z;\na := 1«»;\nb"),
    "a point before a token": ("a;\n  «»b", "a;\n  new;\n    «»b"),
    "a point whose token changes": ("a := 1«»\nb", "a := 22«»\nb"),
    "a point in nothing": ("«»", "«»abc"),
    "a blank": ("a« »b; c", "z; a« »b; c"),
    "emoji": ("'😀' «é»", "'😀😀' + «é»"),
    "retyped": ("say(«wolrd»);", "say(world);"),
    "lengthened": ("«total» := 1", "totals := 1"),
    "deleted among twins": ("a := «x»;\nb := x;\n", "b := x;\n"),
    "its line is deleted": ("a;\nb«;»\nc;\n", "a;\nc;\n"),
    "replaced among equal lines": (f"{SAME}  «writeln»;\n{SAME}", f"{SAME}  halt;\n{SAME}"),
    "a point in a deleted line": ("a;\nb«»(1);\nc;", "a;\nc;"),
    "a deleted blank": ("a« »;", "a;"),
    "all gone": ("«a»", ""),
}


def place_in(marked):
    program = Program(marked.replace("«", "").replace("»", ""))
    has_place = "«" in marked
    return program, program.span(marked.index("«"), marked.index("»") - 1) if has_place else None


@pytest.mark.parametrize("padding", ["", "{ far away }\n" * 400], ids=["short", "long"])
@pytest.mark.parametrize(("before", "after"), CASES.values(), ids=CASES)
def test_a_place_is_followed_or_known_to_be_gone(before, after, padding):
    tail = padding and "\n" + padding
    (_, place), (program, expected) = (place_in(padding + text + tail) for text in (before, after))
    assert program.follow(place) == expected


def test_only_a_span_can_be_followed():
    with pytest.raises(UsageError, match="Span"):
        Program("a").follow((0, 1))


texts = st.lists(st.sampled_from(["a", "bc", ";", " ", "  ", "\n", "\r\n", "é", "\t", "\f"])).map(
    "".join
)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(texts, texts, st.data())
def test_the_edits_make_the_new_text_and_every_place_lands_inside_it(old, new, data):
    assert edited(old, edits_between(old, new)) == new
    start = data.draw(st.integers(0, len(old)))
    place = start, data.draw(st.integers(start, len(old)))
    for found in filter(None, (followed(old, new, place), nearest(old, new, place))):
        assert 0 <= found[0] <= found[1] <= len(new)
    if old[slice(*place)] in ("a", ";") and (found := followed(old, new, place)):
        assert new[slice(*found)] == old[slice(*place)]


def test_every_untouched_line_of_a_long_program_is_followed_through_many_edits_at_once():
    generator = random.Random(0)
    old = [
        line
        for n in range(1000)
        for line in (f"procedure p{n};", "begin", "  x := x + 1;", "  writeln(x);", "end;")
    ]
    new = dict(enumerate(old))
    for n in generator.sample(range(1000), 60):
        if n % 3 == 0:
            del new[5 * n + 2]
        elif n % 3 == 1:
            new[5 * n + 2.5] = "  writeln(y);"
        else:
            new |= {at: "    " + old[at] for at in range(5 * n, 5 * n + 5)}
    kept = sorted(new)
    before, after = Program("\n".join(old)), Program("\n".join(new[at] for at in kept))
    numbers = {at: number for number, at in enumerate(kept, 1)}
    for at in range(len(old)):
        end = before.line(at + 1).end
        found = after.follow(before.span(end - 1, end))
        assert (found and found.line) == numbers.get(at)


def test_texts_with_nothing_in_common_are_one_edit():
    old, new = ("".join(f"{letter}{n % 7};\n" for n in range(30_000)) for letter in "ab")
    assert edits_between(old, new) == ((0, len(old) - 1, new[:-1]),)
