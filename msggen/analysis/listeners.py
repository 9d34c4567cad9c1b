"""Simulated people, who take time to follow a reference.

They are timed from a reference's steps and words, never from its features, and by other formulas
than msggen's. So msggen's model of them is a little wrong, as it is of real people.
"""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

import numpy as np

from msggen.errors import UsageError
from msggen.learners.checks import Array
from msggen.output.message import Message
from msggen.reference import Reference, Step, View

# Seconds per unit of each effort, for a typical person. The last three cost such a person nothing.
TYPICAL_RATES = {
    "react": 0.45,
    "read": 0.25,
    "glance": 0.09,
    "count": 0.3,
    "scan": 0.03,
    "highlight": 0.2,
    "blink": 0.26,
    "arrow": 0.24,
    "gutter": 0.3,
    "relate": 0.2,
    "think": 0.12,
    "hunt_for_colour": 0.0,
    "pan": 0.0,
    "count_unnumbered": 0.0,
}
# The rates in which each kind of person differs.
KINDS: dict[str, dict[str, float]] = {
    "typical": {},
    "misses-colour": {"hunt_for_colour": 1.0},
    "magnifier": {"pan": 0.1, "scan": 0.06, "gutter": 0.4},
    "no-line-numbers": {"count_unnumbered": 0.25},
    "counts-slowly": {"glance": 0.4, "count": 1.0},
    "reads-slowly": {"read": 0.65},
}
# Standard deviations in log time: people differ in speed much more than in taste.
SPEED_SPREAD, TASTE_SPREAD = 0.3, 0.15
PRACTICE_SPREAD = 0.4  # In the logarithm of the exponent of a person's power law.

_PIECE = re.compile(r"\w+|\S")
_MARKS = ("highlight", "blink", "arrow")
_COUNTS = ("ordinal", "from_last")
_SEARCHES = ("name", "name_from_last", "only")
_SMALL_NOUNS = ("character", "nonblank", "blank")
_ROUTINES = ("procedure", "function", "method", "class", "record")
_ROLES = ("main_program", "heading", "condition", "declaration", "type", "case_branch")
# These are found by running the eye down the starts of the lines.
_SKIMMED = (*_ROUTINES, "main_program", "case_branch")
# The work of relating a place to one already found, where it is not one step to a neighbour.
_RELATING = {
    **dict.fromkeys(("at_start", "at_end", "own_name"), 0.7),
    **dict.fromkeys(("gap", "rest", "declaring"), 1.5),
    **dict.fromkeys(("same", "next", "previous", "closing", "body_start"), 2.0),
}
_NOUN_THOUGHT = {
    **dict.fromkeys((*_SMALL_NOUNS, *_ROUTINES, "loop", "indentation"), 3.0),
    **dict.fromkeys((*_ROLES, "all", "argument", "block", "parentheses", "statement"), 4.0),
    **dict.fromkeys(("keyword", "identifier"), 5.0),
}

_NO_VIEW = View()

Efforts = Iterator[tuple[str, float]]
Formulas = Callable[[Reference, View], Array]
"""How much of each effort it takes to follow a reference."""


def reading(text: str) -> float:
    """The effort of reading a text, in average words. Long words take longer."""
    return sum(0.6 + 0.09 * len(word) for word in text.split() if any(map(str.isalnum, word)))


def efforts(reference: Reference, view: View = _NO_VIEW) -> Array:
    """How much of each effort in `TYPICAL_RATES` it takes to follow the reference."""
    total = dict.fromkeys(TYPICAL_RATES, 0.0) | {"read": reading(reference.phrase)}
    steps = reference.steps
    for done, step in enumerate(steps):
        # Someone who is told how a line starts looks only at the starts of the lines.
        skims = step.noun in _SKIMMED or reference.selectors[done + 1 : done + 2] == ("opening",)
        for effort, amount in _follow(step, *text_around(step, steps[:done]), view, skims=skims):
            total[effort] += amount
    return np.array(list(total.values()))


@lru_cache(maxsize=64)
def _pieces(text: str) -> int:
    """How many words and signs the eye passes over."""
    return len(_PIECE.findall(text))


def text_around(step: Step, earlier: Sequence[Step]) -> tuple[str, str]:
    """The text before and after the step's span, within the last place found that holds it."""
    span, text = step.span, step.span.program.text
    for outer in reversed(earlier):
        if outer.span.start <= span.start and span.end <= outer.span.end:
            return text[outer.span.start : span.start], text[span.end : outer.span.end]
    return text[: span.start], text[span.end :].rstrip()


def _follow(step: Step, before: str, after: str, view: View, *, skims: bool) -> Efforts:
    yield "think", _NOUN_THOUGHT.get(step.noun, 1.0)
    if step.noun == "code":
        yield "read", 0.2 * _pieces(step.span.text)
    if step.selector in _MARKS:
        yield from _spot(step, before + after, view)
    elif step.selector in _COUNTS + _SEARCHES:
        yield from _look(step, before, after, skims=skims)
    elif step.selector == "number" and step.index:
        away = abs(step.index - view.cursor.line) if view.cursor else step.index
        yield "gutter", 1 + 0.12 * math.sqrt(away)
        yield "count_unnumbered", step.index
    elif step.selector == "column" and step.index:
        yield "gutter", 4 + 0.08 * step.index
        yield "count_unnumbered", step.index
    else:
        yield "relate", _RELATING.get(step.selector, 1.0)
        if step.selector in ("declaring", "closing", "body_start"):
            lines = before.count("\n")
            yield "scan", lines
            yield "pan", lines / 2


