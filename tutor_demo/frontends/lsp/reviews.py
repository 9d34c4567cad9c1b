"""What the tutor has to say of one document, in the protocol's terms."""

from typing import NamedTuple

from lsprotocol import types
from pygls.workspace import PositionCodec

from msggen import Error, Program, Span
from tutor_demo.checker import Finding, check
from tutor_demo.frontends.lsp.documents import Document
from tutor_demo.frontends.lsp.messages import Wording
from tutor_demo.locales import tr, tr_in
from tutor_demo.locales.library_errors import explained
from tutor_demo.pointing.findings import note_on

_SOURCE = "msggen"
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_START = types.Range(types.Position(0, 0), types.Position(0, 0))


class Remark(NamedTuple):
    diagnostic: types.Diagnostic
    quick_fix: types.CodeAction | None = None


class Reviewer(NamedTuple):
    wording: Wording
    codec: PositionCodec
    """Counts columns in the units that the editor asked for."""

    def review(self, document: Document) -> list[Remark]:
        if not document.is_checked:
            return []
        try:
            program = document.program()
            report = check(program, document.path.parent if document.path else None)
        except Error as error:
            return [_not_checked(explained(error))]
        if report.declined:
            return [_not_checked(report.declined)]
        return [self._remark(finding, program, document.uri) for finding in report.findings]

    def hover(self, document: Document, position: types.Position) -> types.Hover | None:
        """What the tutor would say if it were asked what the word or sign there is."""
        from tutor_demo.questions.answers import Oracle  # it would slow the server's start

        try:
            program = document.program()
            line = program.line(position.line + 1)
            in_line = types.Position(0, position.character)
            column = self.codec.position_from_client_units([line.text], in_line).character
            token = program.at(line.line, column + 1)
        except Error:
            return None
        folder = document.path.parent if document.path else None
        oracle = Oracle(program, folder, numbers="line_numbers" in self.wording.channels)
        if not token.text.strip() or not (answer := oracle.about(token)):
            return None
        contents = types.MarkupContent(types.MarkupKind.PlainText, answer.text)
        return types.Hover(contents, self._range(token))

    def _remark(self, finding: Finding, program: Program, uri: str) -> Remark:
        place = _use_of_unit(program, finding.file.stem) if finding.file else finding.span
        diagnostic = types.Diagnostic(
            self._range(place),
            self.wording.message(finding),
            _SEVERITIES[finding.severity],
            code=finding.code,
            source=_SOURCE,
            related_information=self._related(finding, uri) or None,
        )
        # A unit was read from its file, and the editor may hold a newer text of it.
        if finding.fix is None or finding.file:
            return Remark(diagnostic)
        edit = types.TextEdit(self._range(finding.fix.span), finding.fix.text)
        quick_fix = types.CodeAction(
            finding.repair,
            types.CodeActionKind.QuickFix,
            diagnostics=[diagnostic],
            edit=types.WorkspaceEdit(changes={uri: [edit]}),
        )
        return Remark(diagnostic, quick_fix)

    def _related(self, finding: Finding, uri: str) -> list[types.DiagnosticRelatedInformation]:
        places = []
        if finding.file:
            uri = finding.file.absolute().as_uri()
            places.append((finding.span, finding.explanation))
        if finding.related is not None and finding.related_note:
            here = tr_in("in a note", "at this place")
            note = note_on(finding.related, finding.related_note, self.wording.channels, here)
            places.append((finding.related, note))
        return [
            types.DiagnosticRelatedInformation(types.Location(uri, self._range(span)), note)
            for span, note in places
        ]

    def _range(self, span: Span) -> types.Range:
        end = span.program.span(span.end, span.end)
        return types.Range(self._position(span), self._position(end))

    def _position(self, span: Span) -> types.Position:
        """pygls would split the lines itself, also at a form feed, where no editor does."""
        before = span.program.text[span.program.line(span.line).start : span.start]
        return types.Position(span.line - 1, self.codec.client_num_units(before))


def _not_checked(reason: str) -> Remark:
    severity = types.DiagnosticSeverity.Information
    message = tr("This program is not checked.") + " " + reason
    return Remark(types.Diagnostic(_START, message, severity, code="not_checked", source=_SOURCE))


def _use_of_unit(program: Program, name: str) -> Span:
    """The unit's name or, if only another unit names it, `uses`, which may be misspelt."""
    for word in (name.lower(), "uses"):
        for token in program.tokens:
            if token.text.lower() == word:
                return token
    return program.span(0, 0)
