"""Pascal's types, the things that names stand for, and what is known of an expression."""

from dataclasses import dataclass, field

from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.locales import Sentence

Constant = int | float | str
"""The value of a constant expression. That of any ordinal type is its `ord`."""

NUMBERS = words("integer real")
ORDINALS = words("integer char boolean enumeration")
# The range and size of each integer type. A subrange is stored in the first one that holds it.
_INTEGER_FORMS = {
    "shortint": (-(2**7), 2**7 - 1, 1),
    "byte": (0, 2**8 - 1, 1),
    "smallint": (-(2**15), 2**15 - 1, 2),
    "word": (0, 2**16 - 1, 2),
    "longint": (-(2**31), 2**31 - 1, 4),
    "longword": (0, 2**32 - 1, 4),
    "int64": (-(2**63), 2**63 - 1, 8),
    "qword": (0, 2**64 - 1, 8),
}
_KINDS_IN_WORDS = {
    # Translators: these fill {given} and {needed}. Nothing else in a sentence may agree with them.
    "unknown": Sentence("a value"),
    "number": Sentence("a number"),
    "integer": Sentence("an integer"),
    "real": Sentence("a real number"),
    "boolean": Sentence("a boolean value"),
    "char": Sentence("a character"),
    "string": Sentence("a string"),
    "enumeration": Sentence("a value of an enumeration"),
    "array": Sentence("an array"),
    "record": Sentence("a record"),
    "set": Sentence("a set"),
    "file": Sentence("a file"),
    "pointer": Sentence("a pointer"),
    "routine": Sentence("a procedure or function"),
    "ordinal": Sentence("an integer, a character or another value that can be counted"),
    "sequence": Sentence("a string or an array"),
    "writable": Sentence("a number, a string or another simple value"),
    "readable": Sentence("a variable for a number, a character or a string"),
}
_A_NAMED_VALUE = Sentence('a value of type "{name}"')
_NAMED_KINDS = {
    "integer": Sentence('an integer of type "{name}"'),
    "real": Sentence('a real number of type "{name}"'),
    "char": Sentence('a character of type "{name}"'),
    "string": Sentence('a string of type "{name}"'),
    "array": Sentence('an array of type "{name}"'),
    "record": Sentence('a record of type "{name}"'),
    "set": Sentence('a set of type "{name}"'),
    "file": Sentence('a file of type "{name}"'),
    "pointer": Sentence('a pointer of type "{name}"'),
    "routine": Sentence('a procedure or function of type "{name}"'),
}
_HOLDERS = {
    "array": Sentence("an array of {element}"),
    "set": Sentence("a set of {element}"),
    "file": Sentence("a file of {element}"),
    "pointer": Sentence("a pointer to {element}"),
}
# Pascal has no word for these, so only their own names can stand for them.
_KINDS_WITH_NO_KEYWORD = words("unknown enumeration routine")


@dataclass(eq=False, slots=True)
class Type:
    kind: str
    """integer, real, boolean, char, string, enumeration, array, record, set, file, pointer,
    routine or unknown."""
    name: str = ""
    """As the program would write it, or empty if it has none."""
    element: "Type | None" = None
    """What an array, a set or a file holds, or what a pointer points to."""
    index: "Type | None" = None
    """None for a dynamic or an open array."""
    fields: dict[str, "Symbol"] = field(default_factory=dict)
    bounds: tuple[int, int] | None = None
    """The lowest and the highest `ord` of an ordinal type, where they are known."""
    size: int | None = None
    """In bytes, where it is known. That of a record leaves out the gaps between its fields."""
    form: str = ""
    """How it is stored. For a number, the standard type that holds it; for a string, short, long
    or wide; for an array, fixed, dynamic or open; for a file, text, typed or untyped; for a
    record, empty, object or class."""
    parent: "Type | None" = None
    """The enumeration of which this is a subrange, or the ancestor of an object."""
    signature: "Signature | None" = None

    @property
    def value_count(self) -> int | None:
        """How many values an ordinal type has, where that is known."""
        return self.bounds[1] - self.bounds[0] + 1 if self.bounds else None

    @property
    def said(self) -> str:
        """How a sentence names a value of this type, such as `a record of type "node"`."""
        if self.name and self.name.lower() != self.kind:
            return self.said_with_name
        if self.kind == "enumeration" and self.parent:
            return self.parent.said
        element = self.element if self.kind in _HOLDERS else None
        if element and (element.name or element.kind not in _KINDS_WITH_NO_KEYWORD):
            return _HOLDERS[self.kind](element=element.name or element.kind)
        return _KINDS_IN_WORDS[self.kind]()

    @property
    def said_with_name(self) -> str:
        return _NAMED_KINDS.get(self.kind, _A_NAMED_VALUE)(name=self.name)


