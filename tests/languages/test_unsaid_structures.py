"""The kinds of structure that people name, though no message does."""

import pytest

from msggen import Program
from tests.languages.test_structures import listed, names

TEXTS = {
    "python": '''\
"""Top."""
import re
from a import b
class Box:
    """A box."""
    size: int = 1
    def __init__(self, width=4):
        self.w = (width + 1) * 2
        if width < 0:
            self.w = 0
        self.a, self.b = pair
    def grow(self):
        self.late = {"k": [5, 6]}
        "no docstring"
try:
    re.sub(r"é+", "x", re.escape("."), key=lambda v: v if v else a | b)
except E as e:
    max( len(w) for w in [x for x in y] )
''',
    "c": """\
#include <stdio.h> // why
# include "a.h"
#define LIMIT 100
/** Doc. */ /**/ /* #include <no> /** */
struct p { int x, y; char *s; };
void f() { int *q = 0, a[] = {1, 2}; struct p v = {.x = 3}; q = a < b ? -1 : a * (b + 1) << 2; }
""",
    "cpp": """\
#include <regex>
class A { A(int n = 2) {} ~A() {} operator int() {} int m() {} int d(); int *e(); A &r();
  int x = 1, y = 3; void (*call)(); };
A::A() {}
A::~A() {}
int A::d() { std::regex r("a+"); try { g([](int v) { return v; }); } catch (E e) { h(); } }
""",
    "java": """\
import java.util.List;
/** Doc. */
class A {
  int[] xs = {1, 2};
  A() { n = a % 2 == 0 ? 1 : 2; }
  void m() { try { Pattern.compile("a+"); s.matches("b"); f(v -> v); } catch (E e) { g("c"); } }
}
""",
    "javascript": """\
import a from 'a';
const fs = require('fs'), n = 1;
/** Doc. */
class A {
  static count = 0;
  constructor(w = 4) { this.w = { k: [5, 6] }; this.w = 2 ** w; }
  m() { this.late = /a+/g; try { f(v => v === 1 ? 2 : 3); } catch { new RegExp('b'); } }
}
""",
    "pascal": """\
program p; uses crt, math;
const n = 5; a: array[1..n - 1] of integer = (7, 8);
type r = record x, y: real; s: char end;
  t = class
    size: integer;
    constructor make(w: integer = 4);
  end;
constructor t.make(w: integer); begin size := -(w + 1) * a[2] div 2 end;
begin
  for c in s do if (c in ['a', 'x'..'z']) and (p^.v <> -1) then writeln(b / 2:0:2);
  try k := b + 1
    halt except on e: E do f end
end.
""",
}
CASES = """\
python field: size: int = 1 | self.w = (width + 1) * 2 | self.a, self.b = pair
python import: import re | from a import b
python docstring: \"""Top.\""" | \"""A box.\"""
python regex: r"é+"
python comprehension: len(w) for w in [x for x in y] | [x for x in y]
python except_clause: except E as e: max( len(w) for w in [x for x in y] )
python lambda: lambda v: v if v else a | b
python ternary: v if v else a | b
python calculation: (width + 1) * 2
python comparison: width < 0
python braces: {"k": [5, 6]}
c field: int x, y | char *s
c import: #include <stdio.h> | # include "a.h"
c docstring: /** Doc. */
c ternary: a < b ? -1 : a * (b + 1) << 2
c calculation: a * (b + 1)
c comparison: a < b
cpp constructor: A(int n = 2) {} | A::A() {}
cpp field: int x = 1, y = 3 | void (*call)()
cpp import: #include <regex>
cpp regex: "a+"
cpp lambda: [](int v) { return v; }
cpp except_clause: catch (E e) { h(); }
java field: int[] xs = {1, 2}
java import: import java.util.List
java docstring: /** Doc. */
java regex: "a+" | "b"
java lambda: v -> v
java except_clause: catch (E e) { g("c"); }
java ternary: a % 2 == 0 ? 1 : 2
java calculation: a % 2
java comparison: a % 2 == 0
javascript field: static count = 0 | this.w = { k: [5, 6] }
javascript import: import a from 'a' | const fs = require('fs'), n = 1
javascript docstring: /** Doc. */
javascript regex: /a+/g | 'b'
javascript lambda: v => v === 1 ? 2 : 3
javascript except_clause: catch { new RegExp('b'); }
javascript ternary: v === 1 ? 2 : 3
javascript calculation: 2 ** w
javascript comparison: v === 1
pascal field: x, y: real | s: char | size: integer
pascal import: uses crt, math
pascal except_clause: except on e: E do f
pascal calculation: n - 1 | -(w + 1) * a[2] div 2 | b / 2 | b + 1
pascal comparison: c in ['a', 'x'..'z'] | p^.v <> -1
"""
# Each part follows the first character of its group.
PARTS = """\
python element: { "k": [5, 6] | [ 5 | [ 6
python value: s 1 | w 4 | s (width + 1) * 2 | s 0 | s pair | s {"k": [5, 6]} | " [5, 6] | k lambda
c element: { 1 | { 2 | { .x = 3
c value: L 100 | q 0 | a {1, 2} | v {.x = 3} | x 3 | q a < b
cpp value: n 2 | x 1 | y 3
java element: { 1 | { 2
java value: x {1, 2} | n a % 2
javascript element: { k: [5, 6] | [ 5 | [ 6
javascript value: f require('fs') | n 1 | c 0 | w 4 | t { k: [5, 6] } | k [5, 6] | t 2 ** w
pascal element: ( 7 | ( 8 | [ 'a' | [ 'x'..'z'
pascal value: n 5 | a (7, 8) | w 4 | s -(w + 1) * a[2] div 2 | k b + 1
"""


def read(case):
    heading, expected = case.split(": ", 1)
    language, kind = heading.split()
    return Program(TEXTS[language], language), kind, expected


@pytest.mark.parametrize("case", CASES.splitlines())
def test_all_the_structures_of_a_kind(case):
    program, kind, expected = read(case)
    assert " | ".join(listed(program, kind)) == expected


@pytest.mark.parametrize("case", PARTS.splitlines())
def test_the_first_parts_of_a_kind_and_their_groups(case):
    program, kind, expected = read(case)
    nest = program.index.structures(kind)
    parts = (f"{program.text[nest.owner(at)]} {t}" for at, t in enumerate(listed(program, kind)))
    assert " | ".join(parts).startswith(expected)


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("python", "__init__"),
        ("cpp", "A A"),
        ("java", "A"),
        ("javascript", "constructor"),
        ("pascal", "make"),
    ],
)
def test_a_constructor_has_its_name(language, expected):
    assert names(Program(TEXTS[language], language), "constructor") == expected


@pytest.mark.parametrize("language", ["python", "cpp", "java", "javascript"])
def test_a_class_has_a_body(language):
    index = Program(TEXTS[language], language).index
    assert index.structures("body").owner(0) == index.structures("class").starts[0]


def test_a_generator_is_an_argument_without_the_parentheses_of_its_call():
    program = Program("max(len(w) for w in words)", "python")
    assert listed(program, "argument") == ["len(w) for w in words", "w"]
