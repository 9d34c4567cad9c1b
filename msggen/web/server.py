"""The study over HTTP: its pages, two calls, and the limits on requests."""

import asyncio
import gc
import logging
import socket
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles

from msggen.errors import StoreError, UsageError
from msggen.output.words import own_words
from msggen.web import STATIC, labels
from msggen.web.sittings import Joining, Refusal, Step, WebStudy, user_of

T = TypeVar("T")
Handler = Callable[[Request], Awaitable[Response]]

_LARGEST_REQUEST = 2048  # Bytes.
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'",
    "Referrer-Policy": "no-referrer",  # The address holds the panel's id.
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class _Allowance:
    """Lets through `at_once` requests, and after those `a_second`. It knows no address."""

    def __init__(self, at_once: int, a_second: float) -> None:
        self._at_once, self._a_second = at_once, a_second
        self._left, self._since = float(at_once), time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        self._left = min(self._left + (now - self._since) * self._a_second, self._at_once)
        self._since = now
        if self._left < 1:
            raise Refusal(429, "busy")
        self._left -= 1


def make_app(study: WebStudy, locale: str | None, id_parameter: str) -> Starlette:
    """With no `locale`, the page opens in the browser's."""
    files = StaticFiles(directory=STATIC)
    locales = {
        name: {**own_words(name, "study.toml")["page"], "consent": text, "labels": labels(name)}
        for name, text in study.consents.items()
    }
    offer = {"channels": study.channels, "minutes": study.minutes, "id_parameter": id_parameter}
    # Strangers have an allowance apart, so that a flood of them refuses nobody who has begun.
    strangers, newcomers = _Allowance(3000, 300), _Allowance(300, 2)
    participants: dict[str, _Allowance] = {}

    # More threads would only take turns at the interpreter, or at a file's one lock.
    threads = ThreadPoolExecutor(1 if study.store.path else 4)

    async def page(request: Request) -> Response:
        strangers.spend()
        return await files.get_response(
            request.path_params.get("name", "study.html"), request.scope
        )

    async def describe(request: Request) -> Response:
        strangers.spend()
        return JSONResponse({**offer, "locale": locale, "locales": locales})

    async def join(request: Request) -> Response:
        joining = await _body(request, Joining)
        newcomers.spend()
        token = await asyncio.wrap_future(threads.submit(study.join, joining))
        return JSONResponse({"token": token})

    async def step(request: Request) -> Response:
        user = user_of(request.headers.get("Authorization", "").removeprefix("Bearer "))
        participants.get(user, strangers).spend()
        done = await _body(request, Step)
        reply = await asyncio.wrap_future(threads.submit(study.step, user, done))
        participants.setdefault(user, _Allowance(50, 10))
        return JSONResponse(reply)

    routes = [
        Route("/", _guarded(page)),
        Route("/static/{name}", _guarded(page)),
        Route("/study", _guarded(describe)),
        Route("/join", _guarded(join), methods=["POST"]),
        Route("/step", _guarded(step), methods=["POST"]),
    ]
    return Starlette(routes=routes, max_body_size=_LARGEST_REQUEST)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        raise UsageError(
            f"Cannot listen on {host}, port {port}: {error}. Choose another --port or --host."
        ) from None
    # Otherwise the body of each reply would wait some 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def run(app: Starlette, listener: socket.socket) -> None:
    # uvicorn's access log would hold network addresses.
    config = uvicorn.Config(
        app, access_log=False, log_level="error", ws="none", timeout_keep_alive=75
    )
    gc.freeze()  # A full collection over all the modules would hold up every participant.
    uvicorn.Server(config).run([listener])


async def _body(request: Request, kind: type[T]) -> T:
    # Another site's page cannot send this type unasked, and so cannot fill the study with visitors.
    if not request.headers.get("Content-Type", "").startswith("application/json"):
        raise Refusal(415, "bad_request")
    try:
        return msgspec.json.decode(await request.body(), type=kind)
    except (ValueError, RecursionError, ClientDisconnect):
        raise Refusal(400, "bad_request") from None


def _guarded(handler: Handler) -> Handler:
    async def guarded(request: Request) -> Response:
        try:
            response = await handler(request)
        except Refusal as refusal:
            response = _refusal(*refusal.args)
        except StoreError as error:
            logging.getLogger(__name__).error("%s", error)
            response = _refusal(503, "busy")
        response.headers.update(_HEADERS)
        return response

    return guarded


def _refusal(status: int, code: str) -> Response:
    body = {"code": code, "error": own_words("en", "study.toml")["page"][code]}
    return JSONResponse(body, status, {"Retry-After": "1"} if code == "busy" else None)
