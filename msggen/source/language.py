"""What a programming language supplies: the tokens and the structures of a text."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from msggen.source.items import Bounds, Nest

if TYPE_CHECKING:
    from msggen.source.index import Index


class Syntax(ABC):
    """One language's reading of one text. The index asks for each part once, when it is needed."""

    def __init__(self, index: "Index") -> None:
        self.index = index

    @abstractmethod
    def cut_tokens(self) -> tuple[Sequence[int], list[str]]:
        """The offset at which each token ends, and its text, in order. Comments are tokens."""

    @abstractmethod
    def token_kinds(self, texts: list[str]) -> list[str]:
        """The `Token.kind` of each of `index.tokens`, whose texts are given."""

    def is_closed(self, token: str) -> bool:
        """False for a string or comment that is left open."""
        return True

    def structures(self, kind: str) -> Nest:
        """The things of a kind, such as "loop". There are none of a kind that the language lacks.

        Each is a start, an end and a group. The group of a part, such as a "condition", is the
        offset at which its owner starts, and that of any other is 0. A value's owner is the name
        that gets it. Leave out whatever is in doubt, and give its offset among the `doubts`.
        """
        return Nest(())

    def name_of(self, structure: Bounds) -> Bounds | None:
        """Where the name stands in a structure that has one, such as a function."""
        return None


@dataclass(frozen=True, eq=False)
class Language:
    """A language, under the name that `Program` takes and that the log keeps.

    `noun_words` gives its own word for a noun, where that is not the usual one. `suffixes`, such
    as ".lua", are those of the files that `Program.read` reads in it. In a language that
    `is_prose`, "don't" may count as one word everywhere, and not only in strings and comments.
    """

    name: str
    syntax: Callable[["Index"], Syntax]
    case_matters: bool
    noun_words: Mapping[str, str] = field(default_factory=dict)
    suffixes: tuple[str, ...] = ()
    is_prose: bool = False
