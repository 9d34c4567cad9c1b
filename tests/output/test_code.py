"""Code in words."""

import shutil
import subprocess

import pytest

from msggen import Code
from msggen.output.synthesiser import _ssml


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("f(2 + 2)", "f opening parenthesis 2 plus 2 closing parenthesis"),
        ("'2 + 2'", "quote 2 space plus space 2 quote"),
        ("'Hi there,  YOU'", "quote capital Hi there comma 2 spaces capitals YOU quote"),
        ("'McKay'", "quote capital Mc no space capital Kay quote"),
        ("'a comma'", "quote a literally comma quote"),
        ("top_mark := 1.5", "top underscore mark colon equals 1.5"),
        ("[1..10]", "opening square bracket 1 dot dot 10 closing square bracket"),
    ],
)
def test_code_is_put_into_words(code, words):
    assert " ".join(Code(code).words) == words


def test_words_that_sound_alike_can_be_spelt():
    assert " ".join(Code("rite;", spelt=True).words) == "rite spelt r i t e, semicolon"


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
@pytest.mark.parametrize("mark", [".", ",", ":", ").", ". Next", ": next"])
def test_a_sentences_own_punctuation_is_not_heard_as_part_of_its_code(mark):
    def phonemes(*parts):
        command = ["espeak-ng", "-q", "-x", "-m", "--stdin"]
        return subprocess.check_output(command, input=_ssml(parts), text=True)

    heard = phonemes(Code("x + y"), mark)
    assert phonemes("plus").strip() in heard
    assert not any(phonemes(name).strip() in heard for name in ("dot", "comma", "colon"))
