from .evaluation.comparison import Evaluation as Evaluation
from .evaluation.comparison import evaluate as evaluate
from .evaluation.estimates import Estimate as Estimate
from .evaluation.fitting import fit as fit
from .intervals import Interval as Interval
from .replaying.frames import Frame as Frame
from .replaying.frames import replay as replay
from .replaying.rebuilding import rebuild as rebuild
