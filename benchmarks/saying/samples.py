"""Draw places of every kind from real programs, for the blind measurements."""

import argparse
import json
import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks.corpus import readable
from msggen import Program, Span

# The share of each kind of target, in twentieths.
KINDS = {
    "name": 4,
    "keyword": 2,
    "punctuation": 4,
    "operator": 1,
    "literal": 2,
    "inside a token": 1,
    "line": 1,
    "point": 2,
    "structure": 2,
    "run of tokens": 1,
}
_TOKEN_KINDS = {"name": ("identifier",), "literal": ("number", "string", "comment")}
_STRUCTURES = ("statement", "argument", "parentheses", "loop", "block", "procedure", "function")


def sheet_parser(description: str | None, count: int, show_help: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("action", choices=["sheet", "score"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--programs", type=Path, help="a folder of programs, or a file of paths")
    parser.add_argument("--count", type=int, default=count, help="how many programs")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", action="store_true", help=show_help)
    return parser


def save_sheet(folder: Path, sheet: list[str], key: list[dict]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "sheet.txt").write_text("\n".join(sheet), "utf-8")
    (folder / "key.json").write_text(json.dumps(key), "utf-8")


def programs(listing: Path, how_many: int, draw: random.Random) -> list[Program]:
    """Programs of 20 to 120 lines, from a folder or from a file that lists their paths."""
    if listing.is_dir():
        paths = sorted(path for path in listing.rglob("*") if path.is_file())
    else:
        paths = [Path(line) for line in listing.read_text("utf-8").splitlines()]
    draw.shuffle(paths)
    found = []
    for _, program in readable(paths):
        if 20 <= program.index.lines.counted <= 120 and len(program.tokens) > 60:
            found.append(program)
        if len(found) == how_many:
            break
    return found


def targets(program: Program, draw: random.Random) -> Iterator[tuple[str, Span]]:
    """Up to twenty places, each with its kind."""
    for kind, share in KINDS.items():
        places = _places(program, kind)
        for place in draw.sample(places, min(share, len(places))):
            yield kind, place


def _places(program: Program, kind: str) -> list[Span]:
    tokens = program.tokens
    code = [token for token in tokens if token.kind != "comment"]
    if kind == "inside a token":
        prose = [token for token in tokens if token.kind in ("string", "comment")]
        words = program.index.words
        inside = [at for token in prose for at in range(*words.window(token.start, token.end))]
        names = [token for token in code if token.kind == "identifier" and len(token.text) > 3]
        letters = [name.start + number % len(name.text) for number, name in enumerate(names)]
        return [
            *(program.span(*words.bounds(at)) for at in inside),
            *(program.span(at, at + 1) for at in letters),
        ]
    if kind == "line":
        return [program.line(number) for number in sorted({token.line for token in code})]
    if kind == "point":
        return [program.span(token.end, token.end) for token in code]
    if kind == "structure":
        nests = [program.index.structures(name) for name in (*_STRUCTURES, "condition")]
        return [program.span(*nest.bounds(at)) for nest in nests for at in range(nest.size)]
    if kind == "run of tokens":
        runs = [(code[at], code[at + 1 + at % 4]) for at in range(len(code) - 4)]
        return [program.span(a.start, b.end) for a, b in runs if a.line == b.line]
    return [token for token in tokens if token.kind in _TOKEN_KINDS.get(kind, (kind,))]


def listing_of(program: Program, *, numbered: bool = True) -> str:
    lines = (program.line(number) for number in range(1, program.index.lines.counted + 1))
    return "\n".join(f"{line.line:3} | {line.text}" if numbered else line.text for line in lines)


def shown(place: Span) -> str:
    """The lines of a place, with ⟦ and ⟧ round it."""
    program, text = place.program, place.program.text
    last = program.line(program.span(place.end, place.end).line)
    before, after = text[program.line(place.line).start : place.start], text[place.end : last.end]
    inside = place.text.splitlines()
    if len(inside) > 2:
        inside = [inside[0], f"... on to line {last.line}:", inside[-1]]
    return f"{before}⟦{' ⏎ '.join(inside)}⟧{after}".strip()
