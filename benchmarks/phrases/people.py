"""Reading words that people wrote, from two public repositories.

python -m benchmarks.phrases.people --django ase15-django-dataset/django
python -m benchmarks.phrases.people --serenade serenade/core/src/test/resources

The first has a line of English for each line of Python. The second has spoken commands, of which
those are taken that select something.
"""

import argparse
import random
import textwrap
from collections import Counter
from pathlib import Path

from benchmarks.phrases.measure import same_place
from msggen import AmbiguousPlaceError, Error, Program, resolve

LINES = 50
SUITES = {
    "base": "python",
    "python": "python",
    "java": "java",
    "javascript": "javascript",
    "cplusplus": "cpp",
}


def outcome(program, phrase, fits, previous=None):
    try:
        return "right" if fits(resolve(program, phrase, previous=previous)) else "wrong"
    except AmbiguousPlaceError as error:
        fitting = [fits(place) for place in error.candidates[:3]]
        return "offered first" if any(fitting[:1]) else "offered" if any(fitting) else "asked"
    except Error:
        return "refused"


def django_outcomes(folder):
    """Ten lines of each of 60 stretches of the code. Any place on the right line will do."""
    code, words = (
        (folder / name).read_text("utf-8").splitlines() for name in ("all.code", "all.anno")
    )
    draw = random.Random(0)
    for first in draw.sample(range(0, len(code) - LINES, LINES), 60):
        lines = [line.strip() for line in code[first : first + LINES]]
        program = Program("\n".join(lines), "python")
        for at in draw.sample([at for at, line in enumerate(lines) if lines.count(line) == 1], 10):
            yield outcome(
                program, words[first + at][:1000], lambda place, at=at: place.line == at + 1
            )


def serenade_outcomes(folder):
    import yaml

    for suite, language in SUITES.items():
        for test in yaml.safe_load((folder / f"{suite}.yaml").read_text("utf-8"))["tests"].values():
            verb, _, phrase = test.get("transcript", "").partition(" ")
            parts = textwrap.dedent(test.get("after", "")).split("<>")
            if verb == "select" and len(parts) == 3 and "filename" not in test:
                program = Program("".join(parts), language)
                wanted = program.span(len(parts[0]), len(parts[0]) + len(parts[1]))
                cursor = min(max(test.get("before", "").find("<>"), 0), len(program.text))
                fits = lambda place, wanted=wanted: same_place(place, wanted)  # noqa: E731
                yield outcome(program, phrase, fits, program.span(cursor, cursor))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--django", type=Path)
    parser.add_argument("--serenade", type=Path)
    options = parser.parse_args()
    for folder, outcomes in (
        (options.django, django_outcomes),
        (options.serenade, serenade_outcomes),
    ):
        if folder:
            counts = Counter(outcomes(folder))
            print(f"{folder}, of {counts.total()}: {dict(counts.most_common())}")


if __name__ == "__main__":
    main()
