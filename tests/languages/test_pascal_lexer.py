import pytest
from hypothesis import given, settings

from msggen import Program
from msggen.source.characters import SPACING
from tests.samples import texts


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("'it''s';", [("'it''s'", "string"), (";", "punctuation")]),
        ("'C:\\'#13#10 x", [("'C:\\'#13#10", "string"), ("x", "identifier")]),
        ("1..10", [("1", "number"), ("..", "operator"), ("10", "number")]),
        ("3.5e-2 $FF", [("3.5e-2", "number"), ("$FF", "number")]),
        ("{$I x} BEGIN", [("{$I x}", "comment"), ("BEGIN", "keyword")]),
        ("// it's  \nx", [("// it's", "comment"), ("x", "identifier")]),
        ("{ a { b } c } x", [("{ a { b } c }", "comment"), ("x", "identifier")]),
        ("(* a (* b *) *)x", [("(* a (* b *) *)", "comment"), ("x", "identifier")]),
        ("{ a { b } x", [("{ a { b }", "comment"), ("x", "identifier")]),
        ("(* { *) '{'", [("(* { *)", "comment"), ("'{'", "string")]),
        ("&begin", [("&begin", "identifier")]),
        ("a:=b<>é", [("a", "identifier"), (":=", "operator"), ("b", "identifier"),
                     ("<>", "operator"), ("é", "identifier")]),
    ],
)  # fmt: skip
def test_pascal_is_cut_into_its_tokens(text, tokens):
    assert [(token.text, token.kind) for token in Program(text).tokens] == tokens


def test_comments_do_not_nest_in_delphi_mode():
    program = Program("{$mode delphi}\n{ a {\n b } x { c } }")
    assert [token.text for token in program.tokens[1:3]] == ["{ a {\n b }", "x"]


@pytest.mark.parametrize("opened", ["'it''s open", "{ open", "(* open", "(*)"])
def test_what_is_left_open_ends_with_its_line(opened):
    first, *rest = Program(f"{opened}  \nx {{ closed }} (* too *)").tokens
    assert (first.text, first.closed) == (opened, False)
    assert [token.closed for token in rest] == [True] * 3


@settings(max_examples=300, derandomize=True, deadline=None)
@given(texts)
def test_tokens_are_whole_characters_in_order_and_leave_out_only_blanks(text):
    program, position = Program(text), 0
    for token in program.tokens:
        assert position <= token.start < token.end
        assert program.span(token.start, token.end) == token
        gap = text[position : token.start]
        assert not gap or gap[0] in SPACING
        position = token.end
    assert position == len(text) or text[position] in SPACING


@pytest.mark.parametrize(
    ("text", "strings"),
    [
        ("s := 'a'^M^J'b';", ["'a'^M^J'b'"]),
        ("write(^M^J, ^g#7, #13^J, ^[)", ["^M^J", "^g#7", "#13^J", "^["]),
        ("type p = ^T; x := p^[i] + q^^[ 1] + a^b^c", []),
    ],
)
def test_control_characters_join_their_string(text, strings):
    assert [token.text for token in Program(text).tokens if token.kind == "string"] == strings


@pytest.mark.parametrize(
    ("directive", "nests"),
    [
        ("{$mode objfpc}", True),
        ("{$MODE Delphi}", False),
        ("(*$mode tp*)", False),
        ("{$mode iso}", False),
        ("// {$mode delphi}", True),
        ("(* {$mode tp} *)", True),
        ("'{$mode tp}'", True),
    ],
)
def test_comments_nest_unless_a_real_directive_before_them_says_otherwise(directive, nests):
    comment = "{ a { b } c }"
    tokens = [token.text for token in Program(f"{comment} {directive}\n{comment}").tokens]
    assert tokens[0] == comment
    assert (tokens[-1] == comment) == nests
