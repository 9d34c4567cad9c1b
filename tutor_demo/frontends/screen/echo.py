"""Saying what a key has done to the text or the cursor, for someone who cannot see it."""

import re
from dataclasses import dataclass

from rapidfuzz.distance import Postfix, Prefix

from msggen import Code, Span
from tutor_demo.dialogs.forms import Prompt
from tutor_demo.locales import tr, tr_plural
from tutor_demo.session.base import Session
from tutor_demo.speech.prose import Speech, spoken_line

_LONGEST_ECHO = 80


@dataclass(frozen=True)
class Before:
    """What was there before a key was pressed."""

    draft: object
    place: Span
    prompt: Prompt | None
    typed: str

    @classmethod
    def of(cls, session: Session) -> "Before":
        prompt = session.dialog if isinstance(session.dialog, Prompt) else None
        return cls(session.draft, session.draft.place, prompt, prompt.typed if prompt else "")


def echo(before: Before, session: Session) -> list[Speech]:
    draft, old = session.draft, before.place
    if before.prompt and session.dialog is before.prompt:
        return _difference(before.typed, before.prompt.typed)
    is_told = session.notice.place is not None and not session.narrator.has_said(session.notice)
    if draft is not before.draft or draft.place == old or is_told:
        return []
    line = spoken_line(draft.line_at(draft.cursor), numbered="line_numbers" in session.channels)
    if draft.place.line != old.line:
        return line
    if draft.text != old.program.text:
        return _difference(old.program.line(old.line).text, draft.line_at(draft.cursor).text)
    start, end = draft.selection
    if start < end:
        return [tr("Selected"), _exactly(draft.text[start:end])]
    ahead = draft.text[draft.cursor : draft.line_at(draft.cursor).end]
    if not ahead:
        return [tr("End of line.")]
    # A step names the character under the cursor, and a jump the whole word.
    word = re.match(r"\w+", ahead) if abs(draft.cursor - old.start) > 1 else None
    return [Code(word[0]) if word else _exactly(ahead[0])]


def _difference(old: str, new: str) -> list[Speech]:
    start = Prefix.similarity(old, new)
    end = Postfix.similarity(old[start:], new[start:])
    removed, added = old[start : len(old) - end], new[start : len(new) - end]
    if added:
        return [_exactly(added)]
    return [tr("Deleted"), _exactly(removed)] if removed else []


def _exactly(text: str) -> Speech:
    if len(text) <= _LONGEST_ECHO:
        return Code(text, exact=True)
    return tr_plural("{count} character", "{count} characters", len(text))
