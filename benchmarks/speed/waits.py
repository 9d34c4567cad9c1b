"""Everything that a person waits on, in each locale, step by step beside an earlier release.

python -m benchmarks speed.waits OLD_PYTHON FOLDER [--only SCENE] [--processor]

OLD_PYTHON has the earlier release installed, with the extras `mcp` and `lsp`. FOLDER holds
students' Pascal. A small input is one of those that has about 50 lines, and a long one is among the
longest. A large one is a file of about 5,000 lines from `fpc-source`. Each round takes other files.
"""

import argparse
import random
import sys
from collections import defaultdict
from itertools import zip_longest
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.corpus import pascal_files, programs_of, readable
from benchmarks.speed import scenes
from benchmarks.speed.processes import Side
from benchmarks.speed.scenes import assignments
from tutor_demo.checker import check

LOCALES = ("en", "es", "pt")
ALLOWED = 1.2
SCENES = {
    "library": (("small", "large"), LOCALES),
    "commands": (("small", "large"), LOCALES),
    "logs": (("small", "large"), ("en",)),
    "mcp": (("small", "large"), LOCALES),
    "checking": (("small", "long"), LOCALES),
    "editor": (("small", "long"), LOCALES),
    "plain": (("small", "long"), LOCALES),
    "screen": (("small", "large"), LOCALES),
    "lessons": (("small",), LOCALES),
}


def inputs(folder: Path, rounds: int, draw: random.Random) -> dict[str, list]:
    students = [program for _, program in readable(pascal_files(folder))]
    students = [each for each in students if assignments(each) and not check(each).errors]
    students.sort(key=lambda program: -program.index.lines.counted)
    small = [program for program in students if 40 <= program.index.lines.counted <= 60]
    large = [each for each in programs_of(5000, 4 * rounds, draw) if len(assignments(each)) > 100]
    return {"small": draw.sample(small, rounds), "long": students[:rounds], "large": large[:rounds]}


def play(scene: str, program, pythons: dict[str | None, str]):
    """Each step is taken by every side before the next, so that all share the machine's moods."""
    with TemporaryDirectory() as folder:
        sides = [Side(path, locale, Path(folder, str(locale))) for locale, path in pythons.items()]
        for side in sides:
            side.home.mkdir()
        plays = [getattr(scenes, scene)(side, scenes.Sample(program, side)) for side in sides]
        for steps in zip_longest(*plays):
            yield from ((side.locale, *step) for side, step in zip(sides, steps) if step)  # noqa: B905


def report(title: str, seconds: dict[str | None, list[float]]) -> float:
    """Print a row, and give the worst locale's median ratio to the earlier release's same step."""
    old = seconds.get(None)
    ratios = [
        median(new / before for new, before in zip(seconds[locale], old, strict=True))
        for locale in LOCALES
        if old and locale in seconds
    ]
    cells = [f"{median(seconds[s]) * 1e3:.2f}" if s in seconds else "" for s in (None, *LOCALES)]
    print(f"| {title} | {' | '.join(cells)} | {f'{max(ratios):.2f}' if old else ''} |", flush=True)
    return max(ratios, default=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old_python", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", action="append", choices=SCENES)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0, help="picks the files")
    parser.add_argument("--processor", action="store_true", help="for a busy machine")
    options = parser.parse_args()
    programs, slower = inputs(options.folder, options.rounds, random.Random(options.seed)), []
    for size, chosen in programs.items():
        print(f"Lines, {size}:", *(program.index.lines.counted for program in chosen))
    print("\n| Median ms | Earlier | en | es | pt | Worst ratio |\n|---|--:|--:|--:|--:|--:|")
    for scene in options.only or SCENES:
        sizes, locales = SCENES[scene]
        pythons = {None: str(options.old_python.absolute())} | dict.fromkeys(
            locales, sys.executable
        )
        for size in sizes:
            steps = defaultdict(lambda: defaultdict(list))
            for program in programs[size]:
                for locale, name, wait in play(scene, program, pythons):
                    steps[name][locale].append(wait.processor if options.processor else wait.clock)
            for name, seconds in steps.items():
                title = f"{scene}, {size}: {name}"
                if report(title, seconds) > ALLOWED and not name.startswith("reading"):
                    slower.append(title)
    print("\nMore than a fifth slower, reading aside:", "; ".join(slower) or "nothing")


if __name__ == "__main__":
    main()
