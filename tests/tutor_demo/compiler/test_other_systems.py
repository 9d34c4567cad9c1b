"""Compiling for Windows and macOS with cross compilers, and running under Wine."""

import os
import shlex
import shutil
import subprocess

import pytest

from msggen import Program
from scripts.cross_compilers import SOURCES, TARGETS, cross_compiler
from tutor_demo.compiler import Executable, building, compiler_available, prepare

pytestmark = pytest.mark.skipif(
    not (SOURCES and compiler_available()), reason="needs Free Pascal and fpc-source"
)
# What it makes is a script, which runs the real executable under Wine and moves its report.
FPC = """#!/bin/sh
[ "$1" = -PB ] && exec echo "$0"
{compiler} "$@" -omade.exe || exit
cat > program <<END
#!/bin/sh
wine "$PWD/made.exe"
code=\\$?
mv "$PWD/made.exe.report" "\\$0.report"
exit \\$code
END
chmod +x program
"""
FAILING = """var a: array[1..3] of integer; zero: integer; p: ^integer;
procedure Deep(n: longint); begin Deep(n + 1) end;
begin {} end."""


@pytest.fixture
def compile_for(tmp_path, monkeypatch):
    def use(target):
        fpc = tmp_path / "fpc"
        fpc.write_text(FPC.format(compiler=shlex.join(cross_compiler(target, tmp_path))))
        fpc.chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
        monkeypatch.setattr(building, "NEEDS_MARKS", target.endswith("darwin"))

    return use


@pytest.mark.parametrize("target", TARGETS)
def test_the_helper_units_compile_and_have_what_they_need_for_places(compile_for, target):
    compile_for(target)
    executable = prepare(Program("uses wincrt, sysutils; begin InitWinCrt; write(1) end."))
    assert isinstance(executable, Executable), executable
    if target.endswith("darwin"):
        assert "_MSGGEN_NOTE$" in executable._path.with_name("msggen_program.s").read_text()
    else:
        assert b".debug_line" in executable._path.with_name("made.exe").read_bytes()


@pytest.mark.skipif(not shutil.which("wine"), reason="needs Wine")
def test_failures_have_their_places_under_wine(compile_for, tmp_path, monkeypatch, request):
    compile_for("x86_64-win64")
    monkeypatch.setenv("WINEPREFIX", str(tmp_path / "wine"))
    monkeypatch.setenv("WINEDEBUG", "-all")
    monkeypatch.delenv("DISPLAY", raising=False)  # or it offers to download more
    request.addfinalizer(lambda: shutil.rmtree(tmp_path / "wine", ignore_errors=True))
    request.addfinalizer(lambda: subprocess.run(["wineserver", "--kill"]))
    for statement, place in [
        ("write(a[1], a[zero])", "a[zero]"),
        ("write(1 div zero)", "1 div zero"),
        ("write(p^)", "p^"),
        ("readln(zero)", "readln(zero)"),
        ("Deep(1)", "Deep(n + 1)"),
        ("getmem(p, 1500000000)", "getmem(p, 1500000000)"),
    ]:
        outcome = prepare(Program(FAILING.format(statement))).run("x\n", time_limit=None)
        assert outcome.finding and outcome.finding.span.text == place, outcome
