import numpy as np
import pytest

from msggen.analysis.intervals import ratio_interval, t_quantile


def test_t_quantiles_match_the_tables():
    found = [t_quantile(degrees) for degrees in (1, 2, 4, 10, 29, 1000, 10**7)]
    tables = [12.70620, 4.30265, 2.77645, 2.22814, 2.04523, 1.96234, 1.95996]
    assert found == pytest.approx(tables, abs=2e-5)


def test_one_cluster_says_nothing_of_the_spread():
    interval = ratio_interval(np.array([3.0]), np.array([1.0]), (0, 20))
    assert (interval.seconds, interval.low, interval.high) == (3, 0, 20)


@pytest.mark.parametrize("people", [10, 30])
@pytest.mark.parametrize("side", [1, -1])
def test_intervals_hold_the_mean_of_people_of_whom_a_few_are_far_slower(people, side):
    samples = side * np.random.default_rng(0).lognormal(-0.32, 0.8, (2000, people))
    found = [ratio_interval(sample, np.ones(people), (-99, 99)) for sample in samples]
    assert 0.95 <= np.mean([each.low <= side <= each.high for each in found]) <= 0.99
