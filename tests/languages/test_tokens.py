import io
import json
import subprocess
import sys
import tokenize
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.languages.agreement import disagreements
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


IN_CONTEXT = {
    "python": [
        'f"{"a"}" + f"{f"{f"{1}"}"}" + f"{"\\n".join(a)}" + f"{x+"}"}"',
        'f"""{"""a"""}""" + f"{x:\'>{w}} {y!r:#x}" + f"{{" + f"\\{a["b"]}"',
        'f"{\n  a  # it\'s\n}" + 0x1F.real',
    ],
    "c": ["// a \\\n b\nint c; // d \\\n\nint e = 1'0 + 0b10'01 + 0x1.8p-1;"],
    "cpp": [
        'auto a = R"x(b)y" )" c)x", d = u8R"(")";',
        "vector<vector<pair<int, f<void(int)>>>> a; int b = c >> d >> e, f = g[h < i] >> j;",
    ],
    "java": ["class A { Map<B, List<? extends C[]>> d = e < f ? g >> h : i >>> j; }"],
    "javascript": [
        "if (f(x)) /'/.test(a); for (b of /\"/.exec(c)) d = typeof /`/; e = (f) / g / h",
        "a = b++ / c / d, e = f.of / g / h, i = j[0] / k / l, m = !/'/.test(n), o = p?.5:1",
        "function f() {}\n/'/.test(a); x = /* b */ /[/']/g; y = `${a.replace(/`/, '')}`",
        "x = <a-b c-d e='f\n g'>users' \"{a / 2}\" // 1) {b && <i>'</i>}<>it' </></a-b> / 2",
        "x = `\n`, y = <p>\n users'\n</p>, z = <p>\n users'\n</p>",
    ],
    "typescript": [
        "let a: A<B<{ c: D; e: () => F }>>= g! / h / i, j: K<L>= m >> n, o = p < q, r = s >= t",
        "const a = <T>(b: T) => '</U>', c = <A<B>>d",
    ],
}


@pytest.mark.parametrize(
    ("language", "text"), [(name, text) for name, texts in IN_CONTEXT.items() for text in texts]
)
def test_tokens_that_depend_on_their_context_are_those_of_tree_sitter(language, text):
    program = Program(text, language)
    assert disagreements(program) == []
    assert all(token.closed for token in program.tokens)


@pytest.mark.parametrize("language", ["python", "c", "java", "typescript"])
def test_the_tokens_of_a_whole_program_are_those_of_tree_sitter(language):
    assert disagreements(Program(SAMPLES[language], language), with_tags=True) == []


def test_the_tokens_of_real_files_are_those_of_tree_sitter():
    for path in Path(json.__file__).parent.glob("*.py"):
        assert disagreements(Program.read(path)) == [], path


def test_the_text_of_jsx_has_no_keywords_numbers_or_pairs():
    program = Program("x = <p>1) for (you)</p>", "javascript")
    assert tokens(program.text, "javascript", "word") == ["1", "for", "you"]
    assert program.index.structures("parentheses").size == 0


def test_plain_text_claims_only_words_and_punctuation():
    program = Program(SAMPLES["c"], "text")
    assert {token.kind for token in program.tokens} == {"word", "punctuation"}
    assert program.index.structures("parentheses").size == program.index.numbers.size == 0


@pytest.mark.parametrize("language", SAMPLES)
def test_an_open_string_ends_with_its_line(language):
    _, _, string, after = Program('a = "b c; \r\nd', language).tokens
    assert (string.text, string.closed, after.text) == ('"b c;', False, "d")


@pytest.mark.parametrize("language", ["c", "cpp", "java", "javascript", "typescript"])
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
