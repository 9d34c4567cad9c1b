"""A finding in words, for the editor and for `check` alike."""

import re
from collections.abc import Collection

from msggen import NoReferenceError, Span, references
from tutor_demo.checker import Finding


def template_for(finding: Finding) -> str:
    """It tells nothing of the mistake, so that the reference alone leads to the place."""
    if finding.code == "stopped":  # there may be nothing wrong
        return "Look at {}."
    if finding.severity == "warning":
        wrong, missing = "Something may be wrong with {}.", "Something may be missing at {}."
    else:
        wrong, missing = "There is something wrong with {}.", "Something is missing at {}."
    return wrong if finding.span.text else missing


def shortened(sentence: str) -> str:
    """ "Something is missing after 'x'", for "... missing at the place just after 'x'"."""
    return re.sub(r"(?<=missing) at the place( just)?", "", sentence, count=1)


def by_one_character(finding: Finding) -> tuple[str, Span]:
    """A template and a target for a grammar that has no words for a gap or for a stretch."""
    span = finding.span
    if span.text or span.start == 0:
        end = min(span.start + 1, len(span.program.text))
        return "Something is wrong, starting at {}.", span.program.span(span.start, end)
    return "Something is missing after {}.", span.program.span(span.start - 1, span.start)


def in_words(span: Span, channels: Collection[str]) -> str:
    """A phrase that needs no mark."""
    for reference in references(span, channels={"line_numbers"} & set(channels)):
        return reference.phrase
    raise NoReferenceError(f"There is no phrase for {span.line}:{span.column}.")


def explanation_of(finding: Finding, channels: Collection[str]) -> str:
    if finding.related is None or finding.related_note is None:
        return finding.explanation
    related, note = finding.related, finding.related_note
    # The note says what stands there, so another line is enough.
    if "line_numbers" in channels and related.line != finding.span.line:
        place, note = f"line {related.line}", note.replace(" at {}", " on {}")
    else:
        place = in_words(related, channels)
    return f"{finding.explanation} {note.replace('{}', place, 1)}"


def in_full(finding: Finding) -> str:
    """The place, the explanation and the repair, for a reader who has only the file."""
    channels = {"line_numbers"}
    place = shortened(template_for(finding).replace("{}", in_words(finding.span, channels)))
    return f"{place} {explanation_of(finding, channels)} {finding.repair}".strip()
