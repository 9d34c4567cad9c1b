"""The checker beside Free Pascal on real students' programs, which are not part of this project.

python -m benchmarks checker.students LIST [--labels FILE] [--show]

LIST is a text file with one path on each line. `--show` prints each program that either tool
rejects, with what both say first, to be read and labelled. `--labels` scores both by such labels.
"""

import argparse
import csv
import hashlib
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.corpus import listed_files, readable
from msggen import Program
from tutor_demo.checker import Report, check

# Only Windows has wincrt, where many of the programs were written. A macro puts crt in its place.
FPC = ("fpc", "-s", "-l-", "-v0e", "-Sm")
_ERROR = re.compile(r"^(?:.*\((\d+)(?:,\d+)?\) )?(?:Error|Fatal): (.*)", re.MULTILINE)


class Rejection(NamedTuple):
    line: int | None
    message: str


class Case(NamedTuple):
    path: Path
    program: Program
    report: Report
    rejection: Rejection | None
    milliseconds: float

    @property
    def digest(self) -> str:
        """Names the file in the labels, wherever it lies."""
        return hashlib.sha256(self.path.read_bytes()).hexdigest()[:12]


def first_rejection(path: Path, program: Program) -> Rejection | None:
    """The first error of fpc with its usual options, for the file's own bytes in its own folder."""
    names_crt = any(token.text.lower() == "crt" for token in program.tokens)
    stand_in = "-dwincrt:=strings" if names_crt else "-dwincrt:=crt"
    with tempfile.TemporaryDirectory() as folder:
        command = [*FPC, stand_in, f"-FE{folder}", str(path.resolve())]
        done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    error = _ERROR.search(done.stdout.decode(errors="replace"))
    return Rejection(int(error[1]) if error[1] else None, error[2]) if error else None


def cases_of(paths: Sequence[Path]) -> Iterator[Case]:
    check(Program("uses crt; begin end."))  # the first check loads the tables
    for path, program in readable(paths):
        started = time.process_time()
        report = check(program, path.parent)
        milliseconds = 1000 * (time.process_time() - started)
        yield Case(path, program, report, first_rejection(path, program), milliseconds)


def print_share(name: str, count: int, total: int) -> None:
    print(f"{name:<58}{count:>4} of {total:<4}{count / max(total, 1):>7.1%}")


def print_agreement(cases: Sequence[Case]) -> None:
    rejected = [case.report for case in cases if case.rejection]
    accepted = [case.report for case in cases if not case.rejection]
    silent = sum(not report.errors and not report.declined for report in rejected)
    print_share("Rejected by fpc", len(rejected), len(cases))
    print_share("Silent where fpc rejects", silent, len(rejected))
    print_share("Declined", sum(bool(case.report.declined) for case in cases), len(cases))
    print_share("Errors where fpc accepts", sum(bool(r.errors) for r in accepted), len(accepted))


def print_times(cases: Sequence[Case]) -> None:
    for name, fewest, most in (("All programs", 0, 10**6), ("150 to 250 lines", 150, 250)):
        times = [c.milliseconds for c in cases if fewest <= c.program.index.lines.counted <= most]
        if times:
            median, worst = statistics.median(times), max(times)
            print(f"{name}: median {median:.0f} ms, worst of {len(times)} {worst:.0f} ms")


def is_among(line: int | None, labelled: str) -> bool:
    return bool({str(line), "any"} & set(labelled.split()))


def print_scores(cases: Sequence[Case], labels_file: Path) -> None:
    """The first lines of the labels' file explain its columns."""
    lines = labels_file.read_text("utf-8").splitlines()
    rows = csv.DictReader(line for line in lines if not line.startswith("#"))
    labels = {row["digest"]: row for row in rows}
    rejected = [case for case in cases if case.rejection]
    labelled = [(case, labels[case.digest]) for case in rejected if case.digest in labels]
    print_share("Labelled", len(labelled), len(rejected))
    ours = advised = theirs = theirs_after_gap = 0
    for case, label in labelled:
        if case.report.errors and is_among(case.report.errors[0].span.line, label["lines"]):
            ours += 1
            advised += case.report.errors[0].code == label["right_advice"]
        theirs += is_among(case.rejection.line, label["lines"])
        theirs_after_gap += is_among(case.rejection.line, f"{label['lines']} {label['after_gap']}")
    print_share("Checker: the right line, with right advice", advised, len(labelled))
    print_share("Checker: the right line", ours, len(labelled))
    print_share(
        "fpc: the right line, or that of the token after a gap", theirs_after_gap, len(labelled)
    )
    print_share("fpc: the right line", theirs, len(labelled))


def show(case: Case) -> None:
    print(f"\n{case.digest} {case.path}\n  fpc: {case.rejection and tuple(case.rejection)}")
    named = [case.rejection.line] if case.rejection and case.rejection.line else []
    for error in case.report.errors[:1]:
        place = f"{error.file or ''}{error.span.line}:{error.span.column}"
        print(f"  checker: {place} {error.explanation} {error.repair} [{error.code}]")
        named.append(error.span.line)
    if not case.report.errors:
        print(f"  checker: {case.report.declined or 'no error'}")
    for number in range(1, case.program.index.lines.counted + 1):
        if any(-3 <= number - line <= 1 for line in named):
            print(f"{number:>6} | {case.program.line(number).text.expandtabs(2)[:120].rstrip()}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list", type=Path)
    parser.add_argument("--labels", type=Path)
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    cases = list(cases_of(listed_files(options.list)))
    print_agreement(cases)
    print_times(cases)
    if options.labels:
        print_scores(cases, options.labels)
    for case in cases if options.show else ():
        if case.rejection or case.report.errors or case.report.declined:
            show(case)


if __name__ == "__main__":
    main()
