"""The corpus is sound, and fitting learns from it."""

from benchmarks.phrases.corpus import FOLDER, cases_in
from benchmarks.phrases.examples import examples_of
from benchmarks.phrases.training import fit_classes, fit_ranker
from msggen.wording.locale import locale_named
from msggen.wording.ranking.ranker import chances_of


def test_the_corpus_is_large_and_every_place_is_in_its_program():
    cases = list(cases_in(sorted((FOLDER / "en").glob("*.jsonl"))))
    assert len({case.words for case in cases}) > 5000
    assert len({case.brief for case in cases}) >= 12
    assert len({case.program.language for case in cases}) >= 7


def test_fitting_to_one_brief_helps_with_another():
    def choices(brief, step):
        cases = list(cases_in([FOLDER / "en" / f"{brief}.jsonl"]))[::step]
        listed = (each for case in cases for each in examples_of(case, locale_named())["places"])
        return [choice for choice in listed if len(choice.wanted)]

    weights, unseen = fit_ranker(choices("fast_typist", 2), count=3), choices("short_and_plain", 8)
    right = [choice.wanted[:, chances_of(choice, weights).argmax()].any() for choice in unseen]
    assert sum(right) > 0.5 * len(right)


def test_classes_are_told_by_their_features():
    table = fit_classes([(["bias", "a"], "yes"), (["bias", "b"], "no")] * 20, ("yes", "no"))
    assert table.chances(["bias", "a"])["yes"] > 0.8 > table.chances(["bias", "b"])["yes"]
