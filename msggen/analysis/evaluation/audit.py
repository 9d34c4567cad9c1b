"""Whether pruning hid a policy's choice. The log cannot show that, so some turns search again."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

import msgspec
import numpy as np

from msggen.analysis.evaluation.trials import LEAST_PROBABILITY
from msggen.errors import Error
from msggen.learners import COST_FLOOR
from msggen.logs.records import DEFAULTS_DIGEST, Source, Turn
from msggen.operators.features import DEFAULT_COSTS
from msggen.source import Program
from msggen.store.reading import Log

AUDITED_TURNS = 500


class Audit:
    """Keeps a uniform sample of the turns that it is shown."""

    def __init__(self) -> None:
        self._generator = np.random.default_rng(0)
        self._sample: list[tuple[float, bytes]] = []

    def consider(self, lines: Sequence[bytes]) -> None:
        keys = self._generator.random(len(lines))
        bar = self._sample[-1][0] if len(self._sample) == AUDITED_TURNS else 1.0
        self._sample += [(keys.item(at), lines[at]) for at in np.flatnonzero(keys < bar).tolist()]
        self._sample = sorted(self._sample)[:AUDITED_TURNS]

    def coverage(self, log: Log, policies: Sequence[Mapping[str, float]]) -> list[float]:
        """For each policy's costs, the share of the sample on which its choice was possible."""
        by_program: defaultdict[str, list[Turn]] = defaultdict(list)
        for _, line in self._sample:
            with suppress(ValueError, RecursionError):
                turn = msgspec.json.decode(line, type=Turn)
                by_program[turn.program or ""].append(turn)
        covered = np.zeros(len(policies))
        for digest, program in _programs(log, set(by_program)):
            for turn in by_program[digest]:
                covered += [_covers(turn, program, costs) for costs in policies]
        shares: list[float] = (covered / len(self._sample)).tolist()
        return shares


def _programs(log: Log, wanted: set[str]) -> Iterator[tuple[str, Program | None]]:
    decoder = msgspec.json.Decoder(Source)
    for line in log.lines():
        if not wanted:
            break
        try:
            source = decoder.decode(line)
        except (ValueError, RecursionError):
            continue
        if source.digest in wanted:
            wanted.remove(source.digest)
            yield source.digest, Program(source.text)
    yield from ((digest, None) for digest in wanted)


def _covers(turn: Turn, program: Program | None, costs: Mapping[str, float]) -> bool:
    settings, slot = turn.settings, turn.slots[0]
    if settings.explore and settings.defaults == DEFAULTS_DIGEST and costs == DEFAULT_COSTS:
        return True  # An agent that explores always offers this choice.

    from msggen.reference import references
    from msggen.search.grammar import BUILT_IN

    floored = {name: max(costs[name], COST_FLOOR) for name in DEFAULT_COSTS}
    possible = [c.features for c in slot.candidates if c.probability >= LEAST_PROBABILITY]
    logged = min(sum(floored.get(name, 0) * n for name, n in f.items()) for f in possible)
    with suppress(Error, OSError):
        if program and (settings.grammar in BUILT_IN or Path(settings.grammar).is_file()):
            previous, visible = (at and program.span(*at) for at in (turn.previous, turn.visible))
            found = references(
                program.span(*slot.target),
                channels=settings.channels,
                grammar=settings.grammar,
                costs=floored,
                previous=previous,
                visible=visible,
            )
            return any(logged <= best.cost * (1 + 1e-9) for best in islice(found, 1))
    return settings.threshold is None  # The program or the grammar is gone.
