"""The records of format 3. Each is one line of a log, and the store keeps that very line.

Every record of an older format is also one of this, whose new fields all have defaults.
"""

from collections.abc import Mapping
from datetime import UTC, datetime
from hashlib import blake2b
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, Struct

from msggen.adapting.choosing import Attempt
from msggen.errors import LimitError
from msggen.operators.features import Feature
from msggen.operators.selectors import MarkStyle
from msggen.source.files import MAX_PROGRAM_SIZE

FORMAT = 3
MAX_LINE_BYTES = 100_000_000  # The largest program fits even if JSON escapes every character.
MAX_AMOUNT = 1e12

Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**53)]
Ordinal: TypeAlias = Annotated[int, Meta(ge=1, le=2**53)]
Amount: TypeAlias = Annotated[float, Meta(ge=0, le=MAX_AMOUNT)]
Probability: TypeAlias = Annotated[float, Meta(ge=0, le=1 + 1e-9)]
Time: TypeAlias = Annotated[float, Meta(ge=0, le=2e11)]  # Unix seconds, within datetime's reach
Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=256)]
Bounds: TypeAlias = tuple[Count, Count]


class _Part(Struct, omit_defaults=True, gc=False):
    pass


class _Line(_Part, tag_field="type"):
    pass


class Header(_Line, tag="msggen-log"):
    format: int


class Source(_Line, tag="program"):
    """A program's text, under the digest by which turns name it."""

    digest: Name
    text: str

    def __post_init__(self) -> None:
        if len(self.text) > MAX_PROGRAM_SIZE or digest_of(self.text) != self.digest:
            raise ValueError("the program's text does not match its digest")


class Edited(_Line, tag="edit"):
    """A program's text, as edits of the program `base`, which the same user was shown before."""

    user: Name
    digest: Name
    base: Name
    edits: list[tuple[Count, Count, str]]


class Document(_Line, tag="document"):
    """What a host keeps for a user under a key."""

    user: Name
    key: Name
    value: Any


class Start(_Line, tag="start"):
    """A learner's whole state `after` some observations: none, or all before features changed.

    `format` is that of the release that named its features. `host_features` describes those that
    are not built in, so that a process without them can keep them.
    """

    user: Name
    learner: Name
    after: Count
    features: list[str]
    state: dict[str, Any]
    format: int = 1
    host_features: tuple[Feature, ...] = ()


class Candidate(_Part):
    phrase: str
    features: dict[str, Amount]
    cost: float
    probability: Probability


class Drawn(_Part):
    style: MarkStyle
    span: Bounds


class LoggedStep(_Part):
    noun: str
    selector: str
    index: int | None
    among: int
    span: Bounds


class Slot(_Part):
    """One target, and the choice among the ways to point at it. `file` counts the turn's files."""

    target: Bounds
    candidates: Annotated[list[Candidate], Meta(min_length=1)]
    choice: Count
    selectors: list[str]
    marks: list[Drawn] = []
    explored: bool = False
    tried: list[Attempt] = []
    steps: list[LoggedStep] = []
    file: Count = 0

    def __post_init__(self) -> None:
        if self.choice >= len(self.candidates) or not self.chosen.probability:
            raise ValueError("choice is not a candidate that could have been chosen")

    @property
    def chosen(self) -> Candidate:
        return self.candidates[self.choice]


class File(_Part):
    """A program of a turn."""

    program: Name
    language: str
    name: str | None = None


class Settings(_Part):
    """`threshold` is None where nothing was pruned. `defaults` stands for the default costs."""

    grammar: str
    channels: list[str]
    threshold: float | None
    explore: float
    defaults: str
    seed: str | None = None


class Outcome(_Part):
    """`number` orders one learner's observations. `taught` is the time that it was given.

    `skipped` says that the person went on without the place, so that the time is a lower bound.
    """

    number: Ordinal
    at: Time
    seconds: Amount
    understood: bool
    taught: Amount | None
    skipped: bool = False


class Turn(_Line, tag="turn"):
    """One message: what was asked for, what could have been said, what was, and how it went.

    `program`, `language` and `name` are those of its first file. `view_files` tells which files
    `previous`, `visible` and `cursor` are in.
    """

    id: Name
    user: Name
    number: Ordinal
    at: Time
    text: str
    template: str
    learner: Name
    trial: Ordinal
    settings: Settings
    program: Name | None
    slots: list[Slot]
    features: dict[str, Amount]
    previous: Bounds | None = None
    visible: Bounds | None = None
    cursor: Bounds | None = None
    language: str = "pascal"
    locale: str = "en"
    rephrases: str | None = None
    tags: dict[str, Any] | None = None
    outcome: Outcome | None = None
    literals: dict[Count, str] = {}
    name: str | None = None
    other_files: list[File] = []
    view_files: tuple[Count, Count, Count] | None = None

    def __post_init__(self) -> None:
        numbers = [*(slot.file for slot in self.slots), *(self.view_files or ())]
        if max(numbers, default=0) > len(self.other_files):
            raise ValueError("a place is in a file that the turn does not have")
        if self.other_files and len({file.name for file in self.files if file.name}) <= len(
            self.other_files
        ):
            raise ValueError("the files of a turn do not each have a name of their own")

    @property
    def files(self) -> list[File]:
        if self.program is None:
            return []
        return [File(self.program, self.language, self.name), *self.other_files]

    @property
    def observed(self) -> bool:
        return self.outcome is not None


Record: TypeAlias = Header | Source | Edited | Start | Turn | Document

_ENCODER = msgspec.json.Encoder()


def encode(record: Record) -> bytes:
    line = _ENCODER.encode(record)
    if len(line) > MAX_LINE_BYTES - 1000:  # An outcome may yet be added.
        raise LimitError(f"That is too large to store: a line holds {MAX_LINE_BYTES:,} bytes.")
    return line


def digest_of(text: str) -> str:
    return blake2b(text.encode(), digest_size=16).hexdigest()


def digest_of_costs(costs: Mapping[str, float]) -> str:
    return digest_of(repr(sorted(costs.items())))[:8]


def timestamp(at: float) -> str:
    """Unix seconds in the form of ISO 8601."""
    return datetime.fromtimestamp(at, UTC).isoformat(timespec="milliseconds")[:-6] + "Z"
