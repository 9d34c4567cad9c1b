"""Logs in another system's rows."""

import json

WAYS = [{"a": 1}, {"b": 1}, {"c": 1}]
PREFERS_A = {"a": {"a": 1, "b": 2, "c": 2}}


def write(path, rows):
    """Each row's fourth item is the chosen candidate's chance, or a list of every chance."""
    with path.open("w") as file:
        for user, candidates, choice, chance, seconds, *skipped in rows:
            row = {"user": user, "candidates": candidates, "choice": choice, "seconds": seconds}
            row["probabilities" if isinstance(chance, list) else "probability"] = chance
            print(json.dumps(row | {"skipped": any(skipped)}), file=file)
    return path
