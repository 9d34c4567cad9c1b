"""Linear bandits on NumPy arrays, for any task with a feature vector per alternative."""

from msggen.learners.base import COST_FLOOR, Choice, Learner, carry_over, restore
from msggen.learners.cau import CAU
from msggen.learners.caw import CAW
from msggen.learners.crw import CRW
from msggen.learners.fixed import Fixed
from msggen.learners.robust_caw import RobustCAW, RobustSettings
from msggen.learners.timing import NAMES, for_times

__all__ = [
    "CAU",
    "CAW",
    "COST_FLOOR",
    "CRW",
    "NAMES",
    "Choice",
    "Fixed",
    "Learner",
    "RobustCAW",
    "RobustSettings",
    "carry_over",
    "for_times",
    "restore",
]
