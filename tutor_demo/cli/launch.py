"""From the command line's options to a running session, and safely out of it again."""

import errno
import io
import os
import signal
import stat
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import cast

import click

from msggen import (
    CHANNELS,
    Channel,
    Program,
    Synthesiser,
    UsageError,
    default_store,
    displayable,
)
from tutor_demo.cli.garbage import loaded_for_good
from tutor_demo.cli.inputs import STANDARD_INPUT
from tutor_demo.editor.files import SourceFile
from tutor_demo.frontends.plain import Plain
from tutor_demo.locales import LocaleError, current_locale, set_locale, tr
from tutor_demo.memory.preferences import Preferences
from tutor_demo.memory.resilient_agent import AgentSettings, ResilientAgent
from tutor_demo.session.base import Session
from tutor_demo.speech.ears import Ears
from tutor_demo.speech.prose import spoken_prose


@dataclass
class Launch:
    user: str | None
    store: str | None
    learner: str
    grammar: str
    channels: str | None
    explore: float
    threshold: float
    speak: bool | None
    rate: int | None
    voice: str | None
    listen: bool
    speech_model: str | None
    plain: bool
    encoding: str | None
    crowd: bool = True

    def tutor(self, path: Path, *, until_next_query: bool) -> None:
        from tutor_demo.session.file_tutor import FileTutor

        file = SourceFile.open(path, self.encoding)
        self._run_session(
            partial(FileTutor, file, now=time.monotonic, until_next_query=until_next_query)
        )

    def course(self, path: Path | None, *, until_next_query: bool) -> None:
        """The built-in lessons, or those at `path`."""
        from tutor_demo.course.lessons import BUILT_IN
        from tutor_demo.course.loading import CourseFiles, built_in_course
        from tutor_demo.course.old_lessons import copy_old_lessons
        from tutor_demo.course.tutor import CourseTutor

        own = CourseFiles(path) if path else None

        def session(agent: ResilientAgent, synthesiser: Synthesiser) -> Session:
            say = partial(print, file=sys.stderr, flush=True)
            course = own.course_for(agent.store, say) if own else built_in_course()
            if course.name == BUILT_IN:
                copy_old_lessons(agent.store, course)
            return CourseTutor(
                course, agent, synthesiser, time.monotonic, until_next_query=until_next_query
            )

        self._run_session(session)

    def search(
        self, activity: Callable[..., Session], path: str | None, language: str | None
    ) -> None:
        """A drill or a study, which takes a program and its name first."""
        program, name = self._program_to_search(path, language)
        self._run_session(partial(activity, program, name, now=time.monotonic))

    def _program_to_search(self, path: str | None, language: str | None) -> tuple[Program, str]:
        """The file and its name, or the sample and its name."""
        if path == STANDARD_INPUT:
            program = Program.read(sys.stdin.buffer, self.encoding, language)
            _turn_to_the_keyboard()
            return program, tr("standard input")
        if path is not None:
            return Program.read(path, self.encoding, language), Path(path).name
        if language not in (None, "pascal"):
            raise UsageError(tr("The sample is Pascal. With --language, also name a file."))
        sample = files("tutor_demo.session").joinpath("marks.pas")
        return Program(sample.read_text("utf-8")), sample.name

    def _run_session(self, make: Callable[[ResilientAgent, Synthesiser], Session]) -> None:
        if not self.plain and not _is_terminal():
            raise UsageError(
                tr(
                    "The full screen needs a terminal. Add --plain to work line by line, "
                    'or use "msggen-tutor check FILE" in a script.'
                )
            )
        synthesiser = Synthesiser(time.monotonic, locale=current_locale())
        synthesiser.switch(bool(self.speak))
        with loaded_for_good():
            agent = ResilientAgent(self._settings(), require_store=self.store is not None)
        with closing(agent):
            self._apply_preferences(agent, synthesiser)
            session = make(agent, synthesiser)
            # A closed window or a shutdown then passes through `finally`, which keeps the work.
            for name in {"SIGHUP", "SIGTERM"} & set(signal.Signals.__members__):
                signal.signal(signal.Signals[name], lambda number, _: sys.exit(128 + number))
            try:
                self._present(session)
            finally:
                parting = session.close()
                synthesiser.stop()
                with suppress(OSError):
                    for line in parting.split("\n") if parting else ():
                        print(displayable(line), flush=True)
            try:
                synthesiser.speak(*spoken_prose(parting))
                synthesiser.wait()
            finally:
                synthesiser.stop()

    def _settings(self) -> AgentSettings:
        store = str(default_store()) if self.store is None else self.store
        if self.user is None and _is_shared_with_us(store):
            raise UsageError(
                tr(
                    "{store} is shared by another account, so say who you are with --user NAME. "
                    "Work that was done with no name is under --user default.",
                    store=store,
                )
            )
        settings = AgentSettings(
            "default" if self.user is None else self.user,
            store,
            self.learner,
            self.grammar,
            explore=self.explore,
            threshold=self.threshold,
            crowd=self.crowd,
        )
        if self.channels is None:
            return settings
        names = {name.strip().lower().replace("-", "_") for name in self.channels.split(",")}
        # The agent refuses a name that is no channel.
        return replace(settings, channels=cast(frozenset[Channel], frozenset(names - {"", "none"})))

    def _apply_preferences(self, agent: ResilientAgent, synthesiser: Synthesiser) -> None:
        """What the learner chose last time holds, unless the command line says otherwise."""
        preferences, usual = Preferences(agent.store), agent.settings.channels
        source = click.get_current_context().get_parameter_source("locale")
        if preferences.locale and source is not click.core.ParameterSource.COMMANDLINE:
            with suppress(LocaleError):  # its folder may be on another computer
                set_locale(preferences.locale)
                agent.follow_locale()
        if self.channels is None:
            agent.use(frozenset(c for c in CHANNELS if preferences.is_on(c, c in usual)))
        preferences.tune(synthesiser)
        if self.rate is not None:
            preferences.choose_rate(synthesiser, self.rate)
        if self.voice is not None:
            preferences.choose_voice(synthesiser, self.voice)
        if self.speak is None:
            with suppress(UsageError):  # this computer may have no synthesiser
                synthesiser.switch(preferences.is_on("speech", False))

    def _present(self, session: Session) -> None:
        ears = None
        if self.listen or self.speech_model:
            ears = Ears(self.speech_model, partial(_report, session.synthesiser))
        if self.plain:
            Plain(session, sys.stdin or io.StringIO(), sys.stdout, ears).run()
            return
        import asyncio

        from tutor_demo.frontends.screen.app import Screen

        try:
            with suppress(EOFError):
                asyncio.run(Screen(session, ears=ears).run())
        except OSError as error:
            if error.errno != errno.EIO:  # which means that the terminal has gone
                raise


def _is_shared_with_us(store: str) -> bool:
    """Everyone who gave no name there would be one learner."""
    with suppress(OSError, ValueError, RuntimeError):
        status = Path(store).expanduser().stat()
        if sys.platform != "win32" and status.st_uid != os.geteuid():
            return bool(status.st_mode & (stat.S_IWGRP | stat.S_IWOTH))
    return False


def _turn_to_the_keyboard() -> None:
    """Standard input held the program, so the answers come from the terminal, as in a pager."""
    try:
        keyboard = Path("CON" if os.name == "nt" else "/dev/tty").open(errors="replace")  # noqa: SIM115
    except OSError:
        raise UsageError(
            tr(
                "With the program on standard input, the answers need a terminal. "
                "Name a file instead."
            )
        ) from None
    sys.stdin = keyboard


def _report(synthesiser: Synthesiser, words: str) -> None:
    print(displayable(words), file=sys.stderr, flush=True)
    synthesiser.speak(words)


def _is_terminal() -> bool:
    attached = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return attached and os.environ.get("TERM") != "dumb"
