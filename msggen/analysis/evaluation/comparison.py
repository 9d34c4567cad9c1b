"""What another learner would have done on a log."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from numbers import Real
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from msggen.analysis.evaluation.audit import Audit
from msggen.analysis.evaluation.estimates import ClusterSums, Estimate, FixedPolicy, TimeModel
from msggen.analysis.evaluation.prediction import predict
from msggen.analysis.evaluation.priors import Census
from msggen.analysis.evaluation.trials import Trials
from msggen.analysis.intervals import Interval, ratio_interval
from msggen.errors import UsageError
from msggen.learners import NAMES
from msggen.operators.features import DEFAULT_COSTS, MAX_COST
from msggen.store.location import Location
from msggen.store.reading import Log, Skipped

DEFAULT_CAP = 20.0
MAX_CAP = 1e12
MAX_COSTS_BYTES = 1_000_000
_LEFT_OUT = ("multi_target", "rephrased", "no_target", "too_quick")

Policy: TypeAlias = Location | Mapping[str, float]


@dataclass(frozen=True)
class Evaluation:
    turns: int
    """The observed turns: those that were `used`, and those `left_out`."""
    used: int
    left_out: dict[str, int]
    unobserved: int
    users: int
    cap: float
    capped: int
    logged: Interval | None
    estimates: dict[str, Estimate]
    skipped: Skipped

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def evaluate(
    log: Location,
    learners: Iterable[Location] | Mapping[str, Policy] | Location = ("fixed",),
    *,
    cap: float = DEFAULT_CAP,
    skip_bad: bool = False,
) -> Evaluation:
    """Judge learners on a store, a JSONL log, or a file of minimal rows.

    Each learner is a name or the path of a JSON file of costs. To give costs directly, pass a
    mapping such as `{"mine": {"ordinal_sum": 0.4}}`. Times count as at most `cap` seconds.
    """
    if not isinstance(cap, Real) or not 0 < float(cap) <= MAX_CAP:
        raise UsageError(f"The cap is a number of seconds above 0, at most 1e12, not {cap!r}.")
    cap = float(cap)
    asked = _policies(learners)
    fixed = {name: FixedPolicy(it, cap) for name, it in asked.items() if not isinstance(it, str)}
    census, audit, model, logged, capped = Census(), Audit(), TimeModel(), ClusterSums(2), 0
    with Log(log, skip_bad) as source:
        for batch in (trials := Trials(source)):
            seconds = np.minimum(batch.seconds, cap)
            capped += int(np.count_nonzero(batch.seconds > cap))
            census.add(batch)
            logged.add(batch.users, np.ones(len(seconds)), seconds)
            if fixed:
                audit.consider(batch.lines)
                predicted = model.predict(batch, seconds).clip(0, cap)
                for policy in fixed.values():
                    policy.add(batch, list(trials.features), seconds, predicted)
        left_out, (counts, times) = Counter(trials.left_out), logged.sums
        estimates = dict.fromkeys(asked, Estimate(reason="The log has no turn that can be used."))
        if census.turns:
            estimates |= _judge(fixed, trials, census, audit)
            each = counts.astype(int).tolist() if len(trials.users) > 1 else [census.turns]
            for name, learner in asked.items():
                if isinstance(learner, str):
                    prediction = predict(trials, learner, census.prior(trials), each, cap)
                    estimates[name] = Estimate(prediction=prediction, reason=_ADAPTIVE)
        return Evaluation(
            turns=census.turns + sum(left_out[reason] for reason in _LEFT_OUT),
            used=census.turns,
            left_out={reason: left_out[reason] for reason in _LEFT_OUT},
            unobserved=left_out["unobserved"],
            users=len(trials.users),
            cap=cap,
            capped=capped,
            logged=ratio_interval(times, counts, (0, cap)) if census.turns else None,
            estimates=estimates,
            skipped=source.skipped,
        )


_ADAPTIVE = "An adaptive learner would have had another history, so it is judged by prediction."


def _judge(
    policies: dict[str, FixedPolicy], trials: Trials, census: Census, audit: Audit
) -> dict[str, Estimate]:
    present = [name for name, n in zip(trials.features, census.amounts, strict=True) if n]
    audited: list[float] | list[None] = [None] * len(policies)
    if policies and not trials.minimal:
        audited = audit.coverage(trials.log, [policy.costs for policy in policies.values()])
    estimates = {}
    for (name, policy), coverage in zip(policies.items(), audited, strict=True):
        if unknown := [feature for feature in policy.costs if feature not in trials.features]:
            raise UsageError(f"{name}: neither msggen nor the log has a feature {unknown[0]!r}.")
        if unpriced := [feature for feature in present if feature not in policy.costs]:
            listed = ", ".join(f"{feature!r:.40}" for feature in unpriced[:5])
            reason = f"It has no cost for the log's {listed}. Give a file of costs, as from fit."
            estimates[name] = Estimate(reason=reason)
        else:
            estimates[name] = policy.estimate(coverage)
    return estimates


def _policies(learners: Any) -> dict[str, str | dict[str, float]]:
    """By label: an adaptive learner's name, or every cost of a fixed policy."""
    if not isinstance(learners, Mapping):
        listed = isinstance(learners, Iterable) and not isinstance(learners, str)
        learners = {str(learner): learner for learner in (learners if listed else [learners])}
    policies: dict[str, str | dict[str, float]] = {}
    for label, learner in learners.items():
        if isinstance(learner, str) and learner in NAMES:
            policies[label] = DEFAULT_COSTS if learner == "fixed" else learner
            continue
        costs = _read_costs(learner) if isinstance(learner, str | os.PathLike) else learner
        if not isinstance(costs, Mapping):
            raise UsageError(f"{label} is not costs: a mapping from feature name to seconds.")
        for name, cost in costs.items():
            if isinstance(cost, bool) or not isinstance(cost, Real) or not 0 <= cost <= MAX_COST:  # type: ignore[operator]
                raise UsageError(
                    f"{label}: the cost of {name!r:.60} must be from 0 to {MAX_COST:,.0f} "
                    f"seconds, not {cost!r:.60}."
                )
        policies[label] = DEFAULT_COSTS | {name: float(cost) for name, cost in costs.items()}
    return policies


def _read_costs(path: Location) -> object:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_COSTS_BYTES + 1)
    except (OSError, ValueError):
        raise UsageError(
            f"{os.fspath(path)!r} is neither a learner ({', '.join(NAMES)}) nor a readable file "
            "of costs."
        ) from None
    if len(data) > MAX_COSTS_BYTES:
        raise UsageError(f"{path} is larger than 1 MB, the limit for a file of costs.")
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path} is not JSON, as fit writes it: {error}.") from None
