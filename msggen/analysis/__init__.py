"""Replay, off-policy evaluation and simulation."""

from typing import TYPE_CHECKING

from msggen.lazy import lazy_exports

if TYPE_CHECKING:
    from msggen.analysis.estimates import Estimate as Estimate
    from msggen.analysis.evaluation import Evaluation as Evaluation
    from msggen.analysis.evaluation import evaluate as evaluate
    from msggen.analysis.fitting import fit as fit
    from msggen.analysis.intervals import Interval as Interval
    from msggen.analysis.replaying import Frame as Frame
    from msggen.analysis.replaying import replay as replay
    from msggen.records.rebuilding import rebuild as rebuild
else:
    __all__, __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "analysis.estimates": "Estimate",
            "analysis.intervals": "Interval",
            "analysis.evaluation": "Evaluation evaluate",
            "analysis.fitting": "fit",
            "analysis.replaying": "Frame replay",
            "records.rebuilding": "rebuild",
        },
    )
