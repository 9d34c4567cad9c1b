"""The features and default costs behind a log, which need not be this version's own."""

from collections.abc import Mapping, Sequence

from msggen.logs.records import digest_of
from msggen.operators.features import Feature
from msggen.operators.vocabulary import Vocabulary

# The cost of a host's feature, where the log gives no default for it.
_GUESSED_COST = 0.1


class LoggedDefaults:
    """What the log's "start" lines say of the vocabularies that wrote it.

    A turn names the default costs of its agent only by a digest of them.
    """

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._feature_lists = {vocabulary.feature_names}
        self._logged_costs: dict[str, float] = {}

    def add(self, features: Sequence[str], costs: Mapping[str, float] | None) -> None:
        self._feature_lists.add(tuple(features))
        self._logged_costs |= costs or {}

    @property
    def costs(self) -> dict[str, float]:
        """The vocabulary's default costs, and the log's for the features that it lacks."""
        return self._logged_costs | self.vocabulary.default_costs

    def digests_of(self, costs: Mapping[str, float]) -> set[str]:
        """The digests that the log's turns have if these were their agents' default costs."""
        return {_digest(costs, names) for names in self._feature_lists if costs.keys() >= {*names}}

    def current_digests(self) -> set[str]:
        """The digests of the turns whose agents had all of today's features and default costs."""
        own, costs = set(self.vocabulary.feature_names), self.costs
        complete = (names for names in self._feature_lists if own <= {*names} <= costs.keys())
        return {_digest(costs, names) for names in complete}

    def vocabulary_with(self, names: Sequence[str]) -> Vocabulary:
        """The vocabulary, with a feature added for each of these names that it lacks."""
        own, costs = self.vocabulary, self.costs
        added = [
            Feature(name, costs.get(name, _GUESSED_COST), 1, "nouns", "", "a host's feature")
            for name in names
            if name not in own.default_costs
        ]
        return Vocabulary(own.nouns, own.selectors, (*own.features, *added))


def _digest(costs: Mapping[str, float], names: Sequence[str]) -> str:
    return digest_of(repr(sorted((name, costs[name]) for name in names)))[:8]
