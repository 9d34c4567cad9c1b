import pytest

from benchmarks.languages.broken import FAULTS, compare, removable
from msggen import Program
from tests.languages.samples import SAMPLES


@pytest.mark.parametrize("language", SAMPLES)
def test_a_missing_quote_bracket_or_colon_spoils_no_other_line_and_seldom_a_function(language):
    program = Program(SAMPLES[language], language)
    offsets = [offset for fault in FAULTS for offset in removable(program, fault)]
    changes = {program.span(at, at + 1): compare(program, at) for at in offsets}
    assert [place for place in changes if changes[place]["tokens"]] == []
    spoilt = [place for place in changes if changes[place].get("functions")]
    assert len(spoilt) < 0.05 * len(offsets), spoilt


def texts(program, kind):
    nest = program.index.structures(kind)
    return [program.text[slice(*nest.bounds(at))] for at in range(nest.size)]


@pytest.mark.parametrize("line", ['g("a);', "g(a;", "g a);", "g(a[1);", "g(a b);"])
@pytest.mark.parametrize("language", ["c", "cpp", "java", "javascript", "typescript"])
def test_a_damaged_line_is_in_doubt_and_its_neighbours_are_not(language, line):
    text = f"class A {{\n  f() {{\n    before();\n    {line}\n    after();\n  }}\n}}\n"
    if "script" not in language:
        text = text.replace("f()", "void f()")
    if language == "c":
        text = text.removeprefix("class A {\n").removesuffix("}\n")
    program = Program(text, language)
    damaged = program.find(line)
    assert texts(program, "call") == ["before()", "after()"]
    assert program.index.structures("call").doubts_between(damaged.start, damaged.end)
    assert len(texts(program, "function") + texts(program, "method")) == 1


def test_a_block_without_its_closing_brace_is_in_doubt():
    program = Program("void f() {\n  if (a) {\n    g();\n  h();\n}\n", "c")
    assert texts(program, "block") == [program.text[9:-1]]
    assert texts(program, "statement") == ["g()", "h()"]


@pytest.mark.parametrize("line", ["['a, 1],", "['a', 1,", "'a', 1],", "{ a 1 },"])
def test_one_missing_sign_spoils_only_its_line_of_a_long_statement(line):
    program = Program(f"each([\n  {line}\n  () => g(2),\n])\n", "typescript")
    assert texts(program, "function") == ["() => g(2)"]


def test_a_lost_backtick_does_not_take_one_from_a_comment():
    program = Program("f(${a}`)\ng()\n  /**\n   * See `b`.\n   */\n", "typescript")
    assert "g()" in texts(program, "call")
