"""Point at random places in real files, whole and broken, and read each reference back.

python -m benchmarks.languages.sweep python FOLDER
"""

import random
import sys
from collections import Counter
from itertools import islice

from benchmarks.languages.broken import FAULTS, removable, without
from benchmarks.languages.folders import folder_parser, programs_in
from benchmarks.saying.sweep import random_target
from msggen import CHANNELS, Error, Program, Span, references, resolve

KINDS = """call argument parameter statement block loop function method class declaration type
    condition heading body parentheses indentation""".split()  # noqa: SIM905
TARGETS = 6
REFERENCES = 10


def target_in(program: Program, draw: random.Random, fault: int | None) -> Span:
    """A structure, a place near the fault, or any place."""
    choice = draw.random()
    nest = program.index.structures(draw.choice(KINDS))
    if choice < 0.25 and nest.size:
        return program.span(*nest.bounds(draw.randrange(nest.size)))
    if choice < 0.6 and fault is not None:
        tokens = program.index.tokens
        near = tokens.after(fault) + draw.randint(-12, 12)
        return program.span(*tokens.bounds(min(max(near, 0), tokens.size - 1)))
    return random_target(program, draw)


def read_back(program: Program, draw: random.Random, fault: int | None) -> list[str | None]:
    """For each of some references, what is wrong with it."""
    target, previous = target_in(program, draw, fault), random_target(program, draw)
    channels = [channel for channel in CHANNELS if draw.random() < 0.4]
    listed = list(islice(references(target, channels=channels, previous=previous), REFERENCES))
    faults: list[str | None] = [] if listed else [f"no reference to {target!r} on {channels}"]
    for reference in listed:
        try:
            meant: object = resolve(program, reference.phrase, reference.marks, previous)
        except Error as error:
            meant = error
        wrong = f"{reference.phrase!r} gave {meant!r}, not {target!r} ({target.start}:{target.end})"
        faults.append(None if meant == target else wrong)
    return faults


def main() -> None:
    parser = folder_parser(__doc__)
    parser.add_argument("--references", type=int, default=20_000, help="stop after so many")
    arguments = parser.parse_args()
    draw = random.Random(arguments.seed)
    programs = list(programs_in(arguments))
    tally: Counter[str] = Counter()
    while tally["whole"] + tally["broken"] < arguments.references:
        path, program = draw.choice(programs)
        fault = None
        if draw.random() < 0.5 and (offsets := removable(program, draw.choice(FAULTS))):
            program = without(program, fault := draw.choice(offsets))
        for _ in range(TARGETS):
            for wrong in read_back(program, draw, fault):
                tally["whole" if fault is None else "broken"] += 1
                if wrong:
                    tally["wrong"] += 1
                    print(f"{path}, without offset {fault}: {wrong}", flush=True)
    print(
        f"{arguments.language}, {len(programs)} files: {tally['whole']:,} references in whole "
        f"files, {tally['broken']:,} in broken ones, {tally['wrong']} wrong"
    )
    sys.exit(tally["wrong"] > 0)


if __name__ == "__main__":
    main()
