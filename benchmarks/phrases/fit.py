"""Fit a locale's weights to its corpus, and save them in the locale's folder.

python -m benchmarks.phrases.fit [LOCALE]
python -m benchmarks.phrases.fit --share 0.25   # to see how accuracy grows with the corpus
"""

import argparse
import random
from collections import Counter, defaultdict
from multiprocessing import Pool

from benchmarks.phrases.corpus import FOLDER, cases_in
from benchmarks.phrases.examples import examples_of, glossary_examples
from benchmarks.phrases.training import fit_classes, fit_ranker
from msggen.wording.locale import locale_named
from msggen.wording.ranking.intents import TAGS, with_strangers
from msggen.wording.ranking.ranker import chances_of
from msggen.wording.ranking.sureness import sureness_features
from msggen.wording.ranking.weights import save, weights_of

FOLDS = 3
# Weights smaller than this change nothing, and the file is half the size without them.
_SMALLEST_KEPT = 0.02


def examples_in(path, locale_name, share):
    examples, draw = defaultdict(list), random.Random(path.stem)
    for case in cases_in([path]):
        if draw.random() < share:
            for table, listed in examples_of(case, locale_named(locale_name)).items():
                examples[table] += listed
    return examples


def fit_places(choices, start):
    """Another locale goes on from the weights of English, most of whose features have no words."""
    return fit_ranker([choice for choice in choices if len(choice.wanted)], start)


def judged_unseen(choices, briefs, start):
    """How right the likeliest place is for some briefs, by weights fitted without them."""
    weights = fit_places([choice for choice in choices if choice.brief not in briefs], start)
    judged = []
    for choice in (choice for choice in choices if choice.brief in briefs):
        chances = chances_of(choice, weights)
        if len(chances) > 1:
            verdict = "right" if choice.fitting[chances[:-1].argmax()] else "wrong"
            judged.append((sureness_features(choice, choice.outline, chances), verdict))
    return judged


def fit_sureness(choices, start):
    """The chance is calibrated on briefs that the ranker has not seen, as new writers will be."""
    briefs = sorted({choice.brief for choice in choices} - {"documented_wordings"})
    judged = [
        each for fold in range(FOLDS) for each in judged_unseen(choices, briefs[fold::FOLDS], start)
    ]
    return fit_classes(judged, ("right", "wrong"), least=8, rate=0.05, dropout=0)


def fit_intents(examples, **settings):
    """A word of only one sentence stands for those that the corpus has never had."""
    counts = Counter(form for _, words, _ in examples for form in {word.form for word in words})
    known = {form for form, count in counts.items() if count > 1}
    listed = [(with_strangers(features, words, known), name) for features, words, name in examples]
    return fit_classes(listed, sorted({name for _, name in listed}), **settings)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("locale", nargs="?", default="en")
    parser.add_argument("--share", type=float, default=1.0, help="how much of the corpus to use")
    options = parser.parse_args()
    locale = locale_named(options.locale)
    start = None if locale.name == "en" else weights_of(locale_named())
    paths = sorted((FOLDER / locale.name).glob("*.jsonl"))
    examples = defaultdict(list)
    with Pool() as pool:
        for each in pool.starmap(
            examples_in, [(p, options.locale, options.share) for p in paths], 1
        ):
            for table, listed in each.items():
                examples[table] += listed
    print({table: len(listed) for table, listed in examples.items()}, flush=True)
    weights = fit_places(examples["places"], start) | {
        "sureness": fit_sureness(examples["places"], start),
        "intents": fit_intents(examples["intents"]),
        "topics": fit_intents(
            [*examples["topics"], *glossary_examples(locale)], rate=0.4, decay=0.03, dropout=0.4
        ),
        "mentions": fit_classes(examples["mentions"], TAGS, count=6),
        "texts": fit_classes(examples["texts"], TAGS),
    }
    for table in weights.values():
        table.values[abs(table.values) < _SMALLEST_KEPT] = 0
    save(weights, locale.folder)


if __name__ == "__main__":
    main()
