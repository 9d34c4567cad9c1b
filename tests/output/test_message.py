import json
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

from msggen import Agent, Message, Program, Reference, references
from tests.samples import HELLO, spans, texts

needs_espeak = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")


def saying(template, target, phrase):
    reference = next(r for r in references(target) if r.phrase == phrase)
    return Message("id", template, [reference])


def phonemes(text, *options):
    command = ["espeak-ng", "-q", "-x", "--stdin", *options]
    heard = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    return "".join(sound for sound in heard if sound.isalpha())


def test_only_the_exact_pair_of_braces_is_a_slot():
    message = saying("{ a } {0} {} %s", Program(HELLO).find("wolrd"), "the word 'wolrd'")
    assert message.text == "{ a } {0} the word 'wolrd' %s"


def test_to_dict_is_json_with_offsets_and_lsp_ranges():
    target = Program("{😀} wolrd x").find("wolrd")
    data = json.loads(json.dumps(saying("See {}.", target, "the highlighted word").to_dict()))
    assert list(data) == ["id", "text", "ssml", "marks", "references"]
    place = {"line": 1, "column": 5, "start": 4, "end": 9}
    place["range"] = {"start": {"line": 0, "character": 5}, "end": {"line": 0, "character": 10}}
    assert data["marks"] == [{"style": "highlight", **place}]
    assert data["references"][0]["target"] == place
    assert target.program.from_lsp(place["range"]) == target


@settings(max_examples=200, derandomize=True, deadline=None)
@given(texts, spans())
def test_ssml_is_well_formed_whatever_the_text(words, target):
    template = words.replace("{}", "") + " <b> &amp; ]]> \ufffe \ud800 {}"
    root = ElementTree.fromstring(Agent(channels=()).say(template, target).ssml)
    assert {node.tag.split("}")[1] for node in root.iter()} <= {"speak", "say-as"}


@needs_espeak
@pytest.mark.parametrize(
    ("words", "heard"),
    [
        ("Put ';' here", "semicolon"),
        ("Put ; here", "semicolon"),
        ("Use <> here", "greater than"),
        ("Is a<b not so", "not so"),
        ("Write := here", "equals"),
        ("See [[wait]] here", "wait"),
        ("Put ')' here", "parenthesis"),
        ("A '.' goes here", "dot"),
        ("It is here; it isn't there", "it isn't there"),
    ],
)
def test_espeak_speaks_every_symbol_and_all_that_follows(words, heard):
    message = saying(f"{words}, by {{}}.", Program(HELLO).line(3), "the third line")
    spoken = phonemes(message.ssml, "-m")
    assert phonemes(heard) in spoken
    assert spoken.endswith(phonemes("third line"))


@needs_espeak
def test_a_named_operator_is_heard():
    message = saying("{}", Program("a\nif a <> b").find("<>"), "the only '<>'")
    assert phonemes("less than greater than") in phonemes(message.ssml, "-m")


@needs_espeak
def test_a_misspelt_word_does_not_sound_like_the_right_one():
    def heard(word):
        message = saying("{}", Program(f"a {word}").find(word), f"the word '{word}'")
        return phonemes(message.ssml, "-m")

    assert phonemes("rite") == phonemes("write")
    assert heard("rite") != heard("write")


@pytest.mark.parametrize(
    ("template", "phrase", "text"),
    [
        ("{} is wrong.", "the comma", "The comma is wrong."),
        ("Well done! {} is next.", "line 3", "Well done! Line 3 is next."),
        ("Look.\n({} is wrong.)", "the comma", "Look.\n(The comma is wrong.)"),
        ("{} is wrong.", "'x' on line 3", "'x' on line 3 is wrong."),
        ("Look at {}.", "the comma", "Look at the comma."),
        ("Mend one, e.g. {}.", "the comma", "Mend one, e.g. the comma."),
        ("Try... {}.", "the comma", "Try... the comma."),
        ("Put 'end.' {}.", "on line 3", "Put 'end.' on line 3."),
        ("Put a . {}.", "on line 3", "Put a . on line 3."),
        ("{}", "the comma", "the comma"),
    ],
)
def test_a_phrase_that_opens_a_sentence_gets_its_capital(template, phrase, text):
    reference = Reference(Program("x").span(0, 1), phrase, 1.0, {}, (), ())
    assert Message("id", template, [reference]).text == text
    assert reference.phrase == phrase
