"""Write each grammar/*.table.json again, after an edit of its .lark file.

python scripts/save_tables.py
"""

from pathlib import Path

from msggen.search.saved_tables import SAVED, compiled, saved_form

GRAMMARS = Path(__file__).parent.parent / "grammar"

if __name__ == "__main__":
    for name in SAVED:
        grammar = (GRAMMARS / f"{name}.lark").read_text("utf-8")
        saved = saved_form(compiled(name, grammar), grammar)
        (GRAMMARS / f"{name}.table.json").write_text(saved, "utf-8")
