"""An error as plain data, for a host that reads JSON."""

from typing import Any

from msggen.errors import AmbiguousPlaceError

MOST_CANDIDATES = 50


def error_to_dict(error: Exception) -> dict[str, Any]:
    """Its message, the name of its class and, if several places fit, the first of those."""
    fields: dict[str, Any] = {"error": str(error), "kind": type(error).__name__}
    if isinstance(error, AmbiguousPlaceError):
        from msggen.output.message import place_to_dict  # Most errors need no search loaded.

        fields["candidates"] = list(map(place_to_dict, error.candidates[:MOST_CANDIDATES]))
    return fields
