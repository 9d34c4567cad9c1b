import pytest

from msggen import Program, resolve
from tests.languages.samples import SAMPLES


def listed(program, kind):
    nest = program.index.structures(kind)
    return [" ".join(program.text[slice(*nest.bounds(at))].split()) for at in range(nest.size)]


def names(program, kind):
    nest = program.index.structures(kind)
    found = (program.index.syntax.name_of(nest.bounds(at)) for at in range(nest.size))
    return " ".join(program.text[slice(*name)] if name else "-" for name in found)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("language", "kind", "expected"),
    [
        ("python", "function", "mean main"),
        ("python", "method", "add"),
        ("python", "class", "Marks"),
        ("python", "call", "print append enumerate len str strip lower mean mean read"),
        ("c", "function", "mean report main"),
        ("c", "record", "pupil"),
        ("c", "call", "printf putchar puts report mean"),
        ("cpp", "function", "report main"),
        ("cpp", "method", "Pupil mean"),
        ("cpp", "class", "Pupil"),
        ("java", "function", ""),
        ("java", "method", "mean report help"),
        ("java", "call", "println append flush"),
        ("javascript", "function", "mean - - page"),
        ("javascript", "method", "report"),
        ("javascript", "class", "Pupil"),
        ("typescript", "function", "Card - - first"),
        ("typescript", "method", "mean constructor report"),
        ("typescript", "class", "Pupil"),
    ],
)
def test_routines_classes_and_calls_have_their_names(language, kind, expected, line_end):
    assert names(Program(SAMPLES[language].replace("\n", line_end), language), kind) == expected


@pytest.mark.parametrize(
    ("language", "kind", "expected"),
    [
        ("python", "parameter", "self | mark: int | *more | weight=1.5e-3 | marks"),
        ("python", "condition", 'mark > self.limit | mark < 0 | mean([1, 2]) != "3"'),
        ("python", "type", "int | int | bool"),
        ("python", "loop", "for at, mark in enumerate(marks): total += mark | while"),
        ("python", "heading", "class Marks(Base): | def add(self, mark: int, *more, weight"),
        ("python", "else_branch", "self.marks.append({"),
        ("c", "parameter", "const struct pupil *p | int first | double value"),
        ("c", "assignment", "total += p->marks[i]"),
        ("c", "declaration", "int marks[LIMIT], count | double total = 0 | int i = first"),
        ("c", "condition", "i < p->count | p->count > 0 | value >= 50"),
        ("c", "else_branch", "putchar('!')"),
        ("c", "case_branch", 'case 0: puts("none"); break'),
        ("c", "brackets", "[LIMIT] | [i]"),
        ("cpp", "loop", "for (int mark : marks) { total += mark; }"),
        ("java", "heading", "public class Pupil extends Person | public double mean("),
        ("java", "type", "int | double | List<Integer> | int | double | int | void"),
        ("java", "then_branch", '{ System.out.println("good: " + value); }'),
        ("javascript", "parameter", "marks | first = 0 | value"),
        ("javascript", "declaration", "const mean = (marks, first = 0) => { let total = 0"),
        ("typescript", "heading", "class Pupil<T> extends Person implements Marked | constructor("),
        ("typescript", "type", "Array<Array<number>> | number | number | number | string | T"),
        ("typescript", "parameter", "first?: number | readonly name: string | age = 7 | value: T"),
        (
            "typescript",
            "field",
            "marks: Array<Array<number>> | private count: number = 0 | readonly",
        ),
    ],
)
def test_the_first_structures_of_a_kind(language, kind, expected):
    assert " | ".join(listed(Program(SAMPLES[language], language), kind)).startswith(expected)


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("python", "paths Marks limit add self mark more weight mean marks total at mark main"),
        ("c", "LIMIT pupil marks count mean p first total i report value main"),
        ("java", "Pupil count age mean marks first total mark report value help"),
        ("javascript", "read mean marks first total mark Pupil report value page"),
        (
            "typescript",
            "Person Marked marks mean first Pupil count constructor name age report value Card "
            "pupil pupil mark first items",
        ),
    ],
)
def test_a_name_is_declared_where_it_is_first_bound(language, expected):
    assert listed(Program(SAMPLES[language], language), "declared_name") == expected.split()


