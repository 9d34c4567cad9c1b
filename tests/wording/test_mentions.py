import json
from unicodedata import normalize

import pytest
from click.testing import CliRunner

from msggen import LimitError, Program, UsageError, mentions
from msggen.cli import main
from msggen.wording.files.mentions import mentions_in_files
from msggen.wording.locale import locale_named

PROGRAM = Program(
    """\
def longest(words):
    best = ""
    for word in words:
        if len(word) > len(best):
            best = word
    return best
""",
    "python",
)


def found(text, **settings):
    return [
        (text[m.start : m.end], m.span and m.span.line) for m in mentions(PROGRAM, text, **settings)
    ]


def test_each_place_of_a_sentence_is_found_in_order():
    text = "Can you explain what your loop on line 3 does? Then look at line 6."
    assert found(text) == [("your loop on line 3", 3), ("line 6", 6)]
    assert mentions(PROGRAM, text)[0].span.text.startswith("for word")


def test_a_wrong_line_number_gives_a_mention_with_no_span():
    assert found("The loop on line 6 never ends.") == [("The loop on line 6", None)]
    assert found("See line 40.") == [("line 40", None)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " \n  "])
def test_a_wrapped_paragraph_is_read_as_one_line(line_end):
    start = "I have looked at this for an hour and I still wonder about"
    for words in ("the second|'len' on line 4", "the colon on line|4"):
        whole, wrapped = (f"{start} {words.replace('|', gap)} here." for gap in (" ", line_end))
        [expected], [mention] = mentions(PROGRAM, whole), mentions(PROGRAM, wrapped)
        assert (mention.span, mention.candidates) == (expected.span, expected.candidates)
        assert wrapped[mention.start : mention.end] == words.replace("|", line_end)


def test_the_number_of_a_list_item_is_no_line():
    text = "1. To begin with, and before you do anything else, mend the last line\n2. Run it"
    assert 2 not in [line for _, line in found(text)]


@pytest.mark.parametrize(
    ("locale", "text"),
    [("es", "Mira el último 'word' de la línea 5."), ("pt", "Veja o laço da função 'longest'.")],
)
def test_accents_may_be_saved_apart_from_their_letters(locale, text):
    [whole], [apart] = (
        mentions(PROGRAM, normalize(f, text), locale=locale) for f in ("NFC", "NFD")
    )
    assert whole.span or whole.candidates
    assert (apart.span, apart.candidates) == (whole.span, whole.candidates)


def test_a_control_character_that_counts_as_a_blank_is_no_mention():
    text = 'all that has "farm" in it'
    assert mentions(PROGRAM, text.replace(' "', '\x1f"')) == mentions(PROGRAM, text)


def test_talk_and_blocks_of_code_speak_of_no_place():
    assert found("Thanks, that helps a lot!\n```python\nbest = max(words)  # line 2\n```") == []
    assert found("") == []


def test_a_long_text_is_read_whole_and_a_huge_one_is_refused():
    assert len(found("It all starts on line 2. " * 200)) == 200
    with pytest.raises(LimitError, match="100,000"):
        found("a " * 60_000)
    with pytest.raises(UsageError, match="str"):
        found(None)


def test_the_command_lists_them(tmp_path):
    path = tmp_path / "longest.py"
    path.write_text(PROGRAM.text)
    text = "Check line 2, and line 40."
    said = CliRunner().invoke(main, ["mentions", str(path), text]).stdout
    assert said.splitlines() == ['line 2: 2:1 "best = """', "line 40: no such place"]
    piped = CliRunner().invoke(main, ["mentions", str(path), "-", "--json"], text).stdout
    assert [row["span"] and row["span"]["line"] for row in json.loads(piped)] == [2, None]


def test_a_line_of_another_file_is_not_a_line_of_this_one():
    program = Program("a = 1\nb = 2\nc = 3\n", "python", name="main.py")
    [here] = mentions(program, "Look at line 2 of main.py.")
    [there] = mentions(program, "Look at line 2 of other.py.")
    assert (here.span.text, there.span, there.candidates) == ("b = 2", None, ())


def test_a_name_later_in_the_sentence_is_not_surely_that_of_an_earlier_place():
    main = Program("a = 1\nb = 2\nc = 3\n", "python", name="main.py")
    other = Program("x = 1\ny = 2\nz = 3\n", "python", name="other.py")
    text = "Is line 2 the same as line 3 of other.py?"
    first, second = mentions_in_files([main, other], text, None, locale_named())
    assert (first.span, [span.text for span in first.candidates]) == (None, ["b = 2", "y = 2"])
    assert second.span.text == "z = 3"
