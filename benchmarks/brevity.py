"""How long the cheapest phrase is for every token of short real programs, with no marks."""

import argparse
from pathlib import Path

from benchmarks.corpus import is_short_program, pascal_files, readable
from msggen import Reference, references

MOST_WORDS = 12
FURTHEST_COUNT = 5


def is_brief(reference: Reference) -> bool:
    counts = [
        step.index or 0 for step in reference.steps if step.selector not in ("number", "column")
    ]
    return len(reference.phrase.split()) <= MOST_WORDS and max(counts, default=0) <= FURTHEST_COUNT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every Nth program")
    parser.add_argument("--show", action="store_true", help="print the phrases that are too long")
    arguments = parser.parse_args()
    small = (path for path in pascal_files(arguments.folder) if 0 < path.stat().st_size < 20_000)
    programs = [program for _, program in readable(small) if is_short_program(program)]
    tokens = [token for program in programs[:: arguments.every] for token in program.tokens]
    brief = 0
    for token in tokens:
        cheapest = next(references(token, channels=["line_numbers"]))
        brief += is_brief(cheapest)
        if arguments.show and not is_brief(cheapest):
            print(f"{cheapest.phrase}\n    {token.program.line(token.line).text}")
    print(
        f"{len(programs[:: arguments.every])} programs, {len(tokens):,} tokens: "
        f"{brief / len(tokens):.2%} within {MOST_WORDS} words and a count of {FURTHEST_COUNT}"
    )


if __name__ == "__main__":
    main()
