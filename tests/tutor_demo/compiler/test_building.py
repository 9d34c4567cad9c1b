import subprocess

import pytest

from msggen import Program
from tutor_demo.checker import check
from tutor_demo.compiler import CompilerError, compiled, compiler_available
from tutor_demo.locales import set_locale

needs_fpc = pytest.mark.skipif(not compiler_available(), reason="Free Pascal is not installed")


def output_of(text, folder=None):
    with compiled(Program(text), folder=folder) as build:
        return subprocess.run([build.executable], capture_output=True, check=True).stdout.decode()


def errors_in(text):
    with compiled(Program(text)) as build:
        assert build.executable is None
        return build.findings


@needs_fpc
def test_a_program_runs_with_its_accents():
    assert output_of("begin write('né') end.") == "né"


@needs_fpc
def test_result_and_plus_equals_need_no_mode():
    text = "function f: integer; begin result := 1; result += 2 end; begin write(f) end."
    assert output_of(text) == "3"


@needs_fpc
@pytest.mark.parametrize(
    "declarations",
    [
        "",
        "function f: integer; begin result := 1 end;",
        "procedure p(n: integer = 1); begin end;",
        "procedure p(out n: integer); begin try n := 1 finally end end;",
        "procedure p(out: integer = 1); var result, try: integer; begin end;",
        "var out: integer; function f(n: integer = 1): integer; begin result := out end;",
    ],
)
def test_integer_has_one_size_whatever_words_a_program_uses(declarations):
    assert output_of(f"{declarations} begin write(maxint, ' ', sizeof(integer)) end.") == "32767 2"


@needs_fpc
def test_a_variable_called_result_keeps_its_meaning():
    text = """var result: integer;
    function f(n: integer = 4): integer; begin result := n; f := 1 end;
    begin f; write(result) end."""
    assert output_of(text) == "4"


@needs_fpc
def test_units_beside_the_program_are_compiled_and_their_folder_is_left_alone(tmp_path):
    (tmp_path / "SHAPES.PAS").write_text(
        "unit Shapes; interface uses sides; const Square = Side * Side; implementation end."
    )
    (tmp_path / "sides.pp").write_text("unit sides; interface const Side = 3; implementation end.")
    (tmp_path / "math.pas").write_text("program exercise; begin end.")
    (tmp_path / "two.inc").write_text("2")
    text = "uses shapes, math; begin write(max(Square, {$I two.inc})) end."
    assert output_of(text, tmp_path) == "9"
    assert len(list(tmp_path.iterdir())) == 4


@needs_fpc
def test_an_error_in_a_unit_is_placed_in_its_file(tmp_path):
    unit = tmp_path / "shapes.pas"
    unit.write_text("unit shapes;\ninterface\nconst a = oops;\nimplementation end.")
    with compiled(Program("uses shapes; begin end."), folder=tmp_path) as build:
        finding = build.findings[0]
    assert (finding.file, finding.span.line, finding.span.text) == (unit, 3, "oops")


@needs_fpc
@pytest.mark.parametrize("units", ["WinCrt", "crt, wincrt"])
def test_wincrt_compiles_where_it_is_missing(units):
    with compiled(Program(f"uses {units}; begin InitWinCrt; ClrScr; DoneWinCrt end.")) as build:
        assert build.executable.is_file()


@needs_fpc
def test_errors_are_placed_when_the_compiler_speaks_another_language(tmp_path, monkeypatch):
    (tmp_path / "german.msg").write_text(
        "general_i_fatal=01012_I_Schwerer Fehler:\ngeneral_i_error=01013_I_Fehler:\n"
        "sym_e_id_not_found=05000_E_Bezeichner $1 fehlt\n"
        "unit_f_errors_in_unit=10026_F_$1 Fehler im Modul\n"
    )
    (tmp_path / ".fpc.cfg").write_text(f"#INCLUDE /etc/fpc.cfg\n-Fr{tmp_path}/german.msg\n")
    monkeypatch.setenv("HOME", str(tmp_path))
    [finding] = errors_in("begin\n  oops\nend.")
    assert (finding.span.text, finding.explanation) == (
        "oops",
        "Free Pascal says: Bezeichner oops fehlt.",
    )


@needs_fpc
def test_nothing_is_left_behind_and_a_local_configuration_is_not_obeyed(tmp_path, monkeypatch):
    (tmp_path / "fpc.cfg").write_text("-dBROKEN\n")
    monkeypatch.chdir(tmp_path)
    with compiled(Program("{$ifdef BROKEN} ? {$endif} begin end.")) as build:
        assert build.executable.is_file()
    assert not build.executable.parent.exists()
    assert [path.name for path in tmp_path.iterdir()] == ["fpc.cfg"]


@needs_fpc
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_an_error_is_placed_on_its_token_after_tabs_and_accents(line_end):
    [finding] = errors_in(f"begin{line_end}\twriteln('éé日本', oops){line_end}end.")
    assert (finding.code, finding.span.text) == ("compiler_error", "oops")
    assert "Identifier not found" in finding.explanation


@needs_fpc
def test_an_error_is_not_blamed_on_result():
    text = "function f: integer; begin result := 1 end; begin oops end."
    assert [finding.span.text for finding in errors_in(text)] == ["oops"]
    own = "function f: integer; var result: integer; begin result := oops end; begin end."
    assert [finding.span.text for finding in errors_in(own)] == ["oops"]


@needs_fpc
@pytest.mark.parametrize("text", ["", "begin\n  writeln;\n\n"])
def test_an_early_end_of_the_text_is_placed_after_the_last_token(text):
    span = errors_in(text)[0].span
    assert span.start == span.end == len(text.rstrip())


@needs_fpc
def test_a_unit_that_is_not_found_has_a_place():
    assert errors_in("uses nosuchunit;\nbegin end.")[0].span.text == "nosuchunit"


@needs_fpc
def test_a_compiler_that_takes_too_long_is_stopped():
    with pytest.raises(CompilerError, match="stopped after"), compiled(Program("begin end."), 1e-6):
        pass


def test_without_the_compiler_the_error_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CompilerError, match="Install fpc"), compiled(Program("begin end.")):
        pass


def test_checking_starts_no_program(monkeypatch):
    monkeypatch.delattr(subprocess, "Popen")
    assert check(Program("begin oops end.")).findings[0].code == "undeclared_name"


@needs_fpc
@pytest.mark.parametrize(("locale", "said"), [("es", "no encontrado"), ("pt", "não encontrado")])
def test_the_compiler_speaks_the_language_of_the_locale(locale, said):
    set_locale(locale)
    [error] = errors_in("begin oops end.")
    assert error.span.text == "oops"
    assert said in error.explanation
