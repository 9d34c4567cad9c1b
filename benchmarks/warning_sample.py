"""The warnings on some programs: how many, how long they take, and a sample to read.

python -m benchmarks.warning_sample [PATH ...] [--list FILE] [--sample 50] [--mend]

`--list` names a text file with one path on each line. With no path and no list it
reads the first-course programs of the benchmarks.
"""

import argparse
import random
import statistics
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from benchmarks.checker_places import PROGRAMS
from benchmarks.corpus import listed_files
from msggen import Error, Program
from tutor_demo.checker import Finding, Report, check
from tutor_demo.checker.checking import typed_tree
from tutor_demo.checker.warnings import find_warnings
from tutor_demo.cli.inputs import inputs_at

MOST_FIXES = 30


def milliseconds_for_200_lines() -> tuple[float, float]:
    """The median processor time of a whole check, and of its warnings."""
    text = Program.read(PROGRAMS / "development" / "shop.pas").text
    whole, warnings = [], []
    for _ in range(21):
        tree = typed_tree(Program(text))
        started = time.process_time()
        find_warnings(tree)
        between = time.process_time()
        check(Program(text))
        warnings.append(between - started)
        whole.append(time.process_time() - between)
    return 1000 * statistics.median(whole), 1000 * statistics.median(warnings)


def after_fixes(report: Report, folder: Path) -> Report:
    """The report once the first error has been fixed again and again, as far as that goes."""
    for _ in range(MOST_FIXES):
        if not report.errors or not (fix := report.errors[0].fix):
            break
        report = check(Program(fix.apply()), folder)
    return report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*")
    parser.add_argument("--list", type=Path)
    parser.add_argument("--sample", type=int, default=0, help="how many warnings to print")
    parser.add_argument("--mend", action="store_true", help="first apply the fixes of errors")
    options = parser.parse_args()
    print("200 lines: {:.0f} ms, of which warnings {:.0f} ms".format(*milliseconds_for_200_lines()))
    found: list[tuple[str, Finding]] = []
    programs = 0
    paths = [*options.paths, *(listed_files(options.list) if options.list else ())]
    for given in inputs_at(map(str, paths or [PROGRAMS])):
        with suppress(Error):
            report = check(given.read(None), given.folder)
            if options.mend:
                report = after_fixes(report, given.folder)
            if not report.errors and not report.declined:
                programs += 1
                found += [(given.name, finding) for finding in report.findings]
    warned = len({name for name, _ in found})
    print(f"{programs} programs with no error, {warned} with warnings, {len(found)} warnings")
    for code, count in Counter(finding.code for _, finding in found).most_common():
        print(f"{count:>5}  {code}")
    for name, finding in sorted(
        random.Random(1).sample(found, min(options.sample, len(found))), key=lambda pair: pair[0]
    ):
        print(f"{name}:{finding.span.line}: {finding.explanation} [{finding.code}]")
        print(f"    {finding.span.program.line(finding.span.line).text.strip()}")


if __name__ == "__main__":
    main()
