"""The tools, each a thin call of the library. Their docstrings are what a model is told."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Annotated, Any

from pydantic import Field

from msggen.errors import UsageError
from msggen.locales import LOCALES
from msggen.output.message import place_to_dict, reference_to_dict
from msggen.output.words import own_sentence
from msggen.reference import references
from msggen.service import schemas
from msggen.service.memory import Agents, Programs
from msggen.service.schemas import cursor_of, span_of
from msggen.source import Program, Span
from msggen.store.store import Store
from msggen.wording.resolver import resolve

# A host that says nothing of its display may not be able to draw a mark.
_DEFAULT_CHANNELS = ("line_numbers",)


class Tools:
    def __init__(self, store: Store | None, locale: str) -> None:
        self._default_locale = locale
        self._programs = Programs()
        self._agents = Agents(store)

    def describe(
        self,
        text: schemas.Text,
        target: schemas.OneTarget,
        language: schemas.Language = "pascal",
        channels: schemas.Channels = None,
        previous: schemas.Previous = None,
        top: Annotated[int, Field(description="How many to list.", ge=1, le=100)] = 3,
        locale: schemas.Locale = None,
    ) -> schemas.Description:
        """List ways to refer to a place in a program, such as "the comma after 'total'".

        It learns nothing. To point a person at the place and adapt to them, call say.
        """
        program, locale = self._programs.get(text, language), self._locale(locale)
        before = _optional_span(previous, program, locale)
        found = references(
            span_of(target, program, locale, before),
            channels=_or_default(channels),
            previous=before,
            locale=locale,
        )
        listed = [reference_to_dict(reference) for reference in islice(found, top)]
        return schemas.Description.model_validate({"references": listed})

    def resolve(
        self,
        text: schemas.Text,
        phrase: Annotated[str, Field(description="Words in the locale, typed or dictated.")],
        language: schemas.Language = "pascal",
        previous: schemas.Previous = None,
        marks: Annotated[
            list[schemas.DrawnMark] | None,
            Field(description="The marks on show, as say gave them."),
        ] = None,
        locale: schemas.Locale = None,
    ) -> schemas.FoundPlace:
        """Find the place in a program that a phrase means, such as "the last word of line 3".

        It never guesses. If several places fit, the error lists them as candidates: ask the person
        which they mean. For an answer to a message from say, call interpret.
        """
        program, locale = self._programs.get(text, language), self._locale(locale)
        drawn = [mark.model_dump() for mark in marks or ()]
        span = resolve(
            program, phrase, drawn, _optional_span(previous, program, locale), locale=locale
        )
        return schemas.FoundPlace.model_validate(place_to_dict(span))

    def say(
        self,
        text: schemas.Text,
        target: schemas.Targets,
        template: Annotated[
            str | None,
            Field(
                description="Your sentence in the locale, with {} where each place is to be named. "
                'The default is the locale\'s "Look at {}."'
            ),
        ] = None,
        user: schemas.User = "default",
        language: schemas.Language = "pascal",
        channels: schemas.Channels = None,
        previous: schemas.Previous = None,
        visible: schemas.Visible = None,
        cursor: schemas.Cursor = None,
        tags: Annotated[dict[str, Any] | None, Field(description="Data for the log.")] = None,
        locale: schemas.Locale = None,
    ) -> schemas.Message:
        """Word a sentence that points a person at a place, in the way that they grasp fastest.

        Show them its text and draw its marks. Pass their answer to interpret. End with observe
        once they have found the place or given up, since nothing is learned without it.
        """
        program, locale = self._programs.get(text, language), self._locale(locale)
        targets = target if isinstance(target, list) else [target]
        before = _optional_span(previous, program, locale)
        message = self._agents.get(user, program).say(
            own_sentence(locale, "look_at") if template is None else template,
            *(span_of(each, program, locale, before) for each in targets),
            previous=before,
            visible=_optional_span(visible, program, locale),
            cursor=None if cursor is None else cursor_of(cursor, program, locale),
            channels=_or_default(channels),
            tags=tags,
            locale=locale,
        )
        return schemas.Message.model_validate(message.to_dict())

    def observe(
        self,
        message_id: schemas.MessageId,
        user: schemas.User = "default",
        seconds: schemas.Seconds = None,
        understood: Annotated[bool, Field(description="False if they never found it.")] = True,
        skipped: Annotated[
            bool, Field(description="True if they went on without looking.")
        ] = False,
    ) -> schemas.Observed:
        """Report how a message went, so that later ones suit the person better.

        Call it once for a message. One that you passed to rephrase is reported already.
        """
        self._agents.get(user).observe(message_id, seconds, understood, skipped=skipped)
        return schemas.Observed(observed=True)

    def rephrase(
        self,
        message_id: schemas.MessageId,
        user: schemas.User = "default",
        text: schemas.EditedText = None,
        seconds: schemas.Seconds = None,
    ) -> schemas.Message:
        """Say a message again in another way, because the person did not find the place.

        This reports the old message as not understood. Go on with the id of the new one.
        """
        program = self._edited(text, user, message_id)
        agent = self._agents.get(user, program)
        message = agent.rephrase(message_id, program=program, seconds=seconds)
        return schemas.Message.model_validate(message.to_dict())

    def interpret(
        self,
        message_id: schemas.MessageId,
        answer: Annotated[str, Field(description="What the person said, word for word.")],
        user: schemas.User = "default",
        text: schemas.EditedText = None,
    ) -> schemas.Reply:
        """Work out what a person's answer to a message means. It changes nothing.

        It reads answers such as "got it", "where?" and "you mean the second semicolon?", in the
        locale of the message.
        """
        program = self._edited(text, user, message_id)
        reply = self._agents.get(user).interpret(message_id, answer, program=program)
        return schemas.Reply.model_validate(
            {
                "intent": reply.intent,
                "span": reply.span and place_to_dict(reply.span),
                "candidates": [place_to_dict(span) for span in reply.candidates],
                "is_target": reply.is_target,
                "slot": reply.slot,
            }
        )

    def _locale(self, name: str | None) -> str:
        """A call may name only a shipped locale, since no tool takes the name of a file."""
        if name is None:
            return self._default_locale
        if (language := re.split(r"[-_]", name)[0].lower()) not in LOCALES:
            known = ", ".join(LOCALES)
            raise UsageError(f"There is no locale {name!r:.80}. Choose one of {known}.")
        return language

    def _edited(self, text: str | None, user: str, message_id: str) -> Program | None:
        """A later text of a message's program, in the same language."""
        if text is None:
            return None
        said = self._agents.get(user).message(message_id).references
        return self._programs.get(text, said[0].span.program.language) if said else None


def _optional_span(target: schemas.Target | None, program: Program, locale: str) -> Span | None:
    return None if target is None else span_of(target, program, locale)


def _or_default(channels: list[str] | None) -> Iterable[str]:
    return _DEFAULT_CHANNELS if channels is None else channels
