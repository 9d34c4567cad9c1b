"""For how many tokens of real programs the cheapest phrase in words alone has no long count.

python -m benchmarks.brevity [--programs LIST]

With no list of paths, it takes the short programs of `fpc-source`.
"""

import argparse
from collections import Counter
from pathlib import Path

from benchmarks.corpus import is_short_program, pascal_files, readable
from msggen import Reference, references

FURTHEST_COUNT = 4


def is_glanceable(reference: Reference) -> bool:
    return all((step.index or 0) <= FURTHEST_COUNT for step in reference.steps)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=Path, help="a file that lists the programs' paths")
    parser.add_argument("--show", action="store_true", help="print the phrases that count further")
    arguments = parser.parse_args()
    if arguments.programs:
        paths = map(Path, arguments.programs.read_text("utf-8").splitlines())
        programs = [program for _, program in readable(paths)]
    else:
        small = (path for path in pascal_files() if 0 < path.stat().st_size < 20_000)
        programs = [program for _, program in readable(small) if is_short_program(program)][::10]
    tally: Counter[str] = Counter()
    for token in (token for program in programs for token in program.tokens):
        cheapest = next(references(token, channels=[]))
        tally.update(tokens=1, easy=is_glanceable(cheapest), words=len(cheapest.phrase.split()))
        if arguments.show and not is_glanceable(cheapest):
            print(f"{cheapest.phrase}\n    {token.program.line(token.line).text}")
    print(
        f"{len(programs)} programs, {tally['tokens']:,} tokens: "
        f"{tally['easy'] / tally['tokens']:.1%} with no count above {FURTHEST_COUNT}; "
        f"{tally['words'] / tally['tokens']:.1f} words a phrase"
    )


if __name__ == "__main__":
    main()
