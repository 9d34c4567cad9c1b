"""What an editor shows or reads aloud for a finding."""

from collections.abc import Mapping
from dataclasses import dataclass

from msggen import Channel
from tutor_demo.checker import Finding
from tutor_demo.locales import tr
from tutor_demo.pointing.findings import explanation_of, place_of


@dataclass(frozen=True)
class Wording:
    says_places: bool = False
    """Whether each message starts with its place, for a person who cannot see the underline."""
    channels: frozenset[Channel] = frozenset({"line_numbers"})
    costs: Mapping[str, float] | None = None
    """The person's own costs, by which a phrase is chosen."""

    def message(self, finding: Finding) -> str:
        sentences = [explanation_of(finding, self.channels), finding.repair]
        # A place in a unit has no underline in the program that uses the unit.
        if self.says_places or finding.file:
            sentences.insert(0, place_of(finding, self.channels, self.costs))
        if finding.file:
            sentences.insert(0, tr("The cause is in another file, {name}.", name=finding.file.name))
        return " ".join(sentences).strip()
