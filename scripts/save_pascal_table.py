"""Write grammar/pascal.table.json again, after an edit of grammar/pascal.lark.

python scripts/save_pascal_table.py
"""

from pathlib import Path

from tutor_demo.checker.syntax.table import saved_form

GRAMMARS = Path(__file__).parent.parent / "grammar"

if __name__ == "__main__":
    saved = saved_form((GRAMMARS / "pascal.lark").read_text("utf-8"))
    (GRAMMARS / "pascal.table.json").write_text(saved, "utf-8")
