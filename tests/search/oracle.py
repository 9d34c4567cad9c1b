"""Appendix A as it is written: slow, and sharing no code with the engine.

It keeps the paper's list of substrings, lists ALL in full and tries every operator on it.
"""

import re
from collections import Counter
from itertools import pairwise
from math import log

PATTERNS = {"line": r"(?m)^.*$", "word": r"\w+", "semicolon": ";", "character": r"(?s)."}
MARKS = ("highlight", "blink", "arrow")


def apply_noun(text, noun, start, end):
    if noun == "all":
        return [(a, b) for a in range(start, end) for b in range(a + 1, end + 1)]
    found = (match.span() for match in re.finditer(PATTERNS[noun], text))
    return [(a, b) for a, b in found if start <= a and b <= end]


def apply_selectors(strings, channels):
    """Each selector that applies, with its index and the string that it leaves."""
    if all(first[1] <= second[0] for first, second in pairwise(strings)):
        for position, string in enumerate(strings):
            yield "ordinal", position + 1, string
            yield "from_last", len(strings) - position, string
        if len(strings) == 1:
            yield "only", None, strings[0]
    for style in channels:
        for string in strings:
            yield style, None, string


def all_references(text, target, channels=MARKS, current=None, steps=()):
    """Each is a tuple of steps: (noun, selector, index, among, bounds)."""
    current = current or (0, len(text))
    for noun in (*PATTERNS, "all"):
        strings = apply_noun(text, noun, *current)
        for selector, index, string in apply_selectors(strings, channels):
            holds_target = string[0] <= target[0] and target[1] <= string[1]
            if not holds_target or string == current:
                continue
            taken = (*steps, (noun, selector, index, len(strings), string))
            if string == target:
                yield taken
            elif noun != "all":
                free = [style for style in channels if style != selector]
                yield from all_references(text, target, free, string, taken)


def features(steps):
    total = Counter(constant=1)
    for noun, selector, index, among, _ in steps:
        total[f"noun_{noun}"] += 1
        total["ordinal_sum"] += index or 0
        if selector in MARKS:
            total[f"log_focus_{selector}"] += log(among)
            total[f"mark_{selector}"] += among == 1
    return +total