def integer_type(low: int, high: int, name: str = "") -> Type:
    for form, (lowest, highest, size) in _INTEGER_FORMS.items():
        if lowest <= low and high <= highest:
            return Type("integer", name, bounds=(low, high), size=size, form=form)
    return Type("integer", name)


# The unknown type agrees with everything, which is how one mistake causes no others.
UNKNOWN = Type("unknown")
INTEGER = Type("integer")
"""That of a literal or a calculation, which is not stored anywhere."""
REAL = Type("real")
BOOLEAN = Type("boolean", "boolean", bounds=(0, 1), size=1)
CHAR = Type("char", "char", bounds=(0, 255), size=1)
STRING = Type("string", element=CHAR)
SHORT_STRING = Type("string", "string", CHAR, size=256, form="short")
LONG_STRING = Type("string", "string", CHAR, size=8, form="long")
TEXT_FILE = Type("file", "text", CHAR, form="text")
UNTYPED_FILE = Type("file", "file", form="untyped")
POINTER = Type("pointer", "pointer", size=8)
# What the built-in routines accept, where no one type says it.
ORDINAL = Type("ordinal")
SEQUENCE = Type("sequence")
WRITABLE = Type("writable")
READABLE = Type("readable")

_REAL_SIZES = {"single": 4, "double": 8, "extended": 10, "comp": 8, "currency": 8}
STANDARD_TYPES = {
    **{name: integer_type(low, high, name) for name, (low, high, _) in _INTEGER_FORMS.items()},
    **{name: Type("real", name, size=size, form=name) for name, size in _REAL_SIZES.items()},
    **{type_.kind: type_ for type_ in (BOOLEAN, CHAR, POINTER)},
    **{type_.kind: type_ for type_ in (ORDINAL, SEQUENCE, WRITABLE, READABLE)},
    "any": UNKNOWN,
    "widechar": Type("char", "widechar", bounds=(0, 65535), size=2, form="wide"),
    "shortstring": SHORT_STRING,
    "ansistring": LONG_STRING,
    "unicodestring": Type("string", "string", UNKNOWN, size=8, form="wide"),
    "pchar": Type("pointer", "pchar", CHAR, size=8),
    "text": TEXT_FILE,
    "file": UNTYPED_FILE,
    "typedfile": Type("file", element=UNKNOWN, form="typed"),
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
    """None if it is not declared in the text that is being checked."""
    signatures: tuple[Signature, ...] = ()
    passing: str | None = None
    """For a parameter: value, var, const, constref or out."""
    result_of: "Symbol | None" = None
    """For the variable `result`: its function."""
    constant: Constant | None = None
    storage: str = ""
    """For a variable that is no plain one: field, or typed constant."""
    owner: "Symbol | None" = None
    """The routine in which it is declared, or None at the top of a program or a unit."""
    imported: bool = False
    """Whether it comes from a unit beside the program."""

    @property
    def built_in(self) -> bool:
        return self.declared is None and not self.imported


@dataclass(slots=True)
class Value:
    """What is known of an expression."""

    type: Type
    first: Lexeme
    last: Lexeme
    assignable: bool = False
    symbol: Symbol | None = None
    """Set when the expression is just a name, a field or a call."""
    divisions: tuple[Lexeme, ...] = ()
    """The slashes that make it a real number."""
    constant: Constant | None = None
    varying: Lexeme | None = None
    """A name in it whose value is known only when the program runs."""
    whole: Symbol | None = None
    """The variable or constant that it is, or is an element or a field of."""
