"""Offering the tools by the Model Context Protocol, on standard input and output only."""

import json
from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from inspect import getdoc
from typing import Any

from mcp.server import MCPServer
from mcp.types import CallToolResult, TextContent, ToolAnnotations

from msggen.errors import Error
from msggen.output.errors import error_to_dict
from msggen.service.tools import Tools
from msggen.store.store import Store

_INSTRUCTIONS = """\
msggen points a person at a place in a program, and reads their words about places. Use it in place
of counting lines, columns or brackets yourself. A turn is: say; show its text; interpret the
answer; rephrase if they are lost; observe when they have found the place. An error is JSON with
"error", "kind" and, if the words fit several places, "candidates"."""


def make_server(store: Store | None) -> MCPServer[None]:
    server: MCPServer[None] = MCPServer(
        "msggen", instructions=_INSTRUCTIONS, version=version("msggen"), log_level="WARNING"
    )
    tools = Tools(store)
    only_reading: list[Callable[..., Any]] = [tools.describe, tools.resolve, tools.interpret]
    writing: list[Callable[..., Any]] = [tools.say, tools.observe, tools.rephrase]
    for tool in only_reading + writing:
        hints = ToolAnnotations(
            read_only_hint=tool in only_reading, destructive_hint=False, open_world_hint=False
        )
        server.add_tool(_with_causes(tool), description=getdoc(tool), annotations=hints)
    return server


def _with_causes(tool: Callable[..., Any]) -> Callable[..., Any]:
    """The SDK would hide an error's message, and has no place for its candidates."""

    @wraps(tool)
    def call(**arguments: Any) -> Any:
        try:
            return tool(**arguments)
        except Error as error:
            # Some clients hold structured content to the tool's schema even in an error.
            cause = TextContent(type="text", text=json.dumps(error_to_dict(error)))
            return CallToolResult(content=[cause], is_error=True)

    return call
