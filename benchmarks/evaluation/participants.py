"""A real `msggen study` process, and scripted participants, for the tests and the benchmarks."""

import http.client
import json
import subprocess
import sys
from functools import lru_cache
from urllib.parse import urlsplit

from msggen import Mark, Program, Span, resolve


class Worker:
    def __init__(self, store: object, *options: object) -> None:
        self._arguments = ["study", "--store", str(store), *map(str, options)]
        self.port = 0

    def __enter__(self) -> "Worker":
        """Start, and after a kill on the same port again."""
        command = [sys.executable, "-m", "msggen", *self._arguments, "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE)
        self.url = self.process.stdout.readline().decode().split()[-1]
        self.port = urlsplit(self.url).port
        assert self.port, "The server did not start."
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def kill(self) -> None:
        if self.process.returncode is None:
            self.process.kill()
            self.output = self.process.communicate()[0].decode()

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)


def post(connection: http.client.HTTPConnection, path: str, body: object, token: str = ""):
    """The reply's status and its JSON."""
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    connection.request("POST", path, json.dumps(body).encode(), headers)
    response = connection.getresponse()
    return response.status, json.loads(response.read())


def meant(message: dict, text: str, locale: str = "en") -> Span:
    """The place, read as a person would from nothing but what the page holds."""
    marks = tuple((mark["style"], mark["start"], mark["end"]) for mark in message["marks"])
    return _resolved(message["text"].partition(" ")[2].removesuffix("."), marks, text, locale)


@lru_cache(maxsize=10_000)
def _resolved(phrase: str, marks: tuple, text: str, locale: str) -> Span:
    program = Program(text, "text")
    drawn = [Mark(style, program.span(start, end)) for style, start, end in marks]
    return resolve(program, phrase, drawn, locale=locale)


class Script:
    """Does what the page does. `send` takes a step and gives its reply."""

    def __init__(self, send, locale: str = "en") -> None:
        self.send, self._locale, self._screen = send, locale, {}
        self.step()

    def step(self, **done: object) -> None:
        self.reply = reply = self.send(self._screen | done)
        if program := reply.get("program"):
            self.text = program["text"]
            self._screen = {"program": program["digest"], "visible": [0, len(self.text)]}
        self._screen["part"] = reply.get("part")
        self.message = reply.get("message")
        if not self.message and "result" not in reply:
            self.step()

    @property
    def place(self) -> Span:
        return meant(self.message, self.text, self._locale)

    def answer(self, seconds: float, right: bool = True) -> None:
        offset = self.place.start if right else None
        self.step(answer={"id": self.message["id"], "seconds": seconds, "offset": offset})
