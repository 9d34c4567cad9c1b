import subprocess

import pytest

from msggen import Program
from tutor_demo.checker import check
from tutor_demo.compiler import CompilerError, compiled, compiler_available

needs_fpc = pytest.mark.skipif(not compiler_available(), reason="Free Pascal is not installed")


def output_of(text):
    with compiled(Program(text)) as build:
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
