"""A parser in C can end the whole process, so each text is read in a process of its own."""

import subprocess
import sys

import pytest

POINT_AT_THE_LAST_ONE = """
import sys
from msggen import Program, references, resolve
program = Program(sys.stdin.read(), sys.argv[1])
program.index.structures("call")
target = program.span(at := program.text.rindex("1"), at + 1)
assert resolve(program, next(references(target, channels=[])).phrase) == target
"""
BRACED = ("c", "cpp", "java", "javascript", "typescript")
DEPTH = 5000
CALLS = "f(" * DEPTH + "1" + ")" * DEPTH
BLOCKS = "if (a) {" * DEPTH + "f(1);" + "}" * DEPTH


def staircase(blank, heading="if a:"):
    return "".join(f"{blank * depth}{heading}\n" for depth in range(600)) + blank * 600 + "f('1')"


TEXTS = {
    "python by spaces": staircase(" "),
    "python by tabs": staircase("\t"),
    "python by form feeds": staircase("\f"),
    "python without colons": staircase(" ", "if a"),
    "python after comments": staircase(" ", "if a:\n# note"),
    "python calls": CALLS,
    "pascal calls": f"begin {CALLS} end.",
    "pascal blocks": "begin " * DEPTH + "f(1)" + " end" * DEPTH,
    **{f"{name} calls": f"int x = {CALLS};" for name in BRACED},
    **{f"{name} blocks": f"void g() {{{BLOCKS}}}" for name in BRACED},
}


@pytest.mark.parametrize("name", TEXTS)
def test_the_innermost_place_of_a_very_deep_text_can_be_pointed_at(name):
    command = [sys.executable, "-c", POINT_AT_THE_LAST_ONE, name.split()[0]]
    done = subprocess.run(command, input=TEXTS[name], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
