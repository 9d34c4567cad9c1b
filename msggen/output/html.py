"""A sentence and its marked source, as HTML that needs no script."""

from pathlib import Path

STATIC = Path(__file__).parent.parent / "web" / "static"
