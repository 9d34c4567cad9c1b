"""A vocabulary: the nouns and selectors that references may use, and the features of their cost."""

from collections.abc import Iterable, Mapping
from numbers import Real

from msggen.errors import UsageError
from msggen.operators.features import FEATURES, MAX_COST, Feature, noun_feature
from msggen.operators.moves import Selector
from msggen.operators.nouns import NOUNS, Noun
from msggen.operators.selectors import SELECTORS


class Vocabulary:
    """An immutable value. With no arguments it is the built-in one.

    Each noun's feature is added to `features`, unless one of that name is there already.
    """

    def __init__(
        self,
        nouns: Iterable[Noun] = NOUNS,
        selectors: Iterable[Selector] = SELECTORS,
        features: Iterable[Feature] = FEATURES,
    ) -> None:
        self.nouns = tuple(nouns)
        self.selectors = tuple(selectors)
        if not all(isinstance(noun, Noun) for noun in self.nouns):
            raise UsageError("Each noun of a vocabulary is a msggen.Noun.")
        terminals = [noun.terminal for noun in self.nouns]
        terminals += [selector.terminal for selector in self.selectors]
        for terminal in terminals:
            if terminals.count(terminal) > 1:
                raise UsageError(f"Two operators of the vocabulary are called {terminal}.")
        by_name = {feature.name: feature for feature in features}
        for noun in self.nouns:
            by_name.setdefault(noun.feature, noun_feature(noun))
        self.features = tuple(by_name.values())
        self.feature_names = tuple(by_name)
        self.default_costs = {feature.name: feature.cost for feature in self.features}

    def with_nouns(self, *nouns: Noun) -> "Vocabulary":
        """This vocabulary and some more nouns."""
        return Vocabulary((*self.nouns, *nouns), self.selectors, self.features)

    def costs_with(self, overrides: Mapping[str, float] | None) -> dict[str, float]:
        """The default costs, with those given in their place."""
        if overrides is None:
            return self.default_costs
        for name in (given := checked_costs(overrides)):
            if name not in self.default_costs:
                known = ", ".join(self.feature_names)
                raise UsageError(f"{name!r} is not a feature. They are: {known}.")
        return self.default_costs | given

    def _parts(self) -> tuple[object, ...]:
        return self.nouns, self.selectors, self.features

    def __eq__(self, other: object) -> bool:
        return self._parts() == other._parts() if isinstance(other, Vocabulary) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.nouns)

    def __repr__(self) -> str:
        return f"<Vocabulary of {len(self.nouns)} nouns and {len(self.selectors)} selectors>"


BUILT_IN_VOCABULARY = Vocabulary()


def checked_vocabulary(vocabulary: Vocabulary | None) -> Vocabulary:
    """The vocabulary that a caller gave, or the built-in one for None."""
    if vocabulary is None:
        return BUILT_IN_VOCABULARY
    if not isinstance(vocabulary, Vocabulary):
        raise UsageError(f"The vocabulary is a Vocabulary or None, not {vocabulary!r:.60}.")
    return vocabulary


def checked_costs(costs: object, label: str = "") -> dict[str, float]:
    """The costs that a caller gave, by any names. `label` starts the message of an error."""
    if not isinstance(costs, Mapping):
        raise UsageError(f"{label}Costs are a mapping from feature name to seconds.")
    for name, cost in costs.items():
        if type(cost) is bool or not isinstance(cost, Real) or cost < 0 or not cost <= MAX_COST:
            raise UsageError(
                f"{label}The cost of {name!r:.60} must be from 0 to {MAX_COST:,.0f} seconds, "
                f"not {cost!r:.60}."
            )
    return {name: float(cost) for name, cost in costs.items()}
