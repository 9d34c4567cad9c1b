"""Which types agree with which, by Free Pascal's rules. In doubt, they agree."""

from tutor_demo.checker.meaning.kinds import NUMBERS, ORDINALS, UNKNOWN, Signature, Type, Value
from tutor_demo.checker.syntax.dialect import words

_ACCEPTS = {
    "real": NUMBERS,
    "ordinal": ORDINALS,
    "sequence": words("string char array"),
    "writable": ORDINALS | {"real"},
    "readable": words("integer real enumeration"),
}
_MOST_LEVELS = 20


def is_textual(type_: Type) -> bool:
    """Whether a value of the type can stand for a string."""
    if type_.kind in ("array", "pointer"):
        return type_.element is not None and type_.element.kind in ("char", "unknown")
    return type_.kind in ("string", "char")


def fits(value: Type, wanted: Type) -> bool:
    """Whether such a value may be assigned, or passed to a value parameter."""
    if value is wanted or value is UNKNOWN or wanted is UNKNOWN:
        return True
    kind = wanted.kind
    if kind in ("string", "writable", "readable", "sequence") and is_textual(value):
        return True
    if kind in _ACCEPTS:
        return value.kind in _ACCEPTS[kind] or (kind, value.form) == ("sequence", "literal")
    if kind == "array":
        return _fits_array(value, wanted)
    if kind == "pointer":
        return _fits_pointer(value, wanted)
    if value.kind == "pointer" and value.element is None:
        return kind == "routine" or wanted.form == "class"  # it may be nil
    if kind != value.kind:
        return False
    if kind == "set":
        return fits(value.element or UNKNOWN, wanted.element or UNKNOWN)
    if kind == "record":
        return descends(value, wanted)
    if kind == "enumeration":
        return _same_enumeration(value, wanted)
    if kind == "file" and {value.form, wanted.form} == {"typed", "untyped"}:
        return True
    return kind in ("integer", "boolean", "char") or same_type(value, wanted)


def value_fits(value: Value, wanted: Type) -> bool:
    """The same for an expression, since a constant string can also stand for a `pchar`."""
    is_literal = value.type.kind in ("string", "char") and value.varying is None
    return fits(value.type, wanted) or (
        is_literal and wanted.kind == "pointer" and is_textual(wanted)
    )


def _fits_array(value: Type, wanted: Type) -> bool:
    element = wanted.element or UNKNOWN
    if value.kind in ("string", "char", "pointer") and is_textual(value) and is_textual(wanted):
        return wanted.form != "dynamic"
    if wanted.form == "fixed":
        if value.kind == "pointer" or value.form == "open":
            return _starts_at_zero(wanted) and _same_elements(value, wanted)
        return same_type(value, wanted)
    if value.form == "literal":  # square brackets also make an array
        return fits(value.element or UNKNOWN, element)
    if value.kind == "array" and _same_elements(value, wanted):
        return wanted.form == "open" or _starts_at_zero(value)
    if wanted.form == "open":
        return same_type(value, element) and (value.kind != "integer" or bool(value.form))
    return value.kind == "pointer" and value.element is None


def _fits_pointer(value: Type, wanted: Type) -> bool:
    if value.kind == "pointer":
        untyped = value.element is None or wanted.element is None
        return untyped or _same_elements(value, wanted) or descends(value.element, wanted.element)
    if value.kind == "array":
        if wanted.element is None:
            return value.form == "dynamic" or (_starts_at_zero(value) and is_textual(value))
        return _starts_at_zero(value) and _same_elements(value, wanted)
    return wanted.element is None and (value.kind == "routine" or value.form == "class")


def _starts_at_zero(array: Type) -> bool:
    """Such an array also serves as a pointer to its first element."""
    return not (array.index and array.index.bounds) or array.index.bounds[0] == 0


def descends(type_: Type | None, ancestor: Type | None) -> bool:
    while type_ and type_.kind == "record" and type_ is not ancestor:
        type_ = type_.parent
    return type_ is UNKNOWN or (type_ is ancestor and type_ is not None)


def _same_elements(one: Type, other: Type, levels: int = 0) -> bool:
    return same_type(one.element or UNKNOWN, other.element or UNKNOWN, levels + 1)