def _spot(step: Step, surroundings: str, view: View) -> Efforts:
    """A mark pops out, a small one less so. Under a magnifier it is usually out of view.

    The magnifier sweeps up and down from the cursor, or with none, all that could hold the mark.
    """
    clutter = _pieces(surroundings)
    rivals = min(step.among, clutter + 1)
    yield step.selector, (1 + rivals) ** 0.2 * (1.25 if len(step.span.text) < 2 else 1)
    lines = surroundings.count("\n")
    if view.cursor:
        lines = min(lines, 3 + 3 * abs(step.span.line - view.cursor.line))
    yield "pan", lines
    if step.selector == "highlight":
        yield "hunt_for_colour", 1.5 + 0.25 * math.sqrt(clutter)


def _look(step: Step, before: str, after: str, *, skims: bool) -> Efforts:
    """Counting is quick up to four. A long count slows down, as the reader loses the place."""
    backwards = step.selector.endswith("from_last")
    passed, beyond = (after, before) if backwards else (before, after)
    if step.index:
        care = (1.15 if backwards else 1) * (1.2 if step.noun in _SMALL_NOUNS else 1)
        yield "glance", care * min(step.index, 4)
        yield "count", care * max(step.index - 4, 0) * (1 + step.index / 100)
    if step.selector in _COUNTS and step.noun in ("line", *_SMALL_NOUNS):
        return
    near, far = _pieces(passed), _pieces(beyond)
    if skims:
        near, far = passed.count("\n"), beyond.count("\n")
    # A count goes in order. A search starts in order as often as it starts anywhere.
    yield "scan", 1 + (near if step.index else 0.75 * near + 0.25 * far)
    yield "pan", passed.count("\n") / 2


@dataclass(frozen=True)
class Timing:
    """How a measured time strays from the time that a message should take."""

    noise: float = 0.375
    """The median person's standard deviation in log time."""
    outliers: float = 0.025
    """The share of times that are 2 to 5 times too long or, less often, too short."""
    walk_aways: float = 0.04
    """The share of times with a break of 20 to 300 s in them."""
    added: float = 0.0
    """Seconds added to every time, as by a host that also times the repair."""
    added_noise: float = 0.0
    """The standard deviation in the logarithm of those seconds."""
    noise_spread: float = 0.3
    """The standard deviation between people in the logarithm of `noise`."""
    correlation: float = 0.15
    """The correlation of each time's noise with the one before."""
    practice: float = 0.25
    """The share by which the median person is faster after 80 messages."""

    def practised(self, count: int) -> Array:
        """The median person's pace at each of their first messages, by a power law."""
        pace: Array = (1 - self.practice) ** (np.log1p(np.arange(count)) / np.log(81))
        return pace

    def draw(self, generator: np.random.Generator, count: int) -> Array:
        """A factor and then extra seconds for each of one person's first messages, as two rows."""
        noise = self.noise * generator.lognormal(0, self.noise_spread)
        fresh = math.sqrt(1 - self.correlation**2)
        normals = generator.standard_normal(count).tolist()
        errors = list(accumulate(normals, lambda last, new: self.correlation * last + fresh * new))
        factor = np.exp(noise * np.array(errors) - noise**2 / 2)
        factor *= self.practised(count) ** generator.lognormal(0, PRACTICE_SPREAD)
        slip = generator.uniform(2, 5, count) ** generator.choice((1, 1, 1, -1), count)
        factor *= np.where(generator.random(count) < self.outliers, slip, 1)
        away = generator.uniform(20, 300, count) * (generator.random(count) < self.walk_aways)
        added = self.added * generator.lognormal(0, self.added_noise, count)
        return np.array([factor, away + added])


STEADY = Timing(noise_spread=0, correlation=0, practice=0)
"""Every time of every person strays alike, so that a true mean can be worked out."""


@dataclass(frozen=True, eq=False)
class Listener:
    """One simulated person. `rates` are their seconds per unit of each effort."""

    kind: str
    rates: Mapping[str, float]
    formulas: Formulas = efforts

    def seconds(self, reference: Reference, view: View = _NO_VIEW) -> float:
        """The mean time to follow the reference, without the message around it."""
        return float(self.formulas(reference, view).dot(list(self.rates.values())))

    def overhead(self, template: str) -> float:
        """The mean time to react to a message and read the words around its references."""
        return self.rates["react"] + self.rates["read"] * reading(template.replace("{}", " "))

    def respond(
        self,
        message: Message,
        generator: np.random.Generator,
        timing: Timing | None = None,
        view: View = _NO_VIEW,
    ) -> float:
        """One noisy, measured time for a whole message."""
        around = message.text
        for reference in message.references:
            around = re.sub(re.escape(reference.phrase), " ", around, count=1, flags=re.IGNORECASE)
        mean = self.overhead(around) + sum(self.seconds(each, view) for each in message.references)
        factor, extra = (timing or Timing()).draw(generator, 1)[:, 0]
        return float(mean * factor + extra)


def make_listener(kind: str = "typical", seed: int = 0) -> Listener:
    """A person of one of `KINDS`, or of several joined by "+".

    The seed alone sets speed and taste, so two kinds with one seed are a person who has changed.
    """
    rates = dict(TYPICAL_RATES)
    for trait in kind.split("+"):
        if trait not in KINDS:
            raise UsageError(
                f"{trait!r} is not a kind of listener. Use one of {', '.join(KINDS)}, "
                "or several joined by +."
            )
        rates |= KINDS[trait]
    if not isinstance(seed, int) or seed < 0:
        raise UsageError(f"A listener's seed is a whole number from 0, not {seed!r}.")
    generator = np.random.default_rng([seed, 0])
    own = generator.lognormal(0, SPEED_SPREAD) * generator.lognormal(0, TASTE_SPREAD, len(rates))
    return Listener(kind, dict(zip(rates, (own * list(rates.values())).tolist(), strict=True)))
