"""A second family of simulated listeners, who are far less alike than real people.

It shares no formula for following a reference with `msggen.analysis.listeners`. These people move
their eyes from place to place, read by the syllable, and must hold each step in mind. They differ
widely in every rate, and most have several difficulties.
"""

import math
import re
from collections.abc import Iterator
from pathlib import Path
from statistics import NormalDist

import numpy as np

from benchmarks.learning.cases import Case
from benchmarks.learning.limit import Family
from msggen import Program, Span
from msggen.analysis.listeners import Listener, text_around
from msggen.analysis.simulation.sessions import Array, Scenario
from msggen.reference import Reference, Step, View

# Seconds per unit of each effort, for the median person with no difficulty.
RATES = {
    "react": 0.6,
    "read": 0.22,
    "decode": 0.08,
    "remember": 0.15,
    "move": 0.06,
    "highlight": 0.25,
    "blink": 0.3,
    "arrow": 0.25,
    "count": 0.2,
    "reverse": 0.08,
    "search": 0.12,
    "number": 0.2,
    "relate": 0.35,
    "term": 0.2,
}
# What each difficulty multiplies, at its median severity.
DIFFICULTIES = {
    "colour": {"highlight": 10},
    "small signs": {"arrow": 6, "decode": 3},
    "narrow sight": {"move": 4, "highlight": 3, "blink": 3, "arrow": 3, "search": 2},
    "numerals": {"number": 7},
    "counting": {"count": 3, "reverse": 8},
    "reading": {"read": 2.5, "decode": 4, "term": 2},
    "memory": {"remember": 6, "relate": 2},
    "searching": {"search": 4},
}
DIFFICULTY_CHANCE = 0.3
# Standard deviations in the logarithm of all rates, of each alone, and of a difficulty's severity.
SPEED_SPREAD, RATE_SPREAD, SEVERITY_SPREAD = 0.3, 0.6, 0.5

_EXTRA = np.array([[each.get(name, 1) - 1 for name in RATES] for each in DIFFICULTIES.values()])
_SYLLABLE = re.compile(r"[aeiouy]+|\d", re.IGNORECASE)
_SIGN = re.compile(r"[^\w\s']")
_EVERYDAY_NOUNS = ("word", "line", "number", "comma", "full_stop", "point")


def efforts(reference: Reference, view: View) -> Array:
    """How much of each effort in `RATES` it takes to follow the reference."""
    phrase, steps = reference.phrase, reference.steps
    total = dict.fromkeys(RATES, 0.0) | {
        "read": len(_SYLLABLE.findall(phrase)) / 1.4,
        "decode": len(_SIGN.findall(phrase)),
        "remember": (len(steps) - 1) ** 1.5,
        "term": sum(step.noun not in _EVERYDAY_NOUNS for step in steps),
    }
    eye = view.cursor or reference.span.program.span(0, 0)
    for done, step in enumerate(steps):
        for effort, amount in _follow(step, eye, *text_around(step, steps[:done])):
            total[effort] += amount
        eye = step.span
    return np.array(list(total.values()))


def _follow(step: Step, eye: Span, before: str, after: str) -> Iterator[tuple[str, float]]:
    lines = abs(step.span.line - eye.line)
    distance = math.hypot(lines, (step.span.column - eye.column) / 2)
    yield "move", math.log2(1 + distance)
    match step.selector:
        case "highlight":  # A small patch of colour far from the eye is the hardest to see.
            yield "highlight", 0.5 + (1 + distance / 10) / math.sqrt(1 + len(step.span.text))
        case "blink":
            yield "blink", 1 + distance / 60
        case "arrow":
            yield "arrow", 1 + math.sqrt(distance) / 5
        case "number":
            yield "number", len(str(step.index)) / 2 + math.log2(1 + lines) / 2
        case "column":
            yield "number", 6 + math.sqrt(step.span.column)
        case "ordinal" | "from_last" | "name" | "name_from_last" | "only":
            backwards, count = step.selector.endswith("from_last"), step.index or 0
            passed = after if backwards else before
            yield "count", count**1.25
            yield "reverse", count * backwards
            if step.noun != "line":
                yield "search", (len("".join(passed.split())) / 12) ** 0.7
        case _:
            yield "relate", 1 + lines / 8


def rates(normals: Array) -> Array:
    """A person's rates from each row of standard normal numbers."""
    cuts = np.cumsum([1, len(RATES), len(DIFFICULTIES)])
    speed, own, has, severity = np.split(normals, cuts, axis=1)
    hindered = has < NormalDist().inv_cdf(DIFFICULTY_CHANCE)
    multiples = 1 + (hindered * np.exp(SEVERITY_SPREAD * severity)).dot(_EXTRA)
    return multiples * np.exp(SPEED_SPREAD * speed + RATE_SPREAD * own) * list(RATES.values())


FAMILY = Family(efforts, 1 + len(RATES) + 2 * len(DIFFICULTIES), rates)


def make_listener(kind: str, seed: int) -> Listener:
    [own] = rates(np.random.default_rng([seed, 8]).standard_normal((1, FAMILY.size)))
    return Listener(kind, dict(zip(RATES, own.tolist(), strict=True)), efforts)


_PATHS = sorted((Path(__file__).parents[1] / "pascal" / "held_out").glob("*.pas"))
CASE = Case(
    Scenario(("second family",), make_listener=make_listener),
    programs=tuple(map(Program.read, _PATHS)),
)
"""They are also shown other programs than the first family."""
