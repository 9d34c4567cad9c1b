"""Fuzz one parser with atheris (`pip install atheris`). Only a msggen.Error may come out.

python -m benchmarks.fuzz pascal|phrase|grammar|log -max_total_time=600
"""

import sys
import tempfile
from contextlib import suppress
from importlib.resources import files
from itertools import islice
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["msggen", "tutor_demo"]):
    from msggen import CHANNELS, Error, Program, references, resolve
    from msggen.analysis import evaluate, fit, replay
    from tests.samples import SORT
    from tutor_demo.checker import check

SORTING = Program(SORT)
FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures"
SCRATCH = tempfile.TemporaryDirectory()
INPUT = Path(SCRATCH.name) / "input"


def pascal(data: bytes) -> None:
    """Any text can be checked, and any span of it has references that lead back to it."""
    program = Program(data[3:].decode(errors="replace"))
    place, length, flags = data[:3].ljust(3)
    start = place * len(program.text) // 255
    target = program.span(start, min(start + length % 16, len(program.text)))
    channels = [channel for bit, channel in enumerate(CHANNELS) if flags >> bit & 1]
    found = list(islice(references(target, channels=channels), 4))
    assert {resolve(program, r.phrase, r.marks) for r in found} == {target}
    check(program)


def phrase(data: bytes) -> None:
    with suppress(Error):
        resolve(SORTING, data.decode(errors="replace"), previous=SORTING.at(4, 3))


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
    if parser == "grammar":
        folder = files("msggen.grammar")
        return [folder.joinpath(name).read_bytes() for name in ("basic.lark", "full.lark")]
    if parser == "phrase":
        places = [*SORTING.tokens[::5], *(SORTING.span(at, at + at % 9) for at in range(0, 400, 7))]
        return [r.phrase.encode() for at in places for r in islice(references(at), 0, 60, 12)]
    return [b"\x80\x01\x08" + SORT.encode()]


def main() -> None:
    parser = {"pascal": pascal, "phrase": phrase, "grammar": grammar, "log": log}[sys.argv[1]]
    corpus = Path(SCRATCH.name) / "corpus"
    corpus.mkdir()
    for number, seed in enumerate(seeds(sys.argv[1])):
        (corpus / str(number)).write_bytes(seed)
    atheris.Setup([sys.argv[0], str(corpus), "-timeout=20", *sys.argv[2:]], parser)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
