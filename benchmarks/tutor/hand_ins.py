"""How long folders of programs take to mark, and whether confinement changes any result.

    python -m benchmarks tutor.hand_ins FOLDER...

Each program is run twice on a lesson about factorials, once with your rights: use trusted ones.
"""

import sys
import time
from functools import partial

from tutor_demo.cli.hand_ins import check_all
from tutor_demo.cli.inputs import inputs_at
from tutor_demo.course.lessons import Lesson, Test
from tutor_demo.course.marking import mark

_TESTS = (Test("5", numbers=(120,)), Test("7", numbers=(5040,)))


def main() -> None:
    lesson = Lesson("factorial", "Factorial", "Read n, and print n!.", "", tests=_TESTS)
    inputs, marks = inputs_at(sys.argv[1:]), []
    for confine in (True, False):
        started = time.perf_counter()
        hand_ins = check_all(inputs, None, partial(mark, lesson, confine=confine))
        seconds = time.perf_counter() - started
        marks.append([(one.name, [failure.code for failure in one.failures]) for one in hand_ins])
        passed = [one.name for one in hand_ins if one.result and not one.failures]
        stopped = sum(codes.count("stopped") for _, codes in marks[-1])
        print(
            f"{confine=}: {len(inputs)} files, {seconds:.1f} s, {stopped} runs stopped, {passed=}"
        )
    differing = [pair for pair in zip(*marks, strict=True) if pair[0] != pair[1]]
    print(f"{len(differing)} differ", *differing, sep="\n")


if __name__ == "__main__":
    main()
