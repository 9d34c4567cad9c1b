"""Offering the tools by the Model Context Protocol, on standard input and output only."""

import json
from collections.abc import Callable
from importlib.metadata import version
from inspect import getdoc, signature
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError, UnexpectedToolError
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import ValidationError

from msggen.errors import Error, UsageError
from msggen.output.errors import error_to_dict
from msggen.service.tools import Tools
from msggen.store.store import Store
from msggen.wording.locale import ENGLISH

_INSTRUCTIONS = """\
msggen points a person at a place in a program, and reads their words about places. Use it in place
of counting lines, columns or brackets yourself. A turn is: say; show its text; interpret the
answer; rephrase if they are lost; observe when they have found the place. An error is JSON with
"error", "kind" and, if the words fit several places, "candidates"."""


# A host may send these with every call.
_HARMLESS = {"user", "language", "locale"}


def make_server(store: Store | None, locale: str = ENGLISH) -> MCPServer[None]:
    return _Server(Tools(store, locale))


class _Server(MCPServer[None]):
    """The SDK would pass over a misspelt argument, and hide an error's cause and candidates."""

    def __init__(self, tools: Tools) -> None:
        super().__init__(
            "msggen", instructions=_INSTRUCTIONS, version=version("msggen"), log_level="WARNING"
        )
        only_reading: list[Callable[..., Any]] = [tools.describe, tools.resolve, tools.interpret]
        writing: list[Callable[..., Any]] = [tools.say, tools.observe, tools.rephrase]
        self._parameters = {}
        for tool in only_reading + writing:
            hints = ToolAnnotations(
                read_only_hint=tool in only_reading, destructive_hint=False, open_world_hint=False
            )
            self.add_tool(tool, description=getdoc(tool), annotations=hints)
            self._parameters[tool.__name__] = list(signature(tool).parameters)

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        known = self._parameters.get(name)  # The SDK itself refuses an unknown tool.
        if known and (unknown := sorted(arguments.keys() - {*known, *_HARMLESS})):
            problem = f"{name} has no argument {unknown[0]!r:.60}. They are: {', '.join(known)}."
            return _refusal(UsageError(problem))
        try:
            return await super().call_tool(name, arguments, context)
        except ToolError as error:
            cause = error.__cause__
            if isinstance(cause, Error):
                return _refusal(cause)
            if isinstance(cause, ValidationError) and not isinstance(error, UnexpectedToolError):
                faults = (f"{fault['loc'][0]}: {fault['msg']}" for fault in cause.errors())
                return _refusal(UsageError(f"{'; '.join(dict.fromkeys(faults))}."))
            raise


def _refusal(error: Error) -> CallToolResult:
    # Some clients hold structured content to the tool's schema even in an error.
    cause = TextContent(type="text", text=json.dumps(error_to_dict(error)))
    return CallToolResult(content=[cause], is_error=True)
