"""How often the first place named is wrong, for the checker and for Free Pascal.

python -m benchmarks checker.places [FOLDER] [--seed 2] [--count 300] [--misses]

For a missing token, Free Pascal names the token after the gap, even on a later line. Its
convention counts as right for both tools, except in the columns marked "strict".
"""

import argparse
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from benchmarks.checker.mutations import BLIND, TYPICAL, Mutant, mutants
from benchmarks.corpus import pascal_files, readable
from msggen import Program, Span
from tutor_demo.checker import Report, check
from tutor_demo.compiler import CompilerError, compiled

PROGRAMS = Path(__file__).parents[1] / "pascal"


Case = tuple[Mutant, Span | None]
"""A mistake, and the place of Free Pascal's first error if it gives one."""


def first_error(program: Program) -> Span | None:
    with compiled(program) as build:
        return build.findings[0].span if build.findings else None


def read_programs(folder: Path) -> list[Program]:
    """The programs that both Free Pascal and the checker accept as they are."""
    programs = (program for _, program in readable(pascal_files(folder)))
    return [p for p in programs if check(p) == Report() and first_error(p) is None]


def rejected(candidates: Iterable[Mutant]) -> Iterator[Case]:
    for mutant in candidates:
        with suppress(CompilerError):  # rejected with no place, as for a unit that is not found
            if place := first_error(mutant.program):
                yield mutant, place


def written(listing: Path) -> Iterator[Case]:
    """The mistakes of a listing, whose first lines explain its form."""
    for line in listing.read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            continue
        name, marked = line.split(": ", 1)
        text = Program.read(listing.with_name(f"{name}.pas")).text
        before, wrong, right, after = re.split("[«→»]", marked)
        pattern = "({})({})({})".format(*map(re.escape, (before, right, after)))
        match = re.search(pattern.replace("⏎", r"\s+"), text)
        if match is None:
            raise ValueError(f"The program has no such piece: {line}")
        start, wrong = match.start(2), wrong.replace("⏎", "\n  ")
        program = Program(text[:start] + wrong + text[match.end(2) :])
        start += len(wrong) - len(wrong.lstrip())
        yield Mutant(name, program, start, start + len(wrong.lstrip())), first_error(program)


def measure(cases: Iterable[Case], show_misses: bool) -> dict[str, Counter[str]]:
    rows: dict[str, Counter[str]] = {}
    total: Counter[str] = Counter()
    for mutant, compilers in cases:
        report = check(mutant.program)
        ours = report.findings[0].span if report.findings else None
        marks = Counter(mistakes=1, several=len(report.findings) > 1)
        for who, span in (("checker", ours), ("fpc", compilers)):
            after_gap = span is not None and mutant.is_after_gap(span)
            for what, is_right in (("place", mutant.is_at), ("line", mutant.is_on_line)):
                is_wrong = span is None or not is_right(span)
                marks[f"{who} {what}"] = is_wrong and not after_gap
                marks[f"{who} {what}, strict"] = is_wrong
        rows.setdefault(mutant.kind, Counter()).update(marks)
        total.update(marks)
        if show_misses and marks["checker place"]:
            place = mutant.program.span(mutant.start, mutant.end)
            line = mutant.program.line(mutant.program.span(place.end, place.end).line)
            said = [(finding.code, finding.span, finding.repair) for finding in report.findings[:1]]
            print(f"{mutant.kind} {place} in {line.text.strip()!r}\n    {said or report.declined}")
    return {**dict(sorted(rows.items())), "all": total}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=PROGRAMS / "held_out")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--count", type=int, default=300, help="changes in each of two families")
    parser.add_argument("--misses", action="store_true", help="print each wrong place")
    options = parser.parse_args()
    programs, rng = read_programs(options.folder), random.Random(options.seed)
    print(f"{len(programs)} programs. Counts of first places and lines that are wrong:")
    families: dict[str, Iterable[Case]] = {
        name: islice(rejected(mutants(programs, changes, rng)), options.count)
        for name, changes in (("Typical changes", TYPICAL), ("Blind changes", BLIND))
    }
    if (listing := options.folder / "mistakes.txt").is_file():
        families["Written mistakes"] = written(listing)
    wrong = ["checker place", "fpc place", "checker line", "fpc line"]
    columns = ["mistakes", *wrong, *(f"{column}, strict" for column in wrong), "several"]
    for family, cases in families.items():
        print(f"\n{family:<26}", *columns, sep="  ")
        for kind, counts in measure(cases, options.misses).items():
            print(f"{kind:<26}", *(f"{counts[name]:>{len(name)}}" for name in columns), sep="  ")


if __name__ == "__main__":
    main()
