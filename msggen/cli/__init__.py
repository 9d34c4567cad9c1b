"""The `msggen` command."""

from msggen.cli.group import main

__all__ = ["main"]