def same_type(given: Type, wanted: Type, levels: int = 0) -> bool:
    """Whether the two are stored alike, as a "var" parameter and its argument must be.

    The range of the first may lie inside that of the second.
    """
    if given is wanted or given is UNKNOWN or wanted is UNKNOWN or levels > _MOST_LEVELS:
        return True
    kind = given.kind
    if kind != wanted.kind or kind == "record":
        return False
    if kind == "enumeration":
        return _same_enumeration(given, wanted) and given.bounds == wanted.bounds
    if kind == "routine":
        one, other = given.signature, wanted.signature
        return one is None or other is None or same_signature(one, other)
    if kind == "set":
        return fits(given.element or UNKNOWN, wanted.element or UNKNOWN)
    if kind in ("integer", "real", "string") and not (given.form and wanted.form):
        return True
    if given.form != wanted.form:
        return False
    if given.bounds and wanted.bounds:
        return wanted.bounds[0] <= given.bounds[0] and given.bounds[1] <= wanted.bounds[1]
    if kind == "string":  # lengths may differ, except in the elements of an array
        return levels == 0 or None in (given.size, wanted.size) or given.size == wanted.size
    if given.index and wanted.index and len({given.index.bounds, wanted.index.bounds} - {None}) > 1:
        return False
    if kind == "pointer" and (given.element is None) != (wanted.element is None):
        return False
    return _same_elements(given, wanted, levels)


def _same_enumeration(one: Type, other: Type) -> bool:
    return (one.parent or one) is (other.parent or other)


def fits_by_reference(value: Type, wanted: Type) -> bool:
    """Whether a variable of the type may be passed to a "var" parameter."""
    if wanted.kind in _ACCEPTS and wanted.kind != "real":
        return fits(value, wanted)
    if wanted.form == "open":
        is_array = value.kind == "array" and _same_elements(value, wanted)
        return is_array or same_type(value, wanted.element or UNKNOWN)
    if wanted.form == "untyped" and value.form == "typed":
        return True
    if wanted.kind == value.kind == "pointer" and (wanted.element is None or value.element is None):
        return True
    return same_type(value, wanted) or (wanted.form == "object" and descends(value, wanted))


def are_integers_of_one_size(one: Type, other: Type) -> bool:
    """Turbo Pascal's modes, and `read` on a typed file, let these stand for each other."""
    return one.kind == other.kind == "integer" and one.size == other.size


def same_parameters(one: Signature, other: Signature) -> bool:
    return len(one.parameters) == len(other.parameters) and all(
        same_type(first.type, second.type)
        for first, second in zip(one.parameters, other.parameters, strict=True)
    )


def same_signature(one: Signature, other: Signature) -> bool:
    """Whether the parameters, the ways of passing them and the results all agree."""
    if one.result and other.result:
        same_result = same_type(one.result, other.result)
    else:
        same_result = one.result is other.result
    passing = [[parameter.by_reference for parameter in s.parameters] for s in (one, other)]
    return same_result and same_parameters(one, other) and passing[0] == passing[1]


def can_cast(value: Type, wanted: Type) -> bool:
    """Whether `wanted(value)` is allowed."""
    kinds = {value.kind, wanted.kind}
    if fits(value, wanted) or kinds <= ORDINALS | {"pointer", "routine"}:
        return True
    if "class" in (value.form, wanted.form) or "pointer" in kinds:
        return True
    if "string" in kinds and kinds & (ORDINALS | NUMBERS):
        return "long" in (value.form, wanted.form) and value.size == wanted.size
    if value.kind == "real" and not value.size and wanted.kind in ORDINALS:
        return wanted.size in (8, None)  # the result of a calculation takes at least eight bytes
    sizes_are_exact = value.size and wanted.size and not kinds & {"record", "array", "set"}
    return not sizes_are_exact or value.size == wanted.size or wanted.kind == "real"


def is_counted(type_: Type, levels: int = 0) -> bool:
    """Whether a value holds a long string or a dynamic array, which live outside it."""
    if type_.form in ("long", "dynamic") or (type_.kind, type_.form) == ("string", "wide"):
        return True
    if levels > _MOST_LEVELS or type_.form == "class":
        return False
    parts = [field.type for field in type_.fields.values() if field.role == "variable"]
    if type_.kind == "array" and type_.element:
        parts = [type_.element]
    return any(is_counted(part, levels + 1) for part in set(parts))
