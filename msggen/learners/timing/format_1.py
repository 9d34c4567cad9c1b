"""Reading the state that msggen 0.1 saved for `RobustCAW`."""

import numpy as np

from msggen.learners import checks, packing
from msggen.learners.base import COST_FLOOR, State
from msggen.learners.timing.belief import WIDEST_SHIFT
from msggen.learners.timing.population import Population, default_delays, default_difficulties
from msggen.learners.timing.settings import RobustSettings

_RETIRED = [("long_seconds", 7.0), ("drift", 0.005)]  # Defaults that have changed.


def upgraded(arguments: State, learned: State) -> tuple[State, State]:
    """The same in format 2, with the same costs.

    Format 1 kept what long times had shown beside its belief: a surcharge and an offset for each
    feature, and one pace. They become part of the belief, which is the less sure the more they
    move it.
    """
    start = checks.positive_vector("costs", arguments["costs"], None)
    constants = dict(arguments["constants"])
    chosen = {name: value for name, value in constants.items() if (name, value) not in _RETIRED}
    d = checks.matrix_side(len(start))
    settings = RobustSettings(**chosen)
    prior = packing.unpack_symmetric("covariance", arguments["covariance"], d)
    population = Population.of(
        d, prior, default_difficulties(start), default_delays(d, 0.5**settings.patience)
    )

    shift = checks.array("shift", learned["shift"], d).clip(-WIDEST_SHIFT, WIDEST_SHIFT)
    costs = believed = np.maximum(start * np.exp(shift), COST_FLOOR)
    if (long_times := learned["long_times"]) is not None:
        records = checks.learned_array("long times", long_times["features"], 4, d)
        checks.learned_amount("Each record of long times", checks.least(records))
        _, _, surcharge, offset = records
        costs = (believed + surcharge) * checks.number("pace", long_times["pace"], 1) + offset

    shifts, covariance = np.zeros(len(population.covariance)), population.covariance.copy()
    shifts[:d] = np.log(costs / start)
    covariance[:d, :d] = packing.unpack_symmetric("covariance", learned["covariance"], d)
    covariance[:d, :d] += np.diag(np.log(costs / believed) / 2) ** 2
    new_arguments = arguments | population.saved() | {"constants": chosen}
    new_learned = {
        "chances": packing.pack(population.chances),
        "shifts": shifts.tolist(),
        "covariance": packing.pack_symmetric(covariance),
        "noise": settings.noise,
    }
    return new_arguments, new_learned
