"""Carrying a belief about a person over to another list of features."""

from collections import defaultdict

import numpy as np

from msggen.learners.checks import Array, Positions
from msggen.learners.timing.belief import WIDEST_SHIFT, Belief
from msggen.learners.timing.population import Population


def carry(old: Belief, heir: Belief, theirs: Positions, ours: Positions) -> None:
    """Make `heir`, a fresh belief, know of its features `ours` what `old` knows of `theirs`."""
    if not len(ours):
        return
    their_traits, our_traits = _same_traits(old.population, heir.population, theirs, ours)
    heir.chances = _chances(old, heir.population, their_traits, our_traits)
    heir.noise = old.noise

    # A shared trait keeps its seconds. All delays have one length, so it is taken once.
    our_sizes, firsts = np.unique(heir.population.shift_of_trait[our_traits], return_index=True)
    their_sizes = old.population.shift_of_trait[their_traits[firsts]]
    before = _seconds_added(old, theirs)[their_traits[firsts]]
    now = _seconds_added(heir, ours)[our_traits[firsts]]
    heir.shifts[our_sizes] = np.log(before / now)

    # The ordinary costs take up whatever the heir's traits do not account for.
    ordinary = old.costs()[theirs] - heir.added_costs()[ours]
    ordinary = np.maximum(ordinary, old.ordinary_costs()[theirs] / 2)
    heir.shifts[ours] = np.log(ordinary / heir.start[ours])

    # What is new follows what is shared, as far as the prior says that they are alike.
    known, kept = np.concatenate((theirs, their_sizes)), np.concatenate((ours, our_sizes))
    prior = heir.population.covariance
    shared = prior[np.ix_(kept, kept)]
    follow = np.linalg.solve(shared, prior[kept]).T
    heir.shifts = (follow @ heir.shifts[kept]).clip(-WIDEST_SHIFT, WIDEST_SHIFT)
    covariance = prior + follow @ (old.covariance[np.ix_(known, known)] - shared) @ follow.T
    heir.covariance = (covariance + covariance.T) / 2


def _seconds_added(belief: Belief, features: Positions) -> Array:
    """By each trait, to a unit of each of the features together."""
    seconds: Array = belief.sizes() * belief.population.added[:, features].sum(axis=1)
    return seconds


def _same_traits(
    old: Population, new: Population, theirs: Positions, ours: Positions
) -> tuple[Positions, Positions]:
    """Two difficulties, or two delays, are the same if they bear on the same shared features."""

    def by_features(population: Population, shared: Positions) -> dict[tuple[int, ...], int]:
        found: dict[tuple[int, ...], int] = {}
        for trait, added in enumerate(population.added[:, shared]):
            if added.any():
                is_delay = trait >= population.difficulty_count
                found.setdefault((is_delay, *np.flatnonzero(added)), trait)
        return found

    before, now = by_features(old, theirs), by_features(new, ours)
    pairs = [(trait, now[features]) for features, trait in before.items() if features in now]
    their_traits, our_traits = np.array(pairs, dtype=np.intp).reshape(-1, 2).T
    return their_traits, our_traits


def _chances(old: Belief, new: Population, theirs: Positions, ours: Positions) -> Array:
    """The times so far favour each set of shared traits by the same factor as before."""
    learned: dict[tuple[float, ...], float] = defaultdict(float)
    expected: dict[tuple[float, ...], float] = defaultdict(float)
    for state, traits in enumerate(_sets(old.population, theirs)):
        learned[traits] += old.chances[state]
        expected[traits] += old.population.chances[state]
    # A set that the old belief could not hold gets next to nothing.
    factors = [learned[it] / expected[it] if it in expected else 0.0 for it in _sets(new, ours)]
    chances: Array = new.chances * np.maximum(factors, 1e-12)
    chances /= chances.sum()
    return chances


def _sets(population: Population, traits: Positions) -> list[tuple[float, ...]]:
    """For each state, which of the traits it has, and the noise of its delay if that is one."""
    has = population.has[traits]
    delayed = has[traits >= population.difficulty_count].sum(axis=0)
    return [tuple(each) for each in np.vstack((has, delayed * population.delay_noise)).T.tolist()]
