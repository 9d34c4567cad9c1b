"""Real files of one language, from a folder that the command line names."""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks.corpus import readable
from msggen import LANGUAGES, Program
from msggen.source.catalogue import language_of_file


def folder_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("language", choices=LANGUAGES)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--files", type=int, default=200, help="take at most this many")
    parser.add_argument("--seed", type=int, default=0)
    return parser


def programs_in(arguments: argparse.Namespace) -> Iterator[tuple[Path, Program]]:
    """A random choice of the folder's files in the language. Under cpp, that includes `.h`."""
    language = arguments.language
    paths = [
        path
        for path in sorted(arguments.folder.rglob("*"))
        if language_of_file(path, "") == language or (language, path.suffix) == ("cpp", ".h")
        if path.is_file() and path.stat().st_size > 100
    ]
    random.Random(arguments.seed).shuffle(paths)
    for path, program in readable(paths[: arguments.files]):
        yield path, Program(program.text, language)
