"""Give a terminal to each word that is no keyword, but has a meaning in some places.

Which words are keywords is the lexer's decision, and is not changed here.
"""

from dataclasses import replace

from tutor_demo.checker.syntax.directives import Settings
from tutor_demo.checker.syntax.lexemes import Lexeme


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


OPERAND_ENDS = words("NAME NUMBER TEXT ) ] ^ end string")
AFTER_A_DECLARED_NAME = words(": , := =")
_DIRECTIVES = words(
    """overload inline far near register pascal cdecl stdcall
    virtual override abstract reintroduce dynamic static"""
)
_VISIBILITIES = words("private public protected published strict")
_BEFORE_A_VISIBILITY = _VISIBILITIES | words("; ) class object")
_SYNONYMS = {
    "constructor": "procedure",
    "destructor": "procedure",
    "threadvar": "var",
    "resourcestring": "const",
}
_ROUTINES = words("procedure function")
_LONGEST_SPECIALIZATION = 20


def settle_words(lexemes: list[Lexeme], settings: Settings) -> list[Lexeme]:
    """The lexemes with their final terminals, and with dotted names joined into one."""
    has_objects = any(map(_starts_object_type, lexemes, lexemes[1:]))
    settled: list[Lexeme] = []
    section = ""
    index = 0
    while index < len(lexemes) - 1:
        word, after = lexemes[index], lexemes[index + 1]
        before = settled[-1] if settled else lexemes[-1]
        if word.terminal in ("procedure", "function", "begin", "uses"):
            section = word.terminal
        elif section == "uses" and word.terminal == ";":
            section = ""
        last = index
        if word.terminal == "NAME" and (
            section == "uses" or (has_objects and before.terminal in _ROUTINES)
        ):
            last = _end_of_dotted_name(lexemes, index)
            word = _joined(lexemes[index : last + 1])
        elif word.key == "specialize" or (word.key == "inherited" and has_objects):
            last = _end_of_unknown_name(lexemes, index)
            word = replace(_joined(lexemes[index : last + 1]), key="") if last >= index else word
        elif word.key in _SYNONYMS and after.terminal == "NAME" and before.terminal != "NAME":
            word.terminal = _SYNONYMS[word.key]
            section = word.terminal
        elif word.terminal == "NAME" and word.text[0] != "&":
            word.terminal = _terminal(
                before, lexemes[index : index + 3], section, has_objects, settings
            )
        elif word.terminal == "string" and settings.mode == "iso":
            word.terminal = "NAME"
        elif word.terminal == "class" and after.key in _ROUTINES and before.key != "=":
            index += 1  # a method of the class itself is checked like any other
            continue
        settled.append(word)
        index = max(last, index) + 1
    return [*settled, lexemes[-1]]


def _starts_object_type(before: Lexeme, word: Lexeme) -> bool:
    return before.key in ("=", "packed") and word.terminal in ("object", "class")


def _terminal(
    before: Lexeme, ahead: list[Lexeme], section: str, has_objects: bool, settings: Settings
) -> str:
    """The terminal of the name with which `ahead` starts."""
    key, after = ahead[0].key, ahead[1]
    if after.key in AFTER_A_DECLARED_NAME:
        return "NAME"
    if (key == "forward" or key in _DIRECTIVES) and section in _ROUTINES and before.key == ";":
        return key if key == "forward" else "DIRECTIVE"
    if key in _VISIBILITIES and has_objects and before.key in _BEFORE_A_VISIBILITY:
        return "VISIBILITY"
    if after.terminal != "NAME":
        return "NAME"
    if key in ("out", "constref") and section in _ROUTINES and before.key in ("(", ";"):
        return "MODE"
    if key in ("is", "as") and settings.has_classes and before.terminal in OPERAND_ENDS:
        # With no class of its own, a program can only mean one such as TObject or Exception.
        names_class = has_objects or (after.key[:1] in "te" and after.key != "the")
        if not names_class:
            return "NAME"
        return "COMPARE" if key == "is" else "TIMES"
    handles = key == "on" and before.key in ("except", ";") and ahead[-1].key in (":", "do")
    overlays = key == "absolute" and before.terminal in OPERAND_ENDS
    return key if handles or overlays or (key == "property" and has_objects) else "NAME"


def _end_of_dotted_name(lexemes: list[Lexeme], index: int) -> int:
    while (
        lexemes[index + 1].key == "."
        and lexemes[index + 2].terminal == "NAME"
        and not lexemes[index + 2].leads
    ):
        index += 2
    return index


def _end_of_unknown_name(lexemes: list[Lexeme], index: int) -> int:
    """Where `inherited Create` or `specialize List<integer>` ends, or -1 if this is neither.

    Each becomes one name that stands for anything.
    """
    if lexemes[index].key == "inherited":
        return index + 1 if lexemes[index + 1].terminal == "NAME" else index
    for last in range(index + 3, min(index + _LONGEST_SPECIALIZATION, len(lexemes))):
        if lexemes[index + 2].key == "<" and lexemes[last].key in (">", ">>"):
            return last
    return -1


def _joined(parts: list[Lexeme]) -> Lexeme:
    key, text = "".join(part.key for part in parts), "".join(part.text for part in parts)
    return replace(parts[0], terminal="NAME", key=key, text=text, end=parts[-1].end)
