"""The tree of errors. Whatever bad input raises is an `Error`."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    from msggen.source import Span


def escaped(text: str) -> str:
    """Anyone's text, made safe to stand in a message: a control character becomes its escape."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


class Error(Exception):
    """Bad input. The message names the cause and, where there is one, the way out.

    The commonest ones have a `code` and `details`, from which a host can word its own message.
    """

    code: str | None = None
    details: Mapping[str, Any] = MappingProxyType({})

    def coded(self, code: str, **details: object) -> Self:
        self.code, self.details = code, details
        return self


class UsageError(Error, ValueError):
    """An argument that cannot be used, such as an unknown channel or a negative time."""


class LimitError(Error):
    """Input past one of the stated limits of size or nesting."""


class SourceError(Error):
    """A file that cannot be read as a program."""


class PlaceError(Error):
    """A place that the program does not have."""


class AmbiguousPlaceError(PlaceError):
    """A description that fits several places. `candidates` are the spans that it could mean."""

    def __init__(self, message: str, candidates: Iterable["Span"] = ()) -> None:
        super().__init__(message)
        self.candidates = tuple(candidates)


class PhraseError(Error):
    """Words that are not a description of a place."""


class GrammarError(Error):
    """An operator grammar that cannot be loaded."""


class NoReferenceError(Error):
    """The grammar has no way to point at the target on these channels."""


class LearnerError(Error, ValueError):
    """Features, a reward or a saved state that a learner refuses. Its state is untouched."""


class UnknownKindError(LearnerError):
    """A saved learner whose class is not defined. Its module may only need to be imported."""


class UnknownMessageError(Error):
    """No message of this user has the id."""


class AlreadyObservedError(Error):
    """A second observation of one message."""


class StoreError(Error):
    """A store that cannot be opened, read or written. It is left as it was."""


class StoreBusyError(StoreError):
    """Another worker held the store for too long. Trying again is safe."""


class LogError(Error):
    """A log that cannot be read."""