@pytest.mark.parametrize("language", SAMPLES)
def test_whole_code_has_no_doubtful_blocks_and_no_statement_ends_in_a_semicolon(language):
    program = Program(SAMPLES[language], language)
    statements = listed(program, "statement")
    assert statements and not any(statement.endswith(";") for statement in statements)
    assert not program.index.structures("block").doubts


def test_the_arguments_of_chained_calls_are_not_counted_together():
    program = Program("a.f(x, y).g(z)", "python")
    arguments = program.index.structures("argument")
    assert listed(program, "call") == ["a.f(x, y)", "g(z)"]
    assert arguments.countable(0, 2) and not arguments.countable(0, 3)


def test_a_call_in_a_formatted_string_is_in_doubt():
    assert list(Program('x = f"{g(1)}"', "python").index.structures("call").doubts) == [4]


def test_indentation_is_that_of_lines_of_code():
    nest = Program('if a:\n\tb = """\n  c"""\n  \n', "python").index.structures("indentation")
    assert [nest.bounds(at) for at in range(nest.size)] == [(6, 7)]


def test_a_macro_with_a_block_is_no_function():
    for language in ("c", "cpp"):
        text = "void f() {\n  EACH(a, b) {\n    g();\n  }\n}\n"
        assert names(Program(text, language), "function") == "f"


def test_a_pointer_has_no_type_that_is_only_part_of_it():
    assert listed(Program("int a; char *b; const long c;", "c"), "type") == ["int"]


def test_a_text_that_is_hardly_code_has_tokens_but_no_structures():
    program = Program("f(1);\n" + "{\n" * 300, "c")
    assert (len(program.tokens), listed(program, "call")) == (305, [])


@pytest.mark.parametrize(
    ("language", "text", "kind", "expected"),
    [
        ("java", "f(a -> 1, (b, c) -> 2, (int d) -> 3);", "parameter", ["a", "b", "c", "int d"]),
        ("java", "try {} catch (A | B e) {}", "parameter", ["A | B e"]),
        ("java", "enum E { A(1, 2) }", "argument", ["1", "2"]),
        ("java", "import a.B; class C {}", "statement", ["import a.B"]),
        ("cpp", "void f() { for (int a : b) new C(a); }", "argument", ["a"]),
        ("cpp", "struct A { A() = default; };", "constructor", ["A() = default"]),
        ("c", "int f() { return (char) a; }", "type", ["int", "char"]),
        ("python", "def f(): return a if b else c", "condition", ["b"]),
        ("python", "def f(): return a + 1", "value", ["a + 1"]),
        ("typescript", "const a = <T>f(b), c = <T>(d: T) => d", "call", ["f(b)"]),
        ("typescript", "@a() class B { @c d = 1 }", "field", ["d = 1"]),
        ("typescript", "function f(a: A): B\nfunction f(a) {}", "function", ["function f(a) {}"]),
    ],
)
def test_all_the_structures_of_a_short_text(language, text, kind, expected):
    assert listed(Program(text, language), kind) == expected


@pytest.mark.parametrize("language", ["pascal", "c"])
def test_a_text_with_too_many_tokens_has_no_structures(language, monkeypatch):
    monkeypatch.setattr("msggen.source.index.MOST_TOKENS", 8)
    assert listed(Program("f(1); g(2)", language), "parentheses") == []
    assert listed(Program("f(1);     ", language), "parentheses") == ["(1)"]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("python", "def f(a: A, b: B = 1, c=2) -> R: pass"),
        ("typescript", "function f(a: A, b: B = 1, c = 2): R {}"),
        ("java", "class X { R f(A a, B b) {} }"),
    ],
)
def test_a_parameter_has_its_own_type_and_not_that_of_its_function(language, text):
    program = Program(text, language)
    assert [resolve(program, f"the type of '{name}'").text for name in "abf"] == ["A", "B", "R"]
