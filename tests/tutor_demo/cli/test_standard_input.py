"""`-` as the file of a session."""

import os
import subprocess
import sys

from click.testing import CliRunner

from tutor_demo.cli import main

DRILL = [sys.executable, "-m", "tutor_demo", "drill", "-", "--plain"]
PROGRAM = b"begin writeln('from the pipe') end."


def test_the_drill_takes_its_program_from_a_pipe_and_its_answers_from_the_terminal():
    ours, theirs = os.openpty()
    os.write(ours, b"read\nquit\n")
    name = os.ttyname(theirs)
    done = subprocess.run(
        DRILL,
        input=PROGRAM,
        capture_output=True,
        start_new_session=True,
        preexec_fn=lambda: os.open(name, os.O_RDWR),  # which makes it the session's terminal
        timeout=60,
    )
    os.close(ours)
    os.close(theirs)
    assert done.returncode == 0 and b"begin writeln('from the pipe')" in done.stdout


def test_the_drill_on_a_pipe_with_no_terminal_is_refused():
    done = subprocess.run(DRILL, input=PROGRAM, capture_output=True, start_new_session=True)
    assert done.returncode == 2 and b"need a terminal" in done.stderr


def test_the_editor_makes_no_file_called_dash(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, ["-", "--plain"], "begin end.")
    assert result.exit_code == 2 and "check -" in result.stderr
