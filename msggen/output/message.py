"""What the agent says."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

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


class Message:
    """A template with a reference in each slot. `rich.print(message)` shows it with its marks."""

    __slots__ = ("__weakref__", "id", "locale", "references", "template", "text")

    def __init__(
        self, id: str, template: str, references: Sequence[Reference], locale: LocaleName = "en"
    ) -> None:
        self.id = id
        self.locale = locale_named(locale).name
        self.template = template
        self.references = tuple(references)
        self.text = _filled(*self.parts)

    @property
    def parts(self) -> tuple[list[str], list[str]]:
        """The template's own texts, and the phrases between them, with any contractions made."""
        locale, literals, phrases = locale_named(self.locale), self.template.split(SLOT), []
        for slot, reference in enumerate(self.references):
            literals[slot], phrase = locale.contracted(literals[slot], reference.phrase)
            phrases.append(phrase)
        return literals, phrases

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

    def to_dict(self) -> dict[str, Any]:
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
        if self.references:
            places = [reference.span for reference in self.references]
            yield Excerpt(places, self.marks, self.locale)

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


def span_to_dict(span: Span) -> dict[str, Any]:
    return {
        "line": span.line,
        "column": span.column,
        "start": span.start,
        "end": span.end,
        "range": span.to_lsp(),
    }


def place_to_dict(span: Span) -> dict[str, Any]:
    return {**span_to_dict(span), "text": span.text}


def mark_to_dict(mark: Mark) -> dict[str, Any]:
    return {"style": mark.style, **span_to_dict(mark.span)}


def reference_to_dict(reference: Reference) -> dict[str, Any]:
    return {
        "phrase": reference.phrase,
        "cost": reference.cost,
        "features": dict(reference.features),
        "marks": [mark_to_dict(mark) for mark in reference.marks],
        "target": span_to_dict(reference.span),
    }
