"""Fitted weights: tables with a named row for each feature and a named column for each outcome."""

import json
import zlib
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, chain
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from msggen.errors import UsageError
from msggen.wording.locale import Locale, locale_named

Floats = NDArray[np.float32]
Features = Sequence[str]
FILE = "weights.npz"
_STEPS_PER_UNIT = 64  # Weights are saved as whole numbers of steps, which compress well.


class Table:
    """Row 0 is all zeros, and stands for every feature that the corpus did not have."""

    def __init__(self, rows: Iterable[str], columns: Iterable[str], values: Floats | None = None):
        self.rows = {name: at for at, name in enumerate(rows, 1)}
        self.columns = {name: at for at, name in enumerate(columns)}
        shape = len(self.rows) + 1, len(self.columns)
        self.values = np.zeros(shape, np.float32) if values is None else values

    def positions(self, features: Features) -> list[int]:
        row = self.rows.get
        return [row(feature, 0) for feature in features]

    def sums(self, lists: Sequence[Features]) -> Floats:
        """For each list of features, none of them empty, the sum of their rows."""
        starts = list(accumulate(map(len, lists), initial=0))[:-1]
        rows = self.values[self.positions(list(chain.from_iterable(lists)))]
        summed: Floats = np.add.reduceat(rows, starts) if lists else rows
        return summed

    def chances(self, features: Features) -> dict[str, float]:
        return dict(zip(self.columns, softmax(self.sums([features])[0]).tolist(), strict=True))


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return chances


Weights = dict[str, Table]


@cache
def weights_of(locale: Locale) -> Weights:
    """A locale that has not been fitted borrows those of English, many of which suit any."""
    folder = locale.folder if (locale.folder / FILE).exists() else locale_named().folder
    try:
        return _read(folder / FILE)
    except (OSError, EOFError, ValueError, KeyError, BadZipFile, zlib.error) as error:
        raise UsageError(f"{folder / FILE} is spoilt. Fit it again, or remove it.") from error


def _read(path: Path) -> Weights:
    with path.open("rb") as file, np.load(file) as saved:
        return {
            name: Table(
                json.loads(saved[f"{name}.rows"].tobytes()),
                json.loads(saved[f"{name}.columns"].tobytes()),
                saved[name].astype(np.float32) / np.float32(_STEPS_PER_UNIT),
            )
            for name in saved
            if "." not in name
        }


def save(weights: Weights, folder: Path) -> None:
    arrays = {}
    for name, table in weights.items():
        arrays[name] = np.round(table.values * _STEPS_PER_UNIT).astype(np.int16)
        for part, names in (("rows", table.rows), ("columns", table.columns)):
            arrays[f"{name}.{part}"] = np.frombuffer(json.dumps(list(names)).encode(), np.uint8)
    np.savez_compressed(folder / FILE, allow_pickle=False, **arrays)
