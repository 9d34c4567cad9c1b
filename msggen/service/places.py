"""Places as a host names them, and as it is told of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ConfigDict

from msggen.errors import AmbiguousPlaceError, PlaceError, UsageError
from msggen.output.message import span_to_dict
from msggen.service.memory import Programs
from msggen.source import Program, Span
from msggen.source.program import quote
from msggen.wording.files.names import Named, files_named, rest_of
from msggen.wording.locale import locale_named
from msggen.wording.reader import MAX_PHRASE, Marks
from msggen.wording.resolver import resolve

_LONGEST_TEXT = 40
_FORMS = (
    "phrase",
    *("quote", "quote nth", "quote line", "quote line nth", "quote line column"),
    *("line", "line column", "line column length"),
)


class Where(BaseModel):
    model_config = ConfigDict(extra="allow")  # A place from a result has more fields.

    program: str | None = None
    phrase: str | None = None
    quote: str | None = None
    nth: int | None = None
    line: int | None = None
    column: int | None = None
    length: int | None = None


Target = str | Where


@dataclass(frozen=True)
class Finder:
    """Finds one call's targets. `program` is that of those which name none."""

    programs: Programs
    user: str
    locale: str
    program: Program | None

    def required_program(self) -> Program:
        if self.program is None:
            raise UsageError('Give "program": the name of a file that you gave to open.')
        return self.program

    def span(self, target: Target, previous: Span | None = None, marks: Marks = ()) -> Span:
        where = Where(phrase=target) if isinstance(target, str) else target
        named = None if where.program is None else self.programs.named(self.user, where.program)
        others = where.model_extra or {}
        if "start" in others or "range" in others:
            return _from_result(named or self.required_program(), others)
        if others:
            fields = ", ".join(Where.model_fields)
            raise UsageError(f"A target has no field {min(others)!r:.60}. They are: {fields}.")
        given = where.model_dump(exclude_none=True).keys() - {"program"}
        if not any(given == set(form.split()) for form in _FORMS):
            raise UsageError(
                "A target has exactly one of these: phrase; quote, and perhaps line and nth; "
                "line, and perhaps column and length; or range."
            )
        if where.phrase is not None:
            program, phrase = self._file_of(where.phrase, named or self.program)
            return resolve(program, phrase, marks, previous, locale=self.locale)
        program = named or self.required_program()
        if where.line is None:
            return program.find(where.quote or "", where.nth)
        if where.quote is not None:
            return _quoted(program.line(where.line), where.quote, where.nth, where.column)
        if where.column is None:
            return program.line(where.line)
        return program.at(where.line, where.column, where.length)

    def optional_span(self, target: Target | None) -> Span | None:
        return None if target is None else self.span(target)

    def cursor(self, target: Target | None) -> Span | None:
        """A cursor's line and column are a point, which need not be on a token."""
        if isinstance(target, Where) and target.column and not (target.length or target.quote):
            target = target.model_copy(update={"length": 0})
        return self.optional_span(target)

    def files(self, first: Program | None) -> list[Program]:
        """Those that words may name. A text with no name stands alone."""
        if first and not first.name:
            return [first]
        listed = self.programs.open_for(self.user)
        return sorted(listed, key=lambda program: first is None or program.name != first.name)

    def subject_of(self, prose: str) -> Program:
        """The call's program, or else the first that the prose names."""
        named = (program for name in self._names(prose, None) for program in name.programs)
        return self.program or next(named, None) or self.required_program()

    def _names(self, words: str, usual: Program | None) -> list[Named]:
        return files_named(words[:MAX_PHRASE], self.files(usual), locale_named(self.locale))

    def _file_of(self, phrase: str, usual: Program | None) -> tuple[Program, str]:
        names = self._names(phrase, usual)
        if len(names) != 1 or names[0].is_denied:
            return usual or self.required_program(), phrase
        if len(fitting := names[0].programs) != 1:
            words = quote(phrase[names[0].start : names[0].end])
            raise PlaceError(
                f"{words} does not name one open file. {self.programs.listed(self.user)}"
            )
        return fitting[0], rest_of(phrase, names, locale_named(self.locale)) or phrase


def _from_result(program: Program, fields: Mapping[str, Any]) -> Span:
    if "range" in fields or isinstance(fields["start"], Mapping):
        span = program.from_lsp(fields.get("range", fields))
    else:
        span = program.span(fields["start"], fields.get("end", fields["start"]))
    if fields.get("text", span.text) not in (span.text, _cut(span.text)):
        raise PlaceError("That place is from an earlier text. Name it again in this one.")
    return span


def _quoted(line: Span, text: str, nth: int | None, column: int | None) -> Span:
    """The quotation starts on the line, and may run on."""
    program = line.program
    if not text:
        raise UsageError("The quote is empty. For a point, give line, column and length 0.")
    end = len(program.text) if "\n" in text else line.end
    places = [at for at in program.occurrences(text, line.start, end) if at[0] <= line.end]
    spans = [program.span(*at) for at in places if column in (None, at[0] - line.start + 1)]
    if not spans:
        elsewhere = program.occurrences(text, 0, len(program.text))
        found = f"It stands in {program.list_places(elsewhere)}" if elsewhere else "Nor elsewhere"
        at = f"on line {line.line}" if column is None else f"at {line.line}:{column}"
        raise PlaceError(f"{quote(text)} is not {at}. {found}.")
    if (nth is None and len(spans) > 1) or not (nth is None or 1 <= nth <= len(spans)):
        listed = program.list_places(places)
        raise AmbiguousPlaceError(f"{quote(text)} stands in {listed}. Pick one with nth.", spans)
    return spans[(nth or 1) - 1]


def told(span: Span, details: bool = False) -> dict[str, Any]:
    """A place in an open file comes short: with no range, and only the start of a long text."""
    place: dict[str, Any] = {**span_to_dict(span), "text": span.text}
    if name := place.pop("file", None):
        place = {"program": name, **place}
    if name and not details:
        del place["range"]
        place["text"] = _cut(span.text)
    return place


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}..."
