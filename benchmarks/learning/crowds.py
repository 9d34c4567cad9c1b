"""msggen and its peers, each after the same earlier people.

A crowd makes a player for each person who comes, and learns from them.
"""

from collections.abc import Callable
from functools import partial
from itertools import product

import numpy as np

from benchmarks.learning.cases import TESTING_SEED, TUNING_SEED, Case
from benchmarks.learning.peers import COSTS, Ridge, VowpalWabbit
from benchmarks.learning.tuning import PEERS, Settings
from msggen import Agent, Message
from msggen.adapting.crowd import FEWEST_PEOPLE, Crowd
from msggen.adapting.priors import feature_rows
from msggen.analysis.simulation.sessions import AgentPlayer, Array, Player, session, simulate
from msggen.logs.turns import features_of
from msggen.operators.vocabulary import BUILT_IN_VOCABULARY

NewPlayer = Callable[[int], Player]
CROWDS = 6
"""How many separate crowds a figure is the mean of."""
_REFIT_EVERY = 5  # People. A store refits for each newcomer, which would only take longer here.


class _Sampled(AgentPlayer):
    def __init__(self, agent: Agent, sample: list[list[float]]) -> None:
        super().__init__(agent)
        self._sample = sample

    def observe(self, message: Message, seconds: float, understood: bool, /) -> None:
        super().observe(message, seconds, understood)
        self._sample.append([seconds, 0, *feature_rows([features_of(message)])[0]])


class OurCrowd:
    """Real agents, which start as in a store but do not wait for its disk."""

    def __init__(self, case: Case) -> None:
        self._settings = {"channels": case.channels, "grammar": case.grammar}
        self._samples: list[list[list[float]]] = []
        self._crowd: Crowd | None = None

    def __call__(self, seed: int) -> Player:
        if len(self._samples) % _REFIT_EVERY == 0:
            self.refit()
        self._samples.append([])
        return _Sampled(self.guest(seed).agent, self._samples[-1])

    def refit(self) -> None:
        if len(self._samples) >= FEWEST_PEOPLE:
            self._crowd = Crowd.of(list(map(np.array, self._samples)), BUILT_IN_VOCABULARY)

    def guest(self, seed: int) -> AgentPlayer:
        """Someone who starts from the crowd and does not join it."""
        name = "robust-caw"
        learner = self._crowd.newcomer(name, BUILT_IN_VOCABULARY) if self._crowd else name
        return AgentPlayer(Agent(learner=learner, seed=seed, **self._settings))


class RidgeCrowd:
    """Shared weights beside each user's own, both fitted exactly.

    `shared` and `own` are their prior variances, as multiples of a lone user's.
    """

    def __init__(self, new: Callable[..., Ridge], shared: float, own: float, width: float) -> None:
        self._new = partial(new, width=width) if width else new
        prior = new(0).prior
        self._own, self._precision = own * prior, np.linalg.inv(shared * prior)
        self._pull = np.zeros(len(COSTS))
        self._last: Ridge | None = None

    def __call__(self, seed: int) -> Player:
        if self._last:
            rows, seconds = map(np.array, zip(*self._last.lessons, strict=True))
            weighted = np.linalg.solve(rows @ self._own @ rows.T + np.eye(len(rows)), rows).T
            self._precision += weighted @ rows
            self._pull += weighted @ (seconds - rows @ COSTS)
        self._last, uncertainty = self._new(seed), np.linalg.inv(self._precision)
        uncertainty = (uncertainty + uncertainty.T) / 2
        self._last.start_from(COSTS + uncertainty @ self._pull, uncertainty + self._own)
        return self._last


class WabbitCrowd:
    """One model for everyone, in which each feature stands twice: shared, and as the user's own."""

    def __init__(self, new: Callable[..., VowpalWabbit], own: float, rate: float, greed: float):
        rate, greed = rate * new.keywords["rate"], greed * new.keywords["greed"]
        self._player, self._own = new(0, rate=rate, greed=greed), own

    def __call__(self, seed: int) -> Player:
        self._player.meet(self._own)
        return self._player


def peer_crowds(name: str, settings: Settings) -> list[Callable[[], NewPlayer]]:
    """The ways in which a peer may use a crowd, with its best `settings` for a lone user."""
    new = partial(PEERS[name][0], **settings)
    if name == "vw":
        ways = product((0.1, 0.3, 1), (0.5, 1, 2), (1, 0.03))
        return [partial(WabbitCrowd, new, *way) for way in ways]
    return [partial(RidgeCrowd, new, *way) for way in product((1, 8), (0.05, 0.25, 1), (0, 0.3, 1))]


def let_in(crowd: NewPlayer, case: Case, people: range, seed: int) -> Array:
    """The seconds that each of these earlier people loses. None of them is ever tested."""
    lost = []
    for person in people:
        own = (seed << 40) + (1 << 39) + person
        kind = np.random.default_rng([own, 3]).choice(case.scenario.kinds)
        lost.append(session(crowd(own), case.prompts(), case.scenario, str(kind), own))
    return np.array(lost)


def tested(new_player: NewPlayer, case: Case, listeners: int, seed: int) -> Array:
    return simulate(new_player, case.prompts(), case.scenario, listeners, seed)


def seeds(first: int = TESTING_SEED, count: int = CROWDS) -> range:
    return range(first, first + count)


def alone(new_player: NewPlayer, case: Case, listeners: int) -> Array:
    """On the people who are also tested after the crowds."""
    return np.hstack([tested(new_player, case, listeners, seed) for seed in seeds()])


def ours_after(
    sizes: tuple[int, ...], case: Case, listeners: int, earlier: Case | None = None
) -> dict[int, Array]:
    """By the size of the crowd, which is of the `earlier` case if that is given."""
    lost: dict[int, list[Array]] = {size: [] for size in sizes}
    for seed in seeds():
        crowd = OurCrowd(case)
        for before, size in zip((0, *sizes), sizes, strict=False):
            let_in(crowd, earlier or case, range(before, size), seed)
            crowd.refit()
            lost[size].append(tested(crowd.guest, case, listeners, seed))
    return {size: np.hstack(each) for size, each in lost.items()}


def peer_after(size: int, name: str, settings: Settings, case: Case, listeners: int) -> Array:
    """In the way that did best with other crowds of this case. Those tested join its crowd too."""

    def late_loss(make: Callable[[], NewPlayer]) -> float:
        runs = [let_in(make(), case, range(size), seed) for seed in seeds(TUNING_SEED, 2)]
        return np.mean([lost[size // 2 :] for lost in runs])

    best, lost = min(peer_crowds(name, settings), key=late_loss), []
    for seed in seeds():
        let_in(crowd := best(), case, range(size), seed)
        lost.append(tested(crowd, case, listeners, seed))
    return np.hstack(lost)
