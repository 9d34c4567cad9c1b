import io
import subprocess
import sys
import tokenize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from msggen import LANGUAGES, Program
from tests.languages.samples import PYTHON, SAMPLES

SCRAPS = [*"ab1 \n\r\t\"'`/*#${}()[]<>=:;,.é😀\xa0", "e\u0301", "if ", '"""', "class "]


def tokens(text, language, kind=None):
    return [t.text for t in Program(text, language).tokens if kind in (None, t.kind)]


def test_python_has_the_tokens_that_tokenize_finds():
    text = PYTHON.replace('f"', '"')  # From Python 3.12, tokenize cuts an f-string into parts.
    found = tokenize.generate_tokens(io.StringIO(text).readline)
    assert tokens(text, "python") == [token.string for token in found if token.string.strip()]


@pytest.mark.parametrize(
    ("language", "text", "kind", "expected"),
    [
        ("python", "d = {'a': 1}  # b", "comment", ["# b"]),
        ("python", 'f"{d["a"]}" + rb\'\\\'\'', "string", ['f"{d["a"]}"', "rb'\\''"]),
        ("python", "match = print if x else None", "keyword", ["if", "else", "None"]),
        ("python", "cafe\u0301 = 名前", "identifier", ["cafe\u0301", "名前"]),
        ("c", "{ a = b; } // c", "comment", ["// c"]),
        ("c", "#include <a/b.h>\nx = a<b>c", "string", ["<a/b.h>"]),
        ("c", "# define A 0x1Fu-1.5e+3f", "number", ["0x1Fu", "1.5e+3f"]),
        ("c", "a<<=b->c", "operator", ["<<=", "->"]),
        ("cpp", 'R"x(a)" b)x" L\'c\'', "string", ['R"x(a)" b)x"', "L'c'"]),
        ("cpp", "x = 1'000'000;", "number", ["1'000'000"]),
        ("java", 'a = """\n"b"\n""" + \'"\';', "string", ['"""\n"b"\n"""', "'\"'"]),
        ("javascript", "a = b / c / d; e = /f[/]/g", "string", ["/f[/]/g"]),
        ("javascript", "f(`a${g(`b`)}c`)", "string", ["`a${g(`b`)}c`"]),
        ("javascript", "try { p.catch(f) }", "keyword", ["try"]),
        ("javascript", "<a>Don't see http://a.b</a>", "string", []),
        ("text", "It's {3.5} 'so' // if", "word", ["It", "s", "3", "5", "so", "if"]),
    ],
)
def test_each_language_has_its_own_tokens(language, text, kind, expected):
    assert tokens(text, language, kind) == expected


def test_plain_text_claims_only_words_and_punctuation():
    program = Program(SAMPLES["c"], "text")
    assert {token.kind for token in program.tokens} == {"word", "punctuation"}
    assert program.index.structures("parentheses").size == program.index.numbers.size == 0


@pytest.mark.parametrize("language", SAMPLES)
def test_an_open_string_ends_with_its_line(language):
    _, _, string, after = Program('a = "b c; \r\nd', language).tokens
    assert (string.text, string.closed, after.text) == ('"b c;', False, "d")


@pytest.mark.parametrize("language", ["c", "cpp", "java", "javascript"])
def test_an_open_comment_ends_with_its_line(language):
    assert tokens("/* a\nb /* c\nd", language) == ["/* a", "b", "/* c", "d"]


@pytest.mark.parametrize("language", LANGUAGES)
@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(SCRAPS), max_size=40).map("".join))
def test_the_tokens_of_any_text_hold_all_but_its_blanks(language, text):
    program = Program(text, language)
    found = "".join(token.text for token in program.tokens)
    assert "".join(found.split()) == "".join(text.split())
    for kind in ("statement", "call", "function", "parentheses", "declared_name"):
        nest = program.index.structures(kind)
        assert all(0 <= a < b <= len(text) for a, b in zip(nest.starts, nest.ends, strict=True))


def test_pascal_imports_no_other_language():
    code = (
        "import sys, msggen; msggen.Agent().say('{}', msggen.Program('begin a end.').find('a'));"
        "print([m for m in sys.modules if 'sitter' in m or 'diagnostics' in m])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
