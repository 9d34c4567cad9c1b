import pickle

import pytest

from msggen import AmbiguousPlaceError, LimitError, PlaceError, Program, UsageError
from tests.samples import HELLO, SORT


def test_a_span_knows_its_place_and_compares_by_value():
    span = Program(HELLO).find("wolrd")
    assert (span.line, span.column, span.start, span.end, span.text) == (3, 19, 36, 41, "wolrd")
    assert {span, Program(HELLO).at(3, 19, 5)} == {span}
    assert span != Program(HELLO + " ").find("wolrd")


def test_programs_and_spans_are_immutable():
    program = Program(HELLO)
    with pytest.raises(AttributeError):
        program.text = ""
    with pytest.raises(AttributeError):
        program.span(0, 1).start = 1


@pytest.mark.parametrize(
    ("text", "asked", "given"),
    [
        ("a\r\nb", (1, 2), (1, 3)),
        ("a\r\nb", (2, 2), (1, 1)),
        ("xe\u0301y", (2, 3), (1, 3)),
        ("x👩\u200d👧y", (2, 3), (1, 4)),
        ("🇫🇷🇩🇪", (2, 3), (2, 4)),
    ],
)
def test_a_span_is_widened_to_whole_characters(text, asked, given):
    span = Program(text).span(*asked)
    assert (span.start, span.end) == given


def test_only_lf_crlf_and_cr_end_a_line():
    program = Program("a\nb\r\nc\rd\fe\u2028f\x85g")
    assert [program.find(word).line for word in "abcdefg"] == [1, 2, 3, 4, 4, 4, 4]


def test_at_gives_the_token_around_the_column():
    assert Program(HELLO).at(3, 5).text == "writeln"
    assert Program(HELLO).at(3, 19).text == "'Hello, wolrd'"


def test_find_prefers_whole_words_and_ignores_case():
    program = Program("writeln(I); write")
    assert program.find("i").start == 8
    assert program.find("WRITE").start == 12
    assert program.find("itel").start == 2


def test_find_matches_any_line_end():
    assert Program("begin\r\nend").find("begin\nend").end == 10


def test_several_matches_are_listed():
    with pytest.raises(AmbiguousPlaceError, match=r"4 places \(8:3, 10:3, 10:27"):
        Program(SORT + "kept").find("kept")
    assert Program(SORT).find("kept", nth=2).line == 10


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda p: p.find("world"), "not in the program"),
        (lambda p: p.find("hw", nth=2), "out of range"),
        (lambda p: p.find("hw", nth=0), "out of range"),
        (lambda p: p.span(3, 2), "out of range"),
        (lambda p: p.span(-1, 2), "out of range"),
        (lambda p: p.span(0, 999), "out of range"),
        (lambda p: p.at(9, 1), "lines 1 to 4"),
        (lambda p: p.at(2, 9), "columns 1 to 6"),
        (lambda p: p.at(2, 1, 999), "out of range"),
        (lambda p: p.at(3, 1), "no token"),
    ],
)
def test_a_place_that_is_not_there_names_the_cause(ask, cause):
    with pytest.raises(PlaceError, match=cause):
        ask(Program(HELLO))


@pytest.mark.parametrize(
    "ask", [lambda p: p.span(0.5, 1), lambda p: p.find(""), lambda p: Program(b"x")]
)
def test_an_argument_of_the_wrong_kind_is_refused(ask):
    with pytest.raises(UsageError):
        ask(Program(HELLO))


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(LimitError, match="16 MB"):
        Program(" " * (16 * 2**20 + 1))


@pytest.mark.parametrize(("encoding", "character"), [("utf-16", 6), ("utf-8", 9), ("utf-32", 5)])
def test_lsp_ranges_count_the_units_of_the_encoding(encoding, character):
    program = Program("a\r\n{é😀} word")
    lsp_range = program.find("word").to_lsp(encoding)
    assert lsp_range["start"] == {"line": 1, "character": character}
    assert program.from_lsp(lsp_range, encoding) == program.find("word")


@pytest.mark.parametrize(
    "end", [{"line": line, "character": at} for line, at in ((1, 99), (2, 0), (2, 5), (99, 0))]
)
def test_an_lsp_position_past_the_end_means_the_end(end):
    start = {"line": 1, "character": 1}
    assert Program("a\nbcd").from_lsp({"start": start, "end": end}).text == "cd"


def test_a_malformed_lsp_range_is_refused():
    with pytest.raises(UsageError, match="character"):
        Program("a").from_lsp({"start": {"line": 0}})


@pytest.mark.parametrize("written", ["caf\u00e9", "cafe\u0301"])
@pytest.mark.parametrize("sought", ["caf\u00e9", "CAFE\u0301"])
def test_an_accent_is_found_however_it_is_composed(written, sought):
    assert Program(f"cafe := {written};").find(sought).text == written


def test_a_program_that_is_read_has_its_files_base_name(tmp_path):
    (tmp_path / "main.py").write_text("x = 1\n")
    program = Program.read(tmp_path / "main.py")
    assert program.name == pickle.loads(pickle.dumps(program)).name == "main.py"
    assert Program("x = 1\n", "python").name is None
    assert program == Program("x = 1\n", "python")


@pytest.mark.parametrize("language", ["python", "c", "cpp", "java", "javascript", "typescript"])
def test_find_tells_names_apart_by_case_where_the_language_does(language):
    program = Program("Stack = stack(LIMIT)", language)
    assert (program.find("Stack").start, program.find("stack").start) == (0, 8)
    with pytest.raises(PlaceError, match='Case matters: try "LIMIT"'):
        program.find("limit")


@pytest.mark.parametrize("language", ["pascal", "text"])
def test_find_takes_any_case_where_the_language_does(language):
    assert Program("a := LIMIT", language).find("limit").text == "LIMIT"
