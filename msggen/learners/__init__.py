"""Linear bandits on NumPy arrays, for any task with a feature vector per alternative."""

from msggen.learners.base import COST_FLOOR, Choice, Conditions, Learner, carry_over, restore
from msggen.learners.bu import BU
from msggen.learners.bw import BW
from msggen.learners.cau import CAU
from msggen.learners.caw import CAW
from msggen.learners.conversion import Conversion
from msggen.learners.cro import CRO
from msggen.learners.crw import CRW
from msggen.learners.fixed import Fixed
from msggen.learners.oful import CONFIDENCE_SETS, OFUL
from msggen.learners.predictors import OnlineLeastSquares, Predictor
from msggen.learners.robust_caw import RobustCAW, RobustSettings
from msggen.learners.seqsew import SeqSEW
from msggen.learners.timing import NAMES, for_times

__all__ = [
    "BU",
    "BW",
    "CAU",
    "CAW",
    "CONFIDENCE_SETS",
    "COST_FLOOR",
    "CRO",
    "CRW",
    "NAMES",
    "OFUL",
    "Choice",
    "Conditions",
    "Conversion",
    "Fixed",
    "Learner",
    "OnlineLeastSquares",
    "Predictor",
    "RobustCAW",
    "RobustSettings",
    "SeqSEW",
    "carry_over",
    "for_times",
    "restore",
]
