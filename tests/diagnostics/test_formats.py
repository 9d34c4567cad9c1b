"""Each output is in the form that the tool prints."""

import json
import os

import pytest

C = 'int main(void) {\n\tchar *s = "Größe 日本 😀"; int y = totl + 1;\n\tf(s)\n}\n'
PYTHON = 'if 1:\n\tx = "Größe 日本 😀" + (1 2)\n'


def test_gcc_counts_cells_and_its_drawing_is_left_out(read):
    output = """\
a.c: In function ‘main’:
\x1b[01m\x1b[Ka.c:2:44:\x1b[m\x1b[K error: no \x1b]8;;https://a.b\x07such\x1b]8;;\x07 name
    2 |         char *s = "Größe 日本 😀"; int y = totl + 1;
      |                                            ^~~~
a.c:2:44: note: told once
a.c:3:13: error: expected ‘;’
    3 |         f(s)
      |             ^
      |             ;
    4 | }
      | ~
"""
    assert read("a.c", C, output) == [
        "a.c: In function ‘main’:",
        ("error: no such name", "2:34 totl"),
        ("note: told once", "2:34 totl"),
        ("error: expected ‘;’", "3:6 "),
    ]


def test_clang_counts_bytes_even_where_its_caret_agrees_with_its_column(read):
    output = """\
a.c:2:43: error: undeclared
        char *s = "Größe 日本 😀"; int y = totl + 1;
                                          ^~~~
                                          goto
1 error generated.
"""
    assert read("a.c", C, output) == [("error: undeclared", "2:34 totl"), "1 error generated."]


def test_an_old_gcc_counts_a_tab_as_one(read):
    output = "a.c:1:4: error: no\n    1 |  a b c d e f\n      |    ^\n"
    assert read("a.c", "\ta b c d e f", output) == [("error: no", "1:4 b")]


def test_with_no_sign_of_the_tool_a_column_with_two_readings_is_not_guessed(read):
    text = "\ta+b+c+d+e+f+g"
    assert read("a.c", text, "a.c:1:11: error: no\n") == [("error: no", None)]
    assert read("a.c", text, "a.c:1:11: error: no 'b'\n") == [("error: no 'b'", "1:4 b")]


def test_fpc_counts_bytes_and_names_its_folder_only_once(read):
    output = 'Compiling src/a.pas\na.pas(2,20) Error: Identifier not found "x"\n'
    found = read("src/a.pas", "begin\r\nwriteln('Größe',(x));\r\nend.", output)
    assert found[1] == ('Error: Identifier not found "x"', "2:18 x")


@pytest.mark.parametrize(("echo", "caret"), [('"ö😀" + x;', 8), ('"??????" + x;', 11)])
def test_javac_has_only_a_caret(read, echo, caret):
    output = f"A.java:1: error: no symbol\n\t{echo}\n\t{' ' * caret}^\n  symbol: x\n"
    assert read("A.java", '\t"ö😀" + x;', output) == [("error: no symbol", "1:9 x"), "  symbol: x"]


@pytest.mark.parametrize("caret", [20, 29])
def test_a_python_syntax_error_counts_characters_or_bytes(read, caret):
    output = (
        f'  File "a.py", line 2\n    {PYTHON.splitlines()[1].strip()}\n'
        f"    {' ' * caret}^^^\nSyntaxError: invalid syntax\n"
    )
    assert read("a.py", PYTHON, output) == [("SyntaxError: invalid syntax", "2:22 1 2")]


def test_a_python_traceback_has_a_place_for_each_frame(read):
    output = """\
Traceback (most recent call last):
  File "a", line 3, in <module>
    f(0)
  File "a", line 2, in f
    return "日本" * 1 / n
           ~~~~~~~~~~~^~~
ZeroDivisionError: division by zero
"""
    assert read("a", 'def f(n):\n\treturn "日本" * 1 / n\nf(0)\n', output) == [
        "Traceback (most recent call last):",
        ("in <module>", "3:1 f(0)"),
        ("in f: ZeroDivisionError: division by zero", "2:18 /"),
    ]


@pytest.mark.parametrize("column", [14, 22, 8])
def test_mypy_has_counted_in_three_ways(read, column):
    message = 'error: Name "z" is not defined'
    assert read("a.py", 'y = "日本日本" + z\n', f"a.py:1:{column}: {message}\n")[0][1] == "1:14 z"


