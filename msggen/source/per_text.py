"""Results that are worked out once for a text, and kept for as long as its program is."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from msggen.source.index import Index

T = TypeVar("T")


def per_text(make: Callable[[Index], T]) -> Callable[[Index], T]:
    """Cache a function of an index. Its result must not hold the index, or neither is freed."""
    made: WeakKeyDictionary[Index, T] = WeakKeyDictionary()

    @wraps(make)
    def cached(index: Index) -> T:
        try:
            return made[index]
        except KeyError:
            return made.setdefault(index, make(index))

    return cached
