"""The tutor for a learner's own file."""

from contextlib import suppress
from pathlib import Path

from msggen import Synthesiser
from tutor_demo.checker import Finding, Report
from tutor_demo.compiler import Executable, Outcome
from tutor_demo.dialogs.forms import Notice
from tutor_demo.editor.files import SourceFile, rescued_copies
from tutor_demo.locales import Sentence, tr
from tutor_demo.memory.resilient_agent import ResilientAgent
from tutor_demo.pointing.clock import Now
from tutor_demo.session.saving import FileSaver
from tutor_demo.session.tutor import Tutor


class FileTutor(Tutor):
    activity = "tutor"
    explains_at_once_by_default = True
    saver: FileSaver

    def __init__(
        self,
        file: SourceFile,
        agent: ResilientAgent,
        synthesiser: Synthesiser,
        now: Now,
        *,
        until_next_query: bool,
    ) -> None:
        super().__init__(agent, synthesiser, now, until_next_query=until_next_query)
        file = self._as_confirmed(file)
        self.saver = FileSaver(self, file)
        self.load(file.text, file.name)
        self._from_last_run: Finding | None = None
        self._doubts: list[Finding] = []

    @property
    def title(self) -> str:
        name = self.saver.name
        return tr("{name} (not saved)", name=name) if self.saver.unsaved else name

    @property
    def introduction(self) -> str:
        if self.explains_at_once:
            return tr("Ask what is wrong. I name the place and explain, and I can often fix it.")
        return tr("Ask what is wrong. I name the place; when you get there, I explain.")

    @property
    def idle_notice(self) -> Notice:
        task = tr("Edit your program.") if self.draft.text.strip() else tr("Write your program.")
        return Notice(task, tip=self.tip(Sentence("{check} to ask what is wrong.")))

    @property
    def folder(self) -> Path | None:
        folder = self.saver.file.path.parent
        return folder if folder.is_dir() else None

    def begin(self) -> None:
        file, remarks = self.saver.file, []
        if file.data is None:
            remarks.append(
                tr("There is no file {name} yet. Saving will make it.", name=file.path.name)
            )
        if copies := rescued_copies(file.path):
            remarks.append(tr("Work that you did not save is in {files}.", files=", ".join(copies)))
        self.tell(self.idle_notice.headline, " ".join(remarks), self.idle_notice.tip)

    def close(self) -> str:
        return "" if self.finished else self.saver.rescue()

    def locale_changed(self) -> None:
        self._from_last_run, self._doubts = None, []
        super().locale_changed()

    def ask(self) -> None:
        """Among several warnings, asking again turns to the next one."""
        if len(self._doubts) > 1 and self._finding in self._doubts:
            self.move_on()
            self.check()
        else:
            super().ask()

    def checked(self, report: Report) -> None:
        self._doubts = []
        if report.errors:
            self.point_at(report.errors[0])
            return
        earlier = self._from_last_run
        # A finding in a unit is not repeated, since that file may have been mended.
        if earlier and earlier.span.program == self.draft.program:
            self._doubts.append(earlier)
        self._doubts += report.findings
        if self._doubts:
            self._point_at_next_doubt()
        elif report.declined:
            tip = self.tip(Sentence("{run} to let the compiler look."))
            self.tell(tr("I cannot check this program."), report.declined, tip)
        else:
            tip = self.tip(Sentence("{run} to run your program."))
            if self.last_trace:
                tip = self.tip(
                    Sentence(
                        "{step} to see what it did, or {ask} and ask why it printed something."
                    )
                )
            doubt = tr("I check the Pascal. I cannot tell if the results are those that you want.")
            self.tell(tr("I can find nothing wrong."), doubt, tip)

    def execute(self, executable: Executable, typed: str | None) -> Outcome:
        return executable.run_in_terminal(typed, folder=self.folder)

    def refused(self, finding: Finding) -> None:
        self._from_last_run = finding
        super().refused(finding)

    def ran(self, outcome: Outcome) -> None:
        self._from_last_run = outcome.finding
        super().ran(outcome)

    def _as_confirmed(self, file: SourceFile) -> SourceFile:
        """Apply an earlier answer about the file's encoding, or replace it by a surer one."""
        encoding = self.preferences.encoding_of(file.path)
        if encoding and file.format.guessed:
            with suppress(UnicodeError):  # the file has been replaced since
                return file.read_as(encoding)
        elif encoding and file.format.line_bytes:  # a code page that was named with --encoding
            self.preferences.remember_encoding(file.path, file.format.encoding)
        return file

    def _point_at_next_doubt(self) -> None:
        doubts = self._doubts
        at = (doubts.index(self._finding) + 1) % len(doubts) if self._finding in doubts else 0
        if len(doubts) == 1:
            self.point_at(doubts[0])
        else:
            context = tr(
                "({number} of {total} things to look at; {check} for the next.)",
                number=at + 1,
                total=len(doubts),
                check=self.display.how("check"),
            )
            self.point_at(doubts[at], context)
