"""What `waits` times. A scene yields each step's name and wait, and the steps that are new last."""

import random
from pathlib import Path

from benchmarks.speed.processes import Side, Wait
from msggen import Program

WORDS = {
    "en": (
        "that first word there on line {line}",
        "do you mean the last word of line {line}?",
        "I think line {line} is wrong. Look at the first word of line {line}.",
        "what does line {line} do?",
        "what does div mean?",
    ),
    "es": (
        "esa primera palabra de la línea {line}",
        "¿te refieres a la última palabra de la línea {line}?",
        "Creo que la línea {line} está mal. Mira la primera palabra de la línea {line}.",
        "¿qué hace la línea {line}?",
        "¿qué significa div?",
    ),
    "pt": (
        "essa primeira palavra da linha {line}",
        "você quer dizer a última palavra da linha {line}?",
        "Acho que a linha {line} está errada. Veja a primeira palavra da linha {line}.",
        "o que faz a linha {line}?",
        "o que significa div?",
    ),
}
NUMBERS = "3\n2\n1\n0\n-1\n" * 200
FILL_STORE = """
import random, sys, msggen
draw, tokens = random.Random(0), msggen.Program.read("a.pas").tokens
for user in range(int(sys.argv[1])):
    with msggen.Agent(f"user{user}", store="a.db", explore=0.3, seed=user) as agent:
        for _ in range(50):
            agent.observe(agent.say("See {}.", draw.choice(tokens)), draw.uniform(1, 5))
"""
F2, F3, F4, F6, UNDO = "\x1bOQ", "\x1bOR", "\x1bOS", "\x1b[17~", "\x1a"


def assignments(program: Program) -> list:
    return [token for token in program.tokens if token.text == ":="]


