"""Write the checker's advice on students' programs as files that a rater can label.

python -m benchmarks checker.advice_sample LIST FOLDER

LIST has one path on each line. FOLDER gets `broken/` (those that fpc rejects), `seeded/` (valid
ones with one typical mistake put in) and `warnings/` (on those that fpc accepts).
"""

import random
import sys
import tempfile
from collections.abc import Iterator, Sequence
from difflib import unified_diff
from itertools import islice
from pathlib import Path

from benchmarks.checker.mutations import TYPICAL, mutants
from benchmarks.checker.students import Case, cases_of
from benchmarks.corpus import listed_files
from msggen import Program
from tutor_demo.checker import Finding
from tutor_demo.pointing.findings import in_full

SEEDED, MOST_WARNINGS = 40, 80


def numbered(program: Program) -> str:
    lines = program.text.splitlines()
    return "\n".join(f"{number:>4} | {line}" for number, line in enumerate(lines, 1))


def sheet(case: Case, finding: Finding | None) -> str:
    parts = [f"FREE PASCAL: {case.rejection or 'accepts it'}"]
    if finding is None:
        parts.append(f"CHECKER: {case.report.declined or 'no error'}")
    else:
        span, repair = finding.span, "none is made; the student follows the advice"
        if finding.fix:
            texts = (text.splitlines() for text in (span.program.text, finding.fix.apply()))
            repair = "\n" + "\n".join(unified_diff(*texts, "before", "after", n=1, lineterm=""))
        place = f"{finding.file.name if finding.file else 'line'} {span.line}:{span.column}"
        parts += f"CHECKER: {place} [{finding.code}] {in_full(finding)}", f"REPAIR: {repair}"
        if finding.file:
            parts.append(f"{finding.file.name}:\n{numbered(span.program)}")
    return "\n\n".join([*parts, f"PROGRAM {case.path.name}:\n{numbered(case.program)}\n"])


def seeded(valid: Sequence[Case]) -> Iterator[Case]:
    programs = [case.program for case in valid if len(case.program.tokens) > 30]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "seeded.pas")
        for mutant in mutants(programs, TYPICAL, random.Random(1)):
            path.write_text(mutant.program.text, "utf-8", newline="")
            yield from (case for case in cases_of([path]) if case.rejection)


def main() -> None:
    listing, folder = map(Path, sys.argv[1:])
    cases = list(cases_of(listed_files(listing)))
    valid = [case for case in cases if not case.rejection]
    broken = [case for case in cases if case.rejection]
    warnings = [(case, finding) for case in valid for finding in case.report.findings]
    samples = {
        "broken": [(case, next(iter(case.report.errors), None)) for case in broken],
        "seeded": [(c, next(iter(c.report.errors), None)) for c in islice(seeded(valid), SEEDED)],
        "warnings": random.Random(1).sample(warnings, min(len(warnings), MOST_WARNINGS)),
    }
    for name, sample in samples.items():
        (folder / name).mkdir(parents=True, exist_ok=True)
        for number, (case, finding) in enumerate(sample, 1):
            (folder / name / f"{number:02}.txt").write_text(sheet(case, finding), "utf-8")
        print(f"{len(sample):>4} {name}")


if __name__ == "__main__":
    main()
