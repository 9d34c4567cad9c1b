"""The names under which saved states find their classes."""

from typing import Any, Generic, TypeVar

from msggen.errors import LearnerError, UnknownKindError

T = TypeVar("T")


class Kinds(Generic[T]):
    """The classes of this process that have a `kind` of their own.

    A class enters when Python runs its definition. A saved state only ever looks one up here, so
    no file can cause an import.
    """

    def __init__(self, noun: str) -> None:
        self._noun = noun
        self.classes: dict[str, type[T]] = {}

    def add(self, cls: type[T]) -> None:
        if (kind := vars(cls).get("kind")) is None:
            return
        if not (isinstance(kind, str) and kind.isprintable() and 0 < len(kind) <= 100):
            raise LearnerError(f"The kind of {cls.__name__} must be a short name, not {kind!r}.")
        # A notebook may run one definition twice. Any other clash would swap two classes.
        owner = self.classes.get(kind)
        if owner and (owner.__qualname__ != cls.__qualname__ or issubclass(cls, owner)):
            raise LearnerError(f"{owner.__name__} has the kind {kind!r}. Choose another name.")
        self.classes[kind] = cls

    def kind_of(self, instance: T) -> str:
        """The kind to save. A subclass never takes its parent's: it would come back as that."""
        cls = type(instance)
        kind: str | None = vars(cls).get("kind")
        if kind is None:
            raise LearnerError(
                f"{cls.__name__} cannot be saved without a kind of its own. Add a line such as "
                f'kind = "{cls.__name__.lower()}" to the class.'
            )
        return kind

    def find(self, kind: Any) -> type[T]:
        if kind not in self.classes:
            raise UnknownKindError(
                f"no {self._noun} of the kind {kind!r:.60} is defined. If it is your own, import "
                "its module first, or name the module to the command with --import."
            )
        return self.classes[kind]
