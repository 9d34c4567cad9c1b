"""Every reader of logs, on files as they are saved, cut and spoiled."""

import io
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.console import Console

from msggen import Agent, LogError, export, study_report
from msggen.analysis import evaluate, fit, rebuild, replay
from msggen.logs import records as schema
from tests.fixtures.sessions import OBSERVED, TOKENS, TURNS, lines, record, states

READERS = {
    "replay": lambda log, **options: [frame.to_dict() for frame in replay(log, **options)],
    "evaluate": lambda log, **options: evaluate(log, ["fixed", "caw"], **options).to_dict(),
    "fit": fit,
}
each_reader = pytest.mark.parametrize("read", READERS.values(), ids=READERS)


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    record(store := tmp_path_factory.mktemp("log") / "store.db")
    export(store, store.with_suffix(".jsonl"))
    return store.with_suffix(".jsonl")


@each_reader
def test_a_log_as_editors_save_it_reads_as_its_store(read, clean, tmp_path):
    text, expected = clean.read_text("utf-8"), read(clean.with_suffix(".db"))
    for saved in (
        text.encode(),
        text.replace("\n", " \r\n\r\n").encode("utf-8-sig"),
        ("\ufeff\n\n" + text.rstrip()).encode(),
        text.encode("utf-16"),
        text.replace("\n", "\r").encode(),
    ):
        (tmp_path / "log").write_bytes(saved)
        assert read(tmp_path / "log") == expected


