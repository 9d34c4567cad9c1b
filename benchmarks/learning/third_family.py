"""Simulated people who follow a phrase to a place in a short Pascal program.

They read the phrase, then take its steps in turn, each from where the last left their eyes.
Marks pop out, line numbers are homed in on, names are scanned for among look-alikes, and long
counts get lost and restarted. Steps that do not fit in memory send them back to the phrase.
People differ mostly in overall speed; a few have a difficulty that slows some efforts a lot.
"""

import math

import numpy as np

from msggen.analysis.listeners import Listener
from msggen.reference import Reference, Step, View

TIMING: dict[str, float] = {
    "noise": 0.36,
    "noise_spread": 0.25,
    "correlation": 0.15,
    "practice": 0.24,
    "outliers": 0.015,
    "walk_aways": 0.003,
}
MEDIAN_SECONDS = {
    "react": 0.65,
    "read": 0.25,  # per word
    "spell": 0.11,  # per quoted symbol
    "highlight": 0.32,
    "blink": 0.36,
    "arrow": 0.48,
    "gaze": 0.12,  # per bit of distance
    "scroll": 1.1,
    "lookup": 0.55,  # per numbered place
    "scan": 0.21,  # per fixation
    "count": 0.31,  # per item
    "structure": 0.8,  # per construct recognised
    "memory": 0.45,  # per look back at the phrase
}
# Share of people, and the typical factor on each effort affected.
DIFFICULTIES = [
    (0.06, {"read": 1.7, "spell": 2.0, "scan": 1.4, "memory": 1.4}),  # dyslexia
    (0.03, {"count": 2.0, "lookup": 1.7}),  # dyscalculia
    (0.03, {"highlight": 3.0}),  # poor colour vision
    (0.015, {"gaze": 2.5, "scan": 2.0, "arrow": 2.5, "blink": 1.8, "scroll": 1.8}),  # magnifier
    (0.04, {"memory": 2.2, "count": 1.4}),  # distractible
    (0.12, {"structure": 2.0, "spell": 1.3}),  # new to Pascal
]
MARKS = {"highlight", "blink", "arrow"}
SEARCHES = {"name", "name_from_last", "only"}
CONSTRUCTS = {"title", "unique", "declaring", "closing", "body_start"}
ADJACENT = {"after", "before", "with", "opening", "at_start", "at_end", "start", "end", "gap"}
ADJACENT |= {"just_before", "just_after", "between", "part"}
TINY = {"character", "nonblank", "point", "comma", "semicolon", "colon", "period"}


def step_efforts(step: Step, region: str) -> dict[str, float]:
    """What one step takes, when the search has been narrowed to the text `region`."""
    selector, text, index = step.selector, step.span.text, abs(step.index or 1)
    tiny = step.noun in TINY
    if selector in MARKS:
        unclear_extent = selector == "arrow" and step.noun == "all"
        return {selector: 1.35 if tiny else 1.0, "scan": 2.0 * unclear_extent}
    if selector == "number":
        return {"lookup": 1.0 + 0.15 * (index > 9)}
    if selector == "column":
        # No ruler: short distances are counted, long ones guessed and then checked.
        return {"lookup": 1.0, "count": min(0.9 * index, 7 + 0.3 * index)}
    if selector in ("ordinal", "from_last"):
        items = 0.6 * index if index <= 3 else index - 1.2  # the first few are seen at a glance
        restarts = 1 + 0.02 * min(index, 30)
        backwards = 1.3 if selector == "from_last" and index > 1 else 1.0
        sifting = 0.0 if step.noun in ("line", "character") else 0.4 * index
        return {"count": items * restarts * backwards * (1.2 if tiny else 1), "scan": sifting}
    if selector in CONSTRUCTS or (selector in SEARCHES and "\n" in text.strip()):
        return {"structure": 1 + 0.25 * math.log1p(step.among or 1), "scan": 1.0}
    if selector in SEARCHES:
        words = region.lower().split()
        fixations = 0.55 * max(len(words), 1) ** 0.7 * (1.3 if len(text) < 3 else 1.0)
        if step.index is None:
            alike = max(region.lower().count(text[:2].lower()) - 1, 0) if text else 0
            return {"scan": 0.5 + fixations + 0.5 * math.sqrt(alike)}
        # To be sure of the nth match, nothing on the way may be skipped.
        return {"scan": 0.5 + fixations * (0.7 + 0.3 * index**0.8), "count": index - 0.5}
    if selector in ADJACENT:
        return {"scan": 1.0}
    return {"scan": 2.0, "structure": 0.3}


def efforts(reference: Reference, view: View) -> np.ndarray:
    """How much of each effort it takes to follow the reference."""
    total = dict.fromkeys(MEDIAN_SECONDS, 0.0)
    phrase, source = reference.phrase, reference.span.program.text
    total["read"] = 0.5 * len(phrase.split()) + 0.5 * len(phrase) / 5.5
    quoted = "".join(phrase.split("'")[1::2])
    total["spell"] = sum(not (c.isalpha() or c.isspace()) for c in quoted)
    top = view.visible.line if view.visible is not None else 1
    height = 16 if view.visible is not None else source.count("\n") + 1
    line, column = top, 1
    if view.cursor is not None:
        line, column = view.cursor.line, view.cursor.column
    previous = None
    for step in reference.steps:
        span = step.span
        inside = previous is not None and previous.start <= span.start <= span.end <= previous.end
        region = previous.text if inside else source
        if not inside and previous is not None and span.line == line:
            region = source.split("\n")[line - 1]
        if step.selector not in ("between", "part"):  # both ends are already found
            beyond = max(top - span.line, span.line - (top + height - 1), 0)
            if beyond:
                # Only a number or an end of the program says which way to scroll.
                directed = step.selector in ADJACENT | {"number", "ordinal", "from_last"}
                total["scroll"] += (0.7 + beyond / 16) * (1.0 if directed else 1.6)
                top = max(span.line - height // 2, 1)
            across = 0 if step.noun == "line" else span.column - column
            total["gaze"] += math.log2(1 + math.hypot(span.line - line, across / 2.2) / 2)
            line, column = span.line, span.column
        for name, amount in step_efforts(step, region).items():
            total[name] += amount
        previous = span
    chunks = len(reference.steps) + len(quoted) / 14
    chunks += 0.4 * sum((step.index or 0) > 2 for step in reference.steps)
    total["memory"] = max(chunks - 2.5, 0.0) ** 1.25
    return np.array(list(total.values()), dtype=float)


def make_listener(kind: str, seed: int) -> Listener:
    """One person, drawn from the seed alone."""
    rng = np.random.default_rng([seed, 9])
    pace, verbal, visual = rng.lognormal(0.0, [0.25, 0.11, 0.09])
    rates = {}
    for name, seconds in MEDIAN_SECONDS.items():
        skill = verbal if name in ("read", "spell", "count", "memory") else visual
        rates[name] = float(seconds * pace * skill * rng.lognormal(0.0, 0.31))
    for share, factors in DIFFICULTIES:
        if rng.random() < share:
            severity = rng.lognormal(0.0, 0.3)
            for name, factor in factors.items():
                rates[name] *= float(factor**severity)
    return Listener(kind, rates, efforts)
