"""`msggen-tutor lsp` in a process of its own, driven by pytest-lsp's client."""

import asyncio
import json
import re
import subprocess
import sys
from contextlib import asynccontextmanager

import pytest

from msggen import Agent, Program

pytest_lsp = pytest.importorskip("pytest_lsp")
types = pytest.importorskip("lsprotocol.types")
pytestmark = pytest.mark.asyncio

COMMAND = [sys.executable, "-m", "tutor_demo", "lsp"]
URI = "untitled:hello"
CLEAN = "begin\n  writeln(1);\n  writeln(2)\nend."
NO_SEMICOLON = CLEAN.replace(";", "")
UNIT = "unit tools;\ninterface\nimplementation\nbegin\n  writeln({})\nend."
PATIENCE = 60


class Editor:
    def __init__(self, client):
        self.client = client
        self.published = asyncio.Queue()
        self.version = 0

    def open(self, text, uri=URI):
        item = types.TextDocumentItem(uri, "pascal", self.version, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def change(self, text):
        self.version += 1
        document = types.VersionedTextDocumentIdentifier(self.version, URI)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    async def next_published(self):
        return await asyncio.wait_for(self.published.get(), PATIENCE)

    async def diagnostics(self, text, uri=URI):
        self.open(text, uri)
        return list((await self.next_published()).diagnostics)

    async def fixes(self, line, uri=URI, only=None):
        cursor = types.Range(types.Position(line, 0), types.Position(line, 0))
        document, context = types.TextDocumentIdentifier(uri), types.CodeActionContext([], only)
        asked = types.CodeActionParams(document, cursor, context)
        return list(await self.client.text_document_code_action_async(asked))


@asynccontextmanager
async def editor_with(*options, encoding="utf-16", locale=None):
    client = pytest_lsp.LanguageClient()
    editor = Editor(client)
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
        lambda params: editor.published.put_nowait(params)
    )
    await client.start_io(*COMMAND, *map(str, options))
    general = types.GeneralClientCapabilities(position_encodings=[encoding])
    await client.initialize_session(
        types.InitializeParams(types.ClientCapabilities(general=general), locale=locale)
    )
    try:
        yield editor
    finally:
        await client.shutdown_session()
        await client.stop()


@pytest.mark.parametrize(
    ("editors", "start"),
    [("pt-br", "Falta algo no final da linha 2."), ("fi", "Falta algo al final de la línea 2.")],
)
async def test_the_editors_locale_comes_before_the_command_lines(editors, start):
    async with editor_with("--words", "--locale", "es", locale=editors) as editor:
        (diagnostic,) = await editor.diagnostics(NO_SEMICOLON)
    assert diagnostic.message.startswith(start)


async def test_an_error_comes_and_goes_as_one_types():
    async with editor_with("--stdio") as editor:
        [error] = await editor.diagnostics(NO_SEMICOLON)
        assert (error.code, str(error.range)) == ("missing_semicolon", "1:12-1:12")
        assert error.severity == types.DiagnosticSeverity.Error
        assert error.message.startswith("A semicolon") and error.message.endswith('Add ";".')
        editor.change(CLEAN)
        published = await editor.next_published()
        assert (published.version, list(published.diagnostics)) == (1, [])
        editor.change("begin writeln(1 / 3) end.")
        [warning] = (await editor.next_published()).diagnostics
        assert warning.severity == types.DiagnosticSeverity.Warning
        closed = types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(URI))
        editor.client.text_document_did_close(closed)
        assert not (await editor.next_published()).diagnostics
        assert await editor.fixes(0) == []


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 18), ("utf-16", 15), ("utf-32", 14)])
async def test_places_are_in_the_editors_units_and_lines(encoding, column):
    text = "{\f\u2028}\r\nbegin\rwriteln('é😀', missing)\nend."
    async with editor_with(encoding=encoding) as editor:
        [error] = await editor.diagnostics(text)
    assert str(error.range) == f"2:{column}-2:{column + 7}"


async def test_a_quick_fix_is_offered_on_its_line_and_for_the_newest_text():
    async with editor_with() as editor:
        await editor.diagnostics(NO_SEMICOLON)
        editor.change(f"\n\n{NO_SEMICOLON}")
        assert await editor.fixes(1) == []
        [fix] = await editor.fixes(3)
    [edit] = fix.edit.changes[URI]
    assert (fix.title, fix.kind) == ('Add ";".', "quickfix")
    assert (str(edit.range), edit.new_text) == ("3:12-3:12", ";")


async def test_a_related_place_is_given():
    async with editor_with() as editor:
        [error] = await editor.diagnostics("var n: integer;\nvar n: real;\nbegin end.")
    [related] = error.related_information
    assert (related.location.uri, str(related.location.range)) == (URI, "0:4-0:5")
    assert "{}" not in related.message


async def test_stale_versions_are_dropped():
    long = "var n: integer;\nbegin\n" + "  n := 1;\n" * 2000
    async with editor_with() as editor:
        editor.open(long)
        for _ in range(20):
            editor.change(long)
        editor.change(CLEAN)
        versions = []
        while editor.version not in versions:
            versions.append((await editor.next_published()).version)
    assert len(versions) < 10 and versions == sorted(versions)


