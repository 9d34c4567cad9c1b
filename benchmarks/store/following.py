"""How often `Program.follow` finds a token again after random edits, and how long it takes.

    python -m benchmarks store.following [FILE.pas ...]

The edits are simulated. Each character carries its origin through them, which gives the truth.
"""

import difflib
import random
import sys
from collections import Counter
from functools import partial
from pathlib import Path

from benchmarks.corpus import readable
from benchmarks.stopwatch import race
from msggen import Program, Span
from msggen.source.changes import edits_between

Line = list[tuple[str, int | None]]
ROUNDS = 5


def typed(text: str) -> Line:
    return [(character, None) for character in text]


def edit(lines: list[Line], generator: random.Random) -> None:
    at = generator.randrange(len(lines))
    kind = generator.choice(["insert", "delete", "retype", "indent"])
    if kind == "insert":  # Lines from elsewhere in the program, which is the hard case.
        source = generator.randrange(len(lines))
        copied = lines[source : source + generator.randint(1, 3)]
        lines[at:at] = [typed("".join(character for character, _ in line)) for line in copied]
    elif kind == "delete" and len(lines) > 3:
        del lines[at : at + generator.randint(1, 2)]
    elif kind == "retype":
        text = "".join(character for character, _ in lines[at])
        if tokens := Program(text).tokens:
            token = generator.choice(tokens)
            lines[at][token.start : token.end] = typed(" changed ")
    elif kind == "indent":
        lines[at : at + 8] = [typed("  ") + line for line in lines[at : at + 8]]


def edited(
    program: Program, edits: int, generator: random.Random
) -> tuple[Program, dict[int, int]]:
    """The edited program, and the new offset of each character that is left."""
    lines: list[Line] = [[]]
    for offset, character in enumerate(program.text.rstrip("\n") + "\n"):
        lines[-1].append((character, offset))
        if character == "\n":
            lines.append([])
    lines.pop()
    for _ in range(edits):
        edit(lines, generator)
    characters = [pair for line in lines for pair in line]
    moved = {origin: offset for offset, (_, origin) in enumerate(characters) if origin is not None}
    return Program("".join(character for character, _ in characters)), moved


def by_difflib(old: Program, new: Program) -> dict[int, int]:
    """What a host would write: difflib over the tokens, with no junk heuristic."""
    texts = ([token.text for token in program.tokens] for program in (old, new))
    blocks = difflib.SequenceMatcher(None, *texts, autojunk=False).get_matching_blocks()
    pairs = ((a + n, b + n) for a, b, size in blocks for n in range(size))
    return {old.tokens[a].start: new.tokens[b].start for a, b in pairs}


def verdict(found: int | None, true: int | None) -> str:
    return "right" if found == true else "lost" if found is None else "wrong"


def start_of(span: Span | None) -> int | None:
    return span.start if span else None


def accuracy(programs: list[Program]) -> None:
    generator = random.Random(0)
    for edits in (1, 5):
        tallies = {"follow": Counter[str](), "difflib": Counter[str]()}
        for old in programs * ROUNDS:
            new, moved = edited(old, edits, generator)
            peer = by_difflib(old, new)
            for token in old.tokens:
                if token.kind not in ("comment", "string"):
                    true = moved.get(token.start)
                    tallies["follow"][verdict(start_of(new.follow(token)), true)] += 1
                    tallies["difflib"][verdict(peer.get(token.start), true)] += 1
        for name, tally in tallies.items():
            shares = (
                f"{tally[key] / tally.total():.2%} {key}" for key in ("right", "lost", "wrong")
            )
            print(f"  {edits} at once, {name:<8}{', '.join(shares)} of {tally.total():,} tokens")


def follow_one(old: Program, new: Program) -> None:
    edits_between.cache_clear()
    new.follow(Span(old, 1000, 1001))


def diff_lines(old: Program, new: Program) -> None:
    difflib.SequenceMatcher(None, old.text.splitlines(), new.text.splitlines()).get_opcodes()


def speed(programs: list[Program]) -> None:
    lines = "\n".join(program.text for program in programs).splitlines()
    old = Program("\n".join((lines * 5000)[:5000]) + "\n")
    for edits in (1, 5, 100):
        new, _ = edited(old, edits, random.Random(edits))
        best = race(
            {
                "follow": partial(follow_one, old, new),
                "difflib on lines": partial(diff_lines, old, new),
            }
        )
        times = ", ".join(f"{name} {seconds * 1000:.1f} ms" for name, seconds in best.items())
        print(f"  5,000 lines, {edits} at once: {times}")


def main(paths: list[Path] | None = None) -> None:
    paths = paths or sorted(Path(__file__).parents[1].glob("pascal/*/*.pas"))
    programs = [program for _, program in readable(paths)]
    print(f"Following tokens through edits of {len(programs)} programs")
    accuracy(programs)
    speed(programs)


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])))
