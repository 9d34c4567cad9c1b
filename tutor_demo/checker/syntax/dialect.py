"""Words that are keywords only in some places, and the signs of Pascal beyond a first course."""

from collections.abc import Sequence

from tutor_demo.checker.report import BeyondCheckerError, quoted
from tutor_demo.checker.syntax.lexemes import Lexeme


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ROUTINES = words("procedure function")
_NEVER_RESERVED = words("class initialization finalization")
_RESERVED_BY_DEFAULT = words("library exports operator property threadvar resourcestring")
_RESERVED_WITH_CLASSES = words("class try except finally raise is as")
_RESERVED = {
    None: _RESERVED_BY_DEFAULT,
    "fpc": _RESERVED_BY_DEFAULT,
    "objfpc": _RESERVED_BY_DEFAULT | _RESERVED_WITH_CLASSES,
    "delphi": _RESERVED_WITH_CLASSES,
}
_DIRECTIVES = words("overload inline far near register pascal cdecl stdcall")
_FOREIGN_DIRECTIVES = words(
    """external assembler public export alias interrupt nostackframe varargs cvar safecall
    cppdecl mwpascal noreturn iocheck local compilerproc weakexternal noinline syscall"""
)
_HINTS = words("deprecated platform experimental unimplemented library")
_OBJECT_TYPES = words("class object interface dispinterface")
_RECORD_EXTRAS = words("private public strict property constructor class operator")
_SECTIONS = words(
    "threadvar resourcestring property operator generic exports constructor destructor"
)
_OPERAND_ENDS = words("NAME NUMBER TEXT ) ] ^ end string")
_AFTER_A_CONDITION = words(") ; , then do and or")
_AFTER_A_DECLARED_NAME = words(": , := =")
_SPECIAL = (
    _RESERVED_WITH_CLASSES | _NEVER_RESERVED | _DIRECTIVES | _FOREIGN_DIRECTIVES | _HINTS
    | _OBJECT_TYPES | _RECORD_EXTRAS | _SECTIONS | _ROUTINES
    | words("begin forward on out constref absolute asm specialize bitpacked helper is as unit")
)  # fmt: skip


def settle_words(lexemes: Sequence[Lexeme], mode: str | None) -> None:
    """Give each context-bound word its terminal, or decline the program."""
    if lexemes[0].key in ("unit", "library", "package") and lexemes[1].terminal == "NAME":
        raise BeyondCheckerError(f"The checker reads programs, and this is a {lexemes[0].key}.")
    special = [
        (lexemes[index - 1], lexeme, lexemes[index + 1], lexemes[min(index + 2, len(lexemes) - 1)])
        for index, lexeme in enumerate(lexemes)
        if lexeme.key in _SPECIAL and lexeme.text[0] != "&"
    ]
    declared = {
        word.key
        for before, word, after, second in special
        if (after.key in _AFTER_A_DECLARED_NAME and (word.key, second.key) != ("operator", "("))
        or before.key in (*_ROUTINES, "program")
    }
    in_heading = False
    for before, word, after, second in special:
        key = word.key
        if key in _ROUTINES or key == "begin":
            in_heading = key != "begin"
        if _is_beyond(before, word, after, second, declared):
            raise BeyondCheckerError(
                f"The program uses {quoted(word.text)}, which is beyond first-course Pascal."
            )
        if key in declared and key in _RESERVED.get(mode, ()):
            word.terminal = key
        elif key in _NEVER_RESERVED:
            word.terminal = "NAME"
        elif key == "forward" or key in _DIRECTIVES:
            if in_heading and before.key == ";" and after.key not in _AFTER_A_DECLARED_NAME:
                word.terminal = key if key == "forward" else "DIRECTIVE"
        elif after.terminal == "NAME":
            if key in ("out", "constref") and in_heading and before.key in ("(", ";"):
                word.terminal = "MODE"
            handles = key == "on" and before.key in ("except", ";") and second.key in (":", "do")
            if handles or (key == "absolute" and before.terminal in _OPERAND_ENDS):
                word.terminal = key


def _is_beyond(
    before: Lexeme, word: Lexeme, after: Lexeme, second: Lexeme, declared: set[str]
) -> bool:
    key = word.key
    if key in _ROUTINES:  # a method, or a generic routine
        return after.terminal == "NAME" and second.key in (".", "<") and not second.leads
    if key in declared:
        return False
    if key in _OBJECT_TYPES and before.key in ("=", "packed", "of"):
        return True
    if key in _SECTIONS or key in _RECORD_EXTRAS:
        return before.key in (";", "record", "type", "$END") and after.key not in (";", ")")
    if key in ("is", "as"):  # but not in English that has lost its quotes
        names_class = after.terminal == "NAME" and after.key[0] in "te" and after.key != "the"
        return names_class and second.key in _AFTER_A_CONDITION
    if key in _HINTS or key in _DIRECTIVES or key == "forward":
        follows = before.terminal in _OPERAND_ENDS or (key in _HINTS and before.key == ";")
        return follows and after.terminal in (";", "TEXT")
    if key in _FOREIGN_DIRECTIVES:
        return before.key == ";" and after.terminal in (";", "NAME", "TEXT")
    if key == "absolute":
        return after.terminal != "NAME" and before.terminal in _OPERAND_ENDS
    if key == "helper":
        return after.key == "for"
    return key in ("asm", "specialize", "bitpacked")
