"""Which names can be seen from where."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from tutor_demo.checker.meaning.kinds import Symbol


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

    def levels(self) -> Iterator[Mapping[str, Symbol]]:
        """The symbols of this scope and of each one round it."""
        scope: Scope | None = self
        while scope:
            yield scope.symbols
            scope = scope.outer
