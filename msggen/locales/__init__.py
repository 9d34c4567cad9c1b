"""One folder of data for each locale: its constructions, its lexicon and its fitted weights."""

from pathlib import Path

FOLDER = Path(__file__).parent
LOCALES = tuple(sorted(path.parent.name for path in FOLDER.glob("*/lexicon.toml")))