def test_rustc_keeps_its_labels_and_suggestions(read):
    output = """\
error[E0308]: mismatched types
 --> a.rs:1:15
  |
1 |     let z: i32 = s;
  |            ---   ^ expected `i32`
  |            |
  |            expected due to this
  |
help: borrow it
  |
1 |     let z: i32 = &s;
  |                  +
"""
    assert read("a.rs", "\tlet z: i32 = s;", output) == [
        ("error[E0308]: mismatched types: expected `i32`", "1:15 s"),
        ("note: expected due to this", "1:9 i32"),
        "help: borrow it",
        "1 |     let z: i32 = &s;",
    ]


def test_node_counts_utf_16_units(read):
    output = 'a.js:1\n"😀" + x\n       ^\n\nReferenceError: no x\n    at f (a.js:1:8)\n'
    assert read("a.js", '"😀" + x', output) == [
        ("ReferenceError: no x", "1:7 x"),
        ("in f", "1:7 x"),
    ]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(("kind", "column"), [("utf16CodeUnits", 6), ("unicodeCodePoints", 5)])
def test_sarif_says_what_it_counts(read, tmp_path, indent, kind, column):
    place = {
        "artifactLocation": {"uri": "a%20b.js", "uriBaseId": "ROOT"},
        "region": {"startLine": 1, "startColumn": column},
    }
    results = [
        {"ruleId": "R1", "message": {"text": "No."}, "locations": [{"physicalLocation": place}]},
        {"level": "note", "message": {"text": "Nowhere."}},
    ]
    bases = {"ROOT": {"uri": f"{tmp_path.as_uri()}/"}}
    run = {"columnKind": kind, "originalUriBaseIds": bases, "results": results}
    output = json.dumps({"version": "2.1.0", "runs": [run]}, indent=indent) + "\nDone\n"
    assert read("a b.js", '"😀"+x+y', output) == [
        ("warning: No. [R1]", "1:5 x"),
        "note: Nowhere.",
        "Done",
    ]


def test_make_tells_the_folder(read):
    output = "make[1]: Entering directory 'src'\na.c:1:5: error: no\n"
    assert read("src/a.c", "int x;", output)[1] == ("error: no", "1:5 x")


@pytest.mark.parametrize(
    "output",
    [
        "b.c:1:1: error: no such file",
        "a.c:9:1: error: past the last line",
        "a.c:1:99: error: past the end of the line",
        "a.c:1:1: error: edited since\n    1 | long y;\n      | ^",
        "pipe.c:1:1: error: reading it would never end",
    ],
)
def test_a_place_that_is_not_there_is_not_told(read, output):
    os.mkfifo("pipe.c")
    [(_, place)] = read("a.c", "int x;", output)
    assert place is None


def test_other_lines_are_passed_on(read):
    lines = ["12:30:45: started", "", "{", '  "runs": 3', "}", "| a | b |", "   ^", "a.c: done"]
    assert read("a.c", "int x;", "\r\n".join(lines)) == lines


def test_a_conversion_of_printf_and_a_java_member_are_named_whole(read):
    c = 'f("%d and %5s", n);\n'
    assert read("a.c", c, "a.c:1:13: warning: format\n") == [("warning: format", "1:11 %5s")]
    java = "A.java:1: error: no\nint n = xs.lenght();\n          ^\n"
    assert read("A.java", "int n = xs.lenght();\n", java) == [("error: no", "1:12 lenght")]


def test_a_malformed_file_address_has_no_place(read):
    [(_, place)] = read("a.js", "f()\n", "    at f (file://[x/a.js:1:1)\n")
    assert place is None


@pytest.mark.parametrize(
    ("told", "place"),
    [
        ("18: E0602: Undefined variable (undefined-variable)", "1:15 b"),
        ("0: C0103: Bad name (invalid-name)", "1:1 x"),
        ("15: E0001: Parsing failed (syntax-error)", "1:15 b"),
        ("19: F821 undefined name", "1:15 b"),
        ("15: F821 Undefined name `z`", "1:15 b"),
        ("15: E225 missing whitespace", "1:15 b"),
        ("16: E999 SyntaxError: invalid syntax", "1:15 b"),
        ("16: error: Expected `)`  [syntax]", "1:15 b"),
    ],
)
def test_pythons_linters_each_count_in_their_own_way(read, told, place):
    assert read("a.py", 'x = "日本" +a+a+b+a+a+a\n', f"a.py:1:{told}")[0][1] == place


def test_a_linters_first_column_means_the_line(read):
    output = "a.py:2:0: C0301: Line too long (line-too-long)"
    assert read("a.py", "if 1:\n  x = 1\n", output)[0][1] == "2:1   x = 1"


