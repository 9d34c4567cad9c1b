"""Legal Pascal that the grammar lacks, known by the line on which parsing stops."""

import re

from msggen import Program
from tutor_demo.checker.report import BeyondCheckerError
from tutor_demo.checker.syntax.lexemes import line_around
from tutor_demo.checker.syntax.parsing import Parse

_RARITIES = {
    "generics": r"\w<[a-z][\w, :]*>+\s*[=;.()]",
    "a calling convention": r"[=:]\s*(procedure|function)\b.*\b(cdecl|\w+call|pascal|far)\b",
    "a string with a code page": r"\btype\s+ansistring\s*\(",
    "raw addresses": r"\bnil\^|@\w+\s*(\^|:=)|\bfile\(|\babsolute\s+\w+[.\[]",
    "classes": r"\bstring\.\w|\bcppclass\b|\braise\b.*\)\s*at\b",
    "a rare way to write a constant": r"#[&%]\d|'\^\S|[=(]\s*\^[^\w\s]|\d\.e[-+]\d",
    "a packed open array": r":\s*packed\s+array\s+of\b",
}
_COMPOUND_COUNTER = r"\bfor\s+\w+[.\[^]"
_LONGEST = 400


def decline_rarities(program: Program, parse: Parse, mode: str | None) -> None:
    line = [parse.lexemes[index] for index in line_around(parse.lexemes, parse.stop)]
    # What a string says is no sign of anything.
    code = re.sub(r"'[^']*'?", "''", program.text[line[0].start : line[-1].end][:_LONGEST])
    rarities = _RARITIES | ({"an element as a counter": _COMPOUND_COUNTER} if mode == "tp" else {})
    for name, pattern in rarities.items():
        if re.search(pattern, code, re.IGNORECASE):
            raise BeyondCheckerError(f"The program uses {name}, beyond first-course Pascal.")
