"""What is said means its target, to the one evaluator and with no fitted weight."""

import json
import random
from itertools import islice
from pathlib import Path

import pytest

from msggen import Program
from msggen.operators.moves import Scene, term_of
from msggen.operators.terms.evaluator import Context, Evaluator
from msggen.operators.vocabulary import BUILT_IN_VOCABULARY
from msggen.search.branch_and_bound import Search
from msggen.search.grammar import load_grammar
from msggen.wording.locale import locale_named
from msggen.wording.reader import Reader
from msggen.wording.realiser import Realiser
from tests.languages.samples import SAMPLES
from tests.samples import SORT

PROGRAMS = {name: Program(text, name) for name, text in (SAMPLES | {"pascal": SORT}).items()}


def places_of_every_kind(program, draw):
    for token in draw.sample(program.tokens, 40):
        start = draw.randrange(token.start, token.end)
        yield from (token, program.line(token.line), program.span(token.end, token.end))
        yield program.span(start, min(start + draw.choice([1, 3, 30]), len(program.text)))
    for kind in ("statement", "condition", "body", "heading", "docstring", "constructor"):
        structures = program.index.structures(kind)
        yield from (program.span(*structures.bounds(at)) for at in range(structures.size))


@pytest.mark.parametrize("language", PROGRAMS)
def test_the_term_of_a_reference_and_its_phrase_give_just_the_target(language):
    program, draw, locale = PROGRAMS[language], random.Random(language), locale_named()
    index, start = program.index, load_grammar("full", BUILT_IN_VOCABULARY).start
    realiser = Realiser(locale, index)
    for place in places_of_every_kind(program, draw):
        target, channels = (place.start, place.end), draw.choice([(), ("line_numbers",)])
        scene = Scene(index, realiser, frozenset(channels), True, False, None, None, None)
        found = list(islice(Search(scene, start, target, BUILT_IN_VOCABULARY.default_costs), 8))
        assert found
        for _, moves in found:
            term = term_of(moves, careful=True)
            phrase = realiser.say(term)
            assert Evaluator(index, Context()).places(term) == [target], phrase
            assert Reader(program, locale, [], []).exactly(phrase).places() == [target], phrase


def test_every_phrase_of_version_0_2_means_what_it_meant():
    said = (Path(__file__).parent.parent / "fixtures" / "phrases-0.2.jsonl").read_text("utf-8")
    for case in map(json.loads, said.splitlines()):
        reader = Reader(PROGRAMS[case["language"]], locale_named(), [], [])
        assert reader.exactly(case["phrase"]).places() == [tuple(case["place"])], case


def test_the_papers_count_of_words_is_not_taken_for_a_variable_called_word():
    program = Program("x\nreturn word + size(word)", "python")
    reading = Reader(program, locale_named(), [], []).exactly("the first word of the second line")
    assert [program.span(*place).text for place in reading.places()] == ["return"]