async def test_a_mistake_in_a_unit_is_shown_on_its_name_until_the_unit_is_saved(tmp_path):
    unit, uri = tmp_path / "tools.pas", (tmp_path / "main é.pas").as_uri()
    unit.write_text(UNIT.format("1 2"))
    async with editor_with() as editor:
        [error] = await editor.diagnostics("uses crt, Tools;\nbegin end.", uri)
        assert str(error.range) == "0:10-0:15" and "tools.pas" in error.message
        location = error.related_information[0].location
        assert (location.uri, location.range.start.line) == (unit.as_uri(), 4)
        assert await editor.fixes(0, uri) == []
        unit.write_text(UNIT.format("1"))
        saved = types.DidSaveTextDocumentParams(types.TextDocumentIdentifier(unit.as_uri()))
        editor.client.text_document_did_save(saved)
        assert not (await editor.next_published()).diagnostics


async def test_a_unit_is_reported_while_uses_is_misspelt(tmp_path):
    (tmp_path / "tools.pas").write_text(UNIT.format("1 2"))
    async with editor_with() as editor:
        errors = await editor.diagnostics("usess tools;\nbegin end.", (tmp_path / "a.pas").as_uri())
    assert [error.code for error in errors] == ["missing_comma", "misspelt_keyword"]


async def test_the_saved_files_encoding_decides_whether_a_letter_is_one_character(tmp_path):
    text = "var c: char; { Première lettre, déjà écrite } begin c := 'é' end."
    async with editor_with() as editor:
        for encoding, errors in (("cp1252", 0), ("utf-8", 1)):
            path = tmp_path / f"{encoding}.pas"
            path.write_text(text, encoding)
            assert len(await editor.diagnostics(text, path.as_uri())) == errors


async def test_what_is_not_checked_gets_a_note_or_nothing():
    async with editor_with() as editor:
        assert await editor.diagnostics(" \n") == []
        assert await editor.diagnostics("writeln(1);", "untitled:part.inc") == []
        for name, text in {"library": "library x; begin end.", "long": "a " * 600_000}.items():
            [note] = await editor.diagnostics(text, f"untitled:{name}")
            assert (note.code, note.severity) == ("not_checked", 3)


async def message_with(*options):
    text = "begin\n" + "  writeln(1);\n" * 6 + "  writeln(2)\n" + "  writeln(1);\n" * 6 + "end."
    async with editor_with(*options) as editor:
        return (await editor.diagnostics(text))[0].message


async def test_the_place_is_said_in_words_when_asked_for():
    assert "line 8" not in await message_with()
    assert "line 8" in await message_with("--words")
    message = await message_with("--words", "--no-line-numbers")
    assert message.startswith("Something is missing") and "line 8" not in message


async def test_the_words_follow_the_users_profile_and_the_store_is_not_changed(tmp_path):
    store = tmp_path / "class.db"
    with Agent("ada", store=store, costs={"line_number": 500}) as agent:
        agent.say("See {}.", Program(CLEAN).tokens[0])
    before = store.read_bytes()
    assert "line 8" not in await message_with("--store", store, "--user", "ada")
    assert "line 8" in await message_with("--store", store, "--user", "bo")
    assert store.read_bytes() == before


async def test_only_the_kinds_of_action_that_were_asked_for_are_offered():
    kinds = [["source.fixAll"], ["quickfix.other"], ["refactor", "quickfix"], [""]]
    async with editor_with() as editor:
        await editor.diagnostics(NO_SEMICOLON)
        assert [len(await editor.fixes(1, only=only)) for only in kinds] == [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("methods", "errors", "status"),
    [
        ([], [], 1),
        (["initialize", "exit"], [None], 1),
        (["initialize", "shutdown", "exit"], [None, None], 0),
        (["initialize", "shutdown", "shutdown", "exit"], [None, None, -32600], 0),
        (["shutdown", "initialize", "exit"], [-32002, None], 1),
    ],
)
async def test_the_server_starts_and_ends_as_the_protocol_says(methods, errors, status):
    sent = ""
    for number, method in enumerate(methods):
        message = {"jsonrpc": "2.0", "method": method}
        message |= {} if method == "exit" else {"id": number}
        message |= {"params": {"capabilities": {}}} if method == "initialize" else {}
        sent += f"Content-Length: {len(json.dumps(message))}\r\n\r\n{json.dumps(message)}"
    run = subprocess.run(COMMAND, input=sent.encode(), capture_output=True, timeout=PATIENCE)
    replies = map(json.loads, re.split(rb"(?:Content-.*\r\n)+\r\n", run.stdout)[1:])
    assert [reply.get("error", {}).get("code") for reply in replies] == errors
    assert run.returncode == status


@pytest.mark.parametrize(
    ("column", "range_", "words"),
    [
        (15, "1:15-1:16", '"n" is a variable. It holds an integer.'),
        (18, "1:17-1:20", '"mod" gives the remainder'),
    ],
)
async def test_a_hover_tells_what_a_name_or_a_keyword_is(column, range_, words):
    async with editor_with() as editor:
        await editor.diagnostics("var n: integer; begin n := 1;\n  writeln('😀',n mod 2) end.")
        document = types.TextDocumentIdentifier(URI)
        hover, nothing = [
            await editor.client.text_document_hover_async(types.HoverParams(document, at))
            for at in (types.Position(1, column), types.Position(9, 0))
        ]
    assert (str(hover.range), nothing) == (range_, None)
    assert hover.contents.value.startswith(words)
