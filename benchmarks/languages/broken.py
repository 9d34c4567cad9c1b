"""Remove one quote, bracket or colon from each real file, and see what else changes.

python -m benchmarks.languages.broken java FOLDER
"""

import random
from collections import Counter, defaultdict

from benchmarks.languages.folders import folder_parser, programs_in
from msggen import Program
from msggen.source.items import Bounds

FAULTS = ("quote", "bracket", "colon")
ROUTINES = ("function", "method")
STRUCTURES = (*ROUTINES, "class", "loop", "block", "statement", "call", "argument", "parentheses")


def removable(program: Program, fault: str) -> list[int]:
    """The offsets of the characters of a kind in the code. Each of three quotes counts."""
    if fault != "quote":
        wanted = tuple("()[]{}" if fault == "bracket" else ":")
        return [token.start for token in program.tokens if token.text in wanted]
    offsets = []
    for token in program.tokens:
        if token.kind == "string" and (quote := token.text[-1]) in "\"'`":
            width = 3 if token.text.endswith(quote * 3) and len(token.text) >= 6 else 1
            opener = token.start + token.text.index(quote)
            offsets += [*range(opener, opener + width), *range(token.end - width, token.end)]
    return offsets


def without(program: Program, offset: int) -> Program:
    return Program(program.text[:offset] + program.text[offset + 1 :], program.language)


def structures(program: Program, kinds: tuple[str, ...]) -> set[tuple[str, int, int]]:
    nests = {kind: program.index.structures(kind) for kind in kinds}
    return {(kind, *nest.bounds(at)) for kind, nest in nests.items() for at in range(nest.size)}


def compare(whole: Program, offset: int) -> dict[str, list[object]]:
    """For each measure that applies, what went wrong."""
    broken = without(whole, offset)
    line = whole.line(whole.span(offset, offset).line)

    def moved(start: int, end: int) -> Bounds:
        return start - (start > offset), end - (end > offset)

    def elsewhere(start: int, end: int) -> bool:
        return end < line.start or start > line.end

    tokens = {(token.start, token.end) for token in broken.tokens}
    others = [moved(t.start, t.end) for t in whole.tokens if elsewhere(t.start, t.end)]
    truth = {(kind, *moved(start, end)) for kind, start, end in structures(whole, STRUCTURES)}
    found = structures(broken, STRUCTURES)
    routines = {
        (kind, *moved(start, end))
        for kind, start, end in structures(whole, ROUTINES)
        if elsewhere(start, end)
    }
    faults: dict[str, list[object]] = {
        "tokens": [bounds for bounds in others if bounds not in tokens],
        "nothing false": [*sorted(found - truth)],
    }
    return faults | ({"functions": [*sorted(routines - found)]} if routines else {})


def main() -> None:
    parser = folder_parser(__doc__)
    parser.add_argument("--show", action="store_true", help="list each failure")
    arguments = parser.parse_args()
    draw = random.Random(arguments.seed)
    tally: dict[tuple[str, str], Counter[bool]] = defaultdict(Counter)
    for path, program in programs_in(arguments):
        for fault in FAULTS:
            if not (offsets := removable(program, fault)):
                continue
            offset = draw.choice(offsets)
            for measure, wrong in compare(program, offset).items():
                tally[measure, fault][not wrong] += 1
                if wrong and arguments.show:
                    place = program.span(offset, offset + 1)
                    line = program.line(place.line).text.strip()
                    print(f"{measure} ({len(wrong)}, {wrong[0]}): {path} {place!r} {line[:70]}")
    for measure in ("tokens", "functions", "nothing false"):
        counts = {fault: tally[measure, fault] for fault in FAULTS if tally[measure, fault]}
        shares = (
            f"{fault} {c[True] / c.total():.1%} of {c.total()}" for fault, c in counts.items()
        )
        print(f"{arguments.language}, {measure}: {', '.join(shares)}")


if __name__ == "__main__":
    main()
