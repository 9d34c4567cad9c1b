"""A small cache whose entries expire."""
import time
from collections import OrderedDict
from functools import wraps

_MISSING = object()


class TTLCache:
    """Least-recently-used cache with a time limit."""

    def __init__(self, capacity=128, ttl=60.0):
        if capacity <= 0:
            raise ValueError("capacity must be positive")
        self.capacity = capacity
        self.ttl = ttl
        self._data = OrderedDict()
        self.hits = self.misses = 0

    def get(self, key, default=None):
        try:
            value, deadline = self._data[key]
        except KeyError:
            self.misses += 1
            return default
        if deadline < time.monotonic():
            del self._data[key]
            self.misses += 1
            return default
        self._data.move_to_end(key)
        self.hits += 1
        return value

    def put(self, key, value):
        self._data[key] = (value, time.monotonic() + self.ttl)
        while len(self._data) > self.capacity:
            self._data.popitem(last=False)  # oldest first

    def live_keys(self):
        now = time.monotonic()
        return [k for k, (_, end) in self._data.items() if end >= now]

    @property
    def hit_rate(self):
        total = self.hits + self.misses
        return self.hits / total if total else 0.0


def memoize(cache):
    def decorate(func):
        @wraps(func)
        def wrapper(*args, **kwargs):
            key = (args, tuple(sorted(kwargs.items())))
            result = cache.get(key, _MISSING)
            if result is _MISSING:
                result = func(*args, **kwargs)
                cache.put(key, result)
            return result
        return wrapper
    return decorate
