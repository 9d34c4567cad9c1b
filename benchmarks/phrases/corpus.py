"""The cases of a corpus. `README.md` in this folder describes them."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from msggen import Program

FOLDER = Path(__file__).parent
PHRASES = ("form", "purpose", "nothing", "two")
_BRACKETED = re.compile(r"\[\[(.*?\]*)\]\]")


@dataclass(frozen=True)
class Case:
    """`runs` are where the mentions, or the new code of an edit, stand in the `words`."""

    brief: str
    program: Program
    label: str
    words: str
    runs: list
    places: list
    targets: list
    marks: list
    topics: list


@cache
def program_named(name, folders):
    return Program.read(next(path for each in folders if (path := each / name).exists()))


def without_brackets(written):
    words, runs = "", []
    for number, part in enumerate(_BRACKETED.split(written)):
        if number % 2:
            runs.append((len(words), len(words) + len(part)))
        words += part
    return words, runs


def cases_in(paths, program_folders=(FOLDER / "programs",)):
    for path in paths:
        heading, *rows = map(json.loads, path.read_text("utf-8").splitlines())
        for row in rows * heading.get("weight", 1):
            program = program_named(row["program"], tuple(program_folders))
            marks = [
                dict(zip(("style", "start", "end"), m, strict=True)) for m in row.get("marks", [])
            ]
            yield Case(
                path.stem,
                program,
                row["label"],
                *without_brackets(row["words"]),
                [place and program.span(*place) for place in row.get("places", [])],
                [program.span(*place) for place in row.get("targets", [])],
                marks,
                row.get("topics", []),
            )
