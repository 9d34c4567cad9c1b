"""Fitting tables of weights by stochastic gradient descent (AdaGrad), in NumPy."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain

import numpy as np

from msggen.wording.ranking.evidence import COLUMNS
from msggen.wording.ranking.ranker import strengths
from msggen.wording.ranking.weights import Table, softmax


class Descent:
    """Steps that shrink for each weight as it is seen more, with a pull towards zero."""

    def __init__(self, table, rate, decay, caution):
        self.values, self.rate, self.decay = table.values, rate, decay
        self.squares = np.full_like(table.values, caution)
        self.sum, self.samples = np.zeros_like(table.values), 0

    def step(self, rows, gradient):
        """`rows` are distinct. The row of unknown features stays at zero."""
        values = self.values[rows]
        gradient = gradient + self.decay * values
        self.squares[rows] = squares = self.squares[rows] + gradient**2
        self.values[rows] = values - self.rate * gradient / np.sqrt(squares)
        self.values[0] = 0

    def remember(self):
        self.sum += self.values
        self.samples += 1

    def settle(self):
        """The mean of the later weights is steadier than the last."""
        self.values[:] = self.sum / self.samples


def epochs(count, size, descents):
    """The examples' numbers, shuffled again and again. At the end, the weights are averaged."""
    draw = np.random.default_rng(0)
    for epoch in range(count):
        for step, at in enumerate(draw.permutation(size), 1):
            yield at, draw
            if epoch >= count // 2 and (step % 500 == 0 or step == size):
                for descent in descents:
                    descent.remember()
    for descent in descents:
        descent.settle()


def common(lists, least):
    counts = Counter(chain.from_iterable(map(set, lists)))
    return sorted(name for name, count in counts.items() if count >= least)


def fit_classes(examples, classes, *, least=2, rate=0.2, decay=1e-3, dropout=0.2, count=12):
    """Softmax regression. An example is a list of features and its class."""
    table = Table(common((features for features, _ in examples), least), classes)
    coded = [np.unique(table.positions(features)) for features, _ in examples]
    descent = Descent(table, rate, decay, caution=0.1)
    for at, draw in epochs(count, len(examples), [descent]):
        rows = coded[at][draw.random(len(coded[at])) >= dropout]
        gradient = softmax(table.values[rows].sum(axis=0) / (1 - dropout))
        gradient[table.columns[examples[at][1]]] -= 1
        descent.step(rows, gradient)
    return table


@dataclass
class Choice:
    """One phrase's evidence. `wanted` has a mask of candidates for each place that is right.

    `fitting` tells for each candidate whether it would do as a sure answer.
    """

    piece_features: list
    word_features: list
    traits: list
    holds: np.ndarray
    cover: np.ndarray
    lines: np.ndarray
    wanted: np.ndarray
    fitting: list
    outline: object
    brief: str


def _incidence(lists, position_of):
    """The distinct positions that some lists have, and a matrix of which list has which."""
    positions = [position_of(names) for names in lists]
    distinct, columns = np.unique(list(chain.from_iterable(positions)), return_inverse=True)
    matrix = np.zeros((len(lists), len(distinct)), np.bool_)
    matrix[np.repeat(np.arange(len(lists)), list(map(len, positions))), columns] = True
    return distinct.astype(int), matrix


def _starting_from(table, earlier):
    """The table with all of an earlier one's features and weights as well."""
    joined = Table(sorted({*table.rows, *earlier.rows}), earlier.columns)
    joined.values[joined.positions(earlier.rows)] = earlier.values[1:]
    return joined


def fit_ranker(
    choices, start=None, *, count=8, rates=(0.15, 0.04), decays=(2e-4, 1e-3), dropout=0.3
):
    """Make each phrase's right places likely, whichever pieces and relations lead to them."""
    piece_lists = (chain.from_iterable(choice.piece_features) for choice in choices)
    relations = Table(common(piece_lists, 4), COLUMNS)
    trait_lists = (chain.from_iterable(choice.traits) for choice in choices)
    traits = Table(common((each.word_features for each in choices), 4), common(trait_lists, 60))
    relations.values[relations.rows["bias"]] = -2
    if start:
        relations = _starting_from(relations, start["relations"])
        traits = _starting_from(traits, start["traits"])

    def trait_columns(names):
        return [traits.columns[name] for name in names if name in traits.columns]

    coded = [
        (
            *_incidence(choice.piece_features, relations.positions),
            *_incidence(choice.traits, trait_columns),
            np.unique(traits.positions(choice.word_features)),
        )
        for choice in choices
    ]
    descents = [
        Descent(table, rate, decay, caution=0.1)
        for table, rate, decay in zip((relations, traits), rates, decays, strict=True)
    ]
    for at, draw in epochs(count, len(choices), descents):
        choice, (rows, has_feature, columns, has_trait, word_rows) = choices[at], coded[at]
        kept = (draw.random(len(rows)) >= dropout) / np.float32(1 - dropout)
        has_feature, has_trait = has_feature * kept, has_trait.astype(np.float32)
        holds = choice.holds.astype(np.float32)
        odds, explained = strengths(has_feature @ relations.values[rows], holds)
        by_word = 1 + explained @ choice.cover
        own = has_trait @ traits.values[word_rows].sum(axis=0)[columns]
        scores = np.log(by_word).sum(axis=1) + own
        right = np.mean([softmax(np.where(mask, scores, -1e9)) for mask in choice.wanted], axis=0)
        error = softmax(scores) - right
        by_piece = (error[:, None] / by_word) @ choice.cover.T
        descents[0].step(rows, has_feature.T @ (odds * np.einsum("rcp,cp->pr", holds, by_piece)))
        by_trait = np.zeros(len(traits.columns), np.float32)
        by_trait[columns] = error @ has_trait
        descents[1].step(word_rows, by_trait)
    return {"relations": relations, "traits": traits}
