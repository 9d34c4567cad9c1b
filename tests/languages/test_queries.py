from importlib import import_module

import pytest
import tree_sitter_java

from msggen import Program, UsageError, add_language, resolve
from msggen.languages.treesitter import Enclosed, Grammar, Lexicon, language_from
from msggen.languages.treesitter.queries import check
from msggen.languages.treesitter.tables import SLASH_COMMENTS
from tests.languages.samples import JAVA, SAMPLES

LEXICON = Lexicon(SLASH_COMMENTS, (Enclosed.triple_quoted('"'), *map(Enclosed.quoted, "\"'")))


@pytest.fixture
def add(tmp_path, monkeypatch):
    monkeypatch.setattr("msggen.source.catalogue._added", {})

    def add(query, encoding="utf-8"):
        (path := tmp_path / "mocha.scm").write_bytes(query.encode(encoding))
        grammar = Grammar(tree_sitter_java.language, [path])
        add_language(language_from("mocha", LEXICON, grammar, suffixes=(".mocha",)))

    return add


@pytest.mark.parametrize("language", SAMPLES)
def test_the_built_in_queries_pass_the_check_of_a_host_query(language):
    check(import_module(f"msggen.languages.{language}").GRAMMAR)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_query_file_makes_a_language(add, tmp_path, encoding):
    add(
        "; (é @comment\r\n(method_declaration name: (_) @name body: (_) @body) @function @owner\r\n"
        '(method_invocation name: (_) @_name (#any-of? @_name "flush" "; (@")) @call',
        encoding,
    )
    (tmp_path / "a.mocha").write_text(JAVA.replace("(int mark :", "(int mark"))
    program = Program.read(tmp_path / "a.mocha")
    assert resolve(program, "the heading of function report").text == "void report(double value)"
    assert resolve(program, "the only call").text.endswith("flush()")
    assert (program.at(1, 1).kind, program.at(17, 19).text) == ("keyword", ">=")


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("(blok) @block", "Invalid node type at line 3: blok"),
        ("(block bdy: (_) @body) @owner", "Invalid field name at line 3: bdy"),
        ("(block (modifiers)) @block", "Impossible pattern at line 3"),
        ("(block @block", "Unexpected EOF|Invalid syntax"),
        ("(block) @blok", "line 3's pattern, @blok means nothing. Write @block, or @_blok"),
        ("(argument_list (_) @argument)", "line 3's pattern, @argument belongs to nothing"),
        ('((block) @block (#lua-match? @block "a"))', "#lua-match. is not supported"),
        ('((block) @block (#match? @block "("))', "regular expression"),
        ("(block) @block @statement @scope @owner", "more than three captures"),
    ],
)
def test_a_bad_query_is_refused_when_the_language_is_added(add, query, cause):
    with pytest.raises(UsageError, match=f"mocha.scm.*({cause})"):
        add(f"(for_statement) @loop\n\n{query}\n")


@pytest.mark.parametrize("queries", ["a.scm", [], ["no-such-file.scm"], [3]])
def test_the_queries_are_a_list_of_files(queries):
    with pytest.raises(UsageError, match="quer"):
        language_from("mocha", LEXICON, Grammar(tree_sitter_java.language, queries))
