"""Pascal's types, only as finely as is needed to tell a plain mismatch."""

from dataclasses import dataclass, field

from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.lexemes import Lexeme


@dataclass(eq=False, slots=True)
class Type:
    kind: str
    said: str
    """How a sentence names a value of this type."""
    element: "Type | None" = None
    """What an array, a set or a file holds, or what a pointer points to."""
    index: "Type | None" = None
    """None for a dynamic or an open array."""
    fields: dict[str, "Symbol"] = field(default_factory=dict)


# The unknown type agrees with everything, which is how one mistake causes no others.
UNKNOWN = Type("unknown", "a value")
INTEGER = Type("integer", "a whole number")
REAL = Type("real", "a real number")
BOOLEAN = Type("boolean", "true or false")
CHAR = Type("char", "a single character")
STRING = Type("string", "a string", CHAR)
TEXT_FILE = Type("file", "a file", CHAR)
POINTER = Type("pointer", "a pointer")
# What the built-in routines accept, where no one type says it.
ORDINAL = Type("ordinal", "a whole number, a character or another value that can be counted")
SEQUENCE = Type("sequence", "a string or an array")
WRITABLE = Type("writable", "a number, a string or another simple value")
READABLE = Type("readable", "a variable for a number, a character or a string")

NUMBERS = words("integer real")
_ORDINALS = words("integer char boolean enumeration")
_ACCEPTS = {
    "real": NUMBERS,
    "ordinal": _ORDINALS | {"pointer"},
    "sequence": words("string char array"),
    "writable": _ORDINALS | {"real", "string"},
    "readable": words("integer real char string enumeration"),
    "pointer": words("pointer array"),
}


@dataclass(frozen=True, slots=True)
class Parameter:
    type: Type
    by_reference: bool = False
    optional: bool = False
    name: str = ""


@dataclass(frozen=True, slots=True)
class Signature:
    parameters: tuple[Parameter, ...]
    result: Type | None
    """None for a procedure."""
    repeats: bool = False
    """Whether the last parameter takes any number of arguments."""
    follows_arguments: bool = False
    """Whether the result has the type of the arguments, as with `abs`."""

    def parameter(self, position: int) -> Parameter | None:
        if position < len(self.parameters):
            return self.parameters[position]
        return self.parameters[-1] if self.repeats else None

    def takes(self, count: int) -> bool:
        return count >= self.fewest and (self.repeats or count <= len(self.parameters))

    @property
    def fewest(self) -> int:
        return sum(not parameter.optional for parameter in self.parameters)


@dataclass(eq=False, slots=True)
class Symbol:
    """What a name stands for."""

    role: str
    """variable, constant, type, routine, label, unit, or opaque if nothing is known of it."""
    name: str
    type: Type = UNKNOWN
    declared: Lexeme | None = None
    signatures: tuple[Signature, ...] = ()
    passing: str | None = None
    """For a parameter: value, var, const, constref or out."""
    result_of: "Symbol | None" = None
    """For the variable `result`: its function."""


@dataclass(slots=True)
class Value:
    """What is known of an expression."""

    type: Type
    first: Lexeme
    last: Lexeme
    assignable: bool = False
    symbol: Symbol | None = None
    """Set when the expression is just a name."""
    divisions: tuple[Lexeme, ...] = ()
    """The slashes that make it a real number."""
    constant: int | float | str | None = None


def is_textual(type_: Type) -> bool:
    if type_.kind == "array":
        return type_.element in (CHAR, UNKNOWN)
    return type_.kind in ("string", "char")


def fits(value: Type, wanted: Type) -> bool:
    """Whether such a value may be assigned or passed. In doubt, it may."""
    while value is not wanted and UNKNOWN not in (value, wanted):
        if wanted.kind in ("string", "writable", "readable") and is_textual(value):
            return True
        if wanted.kind == "array" and value.kind != "array":
            from_text = is_textual(wanted) and is_textual(value)
            return from_text or value.kind == "set" or (value is POINTER and not wanted.index)
        if value.kind != wanted.kind:
            return value.kind in _ACCEPTS.get(wanted.kind, ())
        if wanted.kind not in ("array", "set"):
            return wanted.kind not in ("record", "enumeration")
        value, wanted = value.element or UNKNOWN, wanted.element or UNKNOWN
    return True
