"""The three families of simulated listeners. Each is shown programs of its own."""

from pathlib import Path

from benchmarks.learning import second_family, third_family
from benchmarks.learning.cases import Case
from msggen import Program
from msggen.analysis.listeners import Timing
from msggen.analysis.simulation.sessions import Scenario

_PATHS = sorted((Path(__file__).parents[1] / "pascal" / "development").glob("*.pas"))
UNSEEN = Case(
    Scenario(
        ("third family",),
        timing=Timing(**third_family.TIMING),
        make_listener=third_family.make_listener,
    ),
    programs=tuple(map(Program.read, _PATHS)),
)
"""Nothing in msggen may be tuned on it."""
FAMILIES = {"first": Case(), "second": second_family.CASE, "third": UNSEEN}
