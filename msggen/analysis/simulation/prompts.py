"""What a simulated tutor talks about: varied places in Pascal programs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import resources
from itertools import islice
from os import PathLike

import numpy as np

from msggen.analysis.listeners import Formulas, efforts
from msggen.errors import NoReferenceError
from msggen.learners.checks import Array
from msggen.reference import DEFAULT_CHANNELS, Channel, Reference, View, channel_set, references
from msggen.source import Program, Span

TEMPLATES = ("{}", "Look at {}.", "There is something wrong with {}.")
OFF_SCREEN = 1 / 3
"""The share of targets that are scrolled out of view, where no mark can be drawn."""
SCREEN_LINES = 16
POOL_DEPTH = 25
_SHAPES = {"token": 0.7, "point": 0.1, "line": 0.08, "character": 0.06, "range": 0.06}
_TRIES_PER_PROMPT = 20


@dataclass(frozen=True, eq=False)
class Prompt:
    """One thing to say, and a wide pool of the ways to say it."""

    template: str
    target: Span
    visible: Span | None
    cursor: Span | None
    channels: frozenset[Channel]
    grammar: str | PathLike[str]
    depth: int
    _efforts: dict[Formulas, Array] = field(default_factory=dict, init=False, repr=False)

    @property
    def view(self) -> View:
        return View(None, self.visible, self.cursor)

    def cheapest(self, count: int, without: Iterable[str] = ()) -> list[Reference]:
        channels = self.channels.difference(without)
        found = references(
            self.target,
            channels=channels,
            grammar=self.grammar,
            visible=self.visible,
            cursor=self.cursor,
        )
        return list(islice(found, count))

    @cached_property
    def pool(self) -> list[Reference]:
        """The cheapest references, and the cheapest for one who cannot use marks or numbers."""
        marks = self.channels - {"line_numbers"}
        lacks = [(), {"line_numbers"}, marks, self.channels]
        lists = (self.cheapest(self.depth, lack) for lack in lacks)
        return list(dict.fromkeys(reference for found in lists for reference in found))

    @cached_property
    def _positions(self) -> dict[Reference, int]:
        return {reference: position for position, reference in enumerate(self.pool)}

    def pool_efforts(self, formulas: Formulas = efforts) -> Array:
        """A row for each reference in the pool."""
        if formulas not in self._efforts:
            self._efforts[formulas] = np.array([formulas(each, self.view) for each in self.pool])
        return self._efforts[formulas]

    def efforts_of(self, formulas: Formulas, reference: Reference) -> Array:
        position = self._positions.get(reference)
        if position is None:
            return formulas(reference, self.view)
        row: Array = self.pool_efforts(formulas)[position]
        return row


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
    cursors: bool = True,
    depth: int = POOL_DEPTH,
    seed: int = 0,
) -> list[Prompt]:
    """Mostly tokens; also insertion points, lines, characters and runs of tokens.

    Without `cursors`, the tutor tells only whether the target is on screen. Places that the grammar
    cannot point at are left out.
    """
    programs, offered = programs or sample_programs(), channel_set(channels)
    generator = np.random.default_rng([seed, 1])
    prompts: list[Prompt] = []
    for _ in range(count * _TRIES_PER_PROMPT):
        program = programs[int(generator.integers(len(programs)))]
        template = TEMPLATES[generator.integers(len(TEMPLATES))]
        hidden = generator.random() < off_screen
        if not program.tokens:
            continue
        target = _place(program, generator)
        if cursors:
            visible, cursor = _screen_and_cursor(target, hidden, generator)
        else:
            visible = program.span(0, 0) if hidden else None
            cursor = None
        prompt = Prompt(template, target, visible, cursor, offered, grammar, depth)
        if prompt.cheapest(1):
            prompts.append(prompt)
        if len(prompts) == count:
            return prompts
    raise NoReferenceError(
        "There is too little to point at. Use a program with some code in it, and the grammar full."
    )


def _screen_and_cursor(
    target: Span, hidden: bool, generator: np.random.Generator
) -> tuple[Span | None, Span | None]:
    """A screen that holds the target or, if the program is long enough, one that hides it."""
    program = target.program
    last_line = program.span(program.tokens[-1].end, program.tokens[-1].end).line
    end_line = program.span(target.end, target.end).line
    tops = np.arange(1, max(last_line - SCREEN_LINES + 1, 1) + 1)
    shows = (tops <= target.line) & (end_line < tops + SCREEN_LINES)
    fitting = tops[shows != hidden]
    top = int(generator.choice(fitting if len(fitting) else tops))
    bottom = min(top + SCREEN_LINES - 1, last_line)
    cursor = program.line(int(generator.integers(top, bottom + 1))).end
    screen = program.span(program.at(top, 1, 0).start, program.line(bottom).end)
    return screen, program.span(cursor, cursor)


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
