"""Replay the times of real people, who found a described figure or a cued spot.

python -m benchmarks learning.real_times TG_MATCHER SPATIAL_CUEING

The arguments are checkouts of vboyce/tg-matcher and lupyanlab/spatial-cueing, from GitHub.
"""

import argparse
import ast
import csv
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from benchmarks.learning.adaptation import cell, head, row
from msggen.analysis.simulation.sessions import Array
from msggen.learners import Learner, RobustCAW
from msggen.learners.timing.crowd import fit_typical, narrowed

FIRST_TIMES = 100
RIDGES = (0.3, 1, 3, 10, 30)

Person = tuple[Array, Array]
"""A row of features for each trial, of which the first is the constant; and the seconds."""


def figures(checkout: Path) -> list[Person]:
    """People read what others had said of one figure in twelve, and picked it."""
    trials = defaultdict(list)
    with (checkout / "data/expt1_full_data.csv").open(encoding="utf-8") as file:
        for trial in csv.DictReader(file):
            if trial["type"] == "selection":
                lines = [str(line["text"]) for line in ast.literal_eval(trial["text"])]
                words, is_first_round = len(" ".join(lines).split()), trial["condition"][-1] == "1"
                seconds = float(trial["button_rt"]) / 1000
                trials[trial["workerid"]].append([seconds, 1, words, len(lines), is_first_round])
    return list(map(_person, trials.values()))


def spots(checkout: Path) -> list[Person]:
    """People pressed the key for a spot, after an arrow or a word that was true, false or blank."""
    people = []
    for path in sorted(checkout.glob("spatialcueing/data-raw/*mask*/*.csv")):
        with path.open(encoding="utf-8") as file:
            trials = [
                [
                    float(trial["rt"]) / 1000,
                    1,
                    "word" in trial["cue_type"],
                    trial["mask_type"] == "mask",
                    trial["cue_validity"] == "invalid",
                    trial["cue_validity"] == "neutral",
                ]
                for trial in csv.DictReader(file)
                if trial["is_correct"] == "1"
            ]
        if len(trials) >= FIRST_TIMES:
            people.append(_person(trials))
    return people


def _person(trials: list[list[float]]) -> Person:
    table = np.array(trials[:FIRST_TIMES], dtype=float)
    return table[:, 1:], table[:, 0]


def replayed(learner: Learner, person: Person) -> Iterator[float]:
    """The forecast of each time, from those before it."""
    for features, seconds in zip(*person, strict=True):
        yield features.dot(learner.costs)
        learner.update(learner.choose([features]), -seconds)


def by_ridge(person: Person, earlier: list[Person], ridge: float) -> Iterator[float]:
    """Least squares on log times, with a term for practice: the crowd's weights and their own."""

    def design(features: Array) -> Array:
        return np.column_stack((np.log1p(features), np.log1p(np.arange(len(features))) / 4))

    rows = np.vstack([design(features) for features, _ in earlier])
    shared = np.linalg.lstsq(rows, np.log(np.concatenate([times for _, times in earlier])))[0]
    gram, pull = ridge * np.eye(len(shared)), np.zeros(len(shared))
    for features, seconds in zip(design(person[0]), person[1], strict=True):
        yield np.exp(features.dot(shared + np.linalg.solve(gram, pull)))
        gram += np.outer(features, features)
        pull += features * (np.log(seconds) - features.dot(shared))


def errors(name: str, people: list[Person]) -> None:
    """Every second person is the crowd. The first guess gives each feature an equal share."""
    earlier, later = people[::2], people[1::2]
    usual = np.median(np.concatenate([seconds for _, seconds in earlier]))
    sizes = np.vstack([features for features, _ in earlier]).mean(axis=0)
    guess = usual / len(sizes) / sizes
    covariance = RobustCAW(guess).covariance
    tables = [np.column_stack((seconds, 0 * seconds, rows)) for rows, seconds in earlier]
    typical = fit_typical(tables, guess, covariance, rounds=30)

    def error(forecasts: Callable[[Person], object]) -> Array:
        each = [np.abs(np.log(person[1] / list(forecasts(person)))).mean() for person in later]
        return np.reshape(each, (1, -1, 1))

    def after_crowd(person: Person) -> Iterator[float]:
        learner = RobustCAW(typical.costs, covariance=narrowed(covariance, typical.variety))
        return replayed(learner, person)

    found = [
        error(lambda person: person[0].dot(guess)),
        error(lambda person: replayed(RobustCAW(guess), person)),
        error(after_crowd),
        min((error(lambda it, r=r: by_ridge(it, earlier, r)) for r in RIDGES), key=np.mean),
    ]
    row(f"{name}, {len(later)} people", *(cell(each, digits=3) for each in found))


def practice(name: str, people: list[Person]) -> None:
    """The first half of each person's trials is called one form, and the second half another."""
    plain, learned = [], []
    for _, seconds in people:
        is_late = np.arange(len(seconds)) >= len(seconds) / 2
        learner = RobustCAW([np.median(seconds)] * 2)
        list(replayed(learner, (np.column_stack((~is_late, is_late)) * 1.0, seconds)))
        plain.append(np.log(seconds[is_late]).mean() - np.log(seconds[~is_late]).mean())
        learned.append(np.log(learner.costs[1] / learner.costs[0]))
    row(name, *(cell(np.reshape(each, (1, -1, 1)), digits=3) for each in (plain, learned)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", type=Path, nargs=2)
    first, second = parser.parse_args().checkouts
    studies = {"tg-matcher": figures(first), "spatial-cueing": spots(second)}
    head("Error in log seconds", "First guess", "Alone", "After the crowd", "Ridge, with the crowd")
    for name, people in studies.items():
        errors(name, people)
    head("Log of the later form's time over the earlier's", "By their means", "As learned")
    for name, people in studies.items():
        practice(name, people)


if __name__ == "__main__":
    main()
