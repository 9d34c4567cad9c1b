"""Results that are worked out once for a text, and kept for as long as its program is."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from msggen.source.index import Index

T = TypeVar("T")
P = ParamSpec("P")
_MOST_RECENT = 256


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


def recent(make: Callable[Concatenate[Index, P], T]) -> Callable[Concatenate[Index, P], T]:
    """Cache the last few results for each text, since one search asks the same thing often."""
    kept_for: Callable[[Index], dict[Any, T]] = per_text(lambda index: {})

    def cached(index: Index, /, *arguments: P.args, **named: P.kwargs) -> T:
        kept = kept_for(index)
        try:
            return kept[arguments]
        except KeyError:
            if len(kept) > _MOST_RECENT:
                kept.clear()
            return kept.setdefault(arguments, make(index, *arguments, **named))

    return cached
