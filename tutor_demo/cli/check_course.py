"""`msggen-tutor check-course`."""

import sys
from pathlib import Path

import click

from tutor_demo.cli.guard import Guarded
from tutor_demo.cli.options import FILE, LOCALE
from tutor_demo.locales import Sentence


@click.command(
    "check-course",
    cls=Guarded,
    about=[
        Sentence(
            "Check a course of your own, and run each lesson's solution on its tests. No store is "
            "used."
        ),
        Sentence(
            "PATH is a TOML file or a folder of them. Exits 0 if the course has no faults; 2 on "
            "the first fault; and 3 if Free Pascal is not installed, so that the solutions could "
            "not be run."
        ),
    ],
    examples=["msggen-tutor check-course loops.toml"],
)
@click.argument("path", type=FILE)
@LOCALE
def check_course(path: Path) -> None:
    from tutor_demo.course.loading import CourseFiles

    sys.exit(0 if CourseFiles(path).check(click.echo) else 3)
