"""Which declared name an undeclared one is a slip for."""

from collections.abc import Sequence
from string import digits

from tutor_demo.checker.meaning.analysis import Analysis, UndeclaredUse
from tutor_demo.checker.meaning.compatibility import fits
from tutor_demo.checker.meaning.expressions.calls import accepts
from tutor_demo.checker.meaning.kinds import UNKNOWN, Symbol
from tutor_demo.checker.spelling import near_words
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.walking import nodes_around

_KEYWORDS = {"value": ("nil",), "type": ("string", "file")}
_SELECTABLE = {"[": ("array", "string"), ".": ("record",), "^": ("pointer",)}
# Of the standard names, only these are common enough to explain a short slip.
_EVERYDAY = """writeln write readln read integer real boolean char true false length longint
    random randomize round trunc sqrt sqr abs clrscr readkey text byte word new dispose""".split()  # noqa: SIM905
_SHORTEST_RARE_NAME = 5
_MOST_USES_COMPARED = 10


def name_meant(analysis: Analysis, uses: Sequence[UndeclaredUse]) -> Symbol | None:
    """The visible name that is near this one and could stand wherever this one does.

    The learner's own names come first.
    """
    use = uses[0]
    key = use.name.key
    if not 2 <= len(key) <= 60:
        return None
    keywords = {word: Symbol("keyword", word) for word in _KEYWORDS.get(use.purpose, ())}
    visible = {**use.scope.visible(), **keywords}
    ranked = sorted(
        near_words(key, visible),
        key=lambda near: (near[1], visible[near[0]].built_in, near[0] not in _EVERYDAY),
    )
    own = (word for word in visible if is_shortened(key, word))
    ranked += [(word, 2) for word in own if is_lacking(analysis, visible[word], uses)]
    for word, distance in ranked:
        symbol = visible[word]
        if _is_plausible(analysis, uses, symbol, distance) and all(
            suits(analysis, symbol, other) for other in uses[:_MOST_USES_COMPARED]
        ):
            return symbol
    return None


def is_shortened(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return len(short) > 2 and (long.startswith(short) or long.endswith(short))


def is_lacking(analysis: Analysis, variable: Symbol, uses: Sequence[UndeclaredUse]) -> bool:
    """Whether it lacks just what the undeclared name has, so that the two make one variable.

    It is never used, or is read before it has the value that the name gets, or only gets a value
    while the name is only read. Two names that both have a life of their own are two things.
    """
    if variable.role != "variable" or not variable.declared or variable.passing or variable.storage:
        return False
    mentions = analysis.mentions.get(variable)
    if not mentions:
        return variable.owner is uses[0].routine
    if not any(_may_be_set(analysis, use.name) for use in uses):
        return all(_may_be_set(analysis, mention) for mention in mentions)
    is_only_set = all(_may_be_set(analysis, use.name) for use in uses)
    first = mentions[0]
    is_read_first = not _may_be_set(analysis, first) or analysis.beside(first, 2).key == first.key
    return is_only_set and is_read_first and uses[0].name.start < first.start


def _may_be_set(analysis: Analysis, name: Lexeme) -> bool:
    """As a target, or as a whole argument of anything but `write`."""
    before, after = analysis.beside(name, -1).key, analysis.beside(name, 1).key
    if before in ("(", ",") and after in (")", ","):
        call = [n for n in nodes_around(analysis.root, name.start) if n.kind == "designator"][-2:]
        return len(call) == 2 and not call[0].first.key.startswith("write")
    return after in (":=", "[", ".")


def _is_plausible(
    analysis: Analysis, uses: Sequence[UndeclaredUse], symbol: Symbol, distance: int
) -> bool:
    typed, word = uses[0].name.key, symbol.name.lower()
    if symbol.built_in:
        if uses[0].purpose in ("target", "counter"):  # nobody assigns to a standard name
            return False
        if word in _EVERYDAY or symbol.role == "keyword":
            return len(typed) > 3 or set(typed) <= set(word)
        shortest = _SHORTEST_RARE_NAME + (2 if symbol.role == "opaque" else 0)
        return len(typed) >= shortest + 2 * (distance - 1)
    is_numbered = typed.rstrip(digits) == word.rstrip(digits)
    if is_numbered and typed[-1] in digits and word[-1] in digits:
        return False  # `max1` and `max2` are two things
    if symbol not in analysis.used or uses[0].purpose == "field":
        return len(word) > 1
    if len(word) < 3 or is_numbered:
        return False
    # A name that is given a value and then used again is a variable of its own.
    return not (len(uses) > 2 and uses[0].purpose in ("target", "counter"))


def suits(analysis: Analysis, symbol: Symbol, use: UndeclaredUse) -> bool:
    """Whether the symbol could stand in the place of the undeclared name."""
    role, type_ = symbol.role, symbol.type
    if role in ("opaque", "keyword"):
        return (
            role == "opaque" or use.purpose == "type" or not use.type or use.type.kind == "pointer"
        )
    if use.purpose == "type" or role in ("type", "unit", "label"):
        return use.purpose == "type" and role == "type"
    following = analysis.beside(use.name, 1).key
    if role == "routine":
        results = [signature.result for signature in symbol.signatures]
        if symbol is use.routine and results[-1] and use.arguments is None:
            type_ = results[-1]
        elif use.purpose in ("target", "counter") or not accepts(symbol, use.arguments or ()):
            return False
        elif use.purpose == "statement":
            return not all(results) or symbol.name == "readkey"
        else:
            return any(r and (not use.type or fits(r, use.type)) for r in results)
    elif use.arguments is not None or (use.purpose == "statement" and following not in _SELECTABLE):
        return False
    if following in _SELECTABLE:
        return type_ is UNKNOWN or type_.kind in _SELECTABLE[following]
    if use.purpose in ("target", "counter"):
        return role != "constant" and fits(use.type or UNKNOWN, type_)
    return fits(type_, use.type or UNKNOWN) or fits(use.type or UNKNOWN, type_)
