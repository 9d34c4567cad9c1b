"""Compile and run a learner's program with Free Pascal, where it is installed.

Compiling can read any file and start other programs, so do it only when someone asks to run.
"""

from tutor_demo.compiler.building import Build, CompilerError, compiled, compiler_available
from tutor_demo.compiler.running import Executable, Outcome, prepare

__all__ = [
    "Build",
    "CompilerError",
    "Executable",
    "Outcome",
    "compiled",
    "compiler_available",
    "prepare",
]
