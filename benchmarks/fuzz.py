"""Fuzz one parser with atheris (`pip install atheris`). Only a msggen.Error may come out.

python -m benchmarks.fuzz PARSER -max_total_time=600

PARSER is pascal, languages, compilers, sentences, trace, course, study, grammar or log.
"""
# ruff: noqa: E402

import ast
import asyncio
import io
import json
import re
import sys
import tempfile
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import islice
from pathlib import Path
from unittest.mock import patch

import atheris

# Never left, since much of the product is imported at its first use.
atheris.instrument_imports(include=["msggen", "tutor_demo"]).__enter__()

import msggen
from msggen import CHANNELS, LANGUAGES, LOCALES, Agent, Error, Message, Program, references, resolve
from tests.languages.samples import SAMPLES
from tests.samples import SORT

SORTING = Program(SORT)
PHRASES = Path(__file__).with_name("phrases")
RUNNABLE = (PHRASES / "programs" / "sorted_chain.pas").read_text("utf-8")
FILES = [Program(RUNNABLE, name="sort.pas"), Program(SAMPLES["python"], "python", "marks.py")]
TAGS = {"div", "p", "pre", "span", "details", "summary", "mark", "b", "u"}
DIAGNOSED = 'int main(void) {\n\tchar *s = "Größe 日本 😀"; int y = totl + 1;\n\n}\n'
SARIF = (
    b'{"runs":[{"results":[{"message":{"text":"a"},"locations":[{"physicalLocation":'
    b'{"artifactLocation":{"uri":"file:///a"},"region":{"startLine":2,"startColumn":3}}}]}]}]}'
)
TYPED = "3\n" * 20
KEYS_OF_A_TEST = (
    "numbers = [10, 3.33, 1e3]",
    'contains = ["print", "sum"], output = "10"',
    r"pattern = '^R\w+ (n|m),.*$'",
    'change = { "sum := 0" = "sum := 1" }, files = { "a.txt" = "1" }, files_after = { b = "2" }',
)
FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures"
SCRATCH = tempfile.TemporaryDirectory()
INPUT = Path(SCRATCH.name) / "input"


def pascal(data: bytes) -> None:
    """Any text can be checked."""
    from tutor_demo.checker import check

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
    page = Message("", "See {}.", found[:1]).html
    assert set(re.findall(r"<(\w+)", re.sub("(?s)<style>.*?</style>", "", page))) <= TAGS
    return program


def compilers(data: bytes) -> None:
    """Whatever file a message names, it is taken to be about one sample."""
    from msggen.diagnostics.explaining import explained
    from msggen.diagnostics.reading import read_diagnostics

    if not INPUT.exists():
        INPUT.write_text(DIAGNOSED, "utf-8")
    for item in read_diagnostics(io.BytesIO(data)):
        if not isinstance(item, str):
            explained(replace(item, file=str(INPUT)), ["line_numbers"]).to_dict()


def sentences(data: bytes) -> None:
    """Three bytes choose the locale, the place under discussion and who reads the words."""
    from tutor_demo.locales import set_locale

    (which, place, reader), text = data[:3].ljust(3), data[3:].decode(errors="replace")
    locale, program = LOCALES[which % len(LOCALES)], FILES[0]
    previous = program.tokens[place % len(program.tokens)]
    if reader % 4 == 0:
        with suppress(Error):
            resolve(program, text, previous=previous, locale=locale)
    elif reader % 4 == 1:
        agent = Agent(seed=0, locale=locale)
        message = agent.say("See {} and {}.", previous, FILES[reader // 4 % 2].tokens[9])
        agent.interpret(message, text, program=FILES)  # Any answer at all has a reply.
    elif reader % 4 == 2:
        for mention in msggen.mentions(program, text, previous=previous, locale=locale):
            assert 0 <= mention.start < mention.end <= len(text)
    else:
        set_locale(locale)
        intent, asked = "question" if reader & 4 else None, None
        with suppress(Error):
            asked = msggen.read_request(
                program, text, previous=previous, intent=intent, locale=locale
            )
        if asked and asked.intent.startswith("ask_"):
            rivals = oracle().answer(asked, text)
            if isinstance(rivals, list):
                oracle().answer(asked, text, rivals[0])


@cache
def oracle():
    """It knows a run, if Free Pascal is there."""
    from tutor_demo.compiler import compiler_available, prepare
    from tutor_demo.questions.answers import Oracle

    run = prepare(FILES[0]).run(TYPED).trace if compiler_available() else None
    return Oracle(FILES[0], None, run, numbers=True)


def trace(data: bytes) -> None:
    """A program and, after a zero byte, what it noted. Either may be spoilt."""
    from tutor_demo.checker.checking import typed_tree
    from tutor_demo.compiler.listing import Listing
    from tutor_demo.tracing.probes import Probes, can_be_traced
    from tutor_demo.tracing.reading import read_trace
    from tutor_demo.tracing.table import table_of
    from tutor_demo.tracing.telling import values_at_end, what_happened

    text, _, written = data.partition(b"\0")
    tree = typed_tree(Program(text.decode(errors="replace")))
    if tree and can_be_traced(tree):
        Listing.by_token(tree.program, probes := Probes(tree)).encoded()
        if (run := read_trace(probes, written, "failed")) and run.steps:
            list(table_of(run, 80))
            values_at_end(run, run.steps[-1].span)
            for step in run.steps:
                what_happened(step, run)


def course(data: bytes) -> None:
    from tutor_demo.course.differences import fault_in_output
    from tutor_demo.course.loading import CourseFiles

    INPUT.write_bytes(data)
    with suppress(Error):
        (loaded := CourseFiles(INPUT)).check_lessons()
        for lesson in loaded.lessons:
            for test in lesson.tests:
                fault_in_output(test, lesson.task)


def study(data: bytes) -> None:
    """Each line is a request of one newcomer. ID and DIGEST stand for what the server last gave."""
    from msggen.web.server import make_app
    from msggen.web.sittings import WebStudy

    with tempfile.TemporaryDirectory() as folder, msggen.Store(Path(folder, "study.db")) as store:
        served = WebStudy(store, (), dict.fromkeys(LOCALES, "Yes?"), CHANNELS, rounds=2)
        asyncio.run(sit(make_app(served, None, "id"), data.split(b"\n")[:12]))


async def sit(app, requests: list[bytes]) -> None:
    import httpx

    given = {"token": "", "id": "", "digest": ""}
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app), verify=False) as client:
        for request in requests:
            body = request.replace(b"ID", given["id"].encode())
            body = body.replace(b"DIGEST", given["digest"].encode())
            path = "step" if given["token"] else "join"
            headers = {"Content-Type": "application/json", "Authorization": given["token"]}
            reply = await client.post(f"http://study/{path}", content=body, headers=headers)
            assert reply.status_code < 500
            given |= dict(re.findall(r'"(token|id|digest)":"([^"]*)"', reply.text))


