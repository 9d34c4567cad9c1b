"""The features and default costs behind a log, which need not be this version's own."""

from collections.abc import Mapping, Sequence

from msggen.logs.records import digest_of_costs
from msggen.operators.features import Feature
from msggen.operators.vocabulary import Vocabulary

# The cost of a feature that the log names but does not describe.
_GUESSED_COST = 0.1


class LoggedDefaults:
    """What the log's "start" lines say of the vocabularies that wrote it.

    A turn names the default costs of its agent only by a digest of them.
    """

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._feature_lists = {vocabulary.feature_names}
        self._host_features: dict[str, Feature] = {}

    def add(self, features: Sequence[str], host_features: Sequence[Feature]) -> None:
        self._feature_lists.add(tuple(features))
        self._host_features |= {feature.name: feature for feature in host_features}

    @property
    def costs(self) -> dict[str, float]:
        """The vocabulary's default costs, and the log's for the features that it lacks."""
        logged = {name: feature.cost for name, feature in self._host_features.items()}
        return logged | self.vocabulary.default_costs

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
        own = self.vocabulary
        added = [
            self._host_features.get(name) or Feature(name, _GUESSED_COST, 1, "nouns", "", name)
            for name in names
            if name not in own.default_costs
        ]
        return Vocabulary(own.nouns, own.selectors, (*own.features, *added))


def _digest(costs: Mapping[str, float], names: Sequence[str]) -> str:
    return digest_of_costs({name: costs[name] for name in names})
