"""What a confined program can reach. Each load is bounded, and each target is the test's own."""

import io
import shutil
import socket
import subprocess
import tarfile
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from msggen import Program
from tutor_demo.checker import Finding
from tutor_demo.compiler import prepare
from tutor_demo.compiler.confinement import MOST_PROCESSES, confined, unconfined

TRIAL = ["bwrap", "--unshare-all", "--unshare-user", "--disable-userns", "--bind", "/", "/"]
needs_bubblewrap = pytest.mark.skipif(
    not (shutil.which("fpc") and shutil.which("bwrap"))
    or subprocess.run([*TRIAL, "--proc", "/proc", "true"], capture_output=True).returncode != 0,
    reason="needs Free Pascal and a bubblewrap that works",
)
pytestmark = needs_bubblewrap


def run(text, confine=confined, **settings):
    return prepare(Program(text), confine=confine).run(**settings)


def inside_and_outside(text):
    return run(text).output.strip(), run(text, unconfined).output.strip()


@pytest.fixture
def shared():
    """A folder that every account may use, so that only the confinement keeps a program out."""
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        Path(folder, "secret.inc").write_text("'sesame'")
        yield Path(folder)


def test_a_failure_and_an_endless_loop_keep_their_places():
    failed = run("var n: byte;\nbegin\n  read(n);\n  write(6 div n)\nend.", typed="0\n")
    assert (failed.finding.code, failed.finding.span.line) == ("division_by_zero", 4)
    stopped = run("var n: byte;\nbegin\n  n := 1;\n  while n > 0 do n := 2\nend.", time_limit=1)
    assert (stopped.finding.code, stopped.finding.span.line) == ("stopped", 4)


def test_the_compiler_sees_no_other_file(shared):
    program = Program(f"begin write({{$i {shared}/secret.inc}}) end.")
    assert prepare(program).run().output == "sesame"
    assert isinstance(prepare(program, confine=confined), Finding)


def test_the_program_can_neither_read_nor_write_another_file(shared):
    text = f"""{{$I-}} var f: text; begin
        assign(f, '{shared}/secret.inc'); reset(f); write(ioresult = 0);
        assign(f, '{shared}/new'); rewrite(f); write(ioresult = 0) end."""
    assert inside_and_outside(text) == ("FALSEFALSE", "TRUETRUE")


def test_the_environment_is_hidden(monkeypatch):
    monkeypatch.setenv("MARKS_PASSWORD", "sesame")
    text = """{$I-} var f: text; c: char; i: byte; begin
        for i := 1 to 2 do begin
          if i = 1 then assign(f, '/proc/self/environ') else assign(f, '/proc/1/environ');
          reset(f);
          if ioresult = 0 then while not eof(f) do begin read(f, c); write(c) end
        end end."""
    assert "PATH=" in (output := run(text).output) and "sesame" not in output


def test_there_is_no_network():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        text = f"""uses sockets; var a: TInetSockAddr; begin
            a.sin_family := AF_INET; a.sin_port := htons({listener.getsockname()[1]});
            a.sin_addr := StrToNetAddr('127.0.0.1');
            write(fpConnect(fpSocket(AF_INET, SOCK_STREAM, 0), @a, sizeof(a))) end."""
        assert inside_and_outside(text) == ("-1", "0")


def test_processes_are_limited():
    text = """uses baseunix, sysutils; var i, made: longint; begin
        made := 0;
        for i := 1 to 20 do
          case fpFork of 0: begin sleep(3000); fpExit(0) end; -1: ; else inc(made) end;
        write(made) end."""
    assert 0 < int(run(text).output) < MOST_PROCESSES


def test_a_process_that_leaves_its_group_ends_with_the_run():
    text = """uses baseunix, sysutils; begin
        fpSignal(SIGINT, SignalHandler(SIG_IGN));
        if fpFork = 0 then begin fpSetsid; write(paramstr(0)); flush(output) end;
        sleep(30000) end."""
    name = run(text, time_limit=1).output.encode()
    assert name.endswith(b"program.exe")
    for _ in range(100):
        if not any(name in command for command in running_commands()):
            return
        time.sleep(0.05)
    raise AssertionError("It is still running.")


def running_commands():
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            yield path.read_bytes()


def test_memory_is_limited():
    text = "var p: pointer; begin getmem(p, 700000000); write('got it') end."
    assert run(text).finding.code == "out_of_memory"
    assert run(text, unconfined).output == "got it"


def test_the_disk_is_limited_even_for_files_with_no_name():
    text = """uses baseunix; var block: array[1..1000000] of byte; i, j, f, total: longint; begin
        total := 0;
        for i := 1 to 4 do begin
          f := fpOpen('big', O_WRONLY or O_CREAT); fpUnlink('big');
          for j := 1 to 20 do if fpWrite(f, block, sizeof(block)) > 0 then inc(total)
        end;
        write(total) end."""
    assert 50 < int(run(text).output) < 70


def test_only_plain_files_come_out(tmp_path, shared):
    for name in ("old", "erased"):
        (tmp_path / name).write_text(name)
    text = f"""uses baseunix; begin
        fpRename('old', 'new'); fpUnlink('erased'); fpMkfifo('pipe', &600);
        fpSymlink('{shared}/secret.inc', 'link') end."""
    run(text, folder=tmp_path)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"new": "old"}


def test_a_forged_archive_writes_nowhere_else(tmp_path, shared):
    (work := tmp_path / "work").mkdir()
    with confined(["true"], work, work) as command:
        archive = command[command.index("--bind") + 1]
        with tarfile.open(archive, "w", format=tarfile.USTAR_FORMAT) as forged:
            for name in (f"{shared}/new", f"{work}/../new", f"{work}/..", f"{work}/kept"):
                forged.addfile(tarfile.TarInfo(name), io.BytesIO())
    assert [path.name for path in tmp_path.rglob("*")] == ["work", "kept"]
    assert not (shared / "new").exists()
