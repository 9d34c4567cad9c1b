"""Whether tracing changes what real programs do, and how long a traced run of a lesson takes.

python -m benchmarks tutor.tracing [FOLDER...]
"""

import random
import re
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median

from msggen import Error, Program
from tutor_demo.compiler import Executable, prepare
from tutor_demo.course.judging import folder_for
from tutor_demo.course.lessons import Test
from tutor_demo.course.loading import built_in_course

# Small numbers fit most questions, and the rare ones end most loops that wait for a last value.
ANSWERS = [*"123456789" * 4, "0", "-1", "0", "-1", "100", "1200", "9999"]
INPUTS = ["\n".join(random.Random(seed).choices(ANSWERS, k=3000)) for seed in range(3)]


def compare(path):
    text = re.sub(r"(?i)\brandomize\b(\(\))?", "randseed := 1", Program.read(path).text)
    plain = prepare(Program(text), path.parent, traced=False)
    if not isinstance(plain, Executable):
        return "does not compile"
    traced, verdict = prepare(Program(text), path.parent), "same"
    for typed in INPUTS:
        one, other = (run(executable, typed) for executable in (plain, traced))
        if (one.exit_code is None) != (other.exit_code is None):  # the short limit is not a fault
            one, other = (run(executable, typed, 10) for executable in (plain, traced))
        if not agree(one, other):
            varies = not all(agree(one, run(plain, typed)) for _ in range(5))
            return "varies without tracing" if varies else "DIFFERENT"
        verdict = verdict if other.trace else "same, but not traced"
    return verdict


def run(executable, typed, seconds=0.5):
    return executable.run(typed, time_limit=seconds, output_limit=200_000)


def agree(one, other):
    if one.exit_code is None and other.exit_code is None:  # one has come further than the other
        return one.output.startswith(other.output) or other.output.startswith(one.output)
    places = [each.finding and each.finding.span for each in (one, other)]
    return (one.output, one.exit_code, places[0]) == (other.output, other.exit_code, places[1])


def lesson_seconds(lesson):
    test = lesson.tests[0] if lesson.tests else Test()
    started = time.perf_counter()
    with folder_for(test) as folder:
        assert prepare(Program(lesson.solution)).run(f"{test.input}\n", folder=folder).trace
    return time.perf_counter() - started


def main(folders):
    for folder in folders:
        verdicts = Counter()
        for path in sorted(Path(folder).rglob("*.[pP][aA][sS]")):
            try:
                verdict = compare(path)
            except Error:
                verdict = "does not compile"
            verdicts[verdict] += 1
            if verdict not in ("same", "does not compile"):
                print(f"  {verdict}: {path}", flush=True)
        print(folder, dict(verdicts), flush=True)
    if not folders:
        seconds = [lesson_seconds(lesson) for lesson in built_in_course().lessons]
        print(f"{len(seconds)} lessons: median {median(seconds):.2f} s, most {max(seconds):.2f} s")


if __name__ == "__main__":
    main(sys.argv[1:])
