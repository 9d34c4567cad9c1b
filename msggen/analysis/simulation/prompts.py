"""What a simulated tutor talks about: varied places in Pascal programs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import resources
from itertools import islice
from os import PathLike

import numpy as np
from numpy.typing import NDArray

from msggen.analysis.listeners import efforts
from msggen.errors import NoReferenceError
from msggen.reference import DEFAULT_CHANNELS, Reference, channel_set, references
from msggen.source import Program, Span

TEMPLATES = ("{}", "Look at {}.", "There is something wrong with {}.")
OFF_SCREEN = 1 / 3
"""The share of targets that are scrolled out of view, where no mark can be drawn."""
POOL_DEPTH = 25
_SHAPES = {"token": 0.7, "point": 0.1, "line": 0.08, "character": 0.06, "range": 0.06}
_TRIES_PER_PROMPT = 20


@dataclass(frozen=True, eq=False)
class Prompt:
    """One thing to say, and a wide pool of the ways to say it."""

    template: str
    target: Span
    visible: Span | None
    channels: frozenset[str]
    grammar: str | PathLike[str]
    depth: int

    def cheapest(self, count: int, without: Iterable[str] = ()) -> list[Reference]:
        channels = self.channels.difference(without)
        found = references(
            self.target, channels=channels, grammar=self.grammar, visible=self.visible
        )
        return list(islice(found, count))

    @cached_property
    def pool(self) -> list[Reference]:
        """The cheapest references, and the cheapest for one who cannot use marks or numbers."""
        marks = self.channels - {"line_numbers"}
        lacks = [(), {"line_numbers"}, marks, self.channels]
        lists = (self.cheapest(self.depth, lack) for lack in lacks[2 * bool(self.visible) :])
        return list(dict.fromkeys(reference for found in lists for reference in found))

    @cached_property
    def efforts(self) -> NDArray[np.float64]:
        """A row for each reference in the pool."""
        return np.array([efforts(reference) for reference in self.pool])


def sample_programs() -> list[Program]:
    """Three programs of the kind that a beginner writes."""
    folder = resources.files(__package__)
    return [
        Program((folder / f"{name}.pas").read_text("utf-8"))
        for name in ("guess", "letters", "marks")
    ]


def make_prompts(
    count: int,
    *,
    programs: Sequence[Program] = (),
    channels: Iterable[str] = DEFAULT_CHANNELS,
    grammar: str | PathLike[str] = "full",
    off_screen: float = OFF_SCREEN,
    depth: int = POOL_DEPTH,
    seed: int = 0,
) -> list[Prompt]:
    """Mostly tokens; also insertion points, lines, characters and runs of tokens.

    Places that the grammar cannot point at are left out.
    """
    programs, offered = programs or sample_programs(), channel_set(channels)
    generator = np.random.default_rng([seed, 1])
    prompts: list[Prompt] = []
    for _ in range(count * _TRIES_PER_PROMPT):
        program = programs[int(generator.integers(len(programs)))]
        template = TEMPLATES[generator.integers(len(TEMPLATES))]
        visible = program.span(0, 0) if generator.random() < off_screen else None
        if not program.tokens:
            continue
        prompt = Prompt(template, _place(program, generator), visible, offered, grammar, depth)
        if prompt.cheapest(1):
            prompts.append(prompt)
        if len(prompts) == count:
            return prompts
    raise NoReferenceError(
        "There is too little to point at. Use a program with some code in it, and the grammar full."
    )


def _place(program: Program, generator: np.random.Generator) -> Span:
    tokens = program.tokens
    position = int(generator.integers(len(tokens)))
    token = tokens[position]
    match generator.choice(list(_SHAPES), p=list(_SHAPES.values())):
        case "point":
            return program.span(token.end, token.end)
        case "line":
            return program.line(token.line)
        case "character":
            start = int(generator.integers(token.start, token.end))
            return program.span(start, start + 1)
        case "range":
            run = tokens[position : position + int(generator.integers(2, 6))]
            return program.span(token.start, [t for t in run if t.line == token.line][-1].end)
    return program.span(token.start, token.end)
