"""What the agent says."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NotRequired, TypedDict

from msggen.operators.selectors import MarkStyle
from msggen.reference import Mark, Reference
from msggen.source import Span
from msggen.wording.locale import LocaleName, locale_named

if TYPE_CHECKING:
    from rich.console import Console, ConsoleOptions, RenderResult

SLOT = "{}"
_SENTENCE_END = re.compile(
    r"""(?: ^ | (?<!\.) (?<!\be\.g) (?<!\bi\.e) (?<!\bcf) (?<!\bvs) (?<!\s) [.!?] ["”)]* \s )
        \s* ["“(¿¡]* \Z""",
    re.VERBOSE | re.IGNORECASE,
)
_LONGEST_SENTENCE_END = 100


class PlaceDict(TypedDict):
    """`file` is there if the program has a name. `range` is the Language Server Protocol's."""

    file: NotRequired[str]
    line: int
    column: int
    start: int
    end: int
    range: dict[str, dict[str, int]]


class MarkDict(PlaceDict):
    style: MarkStyle


class ReferenceDict(TypedDict):
    phrase: str
    cost: float
    features: dict[str, float]
    marks: list[MarkDict]
    target: PlaceDict


class MessageDict(TypedDict):
    id: str
    text: str
    ssml: str
    marks: list[MarkDict]
    references: list[ReferenceDict]


class Message:
    """A template with a reference in each slot. `rich.print(message)` shows it with its marks.

    `literals` has the slots that hold a text instead, by their number. `programs` are the files
    that it involves.
    """

    def __init__(
        self,
        id: str,
        template: str,
        references: Sequence[Reference],
        locale: LocaleName = "en",
        literals: Mapping[int, str] | None = None,
    ) -> None:
        self.literals = dict(literals or {})
        self.id = id
        self.locale = locale_named(locale).name
        self.template = template
        self.references = tuple(references)
        self.programs = tuple({r.span.program.name: r.span.program for r in references}.values())
        self.text = _filled(*self.parts)

    @property
    def parts(self) -> tuple[list[str], list[str]]:
        """The message's own texts, and the phrases between them, with any contractions made."""
        locale, references = locale_named(self.locale), iter(self.references)
        first, *rest = self.template.split(SLOT)
        texts, phrases = [first], []
        for slot, text in enumerate(rest):
            if slot in self.literals:
                texts[-1] += self.literals[slot] + text
            else:
                texts[-1], phrase = locale.contracted(texts[-1], next(references).phrase)
                phrases.append(phrase)
                texts.append(text)
        return texts, phrases

    @property
    def marks(self) -> tuple[Mark, ...]:
        return tuple(mark for reference in self.references for mark in reference.marks)

    @property
    def ssml(self) -> str:
        from msggen.output.speech import document, sentence

        return document(sentence(self.parts, self.references, self.locale), self.locale)

    @property
    def html(self) -> str:
        """The sentence and the marked source, as a fragment that needs no script."""
        from msggen.output.html import fragment

        return fragment(self.text, self.references, self.locale)

    def _repr_html_(self) -> str:
        return self.html

    def to_dict(self) -> MessageDict:
        return {
            "id": self.id,
            "text": self.text,
            "ssml": self.ssml,
            "marks": [mark_to_dict(mark) for mark in self.marks],
            "references": [reference_to_dict(reference) for reference in self.references],
        }

    def __rich_console__(self, console: "Console", options: "ConsoleOptions") -> "RenderResult":
        from msggen.output.terminal import Excerpt, plain_text

        yield plain_text(self.text)
        places = [reference.span for reference in self.references]
        is_titled = any(reference.file for reference in self.references)
        yield from Excerpt.for_each_file(places, self.marks, self.locale, is_titled=is_titled)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Message {self.id} {self.text!r}>"


def _filled(texts: Sequence[str], phrases: Sequence[str]) -> str:
    """A phrase that opens a sentence gets its capital. Slots alone make no sentence."""
    text, *literals = texts
    is_prose = bool("".join(texts).strip())
    for phrase, literal in zip(phrases, literals, strict=True):
        if is_prose and _SENTENCE_END.search(text, len(text) - _LONGEST_SENTENCE_END):
            phrase = phrase[:1].upper() + phrase[1:]  # Code starts with its quote, and so is safe.
        text += phrase + literal
    return text


def span_to_dict(span: Span) -> PlaceDict:
    place: PlaceDict = {
        "line": span.line,
        "column": span.column,
        "start": span.start,
        "end": span.end,
        "range": span.to_lsp(),
    }
    return {"file": span.program.name, **place} if span.program.name else place


def place_to_dict(span: Span) -> dict[str, object]:
    """For the commands, which read one file."""
    return {key: at for key, at in span_to_dict(span).items() if key != "file"} | {
        "text": span.text
    }


def mark_to_dict(mark: Mark) -> MarkDict:
    return {"style": mark.style, **span_to_dict(mark.span)}


def reference_to_dict(reference: Reference) -> ReferenceDict:
    return {
        "phrase": reference.phrase,
        "cost": reference.cost,
        "features": dict(reference.features),
        "marks": [mark_to_dict(mark) for mark in reference.marks],
        "target": span_to_dict(reference.span),
    }
