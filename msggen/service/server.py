"""Offering the tools by the Model Context Protocol, on standard input and output only."""

import json
from collections.abc import Callable
from importlib.metadata import version
from inspect import signature
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError, UnexpectedToolError
from mcp.types import CallToolResult, TextContent, Tool, ToolAnnotations
from pydantic import ValidationError

from msggen.errors import AmbiguousPlaceError, Error, UsageError
from msggen.service.memory import EVERYONE
from msggen.service.places import told
from msggen.service.tools import Tools
from msggen.store.store import Store
from msggen.wording.locale import ENGLISH

_INSTRUCTIONS = """\
msggen points a person at places in programs, and reads their words about places. Use it in place of
counting lines, columns or brackets yourself. Open each file once. A turn is: say; show its text;
interpret the answer; rephrase if they are lost; observe when they have found the place."""
# A host may send these with every call.
_HARMLESS = {"user", "program", "language", "locale", "details"}
_MOST_CANDIDATES = 10
_NULL = {"type": "null"}
_IMPLIED = (
    ("default", None),
    ("default", False),
    ("default", EVERYONE),
    ("additionalProperties", True),
)


def make_server(
    store: Store | None, locale: str = ENGLISH, learner: str = "robust-caw"
) -> MCPServer[None]:
    return _Server(Tools(store, locale, learner))


class _Server(MCPServer[None]):
    """The SDK would pass over a misspelt argument, and hide an error's cause and candidates."""

    def __init__(self, tools: Tools) -> None:
        super().__init__(
            "msggen", instructions=_INSTRUCTIONS, version=version("msggen"), log_level="WARNING"
        )
        writing: list[Callable[..., Any]] = [tools.open, tools.say, tools.rephrase, tools.observe]
        reading: list[Callable[..., Any]] = [
            *(tools.interpret, tools.resolve, tools.mentions, tools.describe)
        ]
        self._parameters = {}
        for tool in writing + reading:
            hints = ToolAnnotations(read_only_hint=tool in reading, open_world_hint=False)
            hints.destructive_hint = None if tool in reading else False
            description = " ".join((tool.__doc__ or "").split())
            self.add_tool(tool, description=description, annotations=hints)
            self._parameters[tool.__name__] = list(signature(tool).parameters)

    async def list_tools(self) -> list[Tool]:
        tools = await super().list_tools()
        for tool in tools:
            tool.input_schema = _brief(tool.input_schema)
            tool.output_schema = _brief(tool.output_schema, keep_null=True)
            if tool.name != "say":  # The fields of a target are listed once.
                tool.input_schema.get("$defs", {}).get("Where", {}).pop("properties", None)
        return tools

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        known = self._parameters.get(name)  # The SDK itself refuses an unknown tool.
        if known and (unknown := sorted(arguments.keys() - {*known, *_HARMLESS})):
            problem = f"{name} has no argument {unknown[0]!r:.60}. They are: {', '.join(known)}."
            return _refusal(UsageError(problem))
        try:
            result: Any = await super().call_tool(name, arguments, context)
        except ToolError as error:
            cause = error.__cause__
            if isinstance(cause, Error):
                return _refusal(cause)
            if isinstance(cause, ValidationError) and not isinstance(error, UnexpectedToolError):
                faults = (f"{fault['loc'][0]}: {fault['msg']}" for fault in cause.errors())
                return _refusal(UsageError(f"{'; '.join(dict.fromkeys(faults))}."))
            raise
        result.content = _compact(result.structured_content)
        return result


def _refusal(error: Error) -> CallToolResult:
    # Some clients hold structured content to the tool's schema even in an error.
    fields: dict[str, Any] = {"error": str(error), "kind": type(error).__name__}
    if isinstance(error, AmbiguousPlaceError):
        fields["candidates"] = list(map(told, error.candidates[:_MOST_CANDIDATES]))
    return CallToolResult(content=[*_compact(fields)], is_error=True)


def _compact(data: object) -> list[TextContent]:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return [TextContent(type="text", text=text.encode(errors="backslashreplace").decode())]


def _brief(schema: Any, *, keep_null: bool = False) -> Any:
    """Without titles, and without what says only that an argument may be left out."""
    if isinstance(schema, list):
        return [_brief(each, keep_null=keep_null) for each in schema if keep_null or each != _NULL]
    if not isinstance(schema, dict):
        return schema
    brief = {
        key: _brief(value, keep_null=keep_null)
        for key, value in schema.items()
        if key != "title" and (key, value) not in _IMPLIED
    }
    return brief.pop("anyOf")[0] | brief if len(brief.get("anyOf", ())) == 1 else brief
