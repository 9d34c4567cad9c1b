"""What a program cannot do to the computer: fill its disk, live on, or spoil its terminal."""

import os
import re
import select
import subprocess
import sys

import pytest

from msggen import Program
from tutor_demo.compiler import compiler_available, prepare

pytestmark = pytest.mark.skipif(
    os.name != "posix" or not compiler_available(), reason="needs Free Pascal and a shell"
)
WRITER = "uses sysutils; var f: text; n: longint; line: ansistring;\nbegin\n{}\nend."
LONG_LINE = "line := stringofchar('x', 100000);"
STARTER = "uses unix; begin fpsystem('(echo started; exec sleep 60) >lifeline &'); {} end."


def bytes_in(folder):
    return sum(path.stat().st_size for path in folder.rglob("*"))


@pytest.mark.parametrize(
    ("start", "body"),
    [
        ("assign(f, 'a.txt'); rewrite(f);", "writeln(f, line)"),
        ("", "assign(f, inttostr(n)); rewrite(f); writeln(f, line); close(f)"),
        ("mkdir('a');", "assign(f, 'a/' + inttostr(n)); rewrite(f); writeln(f, line); close(f)"),
    ],
    ids=["one file", "many files", "a new folder"],
)
def test_a_program_that_writes_on_and_on_is_stopped_in_its_loop(tmp_path, start, body):
    loop = f"while n < 5000 do begin inc(n); {body} end"
    executable = prepare(Program(WRITER.format(LONG_LINE + start + loop)))
    outcome = executable.run(folder=tmp_path, time_limit=None)
    assert "wrote more than 100 MB" in outcome.summary
    assert outcome.finding.span.text == "while n < 5000"
    assert bytes_in(tmp_path) < 400_000_000


def test_a_file_outside_the_programs_folder_cannot_grow_without_end(tmp_path):
    start = f"{LONG_LINE} assign(f, '{tmp_path}/a.txt'); rewrite(f);"
    executable = prepare(Program(WRITER.format(f"{start} for n := 1 to 5000 do writeln(f, line)")))
    outcome = executable.run(time_limit=None)
    assert (outcome.finding.code, outcome.finding.span.text) == ("file_error", "writeln(f, line)")
    assert bytes_in(tmp_path) <= 200_000_000


def test_what_is_in_the_folder_already_does_not_count(tmp_path):
    with (tmp_path / "film").open("wb") as film:
        film.truncate(500_000_000)
    executable = prepare(Program("uses sysutils; begin sleep(200) end."))
    assert executable.run(folder=tmp_path).exit_code == 0


@pytest.fixture
def lifeline(tmp_path):
    """A pipe that the program's child holds open. Gives what is read next, or b"" at its end."""
    os.mkfifo(tmp_path / "lifeline")
    pipe = os.open(tmp_path / "lifeline", os.O_RDONLY | os.O_NONBLOCK)
    yield (
        lambda seconds=30: os.read(pipe, 99) if select.select([pipe], [], [], seconds)[0] else None
    )
    os.close(pipe)


@pytest.mark.parametrize("is_stopped", [True, False])
def test_a_child_ends_with_the_program(tmp_path, lifeline, is_stopped):
    rest = "repeat until false" if is_stopped else "fpsystem('while [ ! -e go ]; do :; done')"

    def interrupted():
        if lifeline(0):
            (tmp_path / "go").touch()
        return is_stopped and (tmp_path / "go").exists()

    outcome = prepare(Program(STARTER.format(rest))).run(folder=tmp_path, interrupted=interrupted)
    assert outcome.exit_code == (None if is_stopped else 0)
    assert lifeline() == b""


def test_a_child_ends_when_the_tutor_is_killed(tmp_path, lifeline):
    (tmp_path / "mine.pas").write_text(STARTER.format("repeat until false"))
    command = [sys.executable, "-m", "tutor_demo", "run", tmp_path / "mine.pas"]
    settings = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, env=settings) as tutor:
        assert lifeline() == b"started\n"
        tutor.kill()
    assert lifeline() == b""


def test_what_a_program_has_switched_in_the_terminal_is_switched_back(tmp_path):
    (tmp_path / "mine.pas").write_text("begin write(#27'[8m'#27'[?25l'#27'[?1000h'#27'(0') end.")
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "tutor_demo", "run", tmp_path / "mine.pas"]
    subprocess.run(command, stdin=theirs, stdout=theirs, env=os.environ | {"TERM": "xterm"})
    shown = os.read(ours, 9999).decode()
    os.close(ours)
    os.close(theirs)
    settings = [r"\[(\d*)m", r"\[\?25([hl])", r"\[\?1000([hl])", r"\((.)"]
    assert [re.findall(f"\x1b{each}", shown)[-1] for each in settings] == ["0", "h", "l", "B"]
