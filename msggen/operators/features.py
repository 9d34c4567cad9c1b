"""Features (Appendix A.3 and A.4): the units of a reader's work, and the seconds that each takes.

The reader follows a reference step by step. A noun takes a fixed time, a count takes a time for
each item, and a mark takes a time that grows with the logarithm of its list. So "the highlighted
character in the second word of the third line", in a word of 5 letters, has these features:

    constant 1, noun_line 1, noun_word 1, noun_character 1,
    ordinal_sum 3 + 2, log_focus_highlight ln 5

Its cost is the sum of each feature times the seconds that a unit of it takes this person. The cost
is linear in those seconds, so a linear bandit can learn them.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import log

from msggen.operators.moves import Loads, Move
from msggen.operators.nouns import NOUNS, Noun

# Up to this many items are taken in at a glance; further ones are counted one by one.
GLANCE = 4


class Features(dict[str, float]):
    """Feature name to value. One that is not listed is 0."""

    def __missing__(self, name: str) -> float:
        return 0.0


def counting_to(k: int) -> Loads:
    """The reader counts "one, two, three"."""
    return (("ordinal_sum", k),)


def homing_in(style: str, among: int) -> Loads:
    """The reader finds the general area of a mark, and narrows it down again and again."""
    return ((f"log_focus_{style}", log(among)),)


def features_of(moves: Iterable[Move], careful: bool) -> Features:
    """The sum over a reference's steps. A careful grammar also counts reading and searching."""
    features = Features(constant=1.0)
    for move in moves:
        loads = ((move.noun.feature, 1), *move.pick.loads)
        if careful:
            loads += (("phrase_words", move.words), *move.pick.effort)
        for name, value in loads:
            if value:
                features[name] += value
    return features


def cost_of(features: Mapping[str, float], costs: Mapping[str, float]) -> float:
    return sum(costs[name] * value for name, value in features.items())


@dataclass(frozen=True)
class Feature:
    """`typical` is its size where it occurs. A person's costs vary together by `skill`, and
    less closely by `family`."""

    name: str
    cost: float
    typical: float
    family: str
    skill: str
    meaning: str


def _mark(style: str, notice: float, focus: float, meaning: str) -> tuple[Feature, Feature]:
    return (
        Feature(f"mark_{style}", notice, 1, "marks", style, f"noticing {meaning}"),
        Feature(f"log_focus_{style}", focus, 4, "marks", style, f"homing in on {meaning}"),
    )


def noun_feature(noun: Noun) -> Feature:
    thing = noun.feature.removeprefix("noun_").replace("all", "region")
    return Feature(noun.feature, noun.cost, 1, "nouns", "", f"thinking of a noun: {thing}")


# The defaults follow published timings: 0.04 to 0.12 s an item for counting up to four and 0.25 to
# 0.35 s after that, 0.03 s an item for slow visual search, and 0.25 s a word for reading. The
# others are estimates.
FEATURES = (
    Feature("constant", 0.5, 1, "", "", "reacting to any message"),
    Feature("template_words", 0.25, 5, "", "reading", "reading a word around the reference"),
    Feature("phrase_words", 0.25, 5, "", "reading", "reading a word of the reference"),
    Feature("ordinal_sum", 0.12, 4, "counts", "counting", "counting an item"),
    Feature("long_count", 0.23, 4, "counts", "counting", "counting an item past the fourth, extra"),
    *_mark("highlight", 0.1, 0.08, "a highlight"),
    *_mark("blink", 0.15, 0.1, "a blinking mark"),
    *_mark("arrow", 0.1, 0.1, "an arrow"),
    Feature("line_number", 0.3, 1, "counts", "numbers", "finding a line by its number"),
    Feature("log_line_count", 0.04, 4, "counts", "numbers", "running down the line numbers"),
    Feature("column_number", 1.8, 1, "counts", "numbers", "finding a column by its number"),
    Feature("scanned_items", 0.03, 15, "", "scanning", "passing over a token in a search"),
    Feature("name_characters", 0.01, 5, "", "scanning", "matching a letter of a name"),
    Feature("landmark", 0.15, 1, "", "relating", "stepping from a landmark"),
    Feature("range", 0.2, 1, "", "relating", "joining the two ends of a range"),
    Feature("recall", 0.4, 1, "", "", "recalling the place last spoken of"),
    Feature("quoted_tokens", 0.03, 5, "", "reading", "reading a token of quoted code"),
    Feature("awkward_step", 10.0, 1, "counts", "", "losing count, and starting again"),
    Feature("backward_count", 0.03, 2, "counts", "counting", "counting an item backwards, extra"),
    Feature("mark_distance", 0.004, 8, "", "travelling", "moving the eye one line toward a mark"),
    Feature("log_line_distance", 0.02, 2, "counts", "numbers", "moving the eye to a distant line"),
    Feature("lines_above", 0.0005, 20, "counts", "numbers", "passing a line above a numbered one"),
    *dict.fromkeys(map(noun_feature, NOUNS)),
)
DEFAULT_COSTS = {feature.name: feature.cost for feature in FEATURES}
MAX_COST = 1e6
