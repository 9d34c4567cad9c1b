"""Which names can be seen from where."""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from tutor_demo.checker.meaning.kinds import UNKNOWN, Symbol, Type


@dataclass(eq=False, slots=True)
class Scope:
    outer: "Scope | None" = None
    symbols: dict[str, Symbol] = field(default_factory=dict)
    hides_anything: bool = False
    """True inside `with` on a record whose fields are not known."""

    def find(self, key: str) -> Symbol | None:
        scope: Scope | None = self
        while scope:
            if key in scope.symbols:
                return scope.symbols[key]
            if scope.hides_anything:
                return Symbol("opaque", key)
            scope = scope.outer
        return None

    def visible(self) -> Mapping[str, Symbol]:
        """Each name that can be seen from here, with its innermost meaning."""
        return ChainMap(*self.levels())

    def levels(self) -> Iterator[dict[str, Symbol]]:
        """The symbols of this scope and of each one round it."""
        scope: Scope | None = self
        while scope:
            yield scope.symbols
            scope = scope.outer


def scope_of_fields(record: Type, outer: Scope | None = None) -> Scope:
    """The fields of a record or an object, with those of its ancestors, in front of `outer`."""
    lineage = [record]
    while lineage[-1].parent:
        lineage.append(lineage[-1].parent)
    scope = outer
    for type_ in reversed(lineage):
        scope = Scope(scope, type_.fields, hides_anything=type_ is UNKNOWN)
    assert scope
    return scope
