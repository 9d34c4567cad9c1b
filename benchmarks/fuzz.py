"""Fuzz one parser with atheris (`pip install atheris`). Only a msggen.Error may come out.

python -m benchmarks.fuzz PARSER -max_total_time=600

PARSER is pascal, languages, compilers, phrase, reply, course, grammar or log.
"""

import ast
import io
import sys
import tempfile
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from itertools import islice
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["msggen", "tutor_demo"]):
    from msggen import CHANNELS, LANGUAGES, Agent, Error, Program, references, resolve
    from msggen.analysis import evaluate, fit, replay
    from msggen.diagnostics.explaining import explained
    from msggen.diagnostics.reading import read_diagnostics
    from tests.languages.samples import SAMPLES
    from tests.samples import SORT
    from tutor_demo.checker import check
    from tutor_demo.course.loading import CourseFiles

SORTING = Program(SORT)
AGENT = Agent(seed=0)
MESSAGES = [AGENT.say("See {}.", at) for at in (*SORTING.tokens[::20], SORTING.at(16, 17, 0))]
DIAGNOSED = 'int main(void) {\n\tchar *s = "Größe 日本 😀"; int y = totl + 1;\n\n}\n'
SARIF = (
    b'{"runs":[{"results":[{"message":{"text":"a"},"locations":[{"physicalLocation":'
    b'{"artifactLocation":{"uri":"file:///a"},"region":{"startLine":2,"startColumn":3}}}]}]}]}'
)
FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures"
SCRATCH = tempfile.TemporaryDirectory()
INPUT = Path(SCRATCH.name) / "input"


def pascal(data: bytes) -> None:
    """Any text can be checked."""
    check(pointed_into(data, "pascal"))


def languages(data: bytes) -> None:
    pointed_into(data[1:], LANGUAGES[data[0] % len(LANGUAGES)] if data else "text")


def pointed_into(data: bytes, language: str) -> Program:
    """Any span of any text has references that lead back to it."""
    program = Program(data[3:].decode(errors="replace"), language)
    place, length, flags = data[:3].ljust(3)
    start = place * len(program.text) // 255
    target = program.span(start, min(start + length % 16, len(program.text)))
    channels = [channel for bit, channel in enumerate(CHANNELS) if flags >> bit & 1]
    found = list(islice(references(target, channels=channels), 4))
    assert {resolve(program, r.phrase, r.marks) for r in found} == {target}
    return program


def compilers(data: bytes) -> None:
    """Whatever file a message names, it is taken to be about one sample."""
    INPUT.write_text(DIAGNOSED, "utf-8")
    for item in read_diagnostics(io.BytesIO(data)):
        if not isinstance(item, str):
            explained(replace(item, file=str(INPUT)), ["line_numbers"]).to_dict()


def phrase(data: bytes) -> None:
    with suppress(Error):
        resolve(SORTING, data.decode(errors="replace"), previous=SORTING.at(4, 3))


def reply(data: bytes) -> None:
    """Any answer at all has a reply, and raises nothing."""
    message = MESSAGES[data[0] % len(MESSAGES) if data else 0]
    AGENT.interpret(message, data[1:].decode(errors="replace"))


def course(data: bytes) -> None:
    INPUT.write_bytes(data)
    with suppress(Error):
        CourseFiles(INPUT).check_lessons()


def grammar(data: bytes) -> None:
    INPUT.write_bytes(data)
    target, found = SORTING.at(25, 14), []
    with suppress(Error):
        found = list(islice(references(target, grammar=INPUT), 5))
    assert all(resolve(SORTING, r.phrase, r.marks) == target for r in found)


def log(data: bytes) -> None:
    INPUT.write_bytes(data)
    for read in (evaluate, fit, lambda path, skip_bad: list(replay(path, skip_bad=skip_bad))):
        with suppress(Error):
            read(INPUT, skip_bad=True)


def seeds(parser: str) -> list[bytes]:
    if parser == "log":
        row = b'{"user":1,"candidates":[[1,2],{"a":1}],"choice":1,"probability":0.5,"seconds":3}\n'
        return [row * 3, *(path.read_bytes() for path in FIXTURES.rglob("*.jsonl"))]
    if parser == "languages":
        samples = SAMPLES.items()
        return [bytes([LANGUAGES.index(name), 128, 1, 8]) + text.encode() for name, text in samples]
    if parser == "compilers":
        tests = ast.parse((FIXTURES.parent / "diagnostics" / "test_formats.py").read_bytes())
        texts = (node.value for node in ast.walk(tests) if isinstance(node, ast.Constant))
        return [SARIF, *(text.encode() for text in texts if isinstance(text, str) and "\n" in text)]
    if parser == "grammar":
        folder = files("msggen.grammar")
        return [folder.joinpath(name).read_bytes() for name in ("basic.lark", "full.lark")]
    if parser == "course":
        page = (FIXTURES.parent.parent / "docs" / "teaching.md").read_text("utf-8")
        return [page.split("```toml\n")[1].split("\n```\n")[0].encode()]
    if parser in ("phrase", "reply"):
        places = [*SORTING.tokens[::5], *(SORTING.span(at, at + at % 9) for at in range(0, 400, 7))]
        said = [r.phrase for at in places for r in islice(references(at), 0, 60, 12)]
        tests = (path.read_bytes() for path in (FIXTURES.parent / "wording").glob("*.py"))
        nodes = (node for test in tests for node in ast.walk(ast.parse(test)))
        written = [str(node.value) for node in nodes if isinstance(node, ast.Constant)]
        return [f" {text}".encode() for text in said + written]
    return [b"\x80\x01\x08" + SORT.encode()]


def main() -> None:
    parsers = (pascal, languages, compilers, phrase, reply, course, grammar, log)
    parser = {parser.__name__: parser for parser in parsers}[sys.argv[1]]
    corpus = Path(SCRATCH.name) / "corpus"
    corpus.mkdir()
    for number, seed in enumerate(seeds(sys.argv[1])):
        (corpus / str(number)).write_bytes(seed)
    atheris.Setup([sys.argv[0], str(corpus), "-timeout=20", *sys.argv[2:]], parser)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
