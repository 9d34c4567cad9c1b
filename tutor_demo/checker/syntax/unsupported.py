"""Legal Pascal that the grammar lacks, known by what stands where parsing stops."""

import re

from msggen import Program
from tutor_demo.checker.report import BeyondCheckerError, quoted
from tutor_demo.checker.syntax.dialect import AFTER_A_DECLARED_NAME, OPERAND_ENDS, words
from tutor_demo.checker.syntax.lexemes import Lexeme, line_around
from tutor_demo.checker.syntax.parsing import Parse
from tutor_demo.locales import Sentence, tr

_GENERICS = Sentence("The program uses generics.")
_ADVANCED_CLASSES = Sentence("The program uses advanced classes.")
_FEATURES = {
    _GENERICS: r"\bgeneric\s+\w+\s*<|\b(generic|specialize)\s+(function|procedure)\b",
    Sentence("The program uses a calling convention."): (
        r"[=:]\s*(procedure|function)\b.*\b(cdecl|\w+call|pascal|far)\b|;\s*(cdecl|stdcall)\b"
    ),
    Sentence("The program uses a pointer to a method."): r"\bof\s+object\b",
    Sentence("The program uses a string with a code page."): r"\btype\s+ansistring\s*\(",
    Sentence("The program uses memory addresses directly."): (
        r"\bnil\^|@\w+\s*(\^|:=)|\bfile\(|\(file\)|\bstring\(.*\)\s*:="
        r"|\babsolute\s+(\w+[.\[]|[$\d(])|\bmem[wl]?\["
    ),
    _ADVANCED_CLASSES: r"\bstring\.\w|\bcppclass\b|\braise\b.*\)\s*at\b|\bclass\s+(of|var)\b",
    Sentence("The program uses a rare way to write a constant."): (
        r"#[&%]\d|'\^\S|[=(]\s*\^[^\w\s]|\d\.e[-+]\d"
    ),
    Sentence("The program uses a packed open array."): r":\s*packed\s+array\s+of\b",
    Sentence("The program uses a unit in a named file."): r"^(uses\s+)?(\w+\s*,\s*)*\w+\s+in\s+''",
}
_FEATURES_OF_MODES = {
    "tp": {Sentence("The program uses an element as a counter."): r"\bfor\s+\w+[.\[^]"},
    "delphi": {_GENERICS: r"\w<[a-z][\w, :]*>+\s*[=;.()]"},
    "iso": {
        Sentence("The program uses a name that other modes reserve."): (
            r"\b(object|unit|uses|interface|shl|shr|asm)\b"
        )
    },
}
_DIRECTIVES = words(
    """external assembler public export alias interrupt nostackframe varargs cvar safecall
    cppdecl mwpascal noreturn iocheck local compilerproc weakexternal noinline syscall message
    default final enumerator"""
)
_HINTS = words(
    """deprecated platform experimental unimplemented library overload inline far near register
    pascal cdecl stdcall forward"""
)
_TYPE_BRACKETS = words("record class object end")
_STARTS_A_MEMBER = words("procedure function constructor class const type var private public")
_LONGEST_LINE = 400
_LOOK_BACK = 3


def decline_unsupported(program: Program, parse: Parse, mode: str | None) -> None:
    """Raise `BeyondCheckerError` if parsing stopped at a feature and not at a mistake."""
    lexemes, stop = parse.lexemes, parse.stop
    if lexemes[0].key in ("library", "package") and lexemes[1].terminal == "NAME":
        raise BeyondCheckerError(
            tr('The checker reads programs, and this is a "{word}".', word=lexemes[0].key)
        )
    line = [lexemes[index] for index in line_around(lexemes, stop)]
    # What a string says is no sign of anything.
    code = re.sub(r"'[^']*'?", "''", program.text[line[0].start : line[-1].end][:_LONGEST_LINE])
    for feature, pattern in (_FEATURES | _FEATURES_OF_MODES.get(mode or "", {})).items():
        if re.search(pattern, code, re.IGNORECASE):
            _decline(feature())
    for index in range(max(0, stop - _LOOK_BACK), min(stop + 1, len(lexemes) - 1)):
        if _is_unsupported_word(*(lexemes[index + offset] for offset in (-1, 0, 1))):
            _decline(tr("The program uses {text}.", text=quoted(lexemes[index].text)))
    opener = next((w for w in reversed(lexemes[:stop]) if w.terminal in _TYPE_BRACKETS), None)
    if opener and lexemes[stop].key in _STARTS_A_MEMBER and opener.terminal != "end":
        if opener.terminal != "record":
            _decline(_ADVANCED_CLASSES())
        if mode == "delphi":
            _decline(tr("The program uses a record with routines."))


def _decline(feature: str) -> None:
    raise BeyondCheckerError(
        feature + " " + tr("The checker knows only the Pascal of a first course.")
    )


def _is_unsupported_word(before: Lexeme, word: Lexeme, after: Lexeme) -> bool:
    key = word.key
    if key == "operator":
        return before.key in (";", "class", "$END") and after.key not in (":", ",")
    if after.key in AFTER_A_DECLARED_NAME and key != "alias":
        return False
    if key in ("interface", "dispinterface"):
        return before.key == "="
    if key in ("private", "public", "strict") and before.key in ("record", ";"):
        return True
    if key in _HINTS:
        follows_declaration = before.terminal in OPERAND_ENDS or before.key == ";"
        return follows_declaration and after.terminal in (";", "TEXT") and word.terminal == "NAME"
    if key in _DIRECTIVES:
        return before.key in (";", ")", "[") and after.terminal in (";", "NAME", "TEXT", "]", ":")
    if key == "helper":
        return after.key == "for"
    return key in ("asm", "bitpacked", "exports")
