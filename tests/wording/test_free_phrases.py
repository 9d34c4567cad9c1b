"""Phrases that msggen never says, but that people do. Each stands for a kind."""

import json
from pathlib import Path

import pytest

from msggen import AmbiguousPlaceError, Error, LimitError, PhraseError, Program, resolve
from tests.samples import SORT, corpus_program

SHOP = Program(corpus_program("manual_shop.pas"))


def likeliest(program, phrase):
    """The sure place, or else those that are offered."""
    try:
        return [resolve(program, phrase)]
    except AmbiguousPlaceError as error:
        return error.candidates


READ = [
    # Other names for things.
    ("the closing bracket on line 23", 23, "]"),
    ("left paren, line 14", 14, "("),
    ("the colon equals on line 21", 21, ":="),
    ("the greater than on line 24", 24, ">"),
    ("the division slash", 16, "/"),
    ("the message string on line 20", 20, "'Enter a count: '"),
    ("the dot at the very end", 33, "."),
    ("the BEGIN in capitals", 19, "BEGIN"),
    # Other ways to put it.
    ("line 11's comma", 11, ","),
    ("all of line twenty one", 21, "  addition := 0;"),
    ("the semicolon that ends line 20", 20, ";"),
    ("um, is it the minus?", 26, "-"),
    ("line 21 without the semicolon", 21, "addition := 0"),
    ("everything after addition on line 23", 23, "+= goods[i].price;"),
    ("In line 27, addition and the two closing brackets after it", 27, "addition))"),
    ("on line 26, from the := through the count that follows it", 26, ":= count"),
    ("the line that just says var", 9, "var"),
    ("the call Mean(addition, count) in the last writeln", 32, "Mean(addition, count)"),
    # Code as a name.
    ("the semicolon after count-1", 26, ";"),
    ("the c in 'price' on line 6", 6, "c"),
    ('the "Enter a count" line', 20, SHOP.line(20).text),
    ("count,i:integer on line 11", 11, "count, i: integer"),
    # A token for what it heads.
    ("readln on 20, only that word", 20, "readln"),
    ("the keyword of the for loop", 22, "for"),
    ("that comment at the end of line 20", 20, "{ at most fifty }"),
    ("the count in the readln", 20, "count"),
    ("the readln's closing bracket", 20, ")"),
    ("the comment on the readln", 20, "{ at most fifty }"),
    ("the 1 in the for header", 22, "1"),
    ("the and in the while condition", 24, "and"),
    ("the whole case statement, down to its end", 29, "case count of\n    7: clrscr;\n  end"),
    # Roles.
    ("where goods is declared", 10, "goods"),
    ("the type of the price field", 6, "real"),
    ("the second parameter of Mean", 14, "n: integer"),
    ("the name of Mean's second parameter", 14, "n"),
    ("the upper limit of the for loop", 22, "count"),
    ("lower bound of the stock array", 8, "1"),
    ("the second condition on line 24", 24, "(addition >= 105)"),
    ("the i that is used as an index", 23, "i"),
    ("the statement that sets addition to zero", 21, "addition := 0"),
    ("case 7", 30, "7: clrscr"),
    # Dictation.
    ("the read line on line twenty", 20, "readln"),
    ("right on line twenty", 20, "write"),
    ("the word of on line 8", 8, "of"),
    ("the program name", 1, "Shop"),
    ("c r t", 2, "crt"),
    ("one hundred and five", 24, "105"),
    ("the string 'Sorry, no more", 27, "'Sorry, no more of '"),
]


@pytest.mark.parametrize(("phrase", "line", "text"), READ, ids=[case[0] for case in READ])
def test_a_free_phrase_is_read(phrase, line, text):
    span = likeliest(SHOP, phrase)[0]
    assert (span.line, span.text) == (line, text)


@pytest.mark.parametrize(
    ("phrase", "line", "column"),
    [
        ("on line 21, put the cursor just after the :=", 21, 14),
        ("the end of my program", 33, 5),
        ("between goods and the square bracket", 23, 22),
        ("line 11, right after count, before the comma that follows it", 11, 8),
    ],
)
def test_a_free_phrase_names_a_point(phrase, line, column):
    assert likeliest(SHOP, phrase)[0] == SHOP.at(line, column, 0)


@pytest.mark.parametrize("words", ["no", "sorry?", "Sorry"])
def test_talk_is_not_found_inside_a_string(words):
    with pytest.raises(PhraseError):
        resolve(SHOP, words)


@pytest.mark.parametrize(
    ("text", "phrase", "candidates"),
    [
        ("x;\nnumber := 10", "the number on line 2", {"number", "10"}),
        ("x;\na := b[(1)]", "the closing bracket on line 2", {")", "]"}),
        ("x;\nplus := a + b", "the plus on line 2", {"plus", "+"}),
    ],
)
def test_words_with_two_readings_give_both(text, phrase, candidates):
    assert {span.text for span in likeliest(Program(text), phrase)[:2]} == candidates


