import pickle

import pytest

from msggen import LANGUAGES, Program, UsageError


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("a.pas", "pascal"),
        ("A.PAS", "pascal"),
        ("a.pp", "pascal"),
        ("a.inc", "pascal"),
        ("a.txt", "pascal"),
        ("a.bak", "pascal"),
        ("a", "pascal"),
        ("a.py", "python"),
        ("a.h", "c"),
        ("a.cc", "cpp"),
        ("A.java", "java"),
        ("a.mjs", "javascript"),
        *((f"a.{suffix}", "typescript") for suffix in ("ts", "mts", "cts", "tsx")),
        ("a.rs", "text"),
        ("README.MD", "text"),
    ],
)
def test_the_suffix_tells_the_language(tmp_path, name, language):
    (tmp_path / name).write_text("x")
    assert Program.read(tmp_path / name).language == language
    assert Program.read(tmp_path / name, language="text").language == "text"


@pytest.mark.parametrize("language", ["cobol", "", None, 3, ["c"]])
def test_an_unknown_language_is_refused_with_the_known_ones(language):
    with pytest.raises(UsageError, match=r"is not a language\. They are: pascal, "):
        Program("x", language)


def test_one_text_in_two_languages_is_two_programs():
    assert Program("x") == Program("x", "pascal") != Program("x", "text")
    assert Program("x").span(0, 1) != Program("x", "text").span(0, 1)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_pickle_holds_the_text_encoding_and_language_but_no_index(tmp_path, language):
    (tmp_path / "a").write_text("größe = 1;\n" * 200, "cp1252")
    program = Program.read(tmp_path / "a", "cp1252", language)
    token, span = program.tokens[0], program.span(1, 3)
    pickled = pickle.dumps((program, token, span))
    assert len(pickled) < 1.5 * len(program.text)
    copy, token_copy, span_copy = pickle.loads(pickled)
    assert (copy, token_copy, span_copy) == (program, token, span)
    assert (copy.encoding, copy.language, token_copy.kind) == ("cp1252", language, token.kind)
    assert span_copy.program is copy
