"""What names, tags and documents may hold. The rules are the same with no store."""

import math
import re
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

from msggen.errors import LimitError, UsageError

MAX_NAME_LENGTH = 256
MAX_DATA_DEPTH = 32
MAX_DATA_VALUES = 100_000

_SURROGATE = re.compile("[\ud800-\udfff]")


def user_name(user: object) -> str:
    return checked_name("A user's name", user)


def document_key(key: object) -> str:
    return checked_name("A document's key", key)


def checked_name(role: str, name: object) -> str:
    if not isinstance(name, str) or not name:
        raise UsageError(f"{role} is a str that is not empty, not {name!r:.60}.")
    if len(name) > MAX_NAME_LENGTH:
        raise LimitError(f"{role} has at most {MAX_NAME_LENGTH} characters.")
    if "\0" in name:
        raise UsageError(f"{role} cannot hold a NUL, as {name!r} does.")
    return whole_text(role, name)


def whole_text(role: str, text: str) -> str:
    """The text as a plain str, if UTF-8 can hold it."""
    if not text.isascii() and (half := _SURROGATE.search(text)):
        raise UsageError(
            f"{role} has a lone surrogate ({half[0]!a} at offset {half.start()}), which no log "
            'can hold. Decode its bytes with the right encoding, or with errors="replace".'
        )
    return str.__str__(text)


def plain_tags(tags: object) -> dict[str, Any]:
    if not isinstance(tags, Mapping):
        raise UsageError(f'Tags are a mapping, such as {{"lesson": 3}}, not {tags!r:.60}.')
    copied: dict[str, Any] = plain_data("Tags", tags)
    return copied


def plain_data(role: str, data: object) -> Any:
    """A copy as JSON data. Tuples become lists, and NumPy's numbers plain ones."""
    room = MAX_DATA_VALUES

    def plain(value: object, depth: int) -> Any:
        nonlocal room
        room -= 1
        if room < 0 or depth > MAX_DATA_DEPTH:
            raise LimitError(
                f"{role} hold at most {MAX_DATA_VALUES:,} values, nested {MAX_DATA_DEPTH} deep."
            )
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, str):
            return whole_text("A text", value)
        if isinstance(value, Integral):
            if -(2**63) <= int(value) < 2**64:
                return int(value)
            raise UsageError(f"{role} hold whole numbers of 64 bits. Give a larger one as a str.")
        if isinstance(value, Real) and -math.inf < float(value) < math.inf:
            return float(value)
        if isinstance(value, list | tuple):
            return [plain(item, depth + 1) for item in value]
        if isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
            return {
                whole_text("A text", key): plain(item, depth + 1) for key, item in value.items()
            }
        raise UsageError(
            f"{role} are JSON data: text, finite numbers, booleans, None, lists, and mappings "
            f"whose keys are text. {value!r:.60} is not."
        )

    return plain(data, 0)
