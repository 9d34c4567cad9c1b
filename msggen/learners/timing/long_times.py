"""Telling apart the causes of a long time: a break, a means that fails, or a slow task."""

import statistics

import numpy as np

from msggen.learners import checks
from msggen.learners.base import State
from msggen.learners.checks import Array, Positions

_LONG_RATIO = 2.5  # A long time is also this many times the prediction.
_SHORT_RATIO = 4.0  # At a slow pace, a short time is the prediction divided by this.
_ALIKE = 1.45  # Excesses within this ratio are one offset.
_LEAST_OWN_SHARE = 0.3  # After the offset, a time keeps at least this share of the prediction.
_REST, _MOST_STRIKES = 5, 6
_SLOWEST_PACE = 1e6


class LongTimes:
    """Keeps breaks out of a belief about costs, and acts on long times that repeat.

    A long time is a strike against the features of its row, and an ordinary time clears them.
    After two strikes they carry a `surcharge` until some time is ordinary, so that other means
    are tried. After k ≥ 3 they carry it for 5ᵏ turns. If more than `patience` times in a row are
    long, whatever was tried, then all times are: by an `offset` if their excesses are alike, and
    else by a `pace`. Each of the three is dropped as soon as the times contradict it.
    """

    def __init__(self, dimension: int, long: float, away: float, patience: float) -> None:
        self._long, self._away, self._patience = long, away, patience
        self._strikes, self._rest, self.surcharge, self.offset = np.zeros((4, dimension))
        self.pace = 1.0
        self._run: list[list[float]] = []  # Each long time in a row, with its prediction.
        self._was_short = False
        self.in_force = False
        """Whether there is a surcharge, an offset or a pace."""

    def screen(self, row: Array, seconds: float, predicted: float, blame: Array) -> float | None:
        """The time to learn from, if any. Surcharges are in proportion to `blame`."""
        if self.in_force:
            seconds = self._less_offset(row, seconds, predicted * self.pace) / self.pace
            self._rest -= self._rest > 0
        if seconds > max(predicted + self._long, _LONG_RATIO * predicted):
            lesson = self._after_long_time(row, seconds, predicted, blame)
        else:
            self._run = []
            self._strikes[row.nonzero()] = 0
            if not self.in_force:
                return seconds
            lesson = self._after_ordinary_time(seconds, predicted)
        self._refresh()
        return lesson

    def _less_offset(self, row: Array, seconds: float, predicted: float) -> float:
        """A time that the offset does not fit into cuts it, or shows that there was none."""
        offset, room = float(row.dot(self.offset)), seconds - _LEAST_OWN_SHARE * predicted
        if offset <= max(room, 0):
            return seconds - offset
        kept = max(seconds - predicted, 0) / offset if room > offset / 4 else 0.0
        self.offset *= kept
        return seconds - kept * offset

    def _after_ordinary_time(self, seconds: float, predicted: float) -> float | None:
        self._rest[self._strikes == 0] = 0
        self.surcharge[self._rest == 0] = 0
        short = self.pace > 1 and seconds < predicted / _SHORT_RATIO
        if short and self._was_short:
            self.pace = max(self.pace * seconds / predicted, 1.0)
            self.pace = self.pace if self.pace > _LONG_RATIO else 1.0
        self._was_short = short and not self._was_short
        return None if short else seconds

    def _after_long_time(
        self, row: Array, seconds: float, predicted: float, blame: Array
    ) -> float | None:
        used = row > 0
        self._strikes += used
        self._run.append([seconds, predicted])
        if len(self._run) > self._patience:
            self._slow_down(row)
        elif self._strikes[used].max() > 1:
            strikes = np.minimum(self._strikes[used], _MOST_STRIKES)
            self._rest[used] = np.where(strikes > 2, _REST**strikes, 0)
            share = blame[used] / row.dot(blame)
            self.surcharge[used] = share * self._away * np.maximum(strikes - 1, 1)
        elif seconds < predicted + self._away:
            return seconds
        return None

    def _slow_down(self, row: Array) -> None:
        # The longest of the run may hold a break as well.
        run = sorted(self._run)[:-1] or self._run
        excesses = [seconds - predicted for seconds, predicted in run]
        constants = np.flatnonzero((row == 1) & (self._strikes >= len(self._run)))
        if len(constants) and max(excesses) <= _ALIKE * min(excesses):
            self.offset[constants[0]] += min(excesses) * self.pace
        else:
            ratio = statistics.geometric_mean(seconds / predicted for seconds, predicted in run)
            self.pace = min(self.pace * ratio, _SLOWEST_PACE)
        # The surcharges stay for one more turn, in case some means is quick after all.
        self._strikes[:] = self._rest[:] = 0
        self._run = []

    def _refresh(self) -> None:
        self.in_force = self.pace > 1 or bool(np.count_nonzero(self.surcharge + self.offset))

    def _vectors(self) -> list[Array]:
        return [self._strikes, self._rest, self.surcharge, self.offset]

    def state(self) -> State | None:
        if not (self.in_force or self._run or np.count_nonzero(self._strikes)):
            return None
        return {
            "features": [vector.tolist() for vector in self._vectors()],
            "pace": self.pace,
            "run": [pair.copy() for pair in self._run],
            "was_short": self._was_short,
        }

    def recall(self, state: State | None) -> None:
        if state is None:
            return
        saved = checks.learned_array("long times", state["features"], 4, len(self.offset))
        checks.learned_amount("Each record of long times", checks.least(saved))
        self._strikes, self._rest, self.surcharge, self.offset = saved
        self.pace = checks.number("pace", state["pace"], 1, _SLOWEST_PACE)
        self._run = [
            [checks.positive("A long time", value) for value in (seconds, predicted)]
            for seconds, predicted in state["run"]
        ]
        self._was_short = bool(state["was_short"])
        self._refresh()

    def inherit(self, old: "LongTimes", theirs: Positions, ours: Positions) -> None:
        for mine, given in zip(self._vectors(), old._vectors(), strict=True):
            mine[ours] = given[theirs]
        if len(ours):
            self.pace, self._run, self._was_short = old.pace, old._run.copy(), old._was_short
        self._refresh()
