"""The server: which document is checked when. It never compiles, and it learns nothing."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from tutor_demo.frontends.lsp.documents import Document
from tutor_demo.frontends.lsp.lifecycle import Lifecycle
from tutor_demo.frontends.lsp.messages import Wording
from tutor_demo.frontends.lsp.reviews import Remark, Reviewer
from tutor_demo.locales import set_locale, shipped_locale


class PascalServer(LanguageServer):
    protocol: Lifecycle

    def __init__(self, wording: Wording) -> None:
        # Whole texts: they are short, and pygls applies a change wrongly after a form feed.
        whole_texts = types.TextDocumentSyncKind.Full
        super().__init__("msggen-tutor", version("msggen"), whole_texts, protocol_cls=Lifecycle)
        self._wording = wording
        self._checking_thread = ThreadPoolExecutor(max_workers=1)
        self._reviews: dict[str, asyncio.Task[list[Remark]]] = {}
        """The newest review of each open document, finished or not."""

    def review(self, uri: str) -> None:
        """An earlier review never starts if it still waits, and is never published if it runs."""
        if stale := self._reviews.get(uri):
            stale.cancel()
        self._reviews[uri] = asyncio.create_task(self._review_and_publish(self._document(uri)))

    def review_all(self) -> None:
        for uri in list(self._reviews):
            self.review(uri)

    def forget(self, uri: str) -> None:
        if stale := self._reviews.pop(uri, None):
            stale.cancel()
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    async def remarks_on(self, uri: str) -> list[Remark]:
        """Those on the present text, or none if the text changes before they are ready."""
        review = self._reviews.get(uri)
        if review is None:
            return []
        await asyncio.wait([review])
        return [] if review.cancelled() else review.result()

    async def hover(self, uri: str, position: types.Position) -> types.Hover | None:
        if uri not in self._reviews:
            return None
        work = self._checking_thread.submit(self._reviewer.hover, self._document(uri), position)
        return await asyncio.wrap_future(work)

    @property
    def _reviewer(self) -> Reviewer:
        return Reviewer(self._wording, self.workspace.position_codec)

    def _document(self, uri: str) -> Document:
        opened = self.workspace.get_text_document(uri)
        return Document(uri, opened.version, opened.source)

    async def _review_and_publish(self, document: Document) -> list[Remark]:
        work = self._checking_thread.submit(self._reviewer.review, document)
        remarks = await asyncio.wrap_future(work)
        diagnostics = [remark.diagnostic for remark in remarks]
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(document.uri, diagnostics, document.version)
        )
        return remarks


def _initialized(_: PascalServer, params: types.InitializeParams) -> None:
    if locale := shipped_locale(params.locale or ""):
        set_locale(locale)


def _edited(
    server: PascalServer,
    params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams,
) -> None:
    server.review(params.text_document.uri)


def _saved(server: PascalServer, _: types.DidSaveTextDocumentParams) -> None:
    server.review_all()  # the file may be a unit that the others use


def _closed(server: PascalServer, params: types.DidCloseTextDocumentParams) -> None:
    server.forget(params.text_document.uri)


async def _quick_fixes(
    server: PascalServer, params: types.CodeActionParams
) -> list[types.CodeAction]:
    """The fixes on the lines asked about, so that nobody must put the cursor in a gap."""
    only = params.context.only
    if only and not {types.CodeActionKind.Empty, types.CodeActionKind.QuickFix} & set(only):
        return []
    first, last = params.range.start.line, params.range.end.line
    return [
        quick_fix
        for diagnostic, quick_fix in await server.remarks_on(params.text_document.uri)
        if quick_fix and diagnostic.range.start.line <= last and first <= diagnostic.range.end.line
    ]


async def _hover(server: PascalServer, params: types.HoverParams) -> types.Hover | None:
    return await server.hover(params.text_document.uri, params.position)


def serve(wording: Wording) -> int:
    """Talk to an editor on standard input and output until it leaves, and give the exit code."""
    server = PascalServer(wording)
    server.feature(types.INITIALIZE)(_initialized)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(_edited)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_edited)
    server.feature(types.TEXT_DOCUMENT_DID_SAVE)(_saved)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_closed)
    kinds = types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix])
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds)(_quick_fixes)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    server.start_io()
    return server.protocol.exit_code
