"""A finding in words, for the editor and for `check` alike."""

from collections.abc import Collection, Mapping

from msggen import Channel, Message, NoReferenceError, Reference, Span, references
from tutor_demo.checker import Finding
from tutor_demo.locales import current_locale, tr, tr_in


def template_for(finding: Finding) -> str:
    """It tells nothing of the mistake, so that the reference alone leads to the place."""
    if finding.code in ("stopped", "wrong_output"):  # there may be nothing wrong
        return tr("Look at {}.")
    if finding.severity == "warning":
        wrong, missing = (
            tr("Something may be wrong with {}."),
            tr("Something may be missing at {}."),
        )
    else:
        wrong, missing = tr("There is something wrong with {}."), tr("Something is missing at {}.")
    return wrong if finding.span.text else missing


def shortened(sentence: str) -> str:
    """ "Something is missing after 'x'", for "... missing at the place just after 'x'"."""
    # Translators: ways to make a message such as "Something is missing at the place just after
    # 'x'" shorter. Each is "long words=short words", with "|" between. The first that fits is used.
    ways = tr("missing at the place just=missing|missing at the place=missing")
    for way in ways.split("|"):
        long, _, short = way.partition("=")
        if long in sentence:
            return sentence.replace(long, short, 1)
    return sentence


def by_one_character(finding: Finding) -> tuple[str, Span]:
    """A template and a target for a grammar that has no words for a gap or for a stretch."""
    span = finding.span
    if span.text or span.start == 0:
        end = min(span.start + 1, len(span.program.text))
        return tr("Something is wrong, starting at {}."), span.program.span(span.start, end)
    return tr("Something is missing after {}."), span.program.span(span.start - 1, span.start)


def in_words(
    span: Span, channels: Collection[str], costs: Mapping[str, float] | None = None
) -> Reference:
    """A reference that needs no mark."""
    unmarked: list[Channel] = ["line_numbers"] if "line_numbers" in channels else []
    for reference in references(span, channels=unmarked, costs=costs, locale=current_locale()):
        return reference
    raise NoReferenceError(f"There is no phrase for {span.line}:{span.column}.")


def place_of(
    finding: Finding, channels: Collection[str], costs: Mapping[str, float] | None = None
) -> str:
    """The sentence that says where a finding is, in words alone."""
    return shortened(_filled(template_for(finding), in_words(finding.span, channels, costs)))


def note_on(place: Span, note: str, channels: Collection[str], where: str = "") -> str:
    """A note with its place. `where`, such as "on line 3", stands for the note's "at {}"."""
    # Translators: how the checker's notes, such as "It starts at {}.", lead up to their place.
    at_slot = " " + tr_in("in a note", "at {}")
    if where and at_slot in note:
        return note.replace(at_slot, f" {where}", 1)
    return _filled(note, in_words(place, channels))


def explanation_of(finding: Finding, channels: Collection[str]) -> str:
    if finding.related is None or finding.related_note is None:
        return finding.explanation
    related, where = finding.related, ""
    # The note says what stands there, so another line is enough.
    if "line_numbers" in channels and related.line != finding.span.line:
        where = tr_in("in a note", "on line {line}", line=related.line)
    return f"{finding.explanation} {note_on(related, finding.related_note, channels, where)}"


def in_full(finding: Finding) -> str:
    """The place, the explanation and the repair, for a reader who has only the file."""
    channels = {"line_numbers"}
    place, explanation = place_of(finding, channels), explanation_of(finding, channels)
    return f"{place} {explanation} {finding.repair}".strip()


def _filled(template: str, reference: Reference) -> str:
    return Message("", template, [reference], current_locale()).text
