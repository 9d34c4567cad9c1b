"""Running the learner's program, with the real compiler and a real pseudo-terminal."""

import os
import select
import shutil
import subprocess
import sys

import pytest

needs_fpc = pytest.mark.skipif(not shutil.which("fpc"), reason="needs Free Pascal")
COMMAND = [sys.executable, "-m", "tutor_demo"]
# Makes the terminal on standard input the controlling one, so that Ctrl+C raises a signal.
IN_TERMINAL = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"


@pytest.fixture
def real_terminal(tmp_path):
    if os.name != "posix":
        pytest.skip("needs a pseudo-terminal")
    ours, theirs = os.openpty()
    path = tmp_path / "hello.pas"
    started = []

    def exchange(keys, awaited):
        os.write(ours, keys)
        seen = b""
        while awaited not in seen:
            assert select.select([ours], [], [], 30)[0], seen
            seen += os.read(ours, 65536)

    def start(text):
        path.write_text(text)
        command = [sys.executable, "-c", IN_TERMINAL, *COMMAND, path]
        started.append(subprocess.Popen(command, stdin=theirs, env=os.environ | {"TERM": "xterm"}))
        exchange(b"", b"Help")
        return started[0], path, exchange

    yield start
    for process in started:
        process.kill()
        process.wait()
    os.close(ours)
    os.close(theirs)


@needs_fpc
@pytest.mark.parametrize("uses", ["", "uses crt;"])
def test_an_endless_loop_is_interrupted_and_the_editor_comes_back(real_terminal, uses):
    text = f"{uses} begin writeln(111 * 111); while true do begin end end."
    process, path, exchange = real_terminal(text)
    exchange(b" \x12", b"12321")
    exchange(b"\x03", b"go back")
    exchange(b"\r", b"stopped")
    exchange(b"\x11", b"Save them")
    exchange(b"s", b"\x1b[?1049l")
    assert process.wait(30) == 0
    assert path.read_text() == f" {text}"


def test_a_tutor_that_is_told_to_end_keeps_the_unsaved_work(real_terminal):
    process, path, exchange = real_terminal("end.")
    exchange(b"x", b"saved")
    process.terminate()
    exchange(b"", b"rescued")
    assert path.with_name("hello.rescued.pas").read_text() == "xend."


@needs_fpc
def test_in_a_pipe_a_program_gets_its_own_input_and_not_the_commands(tmp_path):
    path = tmp_path / "hello.pas"
    path.write_text("var a, b: integer; begin readln(a, b); writeln(a div b) end.")
    typed = "run 8642 2\nrun 1 0\nread 1\n"
    done = subprocess.run([*COMMAND, path, "--plain"], input=typed, capture_output=True, text=True)
    assert "4321\nYour program has finished" in done.stdout
    assert "divided by zero" in done.stdout
    assert done.stdout.endswith("end.\n")


@needs_fpc
def test_an_error_that_only_the_compiler_finds_is_pointed_at(editor):
    tutor = editor("uses nosuchunit; {$macro on}\nbegin\nend.", at_once=False)
    tutor.press("c-end", "f5")
    place = tutor.message.references[0].span
    assert place.text == "nosuchunit"
    assert "Free Pascal says" not in tutor.words
    tutor.press("f4")
    assert "Free Pascal says" in tutor.words
    tutor.press("c-end", "f2")
    assert tutor.message.references[0].span == place


@needs_fpc
def test_a_failure_at_run_time_is_pointed_at_until_the_program_changes(tmp_path):
    path = tmp_path / "hello.pas"
    path.write_text("var a: array[1..3] of byte; i: byte;\nbegin\n  readln(i);\n  a[i] := 1\nend.")
    typed = "run 4\ncheck\nhint\nreplace 4 a[1] := i\ncheck\n"
    done = subprocess.run([*COMMAND, path, "--plain"], input=typed, capture_output=True, text=True)
    assert done.stdout.count("out of range") == 3
    assert done.stdout.index("4:   a[i] := 1") < done.stdout.index("nothing wrong")


@needs_fpc
def test_a_unit_beside_the_file_is_compiled_and_its_mistakes_are_named(tmp_path):
    path, unit = tmp_path / "hello.pas", tmp_path / "mine.pas"
    path.write_text("uses mine; begin writeln(answer) end.")
    command = [*COMMAND, path, "--plain"]
    for value, expected in [("6 * 7;", "42"), ("6 * ;", "mine.pas")]:
        unit.write_text(f"unit mine; interface const answer = {value} implementation end.")
        done = subprocess.run(command, input="run\n", capture_output=True, text=True)
        assert expected in done.stdout


def test_with_no_compiler_the_key_says_what_to_install(editor, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    tutor = editor("begin end.")
    tutor.press("f5")
    assert "fpc" in tutor.words


def test_asking_what_is_wrong_starts_no_program(editor, broken, monkeypatch):
    monkeypatch.setattr(subprocess, "Popen", None)
    tutor = editor(broken)
    tutor.press("f2", "f4")
    tutor.type(":")
    tutor.press("f2")
    assert "nothing wrong" in tutor.words
