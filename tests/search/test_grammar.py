import logging
from importlib.resources import files
from itertools import islice

import lark
import pytest

from msggen import (
    Agent,
    GrammarError,
    LimitError,
    NoReferenceError,
    Program,
    Vocabulary,
    references,
    resolve,
)
from msggen.operators.nouns import NOUNS
from msggen.operators.selectors import SELECTORS
from msggen.search.rules import table_of
from tests.samples import HELLO, SORT


def built_in(name):
    return files("msggen.grammar").joinpath(f"{name}.lark").read_text("utf-8")


TARGET = Program(HELLO).at(3, 13, 1)
EVERY = list(references(TARGET, grammar="basic"))


@pytest.fixture
def edited(tmp_path):
    def edit(*changes):
        text = built_in("basic")
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        path = tmp_path / "edited.lark"
        path.write_text(text, encoding="utf-8")
        return path

    return edit


def word_only_after_line(steps):
    nouns = [None, *(step.noun for step in steps)]
    return all(nouns[at - 1] == "line" for at, noun in enumerate(nouns) if noun == "word")


@pytest.mark.parametrize(
    ("changes", "allowed"),
    [
        ([(" | FROM_LAST", "")], lambda steps: all(s.selector != "from_last" for s in steps)),
        (
            [
                ("LINE | WORD | ", ""),
                ("step: noun selector", "step: noun selector | LINE selector (WORD selector)?"),
            ],
            word_only_after_line,
        ),
        ([("step+ region?", "step (step | region)?")], lambda steps: len(steps) <= 2),
    ],
    ids=["without a selector", "WORD only after LINE", "at most two steps"],
)  # fmt: skip
def test_an_edited_grammar_changes_the_output_to_match(edited, changes, allowed):
    expected = {reference for reference in EVERY if allowed(reference.steps)}
    assert 0 < len(expected) < len(EVERY)
    assert set(references(TARGET, grammar=edited(*changes))) == expected


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("step: noun selector", "step noun selector", 10),
        ("step: noun selector", "step: noun (selector", 10),
        ("step: noun selector", "step: noun chooser", 10),
        ("| SEMICOLON", "| SEMICOLLON", 11),
        ("| SEMICOLON", '| ";"', 11),
        ("region: ALL mark", "%import common.WORD", 16),
    ],
)
def test_a_malformed_grammar_names_its_line(edited, old, new, line):
    with pytest.raises(GrammarError, match=f"edited.lark, line {line}:"):
        references(TARGET, grammar=edited((old, new)))


@pytest.mark.parametrize("text", ["", "start: start", "start: a\na: b\nb: a | LINE ORDINAL", "\0"])
def test_a_grammar_that_says_nothing_gives_a_clear_error(tmp_path, text):
    path = tmp_path / "odd.lark"
    path.write_text(text)
    with pytest.raises((GrammarError, NoReferenceError)):
        Agent(grammar=path).say("{}", TARGET)


@pytest.mark.parametrize(
    "rule", ["LINE? " * 40, "(LINE | WORD) ~ 40", "(" * 99 + "LINE" + ")" * 99]
)
def test_a_grammar_that_would_explode_is_refused(tmp_path, rule):
    path = tmp_path / "huge.lark"
    path.write_text(f"start: {rule}")
    with pytest.raises(LimitError, match="line 1"):
        references(TARGET, grammar=path)


def test_a_missing_grammar_file_names_the_choices():
    with pytest.raises(GrammarError, match='"full", "basic" or the path'):
        references(TARGET, grammar="fuller")


def test_a_grammar_saved_on_windows_reads_as_a_clean_one(tmp_path):
    path = tmp_path / "windows.lark"
    path.write_bytes(built_in("basic").rstrip().replace("\n", "\r\n").encode("utf-8-sig"))
    assert list(references(TARGET, grammar=path)) == EVERY


def test_a_copy_of_the_full_grammar_says_the_same(tmp_path):
    path = tmp_path / "copy.lark"
    path.write_text(built_in("full"), encoding="utf-8")
    copied = [(r.phrase, r.cost) for r in references(TARGET, grammar=path, channels=())]
    assert copied == [(r.phrase, r.cost) for r in references(TARGET, channels=())]


@pytest.mark.parametrize("name", ["basic", "full"])
def test_lark_drops_no_sentence_of_a_built_in_grammar_to_settle_a_conflict(caplog, name):
    with caplog.at_level(logging.DEBUG, logger=lark.logger.name):
        table_of(built_in(name), name, Vocabulary())
    assert "conflict" not in caplog.text


def test_a_grammar_that_allows_every_pair_is_still_never_wrong(tmp_path):
    path = tmp_path / "anything.lark"
    path.write_text(
        "start: step (step step?)? | step step TO step\nstep: noun selector\n"
        f"noun: {' | '.join(noun.terminal for noun in NOUNS)}\n"
        f"selector: {' | '.join(selector.terminal for selector in SELECTORS)}\n"
    )
    program = Program(SORT)
    points = [program.span(token.end, token.end) for token in program.tokens[::23]]
    stretches = [program.span(token.start, token.end + 9) for token in program.tokens[:-9:23]]
    for target in (*program.tokens[::9], *points, *stretches):
        for reference in islice(references(target, grammar=path, channels=["line_numbers"]), 60):
            assert resolve(program, reference.phrase, reference.marks) == target, reference


def test_a_search_that_gets_nowhere_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr("msggen.search.branch_and_bound.MAX_FRUITLESS_PATHS", 20)
    path = tmp_path / "endless.lark"
    path.write_text(
        "start: ((LINE | WORD) (AFTER | BEFORE | ORDINAL | FROM_LAST | NAME | WITH))+ COMMA ONLY"
    )
    with pytest.raises(LimitError, match="no reference"):
        next(references(Program(SORT).at(25, 14), grammar=path))


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("start: CAREFULLY LINE NUMBER | WORD NAME", "CAREFULLY"),
        ("start: LINE", "a selector must follow"),
        ("start: NUMBER", "a noun must come before"),
        ("start: WORD NUMBER", "NUMBER does not apply to WORD"),
    ],
)
def test_a_sequence_that_could_never_be_said_is_refused(tmp_path, rules, cause):
    (tmp_path / "dead.lark").write_text(rules + "\n")
    with pytest.raises(GrammarError, match=cause):
        references(TARGET, grammar=tmp_path / "dead.lark")


def test_a_routine_can_be_found_by_a_word_in_it(tmp_path):
    (tmp_path / "with.lark").write_text("start: PROCEDURE WITH WORD NAME\n")
    program = Program(SORT)
    swap = resolve(program, "procedure Swap")
    said = next(references(swap, grammar=tmp_path / "with.lark"))
    assert said.phrase.startswith("the procedure with '")
    assert resolve(program, said.phrase) == swap
