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
# For the tools that do not say what their columns count, by the first word of their name.
_UNSTATED_UNITS = {"ruff": ("characters",), "GNU": ("cells",), "ESLint": ("utf-16",)}
_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{\d{1,3}\}")
_LINK = re.compile(r"(?<![\w\]])\[([^\[\]]++)\]\(\d+\)")
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')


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
    char_offset: int = -1


class _Physical(_Part):
    artifact_location: _Address = msgspec.field(default_factory=_Address)
    region: _Region = msgspec.field(default_factory=_Region)


class _Location(_Part):
    physical_location: _Physical = msgspec.field(default_factory=_Physical)
    message: _Text = msgspec.field(default_factory=_Text)


class _Suppression(_Part):
    status: str = "accepted"


class _Result(_Part):
    """A notification has the same shape."""

    message: _Text
    kind: str = "fail"
    level: str = ""
    rule_id: str | None = None
    rule_index: int = -1
    locations: list[_Location] = msgspec.field(default_factory=list)
    related_locations: list[_Location] = msgspec.field(default_factory=list)
    suppressions: list[_Suppression] | None = None


class _Invocation(_Part):
    tool_configuration_notifications: list[_Result] = msgspec.field(default_factory=list)
    tool_execution_notifications: list[_Result] = msgspec.field(default_factory=list)


class _Configuration(_Part):
    level: str = "warning"


class _Rule(_Part):
    id: str = ""
    message_strings: dict[str, _Text] = msgspec.field(default_factory=dict)
    default_configuration: _Configuration = msgspec.field(default_factory=_Configuration)


class _Driver(_Part):
    name: str = ""
    rules: list[_Rule] = msgspec.field(default_factory=list)
    global_message_strings: dict[str, _Text] = msgspec.field(default_factory=dict)


class _Tool(_Part):
    driver: _Driver = msgspec.field(default_factory=_Driver)


class _Artifact(_Part):
    location: _Address = msgspec.field(default_factory=_Address)


class _Run(_Part):
    tool: _Tool = msgspec.field(default_factory=_Tool)
    results: list[_Result] | None = None
    invocations: list[_Invocation] = msgspec.field(default_factory=list)
    artifacts: list[_Artifact] = msgspec.field(default_factory=list)
    original_uri_base_ids: dict[str, _Address] = msgspec.field(default_factory=dict)
    column_kind: str = ""


class _Log(_Part):
    runs: list[_Run]


def read_sarif(lines: Lines) -> list[Diagnostic | str]:
    """A log runs from a `{` that starts a line to the `}` that closes it."""
    first = lines.peek() or ""
    if not first.startswith("{") or not any(
        _SIGN_OF_SARIF.search(lines.peek(at) or "") for at in range(4)
    ):
        return []
    document: list[str] = []
    depth = 0
    while (depth > 0 or not document) and lines.peek(wait=True) is not None:
        document += lines.take()
        bare = _STRING.sub("", document[-1])
        depth += bare.count("{") - bare.count("}")
    try:
        log = msgspec.json.decode("\n".join(document).encode(errors="replace"), type=_Log)
    except (msgspec.DecodeError, RecursionError):
        return [*document]
    found = [item for run in log.runs for result in _results(run) for item in _told(run, result)]
    return found or ["The SARIF log has no results."]


def _results(run: _Run) -> Iterator[_Result]:
    for invocation in run.invocations:
        yield from invocation.tool_configuration_notifications
        yield from invocation.tool_execution_notifications
    for result in run.results or ():
        statuses = {suppression.status for suppression in result.suppressions or ()}
        if result.kind not in ("pass", "notApplicable") and statuses != {"accepted"}:
            yield result


def _told(run: _Run, result: _Result) -> Iterator[Diagnostic | str]:
    driver = run.tool.driver
    rules = (
        rule
        for at, rule in enumerate(driver.rules)
        if at == result.rule_index or rule.id == result.rule_id
    )
    rule = next(rules, _Rule())
    strings = driver.global_message_strings | rule.message_strings
    level = rule.default_configuration.level if result.kind == "fail" else result.kind
    name = result.rule_id or rule.id
    message = f"{result.level or level}: {_text(result.message, strings)}"
    location = result.locations[0] if result.locations else _Location()
    yield _placed(run, location, f"{message} [{name}]" if name else message)
    for related in result.related_locations:
        # One with no words of its own is of use only if the message links to it.
        if (text := _text(related.message, strings)) or _LINK.search(result.message.text):
            yield _placed(run, related, f"note: {text or 'see also'}")


def _text(message: _Text, strings: dict[str, _Text]) -> str:
    text = message.text or strings.get(message.id, _Text(message.id)).text
    fillings = {f"{{{at}}}": argument for at, argument in enumerate(message.arguments)}
    fillings |= {"{{": "{", "}}": "}"}
    text = _PLACEHOLDER.sub(lambda match: fillings.get(match[0], match[0]), _LINK.sub(r"\1", text))
    return " ".join(text.split())


def _placed(run: _Run, location: _Location, message: str) -> Diagnostic | str:
    file = _file(run, location.physical_location.artifact_location)
    line, column, offset = msgspec.structs.astuple(location.physical_location.region)
    place = ":".join(str(part) for part in (file, line, column) if part)
    original = f"{place}: {message}" if place else message
    if not file or (not line and offset < 0):
        return original
    unstated = _UNSTATED_UNITS.get(run.tool.driver.name.split(" ")[0], ("utf-16", "characters"))
    units = _UNITS.get(run.column_kind, unstated)
    offset = None if line else offset
    return Diagnostic(
        file, line, message, column or None, units, offset=offset, original=[original]
    )


def _file(run: _Run, address: _Address) -> str:
    if not address.uri and 0 <= address.index < len(run.artifacts):
        address = run.artifacts[address.index].location
    uri = address.uri
    bases = dict(run.original_uri_base_ids)
    while not uri.startswith(("file:", "/")) and address.uri_base_id in bases:
        address = bases.pop(address.uri_base_id)
        uri = address.uri + uri
    return path_of(uri) if uri.startswith("file:") else unquote(uri)
