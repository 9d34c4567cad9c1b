"""Whether the lessons refuse wrong answers and pass right ones. It needs Free Pascal.

The answers are in lesson_answers.txt. With --mutants, each solution is also changed by rule, one
token at a time; a mutant that passes is printed, to be read, since it may still be right.
"""

import argparse
import re
import statistics
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from msggen import Program
from tutor_demo.checker import check
from tutor_demo.compiler import Executable, prepare
from tutor_demo.course.judging import judge
from tutor_demo.course.lessons import Lesson
from tutor_demo.course.loading import built_in_course

_SWAPS = {
    **{"+": "-", "-": "+", "*": "+", "div": "mod", "mod": "div", "and": "or", "or": "and"},
    **{"<": "<=", "<=": "<", ">": ">=", ">=": ">", "<>": "=", "=": "<>", "true": "false"},
    **{"false": "true", "to": "downto", "downto": "to", "write": "writeln", "not": ""},
}


def written_answers() -> dict[str, list[tuple[bool, str]]]:
    """For each lesson's name, whether each answer is right, and the changes that make it."""
    answers = defaultdict(list)
    for line in Path(__file__).with_name("lesson_answers.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            name = line.strip("[]")
        elif line.startswith(("-", "+")):
            answers[name].append((line[0] == "+", line[2:]))
    return answers


def changed(lesson: Lesson, changes: str) -> Program:
    text = lesson.solution
    for change in changes.split(" && "):
        old, new = (side.strip() for side in change.split("=>"))
        found = re.search(r"\s+".join(map(re.escape, old.split())), text)
        assert found, f"{lesson.name} has no {old!r}"
        text = text[: found.start()] + new + text[found.end() :]
    return Program(text)


def mutants(lesson: Lesson) -> Iterator[tuple[str, Program]]:
    """Each operator swapped, and each number raised by 1, from the first "begin" on."""
    text = lesson.solution
    for token in Program(text).tokens:
        new = str(int(token.text) + 1) if token.text.isdecimal() else _SWAPS.get(token.text)
        if new is not None and token.start > text.index("begin"):
            mutant = Program(text[: token.start] + new + text[token.end :])
            yield mutant.line(token.line).text.strip(), mutant


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", help="the names of lessons; all by default")
    parser.add_argument("--mutants", action="store_true")
    arguments = parser.parse_args()
    answers, counts, seconds = written_answers(), Counter(), []
    for lesson in built_in_course().lessons:
        if arguments.lessons and lesson.name not in arguments.lessons:
            continue
        if arguments.mutants:
            cases = [("mutant", *mutant) for mutant in mutants(lesson)]
        else:
            cases = [
                ("right" if right else "wrong", changes, changed(lesson, changes))
                for right, changes in answers[lesson.name]
            ]
        for kind, label, program in cases:
            if not isinstance(prepare(program), Executable):
                result = "does not compile"
            else:
                started = time.perf_counter()
                passed = not check(program).errors and judge(lesson, program).passed
                result = "passed" if passed else "refused"
                if passed:
                    seconds.append(time.perf_counter() - started)
            counts[kind, result] += 1
            if result != ("passed" if kind == "right" else "refused"):
                print(f"{lesson.name}: {kind}, {result}: {label}", flush=True)
    for (kind, result), count in sorted(counts.items()):
        print(f"{kind}, {result}: {count}")
    if seconds:
        print(f"to pass: median {statistics.median(seconds):.2f} s, at most {max(seconds):.2f} s")
    expected = {("right", "passed"), ("wrong", "refused")}
    sys.exit(not arguments.mutants and set(counts) != expected)


if __name__ == "__main__":
    main()
