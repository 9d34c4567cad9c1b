"""The docs' examples run, and their tables say what the code does."""

import re
import shutil
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest

from msggen import CHANNELS, Mark, Program, references, resolve
from msggen.operators.selectors import SELECTORS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
LANGUAGE = (ROOT / "docs" / "language.md").read_text("utf-8")


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def table(heading):
    section = LANGUAGE.split(f"## {heading}\n")[1].split("\n## ")[0]
    return [line[2:-2].split(" | ") for line in section.splitlines() if line.startswith("| `")]


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if blocks(page.read_text("utf-8"), "python")],
    ids=lambda p: p.name,
)
def test_the_python_examples_of_a_page_run_in_order(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in blocks(page.read_text("utf-8"), "python"):
        if "tutor_demo.compiler" in block and not shutil.which("fpc"):
            pytest.skip("needs Free Pascal")
        exec(compile(block, page.name, "exec"), names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


@pytest.mark.parametrize("row", table("Selectors") + table("Nouns"), ids=lambda row: row[-2])
def test_each_example_of_the_language_is_said_and_means_what_the_page_says(row):
    program = Program(blocks(LANGUAGE, "pascal")[0])
    phrase, meaning = row[-2], "" if row[-1] == "a point" else row[-1].strip("`")
    previous, marks = program.at(3, 3), []
    if re.search("highlighted|blinking|arrow", phrase):
        place = program.find(meaning, nth=1) if meaning else program.at(14, 3, 0)
        marks = [Mark(style, place) for style in CHANNELS[:3]]
    span = resolve(program, phrase, marks, previous)
    assert span.text.startswith(meaning[:-1]) if meaning.endswith("…") else span.text == meaning
    said = islice(references(span, channels=CHANNELS, previous=previous), 3000)
    assert phrase in (reference.phrase for reference in said)


def reading_examples():
    page = (ROOT / "docs" / "reading.md").read_text("utf-8")
    rows = page.split("| Kind | Example | Means |\n")[1].split("\n\n")[0].splitlines()[1:]
    return [row[:-2].split(" | ")[-2:] for row in rows]


@pytest.mark.parametrize(("phrase", "meaning"), reading_examples())
def test_each_example_of_reading_means_what_the_page_says(phrase, meaning):
    text = resolve(Program(blocks(LANGUAGE, "pascal")[0]), phrase.removeprefix("| ")).text
    meaning = "" if meaning == "a point" else meaning.strip("`")
    assert text.startswith(meaning[:-1]) if meaning.endswith("…") else text == meaning


def test_the_language_page_has_every_selector():
    listed = {name for row in table("Selectors") for name in re.findall(r"\w+", row[0])}
    assert listed == {selector.terminal for selector in SELECTORS}


def test_the_dialogue_example_holds_a_conversation_and_reports_failures():
    first = ["where?", "nonsense", "I can't see it", "sorry?"]
    second = ["the semicolon?", "you mean the first semicolon?", "oh, the one before else"]
    command = [sys.executable, "-X", "utf8", str(ROOT / "examples" / "dialogue.py")]
    answers = "\n".join(first + second)
    run = subprocess.run(command, input=answers, capture_output=True, encoding="utf-8", check=True)
    assert len(set(re.findall(r"mistake in (.*)\.", run.stdout))) == 3
    replies = ["Tell me the place", "line 5, column 19", "Do you mean", "No, not there", "Yes."]
    assert re.search(".*".join(replies), run.stdout, re.DOTALL)
    assert float(re.search(r"now costs ([\d.]+) s", run.stdout)[1]) > 0.1
