import re

import pytest

from msggen import Agent, PhraseError, Program, UsageError, Vocabulary, references, resolve
from msggen.operators.nouns import Noun
from msggen.source.items import Items

PROGRAM = Program("{$R+}\nbegin\n  { note } {$I more}\nend.")
TARGET = PROGRAM.find("{$I more}")


def directives(index, scope):
    return Items.of(found.span() for found in re.finditer(r"\{\$.*?}", index.text))


VOCABULARY = Vocabulary().with_nouns(Noun("directive", directives, 0.05, synonyms=("switch",)))


def test_a_host_s_noun_is_said_by_the_full_grammar_and_read_back():
    said = next(references(TARGET, channels=["line_numbers"], vocabulary=VOCABULARY))
    assert said.phrase in ("the directive on line 3", "the second directive", "the last directive")
    assert said.features["noun_directive"] == 1
    assert resolve(PROGRAM, said.phrase, vocabulary=VOCABULARY) == TARGET


def test_a_host_s_synonym_is_understood_in_an_answer():
    agent = Agent(vocabulary=VOCABULARY)
    assert agent.interpret(agent.say("Look at {}.", TARGET), "the switch on line 3?").is_target


def test_the_built_in_vocabulary_is_untouched():
    assert "noun_directive" not in Agent().costs
    with pytest.raises(PhraseError):
        resolve(PROGRAM, "the directive")


@pytest.mark.parametrize("given", [None, [(0, 5)], "text"])
def test_a_noun_that_gives_no_items_is_named(given):
    vocabulary = Vocabulary().with_nouns(Noun("directive", lambda index, scope: given, 0.05))
    with pytest.raises(UsageError, match="'directive' gave"):
        list(references(TARGET, vocabulary=vocabulary))
    with pytest.raises(UsageError, match="'directive' gave"):
        resolve(PROGRAM, "the directive", vocabulary=vocabulary)


def test_a_noun_may_not_take_the_name_of_another():
    with pytest.raises(UsageError, match="WORD"):
        Vocabulary().with_nouns(Noun("word", directives, 0.1))