class Sample:
    """A program as `a.pas` in a side's home, as `slip.pas` with one `:=` made `=`, and a place."""

    def __init__(self, program: Program, side: Side) -> None:
        self.program, self.text = program, program.text
        signs = assignments(program)
        sign = signs[len(signs) // 2]
        self.place = next(token for token in program.tokens if token.line == sign.line)
        self.slip = self.text[: sign.start] + self.text[sign.start + 1 :]
        for name, text in (("a.pas", self.text), ("slip.pas", self.slip)):
            (side.home / name).write_bytes(text.encode(program.encoding))
        words = (each.format(line=sign.line) for each in WORDS[side.locale or "en"])
        self.phrase, self.answer, self.prose, *self.questions = words


def library(side, sample):
    code = Path(__file__).with_name("library_calls.py").read_text("utf-8") + "serve()"
    words = sample.phrase, sample.answer, sample.prose, *side.locale_option[1:]
    with side.server("-c", code, "a.pas", "a.db", *words) as worker:
        while worker.ask("next", {}) and worker.result:
            yield worker.result[0], Wait(*worker.result[1:])


def commands(side, sample):
    def msggen(*words, **more):
        return side.run("-m", "msggen", *words, *side.locale_option, **more)

    line, column = sample.place.line, sample.place.column
    yield "`describe`", msggen("describe", "a.pas", "--at", f"{line}:{column}")
    yield (
        "`explain`",
        msggen("explain", typed=f"a.pas({line},{column}) Error: Illegal expression\n"),
    )
    yield "reading: `resolve`", msggen("resolve", "a.pas", sample.phrase, codes=range(4))
    if side.locale:
        yield "`mentions`", msggen("mentions", "a.pas", sample.prose)


def logs(side, sample):
    def msggen(*words):
        return side.run("-m", "msggen", *words)

    side.run("-c", FILL_STORE, 2 if sample.program.index.lines.counted < 200 else 20)
    yield "`--help`", msggen("--help")
    yield "`profile`", msggen("profile", "--store", "a.db", "--user", "user0")
    yield (
        "`export`",
        msggen("export", "--store", "a.db", "--format", "jsonl", "--output", "a.jsonl"),
    )
    for name in ("replay", "evaluate", "fit"):
        yield f"`{name}`", msggen(name, "a.db")
    yield "`forget`", msggen("forget", "--store", "a.db", "--user", "user1")
    yield "`simulate`", msggen("simulate", "--listener", "typical", "--listeners", 1)
    if side.locale:
        yield "`replay --html`", msggen("replay", "a.db", "--html", "a.html")


def checking(side, sample):
    def tutor(*words):
        return side.run(
            "-m", "tutor_demo", *words, *side.locale_option, typed=NUMBERS, codes=(0, 1)
        )

    yield "`check`", tutor("check", "a.pas")
    yield "`check`, a slip", tutor("check", "slip.pas")
    yield "`run`", tutor("run", "a.pas")
    if side.locale:
        yield "`run --trace`", tutor("run", "a.pas", "--trace")


def mcp(side, sample):
    with side.server("-m", "msggen", "serve", "--store", "a.db", *side.locale_option) as server:

        def call(name, **arguments):
            wait = server.ask("tools/call", {"name": name, "arguments": arguments})
            assert name == "resolve" or not server.result.get("isError"), server.result
            return wait

        client = {"capabilities": {}, "clientInfo": {"name": "benchmark", "version": "1"}}
        yield "start", server.ask("initialize", client | {"protocolVersion": "2025-06-18"})
        server.tell("notifications/initialized", {})
        source = {"text": sample.text, "language": "pascal"}
        for turn, token in enumerate(random.Random(0).choices(sample.program.tokens, k=8)):
            target = {"line": token.line, "column": token.column}
            yield "`say`" if turn else "first `say`", call("say", target=target, **source)
            said = server.result["structuredContent"]["id"]
            yield "`describe`", call("describe", target=target, **source)
            yield "reading: `resolve`", call("resolve", phrase=sample.phrase, **source)
            yield "reading: `interpret`", call("interpret", message_id=said, answer=sample.answer)
            yield "`rephrase`", call("rephrase", message_id=said, seconds=4)
            said = server.result["structuredContent"]["id"]
            yield "`observe`", call("observe", message_id=said, seconds=3)
        for _ in range(3 if side.locale else 0):
            yield "`mentions`", call("mentions", prose=sample.prose, **source)


def editor(side, sample):
    with side.server("-m", "tutor_demo", "lsp", *side.locale_option, headers=True) as server:

        def change(method, **params):
            return server.ask(f"textDocument/{method}", params, "textDocument/publishDiagnostics")

        yield "start", server.ask("initialize", {"capabilities": {}})
        server.tell("initialized", {})
        file, text = {"uri": (side.home / "a.pas").as_uri()}, sample.text
        opened = file | {"languageId": "pascal", "version": 0, "text": text}
        yield "opening a file", change("didOpen", textDocument=opened)
        line = sample.program.line(sample.place.line)
        cuts = [*range(sample.place.end, line.end)[:12], line.end]
        for version, cut in enumerate(cuts, 1):
            typed, named = [{"text": text[:cut] + text[line.end :]}], file | {"version": version}
            yield "a key", change("didChange", textDocument=named, contentChanges=typed)
        for token in random.Random(0).choices(sample.program.tokens, k=8 if side.locale else 0):
            place = {"textDocument": file, "position": token.to_lsp()["start"]}
            yield "a hover", server.ask("textDocument/hover", place)


def screen(side, sample):
    with side.terminal("-m", "tutor_demo", "slip.pas", *side.locale_option) as terminal:
        yield "start", terminal.press("")
        terminal.press(F6)
        yield "reading: F6", terminal.press(f"{sample.place.line}\r")
        for name, key in (("a letter", "x"), ("Enter", "\r")) * 2:
            yield name, terminal.press(key)
            yield "undo", terminal.press(UNDO)
        for key in ("\x1b[B", "\x1b[A"):
            yield "an arrow", terminal.press(key)
        for key in ("\x1b[5~", "\x1b[6~"):
            yield "a page", terminal.press(key)
        for name, key in (("F2", F2), ("F3", F3), ("F4", F4), ("saving", " \x13")):
            yield name, terminal.press(key)


def plain(side, sample):
    with side.terminal("-m", "tutor_demo", "slip.pas", "--plain", *side.locale_option) as terminal:

        def enter(line):
            return terminal.press(f"{line}\n")

        yield "start", terminal.press("")
        for command in ("read", "check", "again", "hint"):
            yield f"`{command}`", enter(command)
        yield "reading: `go`", enter(f"go {sample.place.line}")
        mended = sample.program.line(sample.place.line).text
        yield "an edit", enter(f"replace {sample.place.line} {mended}")
        for number, question in enumerate(sample.questions * 2 if side.locale else ()):
            yield "a question" if number else "first question", enter(question)


def lessons(side, sample):
    for name, words in (("the drill", ["drill"]), ("the lessons", [])):
        with side.terminal("-m", "tutor_demo", *words, *side.locale_option) as terminal:
            yield f"start of {name}", terminal.press("")