ZONES = """\
{ Prints a zone. }
procedure Show(value: integer; var c: char);
begin
  if value = 1 then begin
    write('Give n: '); read(c)
  end;
  if c in ['a'] then write(c, ' ', value)
end;

var z: char;
begin
  // Start.
  Show(1, z)
end.
"""


@pytest.mark.parametrize(
    ("phrase", "texts"),
    [
        ("the value parameter in the header of Show", ["value"]),
        ("the in operator on line 7", ["in"]),
        ("the word write before 'Give n: '", ["write"]),
        ("the word read on line 5", ["read"]),
        ("the arguments c, ' ' on line 7", ["c, ' '"]),
        ("the comment in braces above Show", ["{ Prints a zone. }"]),
        ("the comment above Show", ["{ Prints a zone. }", "// Start."]),
        ("the block for value = 1", ["begin\n  if", "begin\n    write"]),
        ("z where I declare it", ["z"]),
        ("the semicolon after the end of Show, line 8", [";"]),
        ("at the end of line 2, the 'char);' after the colon", ["char);"]),
        ("z and the closing bracket after it on line 13", ["z)"]),
        ("the colon between c and char in Show's header", [":"]),
        ("the read that reads c, only its name", ["read"]),
        ("the main program's var", ["var"]),
    ],
)
def test_a_word_that_is_both_english_and_code_does_not_mislead(phrase, texts):
    found = likeliest(Program(ZONES), phrase)[0].text
    assert any(found.startswith(text) if "\n" in text else found == text for text in texts)


@pytest.mark.parametrize(
    ("phrase", "text"),
    [
        ("the element type of the row array", "real"),
        ("Load's parameters", "(var r: row)"),
        ("the statement n := 1; including its semicolon", "n := 1;"),
        ("all of line 6, with the leading spaces", "    n := 1;"),
    ],
)
def test_parts_of_a_program_whose_procedure_has_no_body(phrase, text):
    program = Program(
        "type row = array[1..3] of real;\nprocedure Load(var r: row);\nvar n: integer; a: row;\n"
        "procedure Go; begin\n  if true then begin\n    n := 1;\n    Load(a)\n  end;\nend;\n"
        "begin end."
    )
    assert resolve(program, phrase).text == text


def test_a_line_that_opens_a_phrase_holds_all_of_it():
    program = Program("begin\n  if test or t then halt\nend.")
    assert likeliest(program, "line 2, the last t of the word test")[0].column == 9


@pytest.mark.parametrize(
    ("phrase", "line", "column"),
    [
        ("the i in the word write", 4, 5),
        ("line 1, the e in Clear", 1, 13),
        ("the whole line where main calls Clear", 7, 1),
        ("the END of the main program, without the dot", 8, 1),
    ],
)
def test_a_token_stands_for_more_only_where_that_is_meant(phrase, line, column):
    program = Program(
        "procedure Clear;\nbegin\n  v[i] := 0;\n  write(i, e)\nend;\nBEGIN\n  Clear\nEND."
    )
    assert (line, column) in [(span.line, span.column) for span in likeliest(program, phrase)]


def test_an_array_is_set_where_one_of_its_elements_is():
    program = Program("begin\n  v[i] := 0;\n  write(v[i])\nend.")
    assert likeliest(program, "v where it's set to zero")[0].start == program.at(2, 3).start


def test_the_outer_loop_may_lie_outside_the_lines_that_are_named():
    loops = "while a do\n  for i := 1 to 2 do\n    halt;\n"
    phrase = "the inner loop on lines 3 and 4"
    found = likeliest(Program(f"begin\n{loops}{loops}end."), phrase)[0]
    assert (found.line, found.text) == (3, "for i := 1 to 2 do\n    halt")


def test_a_landmark_does_not_lead_out_of_the_line_that_was_named():
    program = Program("begin\n  write(a);\n  x := 1;\n  write(b)\nend.")
    with pytest.raises(Error):
        resolve(program, "the argument after 'a' in line 2")


def test_a_word_that_could_end_any_remark_is_a_name_after_the_word():
    assert resolve(Program("if a then b"), "the word then").text == "then"


def test_an_unknown_word_is_not_fatal():
    assert likeliest(SHOP, "the wobbly comma on line 11")[0] == SHOP.at(11, 8)


def test_a_phrase_with_very_many_readings_is_refused():
    with pytest.raises(LimitError, match="fewer words"):
        resolve(Program("a of a in a;\n" * 50), "a of a in " * 60 + "a")


def test_every_phrase_of_version_0_1_means_what_it_meant():
    program = Program(SORT)
    said = (Path(__file__).parent.parent / "fixtures" / "phrases-0.1.jsonl").read_text("utf-8")
    for case in map(json.loads, said.splitlines()):
        previous = program.span(*case["previous"]) if "previous" in case else None
        found = resolve(program, case["phrase"], case.get("marks", ()), previous)
        assert [found.start, found.end] == case["place"], case["phrase"]