def grammar(data: bytes) -> None:
    INPUT.write_bytes(data)
    target, found = SORTING.at(25, 14), []
    with suppress(Error):
        found = list(islice(references(target, grammar=INPUT), 5))
    assert all(resolve(SORTING, r.phrase, r.marks) == target for r in found)


def log(data: bytes) -> None:
    from msggen.analysis import evaluate, fit, replay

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
        plain = page.split("```toml\n")[1].split("\n```\n")[0]
        return [plain.replace("numbers = [10]", key).encode() for key in KEYS_OF_A_TEST]
    if parser == "sentences":
        said = [
            (LOCALES.index(path.parent.name), json.loads(row)["words"])
            for path in sorted(PHRASES.glob("??/*.jsonl"))
            for row in path.read_text("utf-8").splitlines()[1::100]
        ]
        said += [(0, "line 3 of marks.py"), (1, "en sort.pas:4 y la línea 2 de marks.py")] * 4
        return [bytes([it, at % 256, at % 8]) + text.encode() for at, (it, text) in enumerate(said)]
    if parser == "trace":
        return list(traced_programs())
    if parser == "study":
        join = '{"locale":"es","channels":["arrow","line_numbers"],"panel_id":"p1"}\n{}\n'
        look = '{"part":PART,"program":"DIGEST","visible":[0,300]}\n'
        answer = '{"part":0,"program":"DIGEST","answer":{"id":"ID","seconds":1.5,"offset":30}}\n'
        start = join + look.replace("PART", "0") + answer
        whole = start + answer * 3 + look.replace("PART", "1") + answer.replace(":0", ":1") * 2
        return [text.encode() for text in (join, start, start + '{"stop":true}', whole)]
    return [b"\x80\x01\x08" + SORT.encode()]


def traced_programs():
    """The short programs of the tracer's tests, with what they note if Free Pascal is there."""
    from tutor_demo.compiler import Executable, compiler_available, prepare, running

    tests = ast.parse((FIXTURES.parent / "tutor_demo/tracing/test_tracing.py").read_bytes())
    texts = (str(node.value) for node in ast.walk(tests) if isinstance(node, ast.Constant))
    for text in [RUNNABLE, *(text for text in texts if text.rstrip().endswith("end."))]:
        with patch.object(running, "read_trace", return_value=None) as reading:
            if compiler_available() and isinstance(built := prepare(Program(text)), Executable):
                built.run(TYPED, time_limit=2).trace  # noqa: B018
        yield text.encode() + b"\0" + (reading.call_args[0][1][:3000] if reading.called else b"")


def main() -> None:
    parsers = (pascal, languages, compilers, sentences, trace, course, study, grammar, log)
    parser = {parser.__name__: parser for parser in parsers}[sys.argv[1]]
    corpus = Path(SCRATCH.name) / "corpus"
    corpus.mkdir()
    for number, seed in enumerate(seeds(sys.argv[1])):
        (corpus / str(number)).write_bytes(seed)
    atheris.Setup([sys.argv[0], str(corpus), "-timeout=20", *sys.argv[2:]], parser)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
