"""Run the real tools on lines with tabs, accents and emoji, and see which token `explain` names.

python -m benchmarks.languages.explain [--python EXECUTABLE ...]
python -m benchmarks.languages.explain --real FOLDER ... [--half 0|1] [--files N]

Each generated file has one mistake. For real files, see `real_messages`. A tool that is not
installed is passed over.
"""

import argparse
import io
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import chdir
from itertools import cycle, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.languages.real_messages import measure
from msggen import resolve
from msggen.diagnostics.explaining import explained
from msggen.diagnostics.reading import read_diagnostics


class Case(NamedTuple):
    """In the text, TEXT stands for a string's inside, TAB for blanks, and «» mark the mistake."""

    command: str
    file: str
    text: str
    encodings: tuple[str, ...] = ("utf-8", "utf-8-sig", "latin-1")


INSIDES = ("plain", "é", "Größe", "日本語", "😀", "e\u0301 ö 日本 😀😀", "a\tb")
LAYOUTS = (("\t", "\n"), (" ", "\r\n"), ("\t", "\r\n"), (" ", "\n"), ("\t", "\n"))
C = 'int main(void) {\nTABchar *s = "TEXT";TABint y=(1)+«totl»+(1);\n}\n'
C_SEMICOLON = 'void f(char *);\nint main(void) {\nTABf("TEXT")«»\nTABreturn 0;\n}\n'
PASCAL = "begin\nTABwriteln('TEXT',TAB(1)+«totl»+(1));\nend.\n"
JAVA = 'class A {\nTABString s = "TEXT";TABint y=(1)+«totl»+(1);\n}\n'
PYTHON = 'if 1:\nTABx = "TEXT",TAB(1)+«totl»+(1)\n'
PYTHON_SYNTAX = 'if 1:\nTABx = ["TEXT",TAB1,«,»1,2]\n'
PYTHON_COLON = 'if 1:\nTABif "TEXT"TAB== 1«»\nTABTABpass\n'
RUST = 'fn main() {\nTABlet _s = "TEXT";TABlet _y=1+«totl»+1;\n}\n'
JAVASCRIPT = 'if (1) {\nTABlet s = "TEXT";TABs=[1,]«]»+[1]\n}\n'
UNICODE = ("utf-8", "utf-8-sig")


def cases(pythons: list[str]) -> Iterator[Case]:
    for compiler in ("gcc", "clang"):
        yield Case(f"{compiler} -fsyntax-only -w", "a.c", C)
        yield Case(f"{compiler} -fsyntax-only -w -fdiagnostics-color=always", "a.c", C_SEMICOLON)
    yield Case("gcc -fsyntax-only -fno-diagnostics-show-caret", "a.c", C)
    yield Case("fpc -s", "a.pas", PASCAL)
    yield Case("javac -encoding ENCODING", "A.java", JAVA, ("utf-8", "latin-1"))
    for python, text in product(pythons, (PYTHON, PYTHON_SYNTAX, PYTHON_COLON)):
        yield Case(python, "a.py", "# coding: ENCODING\n" + text)
    for form in ("full", "concise", "sarif"):
        yield Case(
            f"ruff check --no-cache --select F821 --output-format {form}", "a.py", PYTHON, UNICODE
        )
    yield Case("mypy --show-column-numbers", "a.py", PYTHON, UNICODE)
    yield Case("rustc --emit=metadata", "a.rs", RUST, UNICODE)
    yield Case("node", "a.js", JAVASCRIPT)


def variants(case: Case) -> Iterator[tuple[str, str]]:
    """Each text with its encoding. The blanks and the line ends take turns."""
    pairs = product(INSIDES, case.encodings)
    for (inside, encoding), (blanks, line_end) in zip(pairs, cycle(LAYOUTS)):
        text = case.text.replace("TEXT", inside).replace("TAB", blanks).replace("\n", line_end)
        if encoding != "latin-1" or max(inside) <= "\xff":
            yield text, encoding


def verdict(case: Case, marked: str, encoding: str) -> str:
    """Run in an empty folder. The verdict is "right", "wrong", or "kept" for no place in words."""
    name = {"latin-1": "iso-8859-1"}.get(encoding, "utf-8")
    marked = marked.replace("ENCODING", name)
    Path(case.file).write_bytes(marked.replace("«", "").replace("»", "").encode(encoding))
    command = [*case.command.replace("ENCODING", name).split(), case.file]
    run = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=300)
    output = run.stdout
    messages = (item for item in read_diagnostics(io.BytesIO(output)) if not isinstance(item, str))
    first = next(messages, None)
    reference = first and explained(first, ["line_numbers"]).reference
    if not reference:
        return "kept"
    place = resolve(reference.span.program, reference.phrase)
    # A wrongly detected code page may change the letters, so places are compared by what follows.
    rest = marked[marked.index("«") + 1 :].replace("»", "")
    token = marked[marked.index("«") + 1 : marked.index("»")]
    return "right" if (place.text, place.program.text[place.start :]) == (token, rest) else "wrong"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", nargs="*", default=[sys.executable])
    parser.add_argument("--only", default="", help="only the commands that hold this text")
    parser.add_argument("--real", nargs="*", type=Path, help="folders of real code, which is run")
    parser.add_argument("--half", type=int, default=1, help="which half of the real files")
    parser.add_argument("--files", type=int, default=6, help="how many for each tool")
    arguments = parser.parse_args()
    if arguments.real:
        sys.exit(measure(arguments.real, arguments.half, arguments.files, arguments.only))
    total: Counter[str] = Counter()
    for case in cases(arguments.python):
        if arguments.only not in case.command or not shutil.which(case.command.split()[0]):
            continue
        tally: Counter[str] = Counter()
        with TemporaryDirectory() as folder, chdir(folder):
            for text, encoding in variants(case):
                tally[result := verdict(case, text, encoding)] += 1
                if result != "right":
                    print(f"  {result}: {text!r} in {encoding}")
        print(f"{case.command}: {dict(tally)}", flush=True)
        total += tally
    print(f"All: {dict(total)}")
    sys.exit(total["wrong"] > 0)


if __name__ == "__main__":
    main()
