"""What is wrong with a lesson that can still be taken. Its solution has passed its tests."""

import re
import time
from collections.abc import Iterator

from msgspec.structs import replace

from msggen import Program
from tutor_demo.checker import check
from tutor_demo.course.judging import failures, find_code, first_failure, with_outputs
from tutor_demo.course.lessons import Lesson
from tutor_demo.course.toml_lines import KeyPath
from tutor_demo.locales import tr

_RANDOMIZE = re.compile(r"(?i)\brandomize\b(\s*\(\s*\))?")
_RANDOM_RUNS = 20
_UNITS_WITH_A_CLOCK = ("sysutils", "dos")


def wrong_codes_in(lesson: Lesson) -> Iterator[tuple[KeyPath, str]]:
    """A code must be one that a learner can meet, who mends the mistakes in order or any last."""
    for index, mistake in enumerate(lesson.mistakes):
        codes: list[str] = []
        earlier, later = lesson.mistakes[:index], lesson.mistakes[index + 1 :]
        for mended in dict.fromkeys([earlier, earlier + later]):
            text = lesson.program
            for other in mended:
                text = text.replace(other.wrong, other.right, 1)
            codes += [finding.code for finding in check(Program(text)).findings]
        if mistake.code not in codes:
            codes += [verdict.code for _, verdict in failures(lesson, Program(text))]
        if mistake.code not in [*codes, "goal_missed"]:
            problem = tr('This mistake does not have the code "{code}".', code=mistake.code)
            if codes:
                problem += " " + tr('It has "{code}".', code=codes[0])
            yield ("mistakes", index, "code"), problem


def variation_in(lesson: Lesson) -> Iterator[tuple[KeyPath, str]]:
    """Run the solution again, at another time and with other random numbers."""
    settled, solution = with_outputs(lesson), Program(lesson.solution)
    tests = settled.tests
    if any(find_code(solution, unit) for unit in _UNITS_WITH_A_CLOCK):
        time.sleep(1)
    if find_code(solution, "randomize"):  # It would give the same numbers for a whole second.
        solution = Program(_RANDOMIZE.sub("randseed := GetProcessID", lesson.solution))
        settled = replace(settled, tests=tests * _RANDOM_RUNS)
    if failure := first_failure(settled, solution):
        problem = tr(
            'The solution of "{name}" does not print the same each time, so a right program can '
            'fail. Give its tests a "pattern" or "contains" that fits every run.',
            name=lesson.name,
        )
        yield ("tests", failure[0] % len(tests)) if lesson.tests else ("solution",), problem
