"""SARIF 2.1, the JSON format in which many tools report."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

import msgspec

from msggen.diagnostics.diagnostic import Diagnostic
from msggen.diagnostics.lines import Lines
from msggen.diagnostics.tracebacks import path_of

_SIGN_OF_SARIF = re.compile(r'sarif|"runs"\s*:|"version"\s*:\s*"2\.1', re.IGNORECASE)
_UNITS = {"utf16CodeUnits": ("utf-16",), "unicodeCodePoints": ("characters",)}
_PLACEHOLDER = re.compile(r"\{(\d{1,3})\}")


class _Part(msgspec.Struct, rename="camel"):
    pass


class _Text(_Part):
    text: str = ""
    id: str = ""
    arguments: list[str] = msgspec.field(default_factory=list)


class _Address(_Part):
    uri: str = ""
    uri_base_id: str = ""
    index: int = -1


class _Region(_Part):
    start_line: int = 0
    start_column: int | None = None


class _Physical(_Part):
    artifact_location: _Address = msgspec.field(default_factory=_Address)
    region: _Region = msgspec.field(default_factory=_Region)


class _Location(_Part):
    physical_location: _Physical = msgspec.field(default_factory=_Physical)
    message: _Text = msgspec.field(default_factory=_Text)


class _Result(_Part):
    message: _Text
    level: str = "warning"
    rule_id: str | None = None
    locations: list[_Location] = msgspec.field(default_factory=list)
    related_locations: list[_Location] = msgspec.field(default_factory=list)


class _Rule(_Part):
    id: str = ""
    message_strings: dict[str, _Text] = msgspec.field(default_factory=dict)


class _Driver(_Part):
    name: str = ""
    rules: list[_Rule] = msgspec.field(default_factory=list)


class _Tool(_Part):
    driver: _Driver = msgspec.field(default_factory=_Driver)


class _Artifact(_Part):
    location: _Address = msgspec.field(default_factory=_Address)


class _Run(_Part):
    tool: _Tool = msgspec.field(default_factory=_Tool)
    results: list[_Result] | None = None
    artifacts: list[_Artifact] = msgspec.field(default_factory=list)
    original_uri_base_ids: dict[str, _Address] = msgspec.field(default_factory=dict)
    column_kind: str = ""


class _Log(_Part):
    runs: list[_Run]


def read_sarif(lines: Lines) -> list[Diagnostic | str]:
    """A log is one line, or runs from a `{` to a `}` that both start their lines."""
    first = lines.peek() or ""
    if not first.startswith("{") or not any(
        _SIGN_OF_SARIF.search(lines.peek(at) or "") for at in range(4)
    ):
        return []
    document = lines.take()
    if not first.rstrip().endswith("}"):
        while not document[-1].startswith("}") and lines.peek(wait=True) is not None:
            document += lines.take()
    try:
        log = msgspec.json.decode("\n".join(document).encode(errors="replace"), type=_Log)
    except (msgspec.DecodeError, RecursionError):
        return [*document]
    found = [
        item for run in log.runs for result in run.results or () for item in _told(run, result)
    ]
    return found or ["The SARIF log has no results."]


def _told(run: _Run, result: _Result) -> Iterator[Diagnostic | str]:
    rule = f" [{result.rule_id}]" if result.rule_id else ""
    message = f"{result.level}: {_text(run, result)}{rule}"
    yield _placed(run, result.locations[0] if result.locations else _Location(), message)
    for related in result.related_locations:
        if related.message.text:
            yield _placed(run, related, f"note: {related.message.text}")


def _text(run: _Run, result: _Result) -> str:
    message = result.message
    text = message.text
    if not text:
        for rule in run.tool.driver.rules:
            if rule.id == result.rule_id and message.id in rule.message_strings:
                text = rule.message_strings[message.id].text
    arguments = {str(at): argument for at, argument in enumerate(message.arguments)}
    return " ".join(_PLACEHOLDER.sub(lambda m: arguments.get(m[1], m[0]), text).split())


def _placed(run: _Run, location: _Location, message: str) -> Diagnostic | str:
    file = _file(run, location.physical_location.artifact_location)
    line, column = msgspec.structs.astuple(location.physical_location.region)
    if not file or not line:
        return f"{file}: {message}" if file else message
    # ruff does not say what its columns count.
    unstated = ("characters",) if run.tool.driver.name == "ruff" else ("utf-16", "characters")
    place = f"{file}:{line}:{column}" if column else f"{file}:{line}"
    units = _UNITS.get(run.column_kind, unstated)
    return Diagnostic(file, line, message, column, units, original=[f"{place}: {message}"])


def _file(run: _Run, address: _Address) -> str:
    if not address.uri and 0 <= address.index < len(run.artifacts):
        address = run.artifacts[address.index].location
    uri = address.uri
    bases = dict(run.original_uri_base_ids)
    while not uri.startswith(("file:", "/")) and address.uri_base_id in bases:
        address = bases.pop(address.uri_base_id)
        uri = address.uri + uri
    return path_of(uri) if uri.startswith("file:") else unquote(uri)
