"""Settings of the cycle collector for the tutor's own processes."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


@contextmanager
def loaded_for_good() -> Iterator[None]:
    """Keep the collector from walking what the block imports, which is never garbage.

    Such a walk takes longer than a whole check, and would otherwise fall in the middle of one.
    """
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    yield
    gc.freeze()
