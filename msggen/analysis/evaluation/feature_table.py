"""Candidates' features as rows of numbers. They recur, so each distinct text is parsed once."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, count
from typing import Any

import msgspec
import numpy as np

from msggen.errors import LimitError
from msggen.learners.checks import Array, Positions
from msggen.logs.records import Amount

MAX_FEATURES = 200
_KEPT_ROWS = 30_000
_KEPT_BYTES = 1 << 24
_DECODER: msgspec.json.Decoder[dict[str, float] | list[float]] = msgspec.json.Decoder(
    dict[str, Amount] | list[Amount]
)


def numbering() -> dict[Any, int]:
    """A dict that gives each key that is looked up the next number."""
    return defaultdict(count().__next__)


class FeatureTable(dict[bytes, int]):
    """From the JSON of some features to a row's number, which holds until the next `take`."""

    def __init__(self, known: Iterable[str]) -> None:
        self.features = numbering()
        self._most_features = len([self.features[name] for name in known]) + MAX_FEATURES
        self._rows = np.zeros((0, len(self.features)))
        self._new: list[dict[str, float]] = []
        self._bytes = 0

    def __missing__(self, text: bytes) -> int:
        try:
            features = _DECODER.decode(text)
        except msgspec.ValidationError as error:
            raise ValueError(f"features are names with numbers from 0 to 1e12. {error}") from None
        if isinstance(features, list):
            features = {str(position): value for position, value in enumerate(features)}
        self._new.append(features)
        self._bytes += len(text)
        self[text] = number = len(self)
        return number

    def columns(self, names: Iterable[str]) -> Positions:
        """The column of each feature. A new name gets the next one."""
        columns = np.fromiter(map(self.features.__getitem__, names), np.intp)
        if len(self.features) > self._most_features:
            raise LimitError(f"A log may name at most {MAX_FEATURES} features of its own.")
        return columns

    def take(self, numbers: Positions) -> Array:
        """A copy of those rows, with a column for each feature named so far."""
        self._enter(self._new)
        self._new = []
        rows: Array = self._rows.take(numbers, axis=0)
        if len(self) > _KEPT_ROWS or self._bytes > _KEPT_BYTES:
            self.clear()
            self._bytes = 0
        return rows

    def _enter(self, new: list[dict[str, float]]) -> None:
        sizes = np.fromiter(map(len, new), np.intp, len(new))
        columns = self.columns(chain.from_iterable(new))
        room = len(self._rows) if len(self) <= len(self._rows) else len(self) * 3 // 2
        self._rows = widened(self._rows, room, len(self.features))
        fresh = self._rows[len(self) - len(new) : len(self)]
        fresh[:] = 0
        values = np.fromiter(chain.from_iterable(map(dict.values, new)), float)
        fresh[np.arange(len(new)).repeat(sizes), columns] = values


def widened(array: Array, *shape: int) -> Array:
    """The array in the corner of one of zeros, as users and features turn up."""
    if array.shape == shape:
        return array
    return np.pad(array, [(0, new - old) for old, new in zip(array.shape, shape, strict=True)])
