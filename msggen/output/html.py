"""A sentence and its marked source, as HTML that needs no script.

Which lines show follows from the marks and from the line numbers that are said. A target that has
neither is not given away.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from itertools import groupby, pairwise
from pathlib import Path

from msggen.output.terminal import displayable, lines_around, stretches
from msggen.output.words import filled, own_words
from msggen.reference import Reference
from msggen.source import Span
from msggen.wording.locale import LocaleName

STATIC = Path(__file__).parent.parent / "web" / "static"
_BLOCK_LINES = 50
# A notebook would otherwise typeset whatever stands between two dollar signs.
_NOT_MATHS = "tex2jax_ignore mathjax_ignore"


@cache
def static_text(name: str) -> str:
    return (STATIC / name).read_text("utf-8")


def fragment(text: str, references: Sequence[Reference], locale: LocaleName) -> str:
    by_file: dict[tuple[str | None, str], list[Reference]] = {}
    for reference in references:
        program = reference.span.program
        by_file.setdefault((program.name, program.text), []).append(reference)
    sentence = escape(displayable(text.replace("\r\n", "\n"), keep="\t\n"))
    return (
        f'<div class="msggen {_NOT_MATHS}" lang="{escape(own_words(locale)["voice"]["tag"])}">'
        f"<style>{static_text('msggen.css')}</style>"
        f'<p class="msggen-sentence">{sentence}</p>'
        f"{''.join(_Listing(of_file, locale).html() for of_file in by_file.values())}</div>"
    )


def _as_text(text: str) -> str:
    return escape(displayable(text, keep="\t"))


def _last_offset(span: Span) -> int:
    return max(span.start, span.end - 1)


def _anchors(reference: Reference) -> list[Span]:
    """The places that a reference shows or gives by number."""
    numbered = [step for step in reference.steps if step.selector == "number" and step.index]
    return [mark.span for mark in reference.marks] + [step.span for step in numbered]


class _Listing:
    """One program under its name, with the marks of the references to it."""

    def __init__(self, references: Sequence[Reference], locale: LocaleName) -> None:
        self._references = references
        self._program = references[0].span.program
        self._index = self._program.index
        self._marks = [mark for reference in references for mark in reference.marks]
        self._labels = own_words(locale)["page"]
        anchors = [span for reference in references for span in _anchors(reference)]
        edges = self._lines_of(anchors)
        self._count = max(self._index.lines.counted, max(edges, default=0) + 1)
        self._near = lines_around(self._index, edges)

    def _lines_of(self, spans: Sequence[Span]) -> set[int]:
        return {self._index.line_of(at) for s in spans for at in (s.start, _last_offset(s))}

    def html(self) -> str:
        name = _as_text(self._program.name or "")
        heading = f'<div class="msggen-name">{name}</div>' if name else ""
        classes = "msggen-code excerpt" if self._near else "msggen-code"
        return (
            f'<div class="msggen-file">{heading}<div class="{classes}" tabindex="0" role="group" '
            f'aria-label="{name or escape(self._labels["program"])}" translate="no" '
            f'style="--digits:{len(str(self._count))}">{"".join(self._runs())}</div></div>'
        )

    def _runs(self) -> Iterator[str]:
        """Lines far from every anchor are left out, or folded if the reader may need them."""
        targets = self._lines_of([reference.span for reference in self._references])
        is_enough = all(map(_anchors, self._references)) and targets <= self._near
        for is_near, run in groupby(range(self._count), self._near.__contains__):
            lines = list(run)
            label = escape(filled(self._labels["lines"], first=lines[0] + 1, last=lines[-1] + 1))
            if is_near or not self._near or len(lines) == 1:
                yield from self._blocks(lines)
            elif is_enough:
                yield f'<div class="msggen-gap">⋯ {label}</div>'
            else:
                summary = f'<summary class="msggen-gap">{label}</summary>'
                yield f"<details>{summary}{''.join(self._blocks(lines))}</details>"

    def _blocks(self, lines: list[int]) -> Iterator[str]:
        for at in range(0, len(lines), _BLOCK_LINES):
            rows = [self._row(line) for line in lines[at : at + _BLOCK_LINES]]
            yield f'<pre class="msggen-block" style="--lines:{len(rows)}">{"".join(rows)}</pre>'

    def _row(self, line: int) -> str:
        start, end = self._index.lines.bounds(line)
        shown = [(start, end)]
        if all(reference.marks for reference in self._references):
            spans = [mark.span for mark in self._marks] + [said.span for said in self._references]
            edges = {at for span in spans for at in (span.start, span.end) if start <= at <= end}
            shown = stretches(self._index, start, end, sorted(edges))
        code = "…".join("".join(self._pieces(*stretch)) for stretch in shown)
        code = "…" * (shown[0][0] > start) + code + "…" * (shown[-1][1] < end)
        number = f'<span class="msggen-number">{line + 1:>{len(str(self._count))}} </span>'
        return f'<span class="msggen-line">{number}{code}\n</span>'

    def _pieces(self, start: int, end: int) -> Iterator[str]:
        """The text between two offsets, cut at every mark's edge. An empty mark is a point."""
        clipped = [
            (max(mark.span.start, start), min(mark.span.end, end), mark)
            for mark in self._marks
            if mark.span.start <= end and start <= _last_offset(mark.span)
        ]
        edges = sorted({start, end, *(at for first, last, _ in clipped for at in (first, last))})
        for left, right in sorted([*pairwise(edges), *((at, at) for at in edges)]):
            text = _as_text(self._index.text[left:right])
            over = [
                mark
                for first, last, mark in clipped
                if first <= left and right <= last and (text or first == last)
            ]
            styles: list[str] = [mark.style for mark in over]
            title = escape(", ".join(self._labels.get(style, style) for style in styles))
            styles += ["tip"] * any(m.style == "arrow" and m.span.start == left for m in over)
            classes = escape(" ".join(styles if text else [*styles, "point"]))
            # A notebook that is not trusted drops styles and <mark>, but keeps bold and underline.
            marked = f'<mark class="{classes}" title="{title}"><b><u>{text}</u></b></mark>'
            yield marked if over else text
