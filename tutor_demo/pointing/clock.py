"""A stopwatch that counts the time spent on a message and little else."""

import math
from collections import deque
from collections.abc import Callable

# The most that one action takes, in seconds. A longer wait before it was spent looking.
KEY = 0.3
CLICK = 0.8
WHOLE_WAIT = math.inf
_LINES_REMEMBERED = 20

Now = Callable[[], float]


class Clock:
    """`quiet_since` tells when speech last ended, and is infinite while it goes on."""

    def __init__(self, now: Now, quiet_since: Now) -> None:
        self._now = now
        self._quiet_since = quiet_since
        self._seconds_a_key: deque[float] = deque(maxlen=_LINES_REMEMBERED)
        self.restart()

    def restart(self) -> None:
        self._started = self._last = self._now()
        self.looking = 0.0
        self.last_effort = 0.0

    def note(self, effort: float) -> None:
        """Count the wait since the last action, less speech and the effort of this one."""
        now = self._now()
        self.looking += max(now - max(self._last, self._quiet_since()) - effort, 0.0)
        self._last, self.last_effort = now, effort

    def effort_of_line(self, keys: int) -> float:
        """The seconds that typing a whole line took, which a fast typist does in less than `KEY`.

        Some lines are typed with no pause for thought, so the quickest quarter show the pace.
        """
        self._seconds_a_key.append((self._now() - self._last) / keys)
        pace = sorted(self._seconds_a_key)[len(self._seconds_a_key) // 4]
        return keys * min(pace, KEY)

    def skip(self) -> None:
        """Leave out the time since the last action."""
        self._last = self._now()

    @property
    def takes_lines(self) -> bool:
        """Whether commands are typed as words, which nobody does by a slip of the finger."""
        return bool(self._seconds_a_key)

    @property
    def elapsed(self) -> float:
        return self._now() - self._started
