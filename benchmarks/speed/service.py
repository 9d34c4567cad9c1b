"""Time and size each tool of `msggen serve` on 200 lines, beside an empty tool on the same SDK.

python -m benchmarks speed.service

The calls go to real server processes, in turns, so that all share the machine's moods.
"""

import json
import random
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

import anyio
from mcp import Client, StdioServerParameters

from benchmarks.corpus import programs_of

TURNS = 300
EMPTY_SERVER = """
from mcp.server import MCPServer
server = MCPServer("empty", log_level="WARNING")
@server.tool()
def empty(text: str) -> str:
    return ""
server.run()
"""


async def measure(store: Path) -> None:
    draw = random.Random(0)
    programs = programs_of(200, 5, draw)
    times, sizes = defaultdict(list), defaultdict(list)
    async with AsyncExitStack() as exits:

        async def start(*arguments: str) -> Client:
            server = StdioServerParameters(command=sys.executable, args=list(arguments))
            return await exits.enter_async_context(Client(server))

        empty = await start("-c", EMPTY_SERVER)
        servers = {
            "in memory": await start("-m", "msggen", "serve"),
            "with a store": await start("-m", "msggen", "serve", "--store", str(store)),
        }

        listed = await servers["in memory"].list_tools()
        print(f"Tools: {len(listed.model_dump_json(by_alias=True, exclude_none=True))} characters")

        async def timed(server: str, tool: str, **arguments: object) -> dict:
            started = time.perf_counter()
            result = await servers.get(server, empty).call_tool(tool, arguments)
            times[server, tool].append(time.perf_counter() - started)
            assert not result.is_error, result.content
            sent = json.dumps(arguments, separators=(",", ":"))
            sizes[tool].append(len(sent) + sum(len(part.text) for part in result.content))
            return result.structured_content

        for turn in range(TURNS):
            program = programs[turn * len(programs) // TURNS]
            token, text = draw.choice(program.tokens), program.text
            target = {"line": token.line, "column": token.column}
            await timed("", "empty", text=text)
            for server in servers:
                await timed(server, "open", name="a.pas", text=text)
                found = await timed(server, "describe", program="a.pas", target=target)
                await timed(
                    server, "resolve", program="a.pas", phrase=found["references"][0]["phrase"]
                )
                said = await timed(server, "say", program="a.pas", target=target)
                await timed(server, "interpret", message_id=said["id"], answer="the first word?")
                again = await timed(server, "rephrase", message_id=said["id"], seconds=4)
                await timed(server, "observe", message_id=again["id"], seconds=3)
    base = median(times.pop(("", "empty"))) * 1e3
    print(f"An empty tool that is sent the same text: {base:.1f} ms\n")
    print(
        "| Median ms beyond that | " + " | ".join(servers) + " | Characters |\n|---|---:|---:|---:|"
    )
    for tool in dict.fromkeys(tool for _, tool in times):
        cells = (f"{median(times[server, tool]) * 1e3 - base:.1f}" for server in servers)
        print(f"| `{tool}` | {' | '.join(cells)} | {median(sizes[tool]):.0f} |")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        anyio.run(measure, Path(folder, "store.db"))


if __name__ == "__main__":
    main()
