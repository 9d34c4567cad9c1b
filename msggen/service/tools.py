"""The tools, each a thin call of the library. Their docstrings are what a model is told."""

import re
from dataclasses import replace
from itertools import islice
from typing import Annotated, Any, cast

from pydantic import Field

from msggen.errors import UsageError
from msggen.locales import LOCALES
from msggen.output.message import Message
from msggen.output.words import own_sentence
from msggen.reference import Channel, Mark, Reference, references
from msggen.service import schemas
from msggen.service.memory import EVERYONE, Agents, Programs
from msggen.service.places import Finder, Target, Where, told
from msggen.source import Program, Span
from msggen.store.store import Store
from msggen.wording.files.mentions import mentions_in_files
from msggen.wording.locale import locale_named

# A host that says nothing of its display may not be able to draw a mark.
_DEFAULT_CHANNELS: tuple[Channel, ...] = ("line_numbers",)


class Tools:
    def __init__(self, store: Store | None, locale: str, learner: str) -> None:
        self._default_locale = locale
        self._programs = Programs()
        self._agents = Agents(store, learner)

    def open(
        self,
        name: Annotated[str, Field(description='As the person knows it, such as "main.py".')],
        text: Annotated[str, Field(description="The file's whole text.")],
        language: Annotated[
            str | None, Field(description="Only if the suffix does not tell it. text fits any.")
        ] = None,
        user: Annotated[str, Field(description="Only to keep it from other users.")] = EVERYONE,
    ) -> schemas.Opened:
        """Send a file once; other tools then take its name as program. After an edit, open the
        name again: earlier messages follow the edit."""
        program = self._programs.open(user, name, text, language)
        return {"language": program.language, "lines": program.index.lines.counted}

    def say(
        self,
        target: schemas.Targets,
        program: schemas.Name = None,
        template: Annotated[
            str | None, Field(description='Your sentence, with {} for each place: "{} is unused."')
        ] = None,
        user: schemas.User = EVERYONE,
        text: schemas.Text = None,
        language: schemas.Language = None,
        channels: schemas.Channels = None,
        previous: schemas.Previous = None,
        visible: schemas.Visible = None,
        cursor: schemas.Cursor = None,
        tags: Annotated[dict[str, Any] | None, Field(description="Data for the log.")] = None,
        locale: schemas.Locale = None,
        details: schemas.Details = False,
    ) -> schemas.Message:
        """Word a sentence that points a person at places. Each {} becomes a noun phrase, such as
        "the comma on line 3". Show its text word for word, pass the answer to interpret, and end
        with observe. A file is named only if the targets or previous are in several, so give
        previous, with its program, when you change files."""
        finder = self._finder(user, program, text, language, locale)
        before = finder.optional_span(previous)
        listed = target if isinstance(target, list) else [target]
        targets = [_filling(each, finder, before) for each in listed]
        programs = (each.program for each in targets if isinstance(each, Span))
        finder = replace(finder, program=finder.program or next(programs, None))
        message = self._agents.get(user).say(
            own_sentence(finder.locale, "look_at") if template is None else template,
            *targets,
            previous=before,
            visible=finder.optional_span(visible),
            cursor=finder.cursor(cursor),
            channels=_DEFAULT_CHANNELS if channels is None else channels,
            tags=tags,
            locale=finder.locale,
        )
        return self._said(user, message, details)

    def interpret(
        self,
        message_id: schemas.MessageId,
        answer: Annotated[str, Field(description="What the person said, word for word.")],
        user: schemas.User = EVERYONE,
        program: schemas.Name = None,
        text: schemas.EditedText = None,
        details: schemas.Details = False,
    ) -> schemas.Reply:
        """Read a person's answer to a message; it may name any open file. Intent found, or
        is_target: call observe. again: call rephrase. place: span is where they are looking, so
        rephrase; or ask if they mean the first of the candidates; with neither, there is no such
        place. other: not about a place. slot is the {} that it concerns, from 0."""
        said = self._agents.get(user).message(message_id)
        now = self._present(said, user, program, text)
        reply = self._agents.get(user).interpret(message_id, answer, program=now)
        result: schemas.Reply = {"intent": reply.intent, "is_target": reply.is_target}
        is_full = _is_full(said, details)
        if (reply.span and not reply.is_target) or is_full:
            result["span"] = told(reply.span, details) if reply.span else None
        if reply.candidates or is_full:
            result["candidates"] = [told(span, details) for span in reply.candidates]
        if (reply.slot is not None and len(said.references) > 1) or is_full:
            result["slot"] = reply.slot
        return result

    def rephrase(
        self,
        message_id: schemas.MessageId,
        user: schemas.User = EVERYONE,
        program: schemas.Name = None,
        text: schemas.EditedText = None,
        seconds: schemas.Seconds = None,
        details: schemas.Details = False,
    ) -> schemas.Message:
        """Say a message in another way, as the person is lost. This observes the old one as not
        understood: go on with the new id."""
        now = self._present(self._agents.get(user).message(message_id), user, program, text)
        again = self._agents.get(user).rephrase(message_id, program=now, seconds=seconds)
        return self._said(user, again, details)

    def observe(
        self,
        message_id: schemas.MessageId,
        user: schemas.User = EVERYONE,
        seconds: schemas.Seconds = None,
        understood: Annotated[bool, Field(description="False if they never found it.")] = True,
        skipped: Annotated[bool, Field(description="True if they did not look.")] = False,
    ) -> schemas.Observed:
        """Report, once, how a message went. Later ones then suit the person better."""
        self._agents.get(user).observe(message_id, seconds, understood, skipped=skipped)
        return {"observed": True}

    def resolve(
        self,
        phrase: Annotated[str, Field(description='Such as "the last word of line 3 of a.py".')],
        program: schemas.Name = None,
        user: schemas.User = EVERYONE,
        text: schemas.Text = None,
        language: schemas.Language = None,
        previous: schemas.Previous = None,
        marks: Annotated[list[schemas.Data] | None, Field(description="From say.")] = None,
        locale: schemas.Locale = None,
        details: schemas.Details = False,
    ) -> schemas.Place:
        """Find the one place that a short phrase means. If not sure, it fails with candidates.
        For a person's whole sentence, call mentions."""
        finder = self._finder(user, program, text, language, locale)
        drawn = [{"file": m["program"], **m} if "program" in m else m for m in marks or ()]
        span = finder.span(phrase, finder.optional_span(previous), drawn)
        return cast(schemas.Place, told(span, details) | {"text": span.text})

    def mentions(
        self,
        prose: Annotated[str, Field(description="Sentences, which may name any open file.")],
        program: schemas.Name = None,
        user: schemas.User = EVERYONE,
        text: schemas.Text = None,
        language: schemas.Language = None,
        previous: schemas.Previous = None,
        locale: schemas.Locale = None,
        details: schemas.Details = False,
    ) -> schemas.Mentions:
        """List the places that prose speaks of: a person's question, or your own draft. A span
        is sure, and may be just the line of its candidates. With neither, there is no such place.
        Give the program that it is about unless it says otherwise."""
        finder = self._finder(user, program, text, language, locale)
        files, before = finder.files(finder.subject_of(prose)), finder.optional_span(previous)
        return {
            "mentions": [
                {
                    "words": prose[each.start : each.end],
                    "start": each.start,
                    "end": each.end,
                    "span": each.span and told(each.span, details),
                    "candidates": [told(span, details) for span in each.candidates],
                }
                for each in mentions_in_files(files, prose, before, locale_named(finder.locale))
            ]
        }

    def describe(
        self,
        target: schemas.OneTarget,
        program: schemas.Name = None,
        user: schemas.User = EVERYONE,
        text: schemas.Text = None,
        language: schemas.Language = None,
        channels: schemas.Channels = None,
        previous: schemas.Previous = None,
        top: Annotated[int, Field(description="How many.", ge=1, le=100)] = 3,
        locale: schemas.Locale = None,
        details: schemas.Details = False,
    ) -> schemas.Description:
        """List phrases for a place, the quickest to follow first. Unlike say, it learns nothing."""
        finder = self._finder(user, program, text, language, locale)
        before = finder.optional_span(previous)
        found = references(
            finder.span(target, before),
            channels=_DEFAULT_CHANNELS if channels is None else channels,
            previous=before,
            locale=finder.locale,
        )
        return {"references": [_reference(each, details) for each in islice(found, top)]}

    def _said(self, user: str, message: Message, details: bool) -> schemas.Message:
        self._agents.get(user, *message.programs)  # What it now holds counts toward the bound.
        marks = [_mark(mark, details) for mark in message.marks]
        result: schemas.Message = {"id": message.id, "text": message.text, "marks": marks}
        if _is_full(message, details):
            result["references"] = [_reference(each, details) for each in message.references]
        if details:
            result["ssml"] = message.ssml
        return result

    def _finder(
        self,
        user: str,
        name: str | None,
        text: str | None,
        language: str | None,
        locale: str | None,
    ) -> Finder:
        program = self._program(user, name, text, language)
        if locale is None:
            return Finder(self._programs, user, self._default_locale, program)
        # A call may name only a shipped locale, since no tool reads a file.
        if (short := re.split(r"[-_]", locale)[0].lower()) not in LOCALES:
            known = ", ".join(LOCALES)
            raise UsageError(f"There is no locale {locale!r:.80}. Choose one of {known}.")
        return Finder(self._programs, user, short, program)

    def _program(
        self, user: str, name: str | None, text: str | None, language: str | None
    ) -> Program | None:
        if text is None:
            return None if name is None else self._programs.named(user, name)
        if name is not None:
            raise UsageError('Give "program" or "text", not both. To edit a file, open it again.')
        if language is None:
            raise UsageError(
                'A text needs its "language", which is no longer "pascal" unless you say so. Add '
                'it, or call open with a name such as "main.py" and give that name as "program".'
            )
        return self._programs.get(text, language)

    def _present(
        self, said: Message, user: str, name: str | None, text: str | None
    ) -> Program | list[Program]:
        """The programs in which to go on with a message."""
        if not said.programs:
            return []
        given = self._program(user, name, text, said.programs[0].language)
        if not said.programs[0].name or text is not None:
            return given or []
        for program in said.programs:
            self._programs.refuse_if_edits_were_dropped(user, program)
        return self._programs.open_for(user)


def _filling(target: Target, finder: Finder, previous: Span | None) -> Span | str:
    literal = (target.model_extra or {}).get("literal") if isinstance(target, Where) else None
    return finder.span(target, previous) if literal is None else str(literal)


def _is_full(message: Message, details: bool) -> bool:
    """A host that sends a whole text with each call has no use for a short result."""
    return details or not all(program.name for program in message.programs)


def _reference(reference: Reference, details: bool) -> schemas.Data:
    return {
        "phrase": reference.phrase,
        "cost": round(reference.cost, 2),
        "marks": [_mark(mark, details) for mark in reference.marks],
        "target": _without_text(reference.span, details),
        **({"features": dict(reference.features)} if details else {}),
    }


def _mark(mark: Mark, details: bool) -> schemas.Data:
    return {"style": mark.style, **_without_text(mark.span, details)}


def _without_text(span: Span, details: bool) -> schemas.Data:
    return {key: value for key, value in told(span, details).items() if key != "text"}
