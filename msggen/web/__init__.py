"""Messages in a browser. A host serves the folder `STATIC`, which holds `<msggen-message>`."""

from typing import Any

from msggen.output.code import code_words
from msggen.output.html import STATIC
from msggen.output.words import own_words
from msggen.wording.locale import ENGLISH, LocaleName

__all__ = ["STATIC", "labels"]


def labels(locale: LocaleName = ENGLISH) -> dict[str, Any]:
    """The element's own words in a locale, as JSON data for its `labels`."""
    symbols = {symbol: names[0] for symbol, names in code_words(locale).symbols.items()}
    return {**own_words(locale)["page"], "symbols": symbols}
