"""Count the items of Cursorless's scope fixtures for which msggen has no structure.

python -m benchmarks languages.scopes CURSORLESS/resources/fixtures/scopes

An item is present if a structure of a matching kind has its ends, apart from a closing semicolon.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.languages.broken import structures
from msggen import Program

FOLDERS = {
    "python": "python",
    "c": "c",
    "cpp": "cpp",
    "java": "java",
    "javascript.core": "javascript",
    "typescript.core": "typescript",
}
# Each scope that msggen has a noun for, by the start of its name.
KINDS = {
    "anonymousFunction": ("lambda", "function"),
    "argument.actual": ("argument",),
    "argument.formal": ("parameter",),
    "branch.switchCase": ("case_branch",),
    "class": ("class", "record"),
    "condition": ("condition",),
    "functionCall": ("call",),
    "ifStatement": ("statement",),
    "name": ("declared_name",),
    "namedFunction": ("function", "method", "constructor"),
    "regularExpression": ("regex",),
    "statement": ("statement", "declaration", "import", "function", "method", "class", "record"),
    "type": ("type",),
    "value": ("value",),
}
CONTENT = re.compile(r"Content\] =(?:\n\[.*\] =)* (\d+):(\d+)-(\d+):(\d+)")


def items_in(path: Path, language: str) -> Iterator[tuple[str, bool]]:
    """The text of each item, and whether msggen has it."""
    scope = path.stem.rstrip("0123456789")
    kinds = next((KINDS[key] for key in KINDS if f"{scope}.".startswith(f"{key}.")), ())
    if not kinds or "iteration" in scope:
        return
    text, expected = path.read_text().split("\n---\n", 1)
    program = Program(text, language)
    ours = {(start, end) for _, start, end in structures(program, kinds)}
    for match in CONTENT.finditer(expected):
        first, start, last, end = map(int, match.groups())
        start, end = program.line(first + 1).start + start, program.line(last + 1).start + end
        item = text[start:end].rstrip(";")
        yield item, (start, start + len(item)) in ours


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--show", action="store_true", help="list each absent item")
    arguments = parser.parse_args()
    for folder, language in FOLDERS.items():
        tally: Counter[bool] = Counter()
        for path in sorted((arguments.folder / folder).rglob("*.scope")):
            for item, is_present in items_in(path, language):
                tally[is_present] += 1
                if arguments.show and not is_present:
                    print(f"  {path.stem}: {item[:50]!r}")
        print(f"{language}: {tally[False]} of {tally.total()} absent")


if __name__ == "__main__":
    main()
