"""How often the first place named is wrong, for the checker and for Free Pascal.

python -m benchmarks.checker_places [--set held_out] [--seed 1] [--count 300] [--misses]
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from benchmarks.checker_mutations import BLIND, TYPICAL, Mutant, mutants
from msggen import Program, Span
from tutor_demo.checker import check
from tutor_demo.compiler import CompilerError, compiled

PROGRAMS = Path(__file__).parent / "pascal"


def read_set(name: str) -> list[Program]:
    return [Program.read(path) for path in sorted((PROGRAMS / name).glob("*.pas"))]


def rejected(candidates: Iterable[Mutant]) -> Iterator[tuple[Mutant, Span]]:
    """The mutants that Free Pascal rejects, each with the place of its first error."""
    for mutant in candidates:
        try:
            with compiled(mutant.program) as build:
                if build.findings:
                    yield mutant, build.findings[0].span
        except CompilerError:  # rejected with no place, as for a unit that cannot be found
            continue


def measure(cases: Iterable[tuple[Mutant, Span]], show_misses: bool) -> dict[str, Counter[str]]:
    rows: dict[str, Counter[str]] = {}
    total: Counter[str] = Counter()
    for mutant, compilers in cases:
        report = check(mutant.program)
        ours = report.findings[0].span if report.findings else None
        marks = Counter(mistakes=1, several=len(report.findings) > 1)
        for who, span in (("checker", ours), ("fpc", compilers)):
            marks[f"{who} place"] = not (span and mutant.is_at(span))
            marks[f"{who} line"] = not (span and mutant.is_on_line(span))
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
    parser.add_argument("--set", default="held_out", choices=["held_out", "development"])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=300, help="mistakes in each of two families")
    parser.add_argument("--misses", action="store_true", help="print each wrong place")
    options = parser.parse_args()
    programs, rng = read_set(options.set), random.Random(options.seed)
    columns = ["mistakes", "checker place", "fpc place", "checker line", "fpc line", "several"]
    for family, changes in (("Typical mistakes", TYPICAL), ("Blind changes", BLIND)):
        cases = islice(rejected(mutants(programs, changes, rng)), options.count)
        rows = measure(cases, options.misses)
        print(f"\n{family + ': wrong':<26}" + "".join(f"{column:>15}" for column in columns))
        for kind, counts in rows.items():
            print(f"{kind:<26}" + "".join(f"{counts[column]:>15}" for column in columns))


if __name__ == "__main__":
    main()