@each_reader
@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b'{"type":"turn","id":"a', "cut off"),
        (b"oops", "not a JSON object"),
        (b'{"type":"turn"}', "missing"),
        (b'{"type":"turn","user":"\xe9"}', "UTF-8"),
        # The stack of a newer Python is deep enough to reach the end.
        (b'{"type":"turn","tags":' + b'{"a":' * 10_000, "(nested|cut off)"),
        (b" " * 200_000 + b"{}", "limit"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_bad_line_is_named_and_the_rest_offered(read, bad, cause, clean, tmp_path, monkeypatch):
    monkeypatch.setattr(schema, "MAX_LINE_BYTES", 100_000)
    lines = clean.read_bytes().splitlines()
    (log := tmp_path / "log").write_bytes(b"\n".join([*lines[:7], bad, *lines[7:]]))
    with pytest.raises(LogError, match=f"line 8: .*{cause}.*--skip-bad"):
        read(log)
    rest, whole = read(log, skip_bad=True), read(clean)
    if "skipped" in rest:
        assert rest.pop("skipped")["count"] == 1 + whole.pop("skipped")["count"]
    assert rest == whole


@each_reader
def test_a_file_that_is_no_log_of_ours_is_refused_even_when_skipping(read, clean, tmp_path):
    (tmp_path / "newer").write_bytes(clean.read_bytes().replace(b'"format":3', b'"format":4', 1))
    (tmp_path / "empty").touch()
    (tmp_path / "binary").write_bytes(bytes(range(256)))
    causes = {"newer": "version 4", "empty": "empty", "binary": "no log", "absent": "no regular"}
    export(clean.with_suffix(".db"), tmp_path / "sheet", "csv")
    causes["sheet"] = "--format jsonl"
    for name, cause in causes.items():
        with pytest.raises(LogError, match=cause):
            read(tmp_path / name, skip_bad=True)
    assert not (tmp_path / "absent").exists()


def test_a_rebuild_from_a_cut_log_makes_no_store_unless_told_to_skip(clean, tmp_path):
    (log := tmp_path / "log").write_bytes(clean.read_bytes()[:-40])
    with pytest.raises(LogError, match="cut off"):
        rebuild(log, tmp_path / "store.db")
    assert [path.name for path in tmp_path.iterdir()] == ["log"]
    assert rebuild(log, tmp_path / "store.db", skip_bad=True).turns == TURNS - 1


def test_a_rebuild_takes_a_repeated_turn_once(clean, tmp_path):
    (log := tmp_path / "log").write_bytes(clean.read_bytes() * 2)
    assert rebuild(log, tmp_path / "store.db", skip_bad=True).skipped.count == TURNS
    assert states(tmp_path / "store.db") == states(clean.with_suffix(".db"))


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("name", ["evaluate", "fit", "study"])
def test_joined_exports_count_each_turn_once(name, order, tmp_path):
    store, exports = tmp_path / "store.db", []
    with Agent(store=store) as agent:
        for number, condition in enumerate(["adaptive", "fixed"] * 2):
            tags = {"sitting": "one", "pair": number // 2, "condition": condition}
            message = agent.say("Look at {}.", TOKENS[number], tags=tags)
            exports.append(b"\n".join([*lines(store), b""]))
            agent.observe(message, 2 + number)
    exports.append(b"\n".join([*lines(store), b""]))
    (log := tmp_path / "log").write_bytes(b"".join(exports[::order]))
    read = (READERS | {"study": study_report})[name]
    assert read(log) == read(store)


@each_reader
def test_a_program_that_was_edited_is_not_taken_for_the_one_that_was_shown(read, clean, tmp_path):
    (log := tmp_path / "log").write_bytes(clean.read_bytes().replace(b"greet;", b"Greet;", 1))
    with pytest.raises(LogError, match=r"line 2: .*digest"):
        read(log)


ODD = [
    None,
    True,
    -1,
    0,
    1,
    7,
    1e-320,
    1e-14,
    1e12,
    1e308,
    2**70,
    "",
    "a\0",
    "\ud800",
    "{}",
    [],
    {},
]
ODD += [[0, 10**6], [5, 2], {"new": 1e12}, [{}], [[]], "turn", "fixed", "scaled", "/"]


def spoil(data, value):
    """The value with one part of it, at any depth, replaced or removed."""
    if not value or not isinstance(value, dict | list) or not data.draw(st.integers(0, 9)):
        return data.draw(st.sampled_from(ODD))
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    value = value.copy()
    if data.draw(st.integers(0, 9)):
        value[key] = spoil(data, value[key])
    else:
        del value[key]
    return value


def spoiled(data, records):
    """The records with up to three of them spoiled, and the positions of those."""
    places = data.draw(st.sets(st.integers(0, len(records) - 1), min_size=1, max_size=3))
    return [spoil(data, it) if at in places else it for at, it in enumerate(records)], places


def write(records, log):
    log.write_text("\n".join(map(json.dumps, records)))
    return log


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_spoiled_turns_cost_no_other_turn_and_leave_the_figures_finite(clean, data):
    records = list(map(json.loads, clean.read_bytes().splitlines()))
    first = len(records) - TURNS
    turns, places = spoiled(data, records[first:])
    log = write(records[:first] + turns, clean.with_name("spoiled"))
    results = {name: read(log, skip_bad=True) for name, read in READERS.items()}
    json.dumps(results, allow_nan=False)
    # A spoiled turn may take the number of one other, which is then passed over as a repeat.
    whole = {turn["id"] for at, turn in enumerate(records[first:]) if at not in places}
    assert len(whole - {frame["id"] for frame in results["replay"]}) <= len(places)
    assert results["evaluate"]["turns"] >= OBSERVED - len(places)
    assert results["fit"]["constant"] > 0
    Console(file=io.StringIO()).print(*replay(log, skip_bad=True))


@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_a_spoiled_start_edit_or_document_costs_no_other_user_s_turns(clean, data):
    records = [
        spoil(data, it) if it.get("user") == "ada" and it["type"] != "turn" else it
        for it in map(json.loads, clean.read_bytes().splitlines())
    ]
    log = write(records, clean.with_name("spoiled"))
    frames = READERS["replay"](log, skip_bad=True, user="=1+1")
    assert frames == READERS["replay"](clean, user="=1+1") != []
    for read in READERS.values():
        with suppress(LogError):  # What is left of a start may be too odd to learn from.
            json.dumps(read(log, skip_bad=True), allow_nan=False)


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_spoiled_minimal_rows_cost_no_other_row_and_leave_the_figures_finite(clean, data):
    ways = data.draw(st.sampled_from([[{"constant": 1}, {"range": 2}], [[1, 0], [0, 2]]]))
    rows = [
        {"user": n % 2, "candidates": ways, "choice": n % 2, "probability": 0.5, "seconds": n + 1}
        for n in range(30)
    ]
    rest, places = spoiled(data, rows[1:])  # The first row settles the form of the features.
    log = write(rows[:1] + rest, clean.with_name("spoiled"))
    result, costs = READERS["evaluate"](log, skip_bad=True), fit(log, skip_bad=True)
    json.dumps([result, costs], allow_nan=False)
    assert costs and result["turns"] >= len(rows) - len(places)
