"""Turns as the events of Vowpal Wabbit's dsjson."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from msggen.logs.records import Turn, timestamp


def dsjson_lines(turns: Iterable[Turn]) -> Iterator[bytes]:
    """An event for each turn whose time is known. The format cannot say "at least so long"."""
    for turn in turns:
        if (outcome := turn.outcome) and not outcome.skipped:
            cost = outcome.seconds if outcome.taught is None else outcome.taught
            yield msgspec.json.encode(_event(turn, cost)) + b"\n"


def _event(turn: Turn, cost: float) -> dict[str, Any]:
    """The choice for the first target. The rest of the message is context."""
    first = turn.slots[0] if turn.slots else None
    offered = [(c.features, c.probability) for c in first.candidates] if first else [({}, 1.0)]
    choice = first.choice if first else 0
    rest = {name: n - offered[choice][0].get(name, 0) for name, n in turn.features.items()}
    order = [choice, *(index for index in range(len(offered)) if index != choice)]
    # Vowpal Wabbit learns nothing, silently, unless the label comes before the context.
    return {
        "_label_cost": cost,
        "_label_probability": offered[choice][1],
        "_label_Action": choice + 1,
        "_labelIndex": choice,
        "Timestamp": timestamp(turn.at),
        "Version": "1",
        "EventId": turn.id,
        "a": [index + 1 for index in order],
        "c": {
            "User": {"name": turn.user},
            "Message": {name: n for name, n in rest.items() if n},
            "_multi": [{"Reference": features} for features, _ in offered],
        },
        "p": [offered[index][1] for index in order],
    }
