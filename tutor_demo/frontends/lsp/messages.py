"""What an editor shows or reads aloud for a finding."""

from collections.abc import Mapping
from dataclasses import dataclass

from msggen import references
from tutor_demo.checker import Finding
from tutor_demo.wording import explanation_of, shortened, template_for


@dataclass(frozen=True)
class Wording:
    says_places: bool = False
    """Whether each message starts with its place, for a person who cannot see the underline."""
    channels: frozenset[str] = frozenset({"line_numbers"})
    costs: Mapping[str, float] | None = None
    """The person's own costs, by which a phrase is chosen."""

    def message(self, finding: Finding) -> str:
        sentences = [explanation_of(finding, self.channels), finding.repair]
        # A place in a unit has no underline in the program that uses the unit.
        if self.says_places or finding.file:
            cheapest = next(references(finding.span, channels=self.channels, costs=self.costs))
            sentences.insert(0, shortened(template_for(finding).replace("{}", cheapest.phrase)))
        if finding.file:
            sentences.insert(0, f"The unit in {finding.file.name} has a mistake.")
        return " ".join(sentences).strip()
