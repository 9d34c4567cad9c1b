"""From a key to fresh diagnostics, through the pipes of a real `msggen-tutor lsp`.

python -m benchmarks checker.editor [LIST]

Lines of each program of 150 to 250 lines are typed again, a character at a time. LIST is a text
file with one path on each line; with none, the first-course programs of the benchmarks are used.
"""

import argparse
import asyncio
import random
import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from benchmarks.checker.places import PROGRAMS
from benchmarks.corpus import listed_files, pascal_files, readable
from msggen import Program

URI = "untitled:typed"
LINES_TYPED = 2
BURST = 30


class Editor:
    def __init__(self) -> None:
        self.client = LanguageClient("benchmark", "1")
        self._published: asyncio.Queue[int] = asyncio.Queue()
        self._version = 0
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda params: self._published.put_nowait(params.version)
        )

    async def start(self, options: Sequence[str], text: str) -> None:
        await self.client.start_io(sys.executable, "-m", "tutor_demo", "lsp", *options)
        await self.client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
        item = types.TextDocumentItem(URI, "pascal", self._version, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        await self._published.get()

    async def type(self, *texts: str) -> tuple[float, int]:
        """The milliseconds until the last text has its diagnostics, and how many texts got some."""
        started = time.perf_counter()
        for text in texts:
            self._version += 1
            document = types.VersionedTextDocumentIdentifier(self._version, URI)
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(
                types.DidChangeTextDocumentParams(document, [change])
            )
        published = 1
        while await self._published.get() != self._version:
            published += 1
        return 1000 * (time.perf_counter() - started), published

    async def stop(self) -> None:
        await self.client.shutdown_async(None)
        self.client.exit(None)
        await self.client.stop()


def keystrokes(program: Program, draw: random.Random) -> Iterator[str]:
    """The text after each key, as some lines that hold code are typed again."""
    numbers = sorted({token.line for token in program.tokens if token.kind != "comment"})
    for line in map(program.line, draw.sample(numbers, LINES_TYPED)):
        indented = line.end - len(line.text.lstrip())
        for cut in range(indented + 1, line.end + 1):
            yield program.text[:cut] + program.text[line.end :]


async def measure(name: str, texts: Sequence[str], options: Sequence[str] = ()) -> None:
    editor = Editor()
    started = time.perf_counter()
    await editor.start(options, texts[0])
    first = 1000 * (time.perf_counter() - started)
    times = sorted([(await editor.type(text))[0] for text in texts])
    burst, published = await editor.type(*texts[:BURST])
    await editor.stop()
    print(
        f"{name}: {len(times)} keys, median {statistics.median(times):.0f} ms, "
        f"95% {times[len(times) * 95 // 100]:.0f} ms, worst {times[-1]:.0f} ms, "
        f"{sum(each < 100 for each in times) / len(times):.1%} under 100 ms\n"
        f"  {len(texts[:BURST])} keys at once: {burst:.0f} ms, {published} published; "
        f"from the start of the server to the first diagnostics: {first:.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list", type=Path, nargs="?")
    listing, draw = parser.parse_args().list, random.Random(1)
    paths = listed_files(listing) if listing else pascal_files(PROGRAMS)
    programs = [p for _, p in readable(paths) if 150 <= p.index.lines.counted <= 250]
    texts = [text for program in programs for text in keystrokes(program, draw)]
    asyncio.run(measure(f"{len(programs)} programs", texts))
    asyncio.run(measure("The same with --words", texts, ["--words"]))
    long = Program("var n: integer;\nbegin\n  n := 0;\n" + "  n := n + 1;\n" * 2000 + "end.")
    asyncio.run(measure("2,000 lines", list(keystrokes(long, draw))))


if __name__ == "__main__":
    main()
