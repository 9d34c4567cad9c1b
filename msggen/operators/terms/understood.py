"""Nouns that people use and msggen understands, though it does not say them itself."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from msggen.operators.chunks import chunks_around
from msggen.operators.nouns import Noun, Symbol, Trait, on_one_line, structure
from msggen.operators.terms.layout import inside_of
from msggen.source.index import Index
from msggen.source.items import Bounds, Items, Nest
from msggen.source.per_text import per_text, recent

_ASSIGNING = frozenset({":=", "=", "+=", "-=", "*=", "/="})
_PLACEHOLDER = re.compile(r"\$?\{[^{}]{0,60}\}|%[-+\d.]{0,8}[lhz]{0,2}[a-zA-Z]|\\\w")
_MOST_TOKENS = 60
_TEXT = ("text",)
_PLAIN_STRUCTURES = (
    *("brackets", "braces", "declared_name", "field", "import"),
    *("comprehension", "except_clause", "lambda", "ternary", "calculation", "comparison"),
)


def _each(items: Items) -> Iterator[Bounds]:
    return zip(items.starts, items.ends, strict=True)


def _listed(name: str, find: Callable[[Index], Items], *traits: Trait) -> Noun:
    items = per_text(find)
    return Noun(name, lambda index, _: items(index), 0, traits=traits)


def _signs(name: str, signs: Iterable[str]) -> Noun:
    @per_text
    def items(index: Index) -> Items:
        return Items.of(sorted(bounds for sign in signs for bounds in _each(index.symbol(sign))))

    return Symbol(name, lambda index, _: items(index), 0)


def _any_of(name: str, kinds: Iterable[str], *traits: Trait) -> Noun:
    def find(index: Index) -> Items:
        nests = [index.structures(kind) for kind in kinds]
        return Nest((*nest.bounds(at), nest.owner(at)) for nest in nests for at in range(nest.size))

    return _listed(name, find, *traits)


def _characters(name: str, test: Callable[[str], bool]) -> Noun:
    def items(index: Index, scope: Bounds) -> Items:
        visible = index.characters_in(scope, blank=False)
        return Items.of(bounds for bounds in _each(visible) if test(index.text[bounds[0]]))

    return Noun(name, items, 0, traits=(Trait.CHARACTER, Trait.WITHIN_A_LINE))


def _variables(index: Index) -> Items:
    """The names that are not called, used as types, or given to a routine or the program."""
    calls, names = index.structures("call"), index.structures("declared_name")
    others = {index.syntax.name_of(call) for call in _each(calls)}
    others |= set(_each(index.structures("type")))
    headings = set(index.structures("heading").starts)
    others |= {names.bounds(at) for at in range(names.size) if names.owner(at) in headings}
    return Items.of(name for name in _each(index.of_kind("identifier")) if name not in others)


def _quoted(index: Index) -> Iterator[Bounds]:
    return (bounds for bounds in _each(index.of_kind("string")) if index.text[bounds[0]] in "'\"")


def _code_tokens(index: Index) -> Items:
    tokens = zip(_each(index.tokens), index.token_kinds, strict=True)
    return Items.of(bounds for bounds, kind in tokens if kind != "comment")


def _signs_and_operators(index: Index) -> Items:
    tokens = zip(_each(index.tokens), index.token_kinds, strict=True)
    return Items.of(bounds for bounds, kind in tokens if kind in ("operator", "punctuation"))


def _indexes(index: Index) -> Items:
    return Nest((*inside_of(index, pair), 0) for pair in _each(index.structures("brackets")))


def _lists_of(kind: str) -> Callable[[Index], Items]:
    """The pairs of parentheses round the arguments of a call, or the parameters of a heading."""

    def find(index: Index) -> Items:
        parts, pairs = index.structures(kind), index.structures("parentheses")
        firsts = {parts.owner(at): parts.bounds(at) for at in reversed(range(parts.size))}
        lists = []
        for owner, part in firsts.items():
            if around := [pair for _, pair in pairs.holders(*part) if pair != part]:
                lists.append((*around[0], owner))
        return Nest(lists)

    return find


def _left_sides(index: Index) -> Items:
    tokens, sides = index.tokens, []
    for start, end in _each(index.structures("assignment")):
        low, high = tokens.window(start, end)
        signs = (at for at in range(low + 1, high - 1) if index.token_texts[at] in _ASSIGNING)
        sides += [(start, tokens.ends[sign - 1], start) for sign in islice(signs, 1)]
    return Nest(sides)


def _limits(*, upper: bool) -> Callable[[Index], Items]:
    """The ends of ranges such as 1..10, and of counting loops."""

    def find(index: Index) -> Items:
        first, last = index.structures("first_value"), index.structures("last_value")
        limits = []
        for at in range(min(first.size, last.size)):
            between = index.text[first.ends[at] : last.starts[at]]
            lowest, highest = (last, first) if "down" in between.lower() else (first, last)
            values = highest if upper else lowest
            limits.append((*values.bounds(at), values.owner(at)))
        for dots in _each(index.symbol("..")):
            token = index.tokens.after(dots[1]) if upper else index.tokens.before(dots[0])
            if 0 <= token < index.tokens.size and index.kind_at(*dots) != "comment":
                limits.append((*index.tokens.bounds(token), -1))
        return Nest(limits)

    return find


def _element_types(index: Index) -> Items:
    """What follows the `of` of an array, set or file type."""
    tokens, texts = index.tokens, index.token_texts
    elements = []
    for start, end in _each(index.structures("type")):
        low, high = tokens.window(start, end)
        if texts[low].lower() == "record":
            continue
        first_of = next((at for at in range(low, high - 1) if texts[at].lower() == "of"), None)
        if first_of is not None:
            elements.append((tokens.starts[first_of + 1], end, start))
    return Nest(elements)


def _indents(index: Index) -> Items:
    indents = []
    for start, end in _each(index.lines):
        line = index.text[start:end]
        if width := len(line) - len(line.lstrip()):
            indents.append((start, start + width))
    return Items.of(indents)


def _ranges(index: Index) -> Items:
    tokens = index.tokens
    dots = [tokens.after(start) for start, _ in _each(index.symbol(".."))]
    inner = [at for at in dots if 0 < at < tokens.size - 1 and index.token_texts[at] == ".."]
    return Nest((tokens.starts[at - 1], tokens.ends[at + 1], 0) for at in inner)


def _statement_heads(index: Index) -> Items:
    """A loop or an if statement, up to what it repeats or chooses."""
    statements = set(index.structures("statement").starts)
    return Nest(
        (owner, index.tokens.ends[index.tokens.before(parts.starts[at])], owner)
        for parts in map(index.structures, ("body", "then_branch"))
        for at in range(parts.size)
        if (owner := parts.owner(at)) in statements and owner < parts.starts[at]
    )


def _recursive_calls(index: Index) -> Items:
    def name(structure: Bounds) -> str:
        title = index.syntax.name_of(structure)
        return index.fold(index.text[slice(*title)]) if title else ""

    routines = ROUTINE.items(index, index.whole)
    return Nest(
        (*call, 0)
        for call in _each(index.structures("call"))
        if name(call) and name(call) in (name(routine) for _, routine in routines.holders(*call))
    )


@recent
def _expressions(index: Index, scope: Bounds, /) -> Items:
    """The pieces of a line that make sense when quoted alone."""
    tokens = range(*index.tokens.window(*scope))[:_MOST_TOKENS] if on_one_line(index, scope) else ()
    return Nest((*chunk, 0) for chunk in {c for at in tokens for c in chunks_around(index, at)})


def _placeholders(index: Index) -> Items:
    strings = _each(index.of_kind("string"))
    return Items.of(m.span() for each in strings for m in _PLACEHOLDER.finditer(index.text, *each))


def _part(name: str) -> Noun:
    return structure(name, 0, _TEXT, Trait.PART)


EXPRESSION = Noun("expression", _expressions, 0)
LETTER = _characters("letter", str.isalpha)
ROUTINE = _any_of("routine", ("procedure", "function", "method"), Trait.TITLED)
UNDERSTOOD_NOUNS = (
    _signs("bracket", "()[]"),
    _signs("parenthesis", "()"),
    _signs("square_bracket", "[]"),
    _signs("brace", "{}"),
    _signs("opening_bracket", "(["),
    _signs("closing_bracket", ")]"),
    _signs("quote_mark", "'\""),
    _listed("opening_quote", lambda index: Items.of((a, a + 1) for a, _ in _quoted(index))),
    _listed("closing_quote", lambda index: Items.of((b - 1, b) for _, b in _quoted(index))),
    LETTER,
    _characters("digit", str.isdigit),
    _listed("variable", _variables),
    _listed("token", _code_tokens),
    _listed("sign", _signs_and_operators),
    _listed("index", _indexes),
    _listed("argument_list", _lists_of("argument"), Trait.PART),
    _listed("parameter_list", _lists_of("parameter"), Trait.PART),
    _listed("left_side", _left_sides, Trait.PART),
    _listed("lower_limit", _limits(upper=False), Trait.PART),
    _listed("upper_limit", _limits(upper=True), Trait.PART),
    _listed("element_type", _element_types),
    _listed("leading_blanks", _indents),
    _listed("range", _ranges),
    _listed("statement_head", _statement_heads, Trait.PART),
    _listed("recursive_call", _recursive_calls),
    _listed("placeholder", _placeholders),
    EXPRESSION,
    ROUTINE,
    _any_of("pair", ("parentheses", "brackets")),
    structure("value", 0, _TEXT, Trait.PART, Trait.DECLARES, Trait.ASSIGNED),
    structure("call", 0, _TEXT, Trait.TITLED),
    structure("assignment", 0, _TEXT, Trait.KEYWORDED),
    structure("section", 0, _TEXT, Trait.KEYWORDED),
    *(structure(name, 0, _TEXT) for name in _PLAIN_STRUCTURES),
    *map(_part, ("parameter", "loop_variable", "element")),
)
