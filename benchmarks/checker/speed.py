"""How long a check takes: the first in a process, 200 lines, longer programs and hostile text.

python -m benchmarks checker.speed
"""

import random
import statistics
import time
from itertools import islice

from benchmarks.checker.mutations import BLIND, TYPICAL, mutants
from benchmarks.checker.places import PROGRAMS
from msggen import Program
from tutor_demo.checker import check

HOSTILE = {
    "10,000 nested begins": "begin " * 10_000 + "end " * 10_000 + ".",
    "the same, one end short": "begin\n" * 10_000 + "end\n" * 9_999 + ".",
    "a megabyte on one line": "begin writeln(" + "'word '," * 120_000,
    "one word 100,000 times": "word " * 100_000,
    "one word 49,000 times": "word " * 49_000,
}


def milliseconds(text: str) -> float:
    """From the text to the report, lexing included."""
    started = time.process_time()
    check(Program(text))
    return 1000 * (time.process_time() - started)


def main() -> None:
    shop = Program.read(PROGRAMS / "development" / "shop.pas")
    print(f"{'first check in a process':<36}{milliseconds(shop.text):>8.0f} ms")
    valid = statistics.median(milliseconds(shop.text) for _ in range(21))
    print(f"{'200 lines, valid':<36}{valid:>8.0f} ms")
    rng = random.Random(1)
    once = [m.program.text for m in islice(mutants([shop], TYPICAL | BLIND, rng), 390)]
    thrice = once
    for _ in range(2):
        changed = islice(mutants([Program(text) for text in thrice], TYPICAL, rng), 100)
        thrice = [mutant.program.text for mutant in changed]
    for name, texts in (("one change", once), ("three changes", thrice)):
        times = [milliseconds(text) for text in texts]
        median, worst = statistics.median(times), max(times)
        print(f"{'200 lines, ' + name:<36}{median:>8.0f} ms, worst of {len(times)} {worst:.0f} ms")
    for lines in (200, 2_000, 8_000):
        body = "  n := n + 1;\n" * lines
        text = f"var n: integer;\nbegin\n  if n > 0 then\n  begin\n    n := 0;\n{body}end."
        print(f"{f'{lines:,} lines, an end missing':<36}{milliseconds(text):>8.0f} ms")
    for name, text in HOSTILE.items():
        print(f"{name:<36}{milliseconds(text):>8.0f} ms")


if __name__ == "__main__":
    main()
