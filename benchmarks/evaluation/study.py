"""Whether `msggen-tutor study` finds a true gain, and none where there is none.

Simulated people sit the real session on a simulated clock. They speed up, tire, have good and bad
spells, walk away, go to wrong places, give up on long searches and quit early.
"""

import argparse
import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib.resources import files

import numpy as np

from msggen import CHANNELS, Program, Reference, Span, StudyAnswer, Synthesiser, study_result
from msggen.analysis.listeners import STEADY, make_listener
from msggen.analysis.study.results import pool, time_limit
from msggen.reference import View
from tutor_demo.memory.resilient_agent import AgentSettings, ResilientAgent
from tutor_demo.session.drill import TEMPLATE
from tutor_demo.study.session import Study

PROGRAM = Program(files("tutor_demo.session").joinpath("marks.pas").read_text("utf-8"))
SCREEN_LINES = 16
MOVING_SECONDS = 3.0
WRONG_PLACES = 0.03
PATIENCE_SECONDS = 25.0
# The chance of quitting at any place, and at one that is given up on.
QUITTING, QUITTING_IN_ANGER = 0.002, 0.1
CLASS_SIZE = 10
MIXED = ("typical", "misses-colour", "magnifier", "counts-slowly", "reads-slowly")

Person = Callable[[Reference, View], float]


@dataclass(frozen=True)
class Sitting:
    answers: list[StudyAnswer]
    true_gain: float
    """The expected gain over its places, had each been said both ways."""


class Window:
    """As much of a display as the study uses: some lines that follow the cursor."""

    channels = frozenset(CHANNELS)
    menus_move = False

    def __init__(self, session: Study) -> None:
        self._session, self._top = session, 1

    def visible(self) -> Span:
        line = self._session.draft.place.line
        self._top = min(max(self._top, line - SCREEN_LINES + 1), line)
        last = min(self._top + SCREEN_LINES - 1, PROGRAM.text.count("\n"))
        return PROGRAM.span(PROGRAM.line(self._top).start, PROGRAM.line(last).end)

    def how(self, command: str) -> str:
        return command


def listener(kind: str, seed: int) -> Person:
    person = make_listener(kind, seed)
    return lambda reference, view: person.overhead(TEMPLATE()) + person.seconds(reference, view)


def indifferent(seed: int) -> Person:
    """Someone for whom places differ, but the words for them make no difference at all."""
    hardness = np.random.default_rng([seed, 5]).lognormal(1.1, 0.4, len(PROGRAM.text))
    return lambda reference, view: hardness[reference.span.start]


def sit(person: Person, seed: int) -> Sitting:
    generator, now = np.random.default_rng([seed, 6]), 0.0
    settings = AgentSettings(f"person {seed}")
    agents = ResilientAgent(settings), ResilientAgent(replace(settings, learner="fixed"))
    session = Study(
        *(PROGRAM, "marks.pas", agents[0], Synthesiser(lambda: now), lambda: now),
        minutes=10,
        rounds=300,
        seed=seed,
        coins=random.Random(f"coins {seed}"),
    )
    session.start(window := Window(session))
    session.answer(session.confirm)
    both_ways, spell = [], 0.0
    while (pointing := session.pointer.pointing) and generator.random() > QUITTING:
        turn, spell = len(both_ways), 0.9 * spell + generator.normal(0, 0.07)
        pace = (1 + 0.6 * np.exp(-turn / 8) + 0.004 * turn) * np.exp(spell)
        view = View(None, window.visible(), session.draft.place)
        # These two are never observed, so they teach nothing.
        said = [
            each.say(TEMPLATE(), pointing.target, view.visible, view.cursor, {}) for each in agents
        ]
        both_ways.append([pace * person(message.references[0], view) for message in said])
        factor, away = STEADY.draw(generator, 1)[:, 0]
        needed = pace * person(pointing.message.references[0], view) * factor
        if needed > PATIENCE_SECONDS and generator.random() < QUITTING_IN_ANGER:
            break
        now += min(needed, PATIENCE_SECONDS) + away + MOVING_SECONDS
        with session.handling_event(MOVING_SECONDS):
            if needed > PATIENCE_SECONDS or generator.random() < WRONG_PLACES:
                session.reveal()
            session.visit(pointing.target)
            session.confirm()
    session.close()
    answers = session.answers
    limit = time_limit([answer.seconds for answer in answers if answer.found])
    return Sitting(answers, _true_gain(both_ways[: len(answers) // 2 * 2], limit))


def _true_gain(both_ways: list[list[float]], limit: float) -> float:
    if not both_ways:
        return 0.0
    factor, away = STEADY.draw(np.random.default_rng(0), 2000)
    needed = np.array(both_ways)[:, :, None] * factor
    counted = np.where(needed > PATIENCE_SECONDS, limit, np.minimum(needed + away, limit))
    adaptive, fixed = counted.mean(axis=(0, 2))
    return float((1 - WRONG_PLACES) * (fixed - adaptive))


def report(label: str, studies: list[list[Sitting]]) -> None:
    """A line for some studies, each of one sitting or of a class's."""
    results = [study_result(a for each in study for a in each.answers) for study in studies]
    truths = [
        np.average([each.true_gain for each in study], weights=[len(s.answers) + 1 for s in study])
        for study in studies
    ]
    given = [(it.gain, truth) for it, truth in zip(results, truths, strict=True) if it.gain]
    held = np.mean([gain.low <= truth <= gain.high for gain, truth in given])
    margin = np.median([(gain.high - gain.low) / 2 for gain, _ in given])
    false = [gain.low > 0 for gain, truth in given if truth <= 0]
    print(
        f"{label:<32}{len(studies):5} studies, {len(given):4} with a figure, "
        f"{np.median([it.pairs for it in results]):4.0f} pairs, true gain {np.mean(truths):+.2f} s "
        f"± {margin:.2f}, held {held:.1%}, gain found {sum(g.low > 0 for g, _ in given):4}; "
        f"with no true gain, {sum(false)} of {len(false)}",
        flush=True,
    )


def classes(label: str, sittings: list[Sitting]) -> None:
    """The people who have been simulated, dealt at random into classes."""
    dealt = random.Random(0).sample(sittings, len(sittings))
    drawn = [dealt[at : at + CLASS_SIZE] for at in range(0, len(dealt), CLASS_SIZE)]
    report(f"class of {CLASS_SIZE}, {label}", drawn)
    truth = np.average([s.true_gain for s in sittings], weights=[len(s.answers) for s in sittings])
    gains = [pool(a for each in study for a in each.answers).gain_for_others for study in drawn]
    held = np.mean([gain.low <= truth <= gain.high for gain in gains])
    print(f"{'':<32}for other people: held {held:.1%}", flush=True)


def main(people: int = 12, first_seed: int = 0) -> None:
    seeds = iter(range(first_seed, 2**31))
    unmoved = [sit(indifferent(seed := next(seeds)), seed) for _ in range(5 * people)]
    report("words make no difference", [[each] for each in unmoved])
    mixed = []
    for kind in MIXED:
        own = [sit(listener(kind, seed := next(seeds)), seed) for _ in range(people)]
        report(kind, [[each] for each in own])
        mixed += own
    classes("no difference", unmoved)
    classes("mixed", mixed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=12, help="people of each kind")
    parser.add_argument("--first-seed", type=int, default=0)
    main(**vars(parser.parse_args()))
