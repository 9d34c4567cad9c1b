"""The plain mode's edits by phrase, and its words for a screen reader."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from tutor_demo.cli import main
from tutor_demo.speech.prose import with_symbols_named

SHOP = """program Shop;
var price, total: integer;
begin
  price := 100; total := 0;
  total := total + pirce // so far
  writeln(total)
end.
"""


@pytest.fixture
def plain(tmp_path):
    def run(typed, text=SHOP):
        path = tmp_path / "shop.pas"
        path.write_text(text)
        arguments = [str(path), "--plain"]
        result = CliRunner().invoke(main, arguments, f"{typed}\nsave\n", catch_exceptions=False)
        return result.stdout, path.read_text()

    return run


@pytest.mark.parametrize(
    ("typed", "old", "new"),
    [
        ("put ; at the end of line 5", "pirce //", "pirce; //"),
        ("add a semicolon to line 6", "(total)", "(total);"),
        ("append 6 ;", "(total)", "(total);"),
        ("change pirce to price", "pirce", "price"),
        ("change every total to sum", "total", "sum"),
        ("replace 100 with 50", "100", "50"),
        ("replace the plus with div", "+", "div"),
        ('change "+ pirce" to "* 2"', "+ pirce", "* 2"),
        ("insert 'a to b', before total on line 6", "(total)", "('a to b', total)"),
        ("put total := 1; after line 4", "0;\n", "0;\n  total := 1;\n"),
        ("delete the second semicolon on line 4", ":= 0;", ":= 0"),
        ("delete 4-5", "  price := 100; total := 0;\n  total := total + pirce // so far\n", ""),
        ("delete line 6", "  writeln(total)\n", ""),
        ("insert 5 ;", ":= 0;\n", ":= 0;\n;\n"),
        ("append 4\n  ;\n.", ":= 0;\n", ":= 0;\n  ;\n"),
        ("append { the end }", "end.\n", "end.\n{ the end }\n"),
        ("append 3\n  quit;\n\n  help;\n.", "begin\n", "begin\n  quit;\n\n  help;\n"),
        ("read 6\nput ; there", "(total)", "(total);"),
        ("change 0 to 1\nundo", "", ""),
    ],
)
def test_an_edit_changes_just_what_it_names(plain, typed, old, new):
    assert plain(typed)[1] == SHOP.replace(old, new)


def test_a_place_that_could_be_several_is_asked_about(plain):
    said, text = plain("delete the semicolon on line 4\n2")
    assert "Which do you mean?" in said
    assert text == SHOP.replace(":= 0;", ":= 0")


@pytest.mark.parametrize(
    "typed",
    [
        "put ; after the slash on line 3",
        "change pirce to price on line 3",
        "delete 6-4",
        "change",
        "insert 0 x",
        "append 99",
    ],
)
def test_an_edit_with_no_place_says_so_and_changes_nothing(plain, typed):
    said, text = plain(typed)
    assert "did not work" in said
    assert text == SHOP


def test_find_reads_the_lines_that_hold_a_text(plain):
    said = plain("find PRICE\nfind nothing")[0]
    assert '"PRICE" is on 2 lines.\n2: var price, total: integer;\n4:   price := 100;' in said
    assert "on no line" in said


def test_a_quoted_symbol_is_also_named(plain, broken):
    assert '":=" (colon equals)' in plain("check", broken)[0]


def test_a_guess_at_the_place_is_answered(plain, broken, observed):
    said = plain("check\ndo you mean width?\nyou mean the equals sign", broken)[0]
    assert said.index("No, not there.") < said.index("Yes.")
    assert [understood for _, understood in observed] == [False, True]


def test_an_answer_that_starts_with_the_one_is_a_guess_too(plain):
    said = plain("check\noh, the one before else", "begin\n  if true then halt; else halt\nend.")[0]
    assert "Yes." in said


def test_a_wrong_key_leaves_the_question_open(plain):
    said, text = plain("delete the semicolon on line 4\nn\n2")
    assert "Please answer with one of these: 1, 2" in said
    assert text == SHOP.replace(":= 0;", ":= 0")


def test_a_missing_thing_is_said_to_be_missing_at_its_place(plain):
    assert "Something is missing at the end of " in plain("check", "begin\n  halt\n  halt\nend.")[0]


MEAN = "var n: integer;\nbegin\n  write('Mean'); if n > 0 then write(n); else write('none')\nend.\n"


def test_a_bare_place_with_a_question_mark_is_a_guess(plain):
    said, text = plain("check\nthe first semicolon?\nremove it", MEAN)
    assert "No, not there." in said
    assert text == MEAN.replace("(n);", "(n)")


@pytest.mark.parametrize("words", ["no, the one after that", "the next one"])
def test_a_second_guess_goes_on_from_the_first(plain, words):
    said = plain(f"check\nyou mean the first semicolon?\n{words}", MEAN)[0]
    assert said.index("No, not there.") < said.index("Yes.")


@pytest.mark.parametrize(
    ("typed", "old", "new"),
    [
        ("change 'none' to 'nothing'", "none", "nothing"),
        ("change 'write' before 'none' to 'writeln'", "else write", "else writeln"),
        ("it should say nothing instead of none on line 3\nyes", "none", "nothing"),
        ("change the 0 to 'a'", "> 0", "> 'a'"),
        ("read 2\nit needs a comma\nno", "", ""),
        ("put ; after the first semicolon on line 3", "", ""),
        ("add a comment at the end of line 2", "", ""),
    ],
)
def test_an_edit_is_what_was_meant_or_is_not_made(plain, typed, old, new):
    assert plain(typed, MEAN)[1] == MEAN.replace(old, new)


def test_the_question_on_leaving_takes_plain_answers(plain):
    assert "Nothing has changed" in plain("delete 4\nquit\nno")[0]
    assert plain("delete 4\nquit\ndon't save")[1] == SHOP


def test_a_new_file_and_rescued_work_are_announced(tmp_path):
    def opened(typed):
        return CliRunner().invoke(main, [str(tmp_path / "new.pas"), "--plain"], typed).stdout

    assert "There is no file new.pas yet" in opened("append begin\n")
    assert "did not save is in new.rescued.pas" in opened("")


def test_the_readme_s_exchange_is_real(plain):
    root = Path(__file__).parents[3]
    exchange = (root / "README.md").read_text("utf-8").split("```")[1].splitlines()[2:]
    typed = "\n".join(line[2:] for line in exchange if line.startswith("> "))
    said, _ = plain(typed, (root / "examples/mean.pas").read_text("utf-8"))
    assert [line for line in exchange if not line.startswith("> ") and line not in said] == []


def test_undo_reads_the_line_that_came_back(plain):
    assert "4:   price := 100; total := 0;" in plain("delete 4\nundo")[0]


def test_a_number_is_not_said_twice():
    assert with_symbols_named('It printed "6.00".') == 'It printed "6.00".'