def test_eslint_names_the_file_above_its_messages(read):
    output = "\na.js\n  1:6   error    'x' is odd  no-undef\n  1:8  warning  No  curly\n\n✖ 2\n"
    assert read("a.js", '"😀"+x+y', output) == [
        "",
        "a.js",
        ("error: 'x' is odd [no-undef]", "1:5 x"),
        ("warning: No [curly]", "1:7 y"),
        "",
        "✖ 2",
    ]


def test_tsc_keeps_its_reasons_and_notes(read):
    output = """\
a.ts:2:9 - error TS2322: No.
  Types differ.

2 f("😀", [1,
          ~~~
3 2]);
  ~~

  a.ts:1:12
    1 function f(a) {}
                 ~
    Declared here.

a.ts(2,9): error TS1: Plain.
"""
    assert read("a.ts", 'function f(a) {}\nf("😀", [1,\n2]);', output) == [
        ("error TS2322: No. Types differ.", "2:8 ["),
        "",
        ("note: Declared here.", "1:12 a"),
        "",
        ("error TS1: Plain.", "2:8 ["),
    ]


def test_a_java_frame_is_found_by_its_package(read):
    library = "\tat java.base/java.lang.A.run(A.java:1)"
    output = (
        f"Caused by: x.Bad: no\n\tat p.q.A$1.f(A.java:2)\n{library}\n"
        "\tat app//p.q.A.<init>(A.java:1)"
    )
    assert read("src/main/java/p/q/A.java", "class A {\nint x;\n}", output) == [
        ("in A$1.f: Caused by: x.Bad: no", "2:1 int x;"),
        library,
        ("in A.<init>", "1:1 class A {"),
    ]
    assert read("src/p/q/A.java", "class A {\nint y;\n}", output) == output.split("\n")


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("thread 'main' (7) panicked at a.rs:1:13:\nno {}", "thread 'main' panicked: no {}"),
        ("thread 'main' panicked at 'no', a.rs:1:13", "thread 'main' panicked: no"),
        ("   6: a::main\n             at ./a.rs:1:12", "in a::main"),
    ],
)
def test_a_rust_panic_counts_cells_and_its_backtrace_bytes(read, output, message):
    assert read("a.rs", '\t("日本",v[i],w[i])', output) == [(message, "1:8 v")]


def test_a_node_frame_with_no_name_is_an_anonymous_function(read):
    assert read("a.js", "g(() => f())", "    at a.js:1:9") == [
        ("in an anonymous function", "1:9 f")
    ]


def sarif(results, driver=None, **run):
    run = {"tool": {"driver": driver or {}}, "results": results, **run}
    return json.dumps({"version": "2.1.0", "runs": [run]})


def result(message, region=None, **rest):
    region = region or {"startLine": 1, "startColumn": 5}
    place = {"physicalLocation": {"artifactLocation": {"uri": "a.c"}, "region": region}}
    return {"message": message, "locations": [place], **rest}


def test_the_sarif_of_gcc_counts_cells_and_comes_once_for_each_file(read):
    log = sarif([result({"text": "No"}, {"startLine": 1, "startColumn": 11})], {"name": "GNU C17"})
    log = log.replace(', "', ',\n "')
    assert read("a.c", "\ta+b+c+d+e+f", f"{log}\n{log}\n") == [("warning: No", "1:4 b")] * 2


def test_sarif_takes_texts_and_levels_from_its_rules(read):
    rule = {"id": "R", "defaultConfiguration": {"level": "error"}}
    rule["messageStrings"] = {"own": {"text": "{{0}} is {0}"}}
    driver = {"rules": [rule], "globalMessageStrings": {"shared": {"text": "See [this](1)"}}}
    results = [
        result({"id": "own", "arguments": ["{1}"]}, ruleIndex=0),
        result({"id": "shared"}, {"charOffset": 11}, ruleId="R", level="note"),
    ]
    assert read("a.c", "int x;\nint y;", sarif(results, driver)) == [
        ("error: {0} is {1} [R]", "1:5 x"),
        ("note: See this [R]", "2:5 y"),
    ]


def test_sarif_tells_notifications_but_not_what_passed_or_was_suppressed(read):
    results = [
        result({"text": "passed"}, kind="pass"),
        result({"text": "silenced"}, suppressions=[{"kind": "inSource"}]),
        result({"text": "refused"}, suppressions=[{"status": "rejected"}]),
    ]
    notifications = {"toolConfigurationNotifications": [result({"text": "Parse"}, level="error")]}
    assert read("a.c", "int x;", sarif(results, invocations=[notifications])) == [
        ("error: Parse", "1:5 x"),
        ("warning: refused", "1:5 x"),
    ]
