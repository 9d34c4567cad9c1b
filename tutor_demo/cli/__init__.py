"""The command `msggen-tutor`. Each part imports what it needs when it runs."""

from tutor_demo.cli.tutor import main

__all__ = ["main"]
