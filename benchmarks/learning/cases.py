"""The simulated sessions on which learners are tuned and then, with other seeds, compared."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from msggen import Program
from msggen.analysis.listeners import Timing
from msggen.analysis.simulation.prompts import OFF_SCREEN, Prompt, make_prompts
from msggen.analysis.simulation.sessions import Array, Player, Scenario, simulate
from msggen.reference import DEFAULT_CHANNELS

TUNING_SEED, TESTING_SEED = 1, 101
MIXES = (
    "misses-colour+no-line-numbers",
    "misses-colour+counts-slowly",
    "magnifier+reads-slowly",
    "magnifier+no-line-numbers",
    "no-line-numbers+counts-slowly",
    "misses-colour+reads-slowly",
)
CHANGES = (
    "typical:misses-colour",
    "typical:magnifier",
    "typical:no-line-numbers",
    "misses-colour:typical",
    "magnifier:counts-slowly",
    "no-line-numbers:misses-colour",
)

_prompts = cache(make_prompts)


@dataclass(frozen=True)
class Case:
    """A scenario, and what the tutor can show. Only its last 100 messages count."""

    scenario: Scenario = Scenario()  # noqa: RUF009 (it is frozen)
    channels: tuple[str, ...] = DEFAULT_CHANNELS
    grammar: str = "full"
    off_screen: float = OFF_SCREEN
    cursors: bool = True
    programs: tuple[Program, ...] = ()

    def prompts(self, seed: int = TESTING_SEED) -> list[Prompt]:
        tutor = {name: value for name, value in vars(self).items() if name != "scenario"}
        return _prompts(200, seed=seed, **tutor)

    def run(
        self, new_player: Callable[[int], Player], listeners: int, seed: int = TESTING_SEED
    ) -> Array:
        return simulate(new_player, self.prompts(seed), self.scenario, listeners, seed)[..., -100:]


HARDER = {
    "twice the noise": Case(Scenario(timing=Timing(noise=2 * Timing().noise))),
    "two traits at once": Case(Scenario(MIXES)),
    "answers ten turns late": Case(Scenario(late=10)),
    "20 s added": Case(Scenario(timing=Timing(added=20))),
    "every target on screen": Case(off_screen=0),
    "words alone": Case(channels=()),
    "a change, messages 201–300": Case(Scenario(CHANGES, messages=300, change_at=150)),
}
