"""What the tools take and give. A model reads these descriptions, and nothing else of the docs."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from msggen.errors import PlaceError, UsageError
from msggen.locales import LOCALES
from msggen.reference import CHANNELS
from msggen.source import Program, Span
from msggen.wording.resolver import resolve


class Position(BaseModel):
    line: int = Field(description="From 0.")
    character: int = Field(description="From 0, in UTF-16 units.")


class Range(BaseModel):
    """A Language Server Protocol range."""

    start: Position
    end: Position


class Where(BaseModel):
    """Give one of: phrase; quote; line, with or without column; range; or a place from a result."""

    model_config = ConfigDict(extra="allow")  # A place from a result has more fields.

    phrase: str | None = Field(
        default=None, description='Such as "the comma on line 3", in the locale.'
    )
    quote: str | None = Field(default=None, description="The program's own text at the place.")
    nth: int | None = Field(
        default=None, description="Which copy of the quote, from 1, if it has several."
    )
    line: int | None = Field(default=None, description="From 1. With no column, the whole line.")
    column: int | None = Field(default=None, description="From 1, in characters.")
    length: int | None = Field(
        default=None, description="With a column. Leave it out for the token there; 0 is a point."
    )
    range: Range | None = None

    def span_in(self, program: Program, locale: str, previous: Span | None = None) -> Span:
        others = self.model_extra or {}
        if self.range:  # A place from a result has a line and a column as well.
            span = program.from_lsp(self.range.model_dump())
            if others.get("text", span.text) != span.text:
                raise PlaceError("That place is from an earlier text. Name it again in this one.")
            return span
        if others:
            fields = ", ".join(Where.model_fields)
            raise UsageError(f"A target has no field {min(others)!r:.60}. They are: {fields}.")
        forms = [form for form in (self.phrase, self.quote, self.line) if form is not None]
        has_strays = (self.nth is not None and self.quote is None) or (
            self.column is not None and self.line is None
        )
        if len(forms) != 1 or has_strays or (self.length is not None and self.column is None):
            raise UsageError(
                "A target has exactly one of these: phrase; quote, and perhaps nth; line, and "
                "perhaps column and length; or range."
            )
        if self.phrase is not None:
            return resolve(program, self.phrase, previous=previous, locale=locale)
        if self.quote is not None:
            return program.find(self.quote, self.nth)
        assert self.line is not None
        if self.column is None:
            return program.line(self.line)
        return program.at(self.line, self.column, self.length)


Target = str | Range | Where


def span_of(target: Target, program: Program, locale: str, previous: Span | None = None) -> Span:
    if isinstance(target, str):
        target = Where(phrase=target)
    elif isinstance(target, Range):
        target = Where(range=target)
    return target.span_in(program, locale, previous)


def cursor_of(target: Target, program: Program, locale: str) -> Span:
    """A cursor's line and column are a point, which need not be on a token."""
    if isinstance(target, Where) and target.column is not None and target.length is None:
        target = target.model_copy(update={"length": 0})
    return span_of(target, program, locale)


class Place(BaseModel):
    line: int = Field(description="From 1.")
    column: int = Field(description="From 1, in code points.")
    start: int = Field(description="An offset in code points.")
    end: int = Field(description="The same as start for a point between characters.")
    range: Range


class FoundPlace(Place):
    text: str = Field(description="The program's text at the place.")


class DrawnMark(Place):
    style: Literal["highlight", "blink", "arrow"]


class Reference(BaseModel):
    phrase: str
    cost: float = Field(description="The seconds that a reader is expected to need.")
    features: dict[str, float]
    marks: list[DrawnMark] = Field(description="What must be drawn for the phrase to be true.")
    target: Place


class Description(BaseModel):
    references: list[Reference] = Field(description="The quickest first.")


class Message(BaseModel):
    id: str = Field(description="Pass it as message_id to observe, rephrase and interpret.")
    text: str = Field(description="Show or speak this to the person, word for word.")
    ssml: str = Field(description="The same for a speech synthesiser.")
    marks: list[DrawnMark] = Field(description="Draw each of these in the program.")
    references: list[Reference]


class Observed(BaseModel):
    observed: bool


class Reply(BaseModel):
    intent: Literal["place", "found", "again", "other"] = Field(
        description="found: call observe. again: call rephrase. place: see is_target and "
        "candidates. other: the answer is not about the place."
    )
    span: FoundPlace | None = Field(description="The place that they named, if it is only one.")
    candidates: list[FoundPlace] = Field(description="If it is not sure: ask which.")
    is_target: bool = Field(description="True if they named the right place: call observe.")
    slot: int | None = Field(description="Which target the answer is about, from 0.")


_TARGET = (
    'A phrase such as "the semicolon on line 3", or {"quote": "wolrd"}, or {"line": 3, '
    '"column": 19}, or an LSP range, or a place from another result.'
)
Text = Annotated[str, Field(description="The program's whole text, and not the name of a file.")]
EditedText = Annotated[
    str | None, Field(description="The program's whole text, only if it has been edited since.")
]
Language = Annotated[str, Field(description="pascal, python, c, cpp, java, javascript or text.")]
Locale = Annotated[
    str | None,
    Field(
        description=f"The person's own language, for phrases and answers: {', '.join(LOCALES)}. "
        "The default is the server's."
    ),
]
OneTarget = Annotated[Target, Field(description=_TARGET)]
Targets = Annotated[
    Target | list[Target], Field(description=f"{_TARGET} For several {{}} in the template, a list.")
]
Previous = Annotated[
    Target | None, Field(description='The place last spoken of, for "the next word".')
]
Visible = Annotated[
    Target | None, Field(description="The part on screen. Marks fall only inside it.")
]
Cursor = Annotated[Target | None, Field(description="Where the person is now looking.")]
Channels = Annotated[
    list[str] | None,
    Field(
        description=f"What the person's display can show, of {', '.join(CHANNELS)}. Name a "
        "highlight, blink or arrow only if you will draw it. The default is line_numbers; "
        "[] is words alone."
    ),
]
User = Annotated[
    str, Field(description="A lasting name for the person. Each has their own profile.")
]
MessageId = Annotated[
    str, Field(description="The id that say or rephrase gave, for the same user.")
]
Seconds = Annotated[
    float | None,
    Field(
        description="How long the person took from seeing the message. Measure it if you can. "
        "Without it, the time since say is used, which includes your own delays."
    ),
]
