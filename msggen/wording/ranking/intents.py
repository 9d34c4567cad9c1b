"""What a sentence is for, and which of its words play which part, by the fitted weights."""

from collections.abc import Container, Sequence
from itertools import pairwise
from math import exp

from msggen.wording.loose_lattice import LooseLattice
from msggen.wording.ranking.weights import Table, softmax
from msggen.wording.ranking.words import Word, words_of

OUTSIDE, BEGINS, INSIDE = TAGS = ("outside", "begins", "inside")
_LONG_SENTENCE = 10


def _general(word: Word) -> str:
    """A word as it would stand in a sentence about any program."""
    return word.sort.upper() if word.sort in ("name", "number") else word.form


def intent_chances(lattice: LooseLattice, table: Table) -> dict[str, float]:
    words = words_of(lattice)
    return table.chances(with_strangers(intent_features(lattice, words), words, table.rows))


def intent_features(lattice: LooseLattice, all_words: Sequence[Word]) -> list[str]:
    words = [word for word in all_words if word.sort != "stop"]
    forms = ["START", *map(_general, words), "END"]
    sorts = ["START", *(word.sort for word in words), "END"]
    features = ["bias", f"length {min(len(words), _LONG_SENTENCE)}", " ".join(forms[:6])]
    features += [f"{one} {other}" for one, other in pairwise(forms)]
    features += [f"{one} sort {other}" for one, other in zip(forms, sorts[1:], strict=False)]
    features += [f"sorts {one} {other}" for one, other in pairwise(sorts)]
    features += [f"{one} _ {other}" for one, other in zip(forms, forms[2:], strict=False)]
    for word in words:
        text = lattice.words[word.start]
        features += [word.form, f"whole {text}", f"stem {text[:3]}", *word.senses]
    features += [f"last mark {lattice.words[word.start]}" for word in all_words[-1:]]
    return list(dict.fromkeys(features))


def with_strangers(features: list[str], words: Sequence[Word], known: Container[str]) -> list[str]:
    """Words that the corpus never had, and that the program lacks, are a sign of other talk."""
    strangers = sum(word.sort == "unknown" and word.form not in known for word in words)
    return [*features, *(f"strangers over {count}" for count in range(min(strangers, 3)))]


def tag_features(lattice: LooseLattice, words: Sequence[Word], task: str) -> list[list[str]]:
    """For each word, what tells whether it is in a mention, or in the new code of an edit."""
    forms = ["START"] * 3 + [_general(word) for word in words] + ["END"] * 3
    sorts = ["START"] * 3 + [word.sort for word in words] + ["END"] * 3
    links = [at for at, word in enumerate(words, 3) if word.sort in ("link", "side", "negation")]
    listed = []
    for at, word in enumerate(words, 3):
        text = lattice.text_of(word.start, word.stop)
        features = ["bias", f"task {task}", f"whole {text.lower()[:12]}", *word.senses]
        for step in range(-3, 4):
            features += [f"{step} {forms[at + step]}", f"{step} sort {sorts[at + step]}"]
        for first in (-2, -1, 0, 1):
            features.append(f"{first} pair {forms[at + first]} {forms[at + first + 1]}")
        for first in (-2, -1, 0):
            features.append(f"{first} sorts {' '.join(sorts[at + first : at + first + 3])}")
        before = [forms[link] for link in links if link < at][-2:]
        after = [forms[link] for link in links if link > at][:2]
        features += [f"links {before[-1:]} {after[:1]} {task}", f"links before {before} {task}"]
        features += [f"links after {after} {task}", f"{task} {forms[at - 1]} {word.sort}"]
        features.append(f"{task} {word.sort} {forms[at + 1]}")
        features.append(f"{word.sort} glued {lattice.tokens[word.start].glued}")
        if word.sort == "quotation":
            features.append(f"quoted {text[0]} {lattice.is_in_program(text[1:-1])}")
        elif word.sort == "name":
            features.append(f"name {text.islower()} {text.isalpha()} {min(len(text), 3)}")
        listed.append(features)
    return listed


def tagged_runs(table: Table, features: Sequence[Sequence[str]]) -> list[tuple[int, int]]:
    """The runs of words that are more likely inside than outside, parted where one begins."""
    runs: list[tuple[int, int]] = []
    for at, (outside, begins, inside) in enumerate(softmax(table.sums(features)).tolist()):
        if outside > 0.5:
            continue
        if runs and runs[-1][1] == at and inside > begins:
            runs[-1] = runs[-1][0], at + 1
        else:
            runs.append((at, at + 1))
    return runs


def likeliest_run(
    table: Table, features: Sequence[Sequence[str]], pairs: Sequence[tuple[int, int]]
) -> tuple[int, int, float]:
    """The one run, perhaps empty, that makes the words' tags likeliest, and its chance.

    A run of several words has both or neither of each of the `pairs`, such as brackets.
    """
    scores = table.sums(features).tolist()
    gains = {(0, 0): 0.0}
    for first, (outside, begins, _) in enumerate(scores):
        gains[first, first + 1] = gain = begins - outside
        for stop, (outside, _, inside) in enumerate(scores[first + 1 :], first + 2):
            gain += inside - outside
            if all((first <= one < stop) == (first <= other < stop) for one, other in pairs):
                gains[first, stop] = gain
    best = max(gains, key=gains.__getitem__)
    return *best, 1 / sum(exp(gain - gains[best]) for gain in gains.values())
