"""Whether pruning hid a policy's choice. The log cannot show that, so some turns search again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from msggen.analysis.evaluation.defaults import LoggedDefaults
from msggen.analysis.evaluation.trials import LEAST_PROBABILITY, TIE
from msggen.errors import Error
from msggen.learners import COST_FLOOR
from msggen.learners.checks import Flags
from msggen.logs.records import Turn
from msggen.logs.turns import program_of, request_of
from msggen.operators.vocabulary import Vocabulary
from msggen.source import Program
from msggen.store.reading import Log

AUDITED_TURNS = 500
# Each version of a program must be indexed. This is about 100 versions of 5,000 lines.
AUDITED_CHARACTERS = 12_000_000
_Z = 1.96

_CANNOT_SEARCH = (
    "Some turns cannot be searched again, since their program or grammar is missing. "
    "If the grammar has nouns of your own, call evaluate from Python with your vocabulary."
)
_OTHER_VERSION = (
    "The log was written by another version of msggen or another vocabulary, which had other "
    "phrases. Evaluate these costs with that one, or log again."
)


@dataclass(frozen=True)
class Hidden:
    """On how many turns a policy's choice is not among the candidates that were possible."""

    likely: float = 0.0
    most: float = 0.0
    """The upper end of the 95% interval of that count."""
    obstacle: str | None = None
    """The cause, if it is not pruning."""


class Audit:
    """Keeps a uniform sample of the turns on which pruning is suspected, in random order."""

    def __init__(self) -> None:
        self._generator = np.random.default_rng(0)
        self._sample: list[tuple[float, bytes]] = []
        self._suspect = 0

    def consider(self, lines: Sequence[bytes], suspect: Flags) -> None:
        self._suspect += int(np.count_nonzero(suspect))
        keys = self._generator.random(len(lines))
        bar = self._sample[-1][0] if len(self._sample) == AUDITED_TURNS else 1.0
        taken = np.flatnonzero(suspect & (keys < bar)).tolist()
        self._sample += [(keys.item(at), lines[at]) for at in taken]
        self._sample = sorted(self._sample)[:AUDITED_TURNS]

    def hidden(self, log: Log, costs: Mapping[str, float], defaults: LoggedDefaults) -> Hidden:
        if not self._sample:
            return Hidden()
        turns = _affordable([_decoded(line) for _, line in self._sample], log)
        searched, missed = 0, list[Turn]()
        known: list[Program] = []
        for turn in sorted(filter(None, turns), key=lambda turn: turn.program or ""):
            if (text := log.text_of(turn)) is not None:
                known = [program_of(turn.files[0], text, known)]
                if (phrases := _cheapest(turn, known[0], costs, defaults.vocabulary)) is not None:
                    searched += 1
                    if phrases.isdisjoint(_cheapest_logged(turn, costs)):
                        missed.append(turn)

        obstacle = None
        if {turn.settings.defaults for turn in missed} - defaults.current_digests():
            obstacle = _OTHER_VERSION
        if searched < len(turns):
            obstacle = _CANNOT_SEARCH
        found = len(missed) + len(turns) - searched
        most = found + (self._suspect - len(turns)) * _largest_share(found, len(turns))
        return Hidden(found / len(turns) * self._suspect, most, obstacle)


def _decoded(line: bytes) -> Turn | None:
    """None for a turn with a fault in the fields that an estimate does not need."""
    try:
        return msgspec.json.decode(line, type=Turn)
    except (ValueError, RecursionError):
        return None


def _affordable(turns: list[Turn | None], log: Log) -> list[Turn | None]:
    """The first of the turns, up to the one whose program uses up `AUDITED_CHARACTERS`."""
    lengths: dict[str | None, int] = {}
    for count, turn in enumerate(turns, 1):
        if turn and turn.program not in lengths:
            lengths[turn.program] = len(log.text_of(turn) or "")
        if sum(lengths.values()) > AUDITED_CHARACTERS:
            return turns[:count]
    return turns


def _cheapest(
    turn: Turn, program: Program, costs: Mapping[str, float], vocabulary: Vocabulary
) -> set[str] | None:
    """The phrases that the policy would choose among today, or None if the search fails."""
    # Most logs need no audit, and the search takes a while to load.
    from msggen.reference import channel_set, search
    from msggen.search.grammar import BUILT_IN, load_grammar

    settings = turn.settings
    try:
        if settings.grammar not in BUILT_IN and not Path(settings.grammar).is_file():
            return None
        # Of a place in another file, only the file's name matters to the search.
        ends = [at[1] for at in (turn.previous, turn.visible, turn.cursor) if at]
        blank = " " * max(ends + [slot.target[1] for slot in turn.slots])
        others = [Program(blank, "text", file.name) for file in turn.other_files]
        found = search(
            program.span(*turn.slots[0].target),
            channel_set(settings.channels),
            load_grammar(settings.grammar, vocabulary),
            {name: max(costs[name], COST_FLOOR) for name in vocabulary.feature_names},
            request_of(turn, [program, *others]).view,
            threshold=TIE,
        )
        return {reference.phrase for reference in found}
    except (Error, OSError):
        return None


def _cheapest_logged(turn: Turn, costs: Mapping[str, float]) -> set[str]:
    """The phrases that the estimate takes for the policy's choice.

    They are compared as phrases, because another version's costs need not compare with today's.
    """
    prices = {
        candidate.phrase: sum(costs.get(name, 0) * n for name, n in candidate.features.items())
        for candidate in turn.slots[0].candidates
        if candidate.probability >= LEAST_PROBABILITY
    }
    least = min(prices.values())
    return {phrase for phrase, price in prices.items() if price <= TIE * least}


def _largest_share(found: int, sample: int) -> float:
    """The upper end of Wilson's 95% interval for a share."""
    spread = _Z * (found * (sample - found) / sample + _Z**2 / 4) ** 0.5
    return float((found + _Z**2 / 2 + spread) / (sample + _Z**2))
