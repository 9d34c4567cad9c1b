"""The tools, each a thin call of the library. Their docstrings are what a model is told."""

from collections.abc import Iterable
from itertools import islice
from typing import Annotated, Any

from pydantic import Field

from msggen.output.message import place_to_dict, reference_to_dict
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
    def __init__(self, store: Store | None) -> None:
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
    ) -> schemas.Description:
        """List ways to refer to a place in a program, such as "the comma after 'total'".

        It learns nothing. To point a person at the place and adapt to them, call say.
        """
        program = self._programs.get(text, language)
        before = _optional_span(previous, program)
        found = references(
            span_of(target, program, before), channels=_or_default(channels), previous=before
        )
        listed = [reference_to_dict(reference) for reference in islice(found, top)]
        return schemas.Description.model_validate({"references": listed})

    def resolve(
        self,
        text: schemas.Text,
        phrase: Annotated[str, Field(description="English words, typed or dictated.")],
        language: schemas.Language = "pascal",
        previous: schemas.Previous = None,
        marks: Annotated[
            list[schemas.DrawnMark] | None,
            Field(description="The marks on show, as say gave them."),
        ] = None,
    ) -> schemas.FoundPlace:
        """Find the place in a program that a phrase means, such as "the last word of line 3".

        It never guesses. If several places fit, the error lists them as candidates: ask the person
        which they mean. For an answer to a message from say, call interpret.
        """
        program = self._programs.get(text, language)
        drawn = [mark.model_dump() for mark in marks or ()]
        span = resolve(program, phrase, drawn, _optional_span(previous, program))
        return schemas.FoundPlace.model_validate(place_to_dict(span))

    def say(
        self,
        text: schemas.Text,
        target: schemas.Targets,
        template: Annotated[
            str, Field(description="Your sentence, with {} where each place is to be named.")
        ] = "Look at {}.",
        user: schemas.User = "default",
        language: schemas.Language = "pascal",
        channels: schemas.Channels = None,
        previous: schemas.Previous = None,
        visible: schemas.Visible = None,
        cursor: schemas.Cursor = None,
        tags: Annotated[dict[str, Any] | None, Field(description="Data for the log.")] = None,
    ) -> schemas.Message:
        """Word a sentence that points a person at a place, in the way that they grasp fastest.

        Show them its text and draw its marks. Pass their answer to interpret. End with observe
        once they have found the place or given up, since nothing is learned without it.
        """
        program = self._programs.get(text, language)
        targets = target if isinstance(target, list) else [target]
        before = _optional_span(previous, program)
        message = self._agents.get(user, program).say(
            template,
            *(span_of(each, program, before) for each in targets),
            previous=before,
            visible=_optional_span(visible, program),
            cursor=None if cursor is None else cursor_of(cursor, program),
            channels=_or_default(channels),
            tags=tags,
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

        It reads answers such as "got it", "where?" and "you mean the second semicolon?".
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

    def _edited(self, text: str | None, user: str, message_id: str) -> Program | None:
        """A later text of a message's program, in the same language."""
        if text is None:
            return None
        said = self._agents.get(user).message(message_id).references
        return self._programs.get(text, said[0].span.program.language) if said else None


def _optional_span(target: schemas.Target | None, program: Program) -> Span | None:
    return None if target is None else span_of(target, program)


def _or_default(channels: list[str] | None) -> Iterable[str]:
    return _DEFAULT_CHANNELS if channels is None else channels
