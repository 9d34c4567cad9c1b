"""Point at random places in every real file, and read each reference back."""

import argparse
import random
import sys
from itertools import islice
from pathlib import Path

from benchmarks.corpus import pascal_files, readable
from msggen import CHANNELS, Error, Program, Span, references, resolve


def random_target(program: Program, draw: random.Random) -> Span:
    """Half are tokens; the rest are points, characters and stretches of any length."""
    tokens = program.index.tokens
    if draw.random() < 0.5:
        return program.span(*tokens.bounds(draw.randrange(tokens.size)))
    start = draw.randint(0, len(program.text))
    return program.span(start, min(start + draw.choice([0, 1, 4, 20, 300]), len(program.text)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every Nth file")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    draw = random.Random(arguments.seed)
    files = checked = wrong = longest = 0
    for path, program in readable(pascal_files(arguments.folder)[:: arguments.every]):
        files += 1
        longest = max(longest, program.index.lines.counted)
        for grammar in ("basic", *["full"] * 5):
            target, previous = random_target(program, draw), random_target(program, draw)
            channels = [channel for channel in CHANNELS if draw.random() < 0.4]
            found = references(target, channels=channels, grammar=grammar, previous=previous)
            listed = list(islice(found, 5))
            if grammar == "full" and not listed:
                wrong += 1
                print(f"{path}: no reference to {target!r} on {channels}")
            for reference in listed:
                checked += 1
                try:
                    meant: object = resolve(program, reference.phrase, reference.marks, previous)
                except Error as error:
                    meant = error
                if meant != target:
                    wrong += 1
                    print(f"{path}: {reference.phrase!r} gave {meant!r}, not {target!r}")
    print(
        f"{files:,} files, the longest of {longest:,} lines: {checked:,} references, {wrong} wrong"
    )
    sys.exit(wrong > 0)


if __name__ == "__main__":
    main()
