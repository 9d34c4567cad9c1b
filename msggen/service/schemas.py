"""What the tools take and give. A model reads these descriptions, and nothing else of the docs.

It pays for every word in every conversation, so each thing is explained once.
"""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict  # Pydantic refuses the one in Python 3.11.

from msggen.locales import LOCALES
from msggen.reference import Channel
from msggen.service.places import Target
from msggen.wording.replies import Intent

Data = dict[str, Any]


class Opened(TypedDict):
    language: str
    lines: int


class Place(TypedDict):
    program: NotRequired[str]
    line: int
    column: int
    start: int
    end: int
    range: NotRequired[Data]
    text: str


class Description(TypedDict):
    references: list[Data]


class Mentions(TypedDict):
    mentions: list[Data]


class Message(TypedDict):
    id: str
    text: str
    marks: list[Data]
    ssml: NotRequired[str]
    references: NotRequired[list[Data]]


class Observed(TypedDict):
    observed: Literal[True]


class Reply(TypedDict):
    intent: Intent
    span: NotRequired[Data | None]
    candidates: NotRequired[list[Data]]
    is_target: bool
    slot: NotRequired[int | None]


Name = Annotated[str | None, Field(description="A name given to open.")]
Text = Annotated[str | None, Field(description="Source code, only in place of program.")]
EditedText = Annotated[str | None, Field(description="Edited source, if it was never opened.")]
Language = Annotated[str | None, Field(description="Needed with text.")]
Locale = Annotated[str | None, Field(description=f"The person's: {', '.join(LOCALES)}.")]
OneTarget = Annotated[Target, Field(description="As in say.")]
Targets = Annotated[
    Target | list[Target],
    Field(
        description='One, or a list with one for each {}. Best: {"quote":"total","line":7}, with '
        '"nth":2 if it is twice on that line. Or {"line":7}; {"line":7,"column":3,"length":5}, '
        'from 1; a phrase, as "lines 3 to 5"; an LSP range; a place from a result. Add "program" '
        'for a target in another file. {"literal":"x = {}"} is put in as it is.'
    ),
]
Previous = Annotated[Target | None, Field(description="The place last spoken of.")]
Visible = Annotated[Target | None, Field(description="The part on screen, where marks may fall.")]
Cursor = Annotated[Target | None, Field(description="Where the person is looking.")]
Channels = Annotated[
    list[Channel] | None,
    Field(description="Default: line_numbers. Add a mark's style only if you will draw it."),
]
User = Annotated[str, Field(description="The person. The same in every call.")]
MessageId = Annotated[str, Field(description="The id from say or rephrase.")]
Seconds = Annotated[float | None, Field(description="The time they took. Default: since say.")]
Details = Annotated[bool, Field(description="Add LSP ranges, SSML and features.")]
