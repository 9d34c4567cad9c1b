"""What a user's name and a turn's tags may hold. The rules are the same with no store."""

import math
import re
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

from msggen.errors import LimitError, UsageError

MAX_USER_LENGTH = 256
MAX_TAG_DEPTH = 32
MAX_TAG_VALUES = 100_000

_SURROGATE = re.compile("[\ud800-\udfff]")


def user_name(user: object) -> str:
    if not isinstance(user, str) or not user:
        raise UsageError(f"The user is a name, not {user!r:.60}.")
    if len(user) > MAX_USER_LENGTH:
        raise LimitError(f"A user's name has at most {MAX_USER_LENGTH} characters.")
    if "\0" in user:
        raise UsageError(f"A user's name cannot hold a NUL, as {user!r} does.")
    return whole_text("The user's name", user)


def whole_text(role: str, text: str) -> str:
    """The text as a plain str, if UTF-8 can hold it."""
    if not text.isascii() and (half := _SURROGATE.search(text)):
        raise UsageError(
            f"{role} has a lone surrogate ({half[0]!a} at offset {half.start()}), which no log "
            'can hold. Decode its bytes with the right encoding, or with errors="replace".'
        )
    return str.__str__(text)


def plain_tags(tags: object) -> dict[str, Any]:
    """A copy of the tags as JSON data. Tuples become lists, and NumPy's numbers plain ones."""
    if not isinstance(tags, Mapping):
        raise UsageError(f'Tags are a mapping, such as {{"lesson": 3}}, not {tags!r:.60}.')
    room = MAX_TAG_VALUES

    def plain(value: object, depth: int) -> Any:
        nonlocal room
        room -= 1
        if room < 0 or depth > MAX_TAG_DEPTH:
            raise LimitError(
                f"Tags hold at most {MAX_TAG_VALUES:,} values, nested {MAX_TAG_DEPTH} deep."
            )
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, str):
            return whole_text("A tag", value)
        if isinstance(value, Integral):
            if -(2**63) <= int(value) < 2**64:
                return int(value)
            raise UsageError("A whole number in tags must fit in 64 bits. Give it as a str.")
        if isinstance(value, Real) and -math.inf < float(value) < math.inf:
            return float(value)
        if isinstance(value, list | tuple):
            return [plain(item, depth + 1) for item in value]
        if isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
            return {whole_text("A tag", key): plain(item, depth + 1) for key, item in value.items()}
        raise UsageError(
            "Tags are JSON data: text, finite numbers, booleans, None, lists, and mappings whose "
            f"keys are text. {value!r:.60} is not."
        )

    copied: dict[str, Any] = plain(tags, 0)
    return copied
