"""A message with its place in words."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePath
from typing import Any

from msggen.diagnostics.diagnostic import Diagnostic
from msggen.diagnostics.places import place_of
from msggen.output.code import Code
from msggen.output.message import SLOT, Message
from msggen.output.words import own_sentence
from msggen.reference import Channel, Reference, references
from msggen.wording.locale import ENGLISH

_QUOTED_SIGN = re.compile(r"""(?<!\S)(['"])([^\w\s'"]{1,3})\1(?![^\s.,])""")


@dataclass(frozen=True)
class Explanation:
    """With no reference, the place could not be found, and the tool's own lines stand."""

    diagnostic: Diagnostic
    reference: Reference | None
    locale: str

    @property
    def text(self) -> str:
        """Such as "a.c:4: error: 'n' undeclared. Look at the second 'n' on line 4."."""
        if self.reference is None:
            return "\n".join(self.diagnostic.original)
        place = f"{self.diagnostic.file}:{self.reference.span.line}:"
        look_at = _QUOTED_SIGN.sub(self._with_name, str(self._look_at(self.reference)))
        return f"{place} {self._sentence}{look_at}"

    def _with_name(self, sign: re.Match[str]) -> str:
        """Screen readers pass over most punctuation."""
        return f"{sign[0]} ({' '.join(Code(sign[2], locale=self.locale).words)})"

    @property
    def spoken(self) -> Message | str:
        """For the ear: without the folders, and with the names in the phrase spelt out."""
        if self.reference is None:
            return self.diagnostic.original[0]
        before = f"{PurePath(self.diagnostic.file).name}: {self._sentence}".replace(SLOT, "{ }")
        return self._look_at(self.reference, before)

    def _look_at(self, reference: Reference, before: str = "") -> Message:
        return Message("", before + own_sentence(self.locale, "look_at"), [reference], self.locale)

    @property
    def _sentence(self) -> str:
        message = self.diagnostic.message.rstrip().removesuffix(":")
        if not message:
            return ""
        return f"{message} " if message.endswith((".", "?", "!")) else f"{message}. "

    def to_dict(self) -> dict[str, Any]:
        diagnostic, reference = self.diagnostic, self.reference
        return {
            "file": diagnostic.file,
            "line": reference.span.line if reference else diagnostic.line,
            "column": reference.span.column if reference else None,
            "phrase": reference.phrase if reference else None,
            "text": self.text,
        }


def explained(
    diagnostic: Diagnostic,
    channels: Iterable[Channel],
    costs: Mapping[str, float] | None = None,
    encoding: str | None = None,
    locale: str = ENGLISH,
) -> Explanation:
    place = place_of(diagnostic, encoding)
    found = references(place, channels=channels, costs=costs, locale=locale) if place else iter(())
    if place and place.text.strip('"').startswith("%") and len(place.text) > 1:
        # A format is the very thing that is wrong, so "the string" is not enough.
        quoted = place.text.strip('"')
        found = iter(sorted(islice(found, 5), key=lambda other: quoted not in other.phrase))
    return Explanation(diagnostic, next(found, None), locale)
