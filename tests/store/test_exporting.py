import csv
import json
import os
import stat

import pytest

from msggen import Agent, Error, Program, StoreError, UsageError, export
from msggen.store import exporting
from tests.fixtures.sessions import OBSERVED, TOKENS, TURNS, record


@pytest.fixture
def recorded(tmp_path):
    record(tmp_path / "store.db")
    return tmp_path / "store.db"


def test_logged_probabilities_include_exploration(recorded, tmp_path):
    export(recorded, log := tmp_path / "log.jsonl", user="ada")
    turns = [turn for turn in map(json.loads, log.read_bytes().splitlines()) if "slots" in turn]
    assert {turn["user"] for turn in turns} == {"ada"}
    for turn in turns:
        for slot in turn["slots"]:
            chances = [candidate["probability"] for candidate in slot["candidates"]]
            assert sum(chances) == pytest.approx(1)
            assert min(chances) >= turn["settings"]["explore"] / len(chances)


def test_csv_has_a_row_for_each_turn_and_no_formula(store, tmp_path):
    record(store)
    with Agent("@x", store=store) as agent:
        agent.say('\t-2,"{}"\r\nnext', TOKENS[0])
    export(store, sheet := tmp_path / "log.csv", "csv")
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == TURNS + 1
    assert {row["user"] for row in rows} == {"'=1+1", "'@x", "ada"}
    [odd] = [row for row in rows if row["user"] == "'@x"]
    assert odd["message"].startswith("'\t'-2,\"") and odd["message"].endswith('"\r\nnext')
    [missed] = [row for row in rows if row["understood"] == "False"]
    assert [missed[key] for key in ("target", "line", "column", "seconds")] == [
        *("wolrd", "6", "19", "4.0")
    ]


def test_vowpal_wabbit_reads_every_observed_turn_and_learns_from_it(recorded, tmp_path):
    vowpalwabbit = pytest.importorskip("vowpalwabbit")
    with Agent("bob", store=recorded, explore=1, threshold=3, seed=0) as agent:
        for number in range(200):
            message = agent.say("{}", TOKENS[number % len(TOKENS)])
            agent.observe(message, 1 if message.marks else 9)
    export(recorded, events := tmp_path / "log.dsjson", "dsjson")
    learner = vowpalwabbit.Workspace(
        arg_list=["--dsjson", "--cb_adf", "--quiet", "-d", str(events)]
    )
    seen = learner.get_weighted_examples()
    right = []
    for line in events.read_text().splitlines()[-100:]:
        ways = [way["Reference"] for way in json.loads(line)["c"]["_multi"]]
        examples = learner.parse(line)
        scores = learner.predict(examples)
        learner.finish_example(examples)
        right.append(any("mark_" in name for name in ways[scores.index(min(scores))]))
    learner.finish()
    assert seen == OBSERVED - 1 + 200  # The skipped turn has no cost.
    assert sum(right) >= 90


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_an_export_is_private_even_over_a_public_file(recorded, tmp_path):
    (log := tmp_path / "log.jsonl").touch(0o644)
    export(recorded, log)
    assert stat.S_IMODE(log.stat().st_mode) == 0o600


def test_an_export_never_replaces_a_store(recorded, tmp_path):
    (link := tmp_path / "link").hardlink_to(recorded)
    record(other := tmp_path / "other.db")
    before = recorded.read_bytes(), other.read_bytes()
    for output in (recorded, link, f"{recorded}-journal", f"{other}-wal", other):
        with pytest.raises(UsageError, match="destroy"):
            export(recorded, output)
    assert (recorded.read_bytes(), other.read_bytes()) == before


def test_a_failed_export_leaves_the_older_file_whole(recorded, tmp_path, monkeypatch):
    def fail_midway(*_):
        yield b"half"
        raise StoreError("damaged")

    monkeypatch.setitem(exporting._WRITERS, "csv", fail_midway)
    (old := tmp_path / "old").write_text("older")
    for format, user in (("csv", None), ("xml", None), ("jsonl", "nobody")):
        with pytest.raises(Error):
            export(recorded, old, format, user=user)
    assert old.read_text() == "older"
    assert {path.name for path in tmp_path.iterdir()} == {"old", "store.db"}


def test_only_a_log_replaces_a_log(recorded, tmp_path):
    export(recorded, log := tmp_path / "log.jsonl", user="ada")
    before = log.read_bytes()
    with pytest.raises(UsageError, match="destroy a log"):
        export(recorded, log, "csv")
    assert log.read_bytes() == before
    export(recorded, log)
    assert len(log.read_bytes()) > len(before)


def test_sqlites_name_for_memory_is_not_made_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UsageError, match="give no store"):
        Agent(store=":memory:")
    assert not list(tmp_path.iterdir())


def rows_of(sheet, delimiter=","):
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


@pytest.mark.parametrize("text", ["a;=1+1", 'a;"=1+1', "a; +1", "a\t@x", "a\n-1", "a,=1", ";;=1"])
def test_no_cell_is_a_formula_whatever_the_spreadsheet_splits_on(text, tmp_path):
    with Agent(text, store=tmp_path / "store.db") as agent:
        agent.say(text, tags={text: text, "condition": text})
    export(tmp_path / "store.db", sheet := tmp_path / "log.csv", "csv")
    for delimiter in ",;\t":
        cells = [cell.lstrip(' "') for row in rows_of(sheet, delimiter) for cell in row]
        assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []


def test_csv_has_the_phrase_the_condition_exploration_and_a_column_for_each_tag(tmp_path):
    with Agent(store=tmp_path / "store.db", explore=1) as agent:
        first = agent.say("See {}.", TOKENS[1], tags={"condition": "fixed", "user": [1, "é"]})
        agent.observe(first, 2, skipped=True)
        agent.say("Hi.", tags={"level": -2})
    export(tmp_path / "store.db", sheet := tmp_path / "log.csv", "csv")
    heading, *rows = rows_of(sheet)
    names = "phrase", "condition", "explored", "skipped", "user", "tag_user", "tag_level"
    assert [[row[heading.index(name)] for name in names] for row in rows] == [
        [first.references[0].phrase, "fixed", "True", "True", "default", '[1, "é"]', ""],
        ["", "", "False", "", "default", "", "-2"],
    ]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:5000],
        lambda data: data[:15],
        lambda data: b"?" * 4096 + data[4096:],
        lambda data: data[:60] + (99).to_bytes(4) + data[64:],
    ],
    ids=["cut short", "a stub", "no header", "a newer format"],
)
def test_an_export_never_replaces_a_store_that_does_not_open(recorded, tmp_path, spoil):
    (other := tmp_path / "other.db").write_bytes(before := spoil(recorded.read_bytes()))
    with pytest.raises(UsageError, match="destroy"):
        export(recorded, other)
    assert other.read_bytes() == before


@pytest.mark.parametrize(
    ("format", "kept"), [("csv", "one\ntwo␛c"), ("jsonl", r"\u009b"), ("dsjson", r"\u009b")]
)
def test_an_export_cannot_steer_a_terminal_that_shows_it(tmp_path, format, kept):
    with Agent("a\x1b]0;x\x07\x9b", store=tmp_path / "store.db") as agent:
        agent.observe(agent.say("one\ntwo\x1bc {}", Program("a").find("a")), 2)
    export(tmp_path / "store.db", tmp_path / "log", format)
    text = (tmp_path / "log").read_text("utf-8-sig")
    assert text.replace("\n", "").isprintable() and kept in text
