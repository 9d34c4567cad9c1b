import io
from pathlib import Path

import pytest

from msggen.diagnostics.places import place_of
from msggen.diagnostics.reading import read_diagnostics


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Write one file, and read a tool's output about it into lines and (message, place) pairs."""
    monkeypatch.chdir(tmp_path)

    def read_output(name, text, output, encoding="utf-8"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text.encode(encoding))
        found = items_in(output)
        # A log that is copied from a terminal has blanks at the ends of its lines.
        assert places_in(items_in(output.replace("\n", "  \n"))) == places_in(found)
        return found

    def items_in(output):
        items = read_diagnostics(io.BytesIO(output.encode()))
        return [item if isinstance(item, str) else (item.message, shown(item)) for item in items]

    def places_in(items):
        return [item[1] for item in items if not isinstance(item, str)]

    def shown(diagnostic):
        place = place_of(diagnostic)
        return place and f"{place.line}:{place.column} {place.text}"

    return read_output
