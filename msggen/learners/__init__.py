"""Linear bandits on NumPy arrays, for any task with a feature vector per alternative."""

from msggen.learners.base import COST_FLOOR, Choice, Conditions, Learner, carry_over, restore
from msggen.learners.faithful import faithful_copy
from msggen.learners.optimistic.conversion import Conversion
from msggen.learners.optimistic.oful import CONFIDENCE_SETS, OFUL
from msggen.learners.optimistic.predictors import OnlineLeastSquares, Predictor
from msggen.learners.optimistic.seqsew import SeqSEW
from msggen.learners.paper.bu import BU
from msggen.learners.paper.bw import BW
from msggen.learners.paper.cau import CAU
from msggen.learners.paper.caw import CAW
from msggen.learners.paper.cro import CRO
from msggen.learners.paper.crw import CRW
from msggen.learners.prior import Delay, Difficulty, Prior
from msggen.learners.sampling import greedy_probabilities, inverse_gap_probabilities
from msggen.learners.timing.base import SecondsLearner
from msggen.learners.timing.by_name import NAMES, for_times, timing_names
from msggen.learners.timing.fixed import Fixed
from msggen.learners.timing.robust_caw import RobustCAW
from msggen.learners.timing.settings import RobustSettings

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
    "Delay",
    "Difficulty",
    "Fixed",
    "Learner",
    "OnlineLeastSquares",
    "Predictor",
    "Prior",
    "RobustCAW",
    "RobustSettings",
    "SecondsLearner",
    "SeqSEW",
    "carry_over",
    "faithful_copy",
    "for_times",
    "greedy_probabilities",
    "inverse_gap_probabilities",
    "restore",
    "timing_names",
]
