"""`msggen study` under load, through a kill, behind a slow network, and with no true gain."""

import argparse
import http.client
import os
import random
import shutil
import socket
import socketserver
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from unittest import mock

import msgspec
import numpy as np

from benchmarks.evaluation.participants import Script, Worker, meant, post
from benchmarks.store.server import Server
from msggen import CHANNELS, Store, study_report
from msggen.web.sittings import Joining, Step, WebStudy, user_of

KINDS = (["highlight", "arrow", "line_numbers"], ["line_numbers"], [])
LOCALES = ("en", "es", "pt")


def load(store: str, people: int = 200, rounds: int = 120, kills: int = 0) -> None:
    """Everyone joins within 10 s, and then answers every 1 to 3 s until the study ends."""
    waits, acknowledged, retries = [], {}, []

    def take_part(number: int) -> None:
        chance, locale = random.Random(number), LOCALES[number // 3 % 3]
        time.sleep(chance.uniform(0, 10))

        def send(body: dict, path: str = "/step") -> dict:
            for _ in range(200):
                began = time.perf_counter()
                try:
                    status, reply = post(connection, path, body, token)
                except (OSError, http.client.HTTPException):
                    connection.close()
                    retries.append(number)
                    time.sleep(chance.uniform(0.5, 1.5))
                    continue
                waits.append(time.perf_counter() - began)
                assert status == 200, reply
                if answer := body.get("answer"):
                    acknowledged[answer["id"]] = answer["seconds"]
                return reply
            raise TimeoutError

        with closing(worker.connect()) as connection:
            token = ""
            token = send({"locale": locale, "channels": KINDS[number % 3]}, "/join")["token"]
            script = Script(send, locale)
            while script.message:
                time.sleep(seconds := chance.uniform(1, 3))
                script.answer(seconds)

    with Worker(store, "--rounds", rounds) as worker, ThreadPoolExecutor(people) as threads:
        running = threads.map(take_part, range(people))
        for _ in range(kills):
            time.sleep(2 * rounds / kills)
            worker.kill()
            worker.__enter__()
        list(running)
        ticks = Path(f"/proc/{worker.process.pid}/stat").read_text().split()[13:15]
    with Store(store) as opened:
        kept = {turn.id: turn.outcome.seconds for turn in opened.turns() if turn.outcome}
    lost = sum(kept.get(id) != seconds for id, seconds in acknowledged.items())
    print(
        f"{people} people, {kills} kills, {len(retries)} retries: {len(acknowledged)} answers "
        f"acknowledged, {len(kept)} kept, {lost} lost, {study_report(store).pooled.pairs} pairs"
    )
    if not kills:
        busy = sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK") / len(waits)
        print(f"  a request: {_spread(waits)}; the worker's CPU time {busy * 1000:.1f} ms")


def kill(store: str, people: int = 200, rounds: int = 40) -> None:
    load(store, people, rounds, kills=5)


# It notes each message's first frame by a means of its own, apart from the element's clock.
_WATCH = """() => {
    const view = document.querySelector("msggen-message"), show = view.show;
    window.seen = [];
    addEventListener("click", (event) => (window.clicked = event.timeStamp), true);
    view.show = (message, text) => {
        if (message) requestAnimationFrame(() => seen.push({message, text, at: performance.now()}));
        return show.call(view, message, text);
    };
}"""
_POINT = """([line, column]) => {
    const row = document.querySelector("msggen-message").shadowRoot
        .querySelectorAll(".msggen-line")[line - 1].lastChild;
    const {x, y, width, height} = row.getBoundingClientRect();
    return [x + (column - 0.5) * width / row.textContent.length, y + height / 2];
}"""


def lag(store: str, rounds: int = 40) -> None:
    """Chromium takes part, directly and then through a relay that adds 300 ms to a round trip."""
    from playwright.sync_api import sync_playwright

    with Worker(store, "--rounds", rounds) as worker, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        with _relay(worker.port, 0.15) as relay:
            for label, port in (("no lag", worker.port), ("300 ms", relay.server_address[1])):
                page = browser.new_page()
                page.goto(f"http://127.0.0.1:{port}/")
                delays, nexts = _sit_in(page)
                with Store(store) as opened:
                    kept = {turn.id: turn.outcome.seconds for turn in opened.turns()}
                errors = [abs(kept[id] - delay) for id, delay in delays.items()]
                print(f"{label}: error of {len(errors)} recorded times: {_spread(errors)}")
                print(f"  from a click to the next message's frame: {_spread(nexts)}")
            relay.shutdown()


def _sit_in(page) -> tuple[dict[str, float], list[float]]:
    page.click("#agree")
    page.evaluate(_WATCH)
    page.click("#channels button")
    chance, delays, nexts, clicked = random.Random(0), {}, [], None
    while True:
        shown = f"seen.length > {len(delays)}"
        page.wait_for_function(f"() => {shown} || resume.checkVisibility() || !end.hidden")
        if page.is_visible("#end"):
            return delays, nexts
        if page.is_visible("#resume"):
            page.click("#resume")
            clicked = None
            continue
        seen = page.evaluate("seen.at(-1)")
        if clicked:
            nexts.append((seen["at"] - clicked) / 1000)
        place = meant(seen["message"], seen["text"])
        time.sleep(chance.uniform(0.5, 1.5))
        page.mouse.click(*page.evaluate(_POINT, [place.line, place.column]))
        clicked = page.evaluate("clicked")
        delays[seen["message"]["id"]] = (clicked - seen["at"]) / 1000


def _relay(port: int, seconds_each_way: float) -> socketserver.TCPServer:
    def carry(source: socket.socket, sink: socket.socket) -> None:
        with suppress(OSError):
            while data := source.recv(1 << 16):
                time.sleep(seconds_each_way)
                with suppress(BlockingIOError):  # What came meanwhile is not delayed twice.
                    data += source.recv(1 << 20, socket.MSG_DONTWAIT)
                sink.sendall(data)

    class Handler(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            with socket.create_connection(("127.0.0.1", port)) as server:
                threading.Thread(target=carry, args=(server, self.request), daemon=True).start()
                carry(self.request, server)

    relay = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler)
    relay.daemon_threads = True
    threading.Thread(target=relay.serve_forever, daemon=True).start()
    return relay


def gains(store: str, studies: int = 200, people: int = 6, rounds: int = 24) -> None:
    """Places differ and people speed up, drift and slip, but the words make no difference."""
    pooled = others = own = judged = caught = 0
    for number in range(studies):
        with Store(store) as opened:
            study = WebStudy(opened, [], dict.fromkeys(LOCALES, ""), CHANNELS, rounds=rounds)
            generator = np.random.default_rng(number)
            for person in range(people):
                _simulate(study, generator, person, speed=generator.lognormal(0, 0.3))
            _simulate(study, generator, 0, speed=0.02)
            report = study_report(store)
            for user in opened.users():
                opened.forget(user)
        pooled += report.pooled.verdict == "faster"
        others += report.gain_for_others.low > 0
        own += sum(result.verdict == "faster" for result in report.by_user.values())
        judged += len(report.by_user)
        caught += len(report.set_aside)
    print(
        f"{studies} studies of {people} people and a script: a false gain in {pooled}, for other "
        f"people in {others}, and for {own} of {judged} people alone; {caught} set aside"
    )


def _simulate(study: WebStudy, generator: np.random.Generator, person: int, speed: float) -> None:
    locale, now = LOCALES[person % 3], [time.time()]
    user = user_of(study.join(Joining(locale, KINDS[person // 2 % 3])))
    hardness, spell, turn = generator.lognormal(1, 0.4, 1000), 0.0, 0
    with mock.patch("time.time", lambda: now[0]):
        script = Script(lambda step: study.step(user, msgspec.convert(step, Step)), locale)
        while script.message:
            spell, turn = 0.9 * spell + generator.normal(0, 0.07), turn + 1
            pace = speed * (1 + 0.6 * np.exp(-turn / 8)) * generator.lognormal(spell, 0.3)
            seconds = float(pace * hardness[script.place.start] + 40 * (generator.random() < 0.02))
            now[0] += seconds
            script.answer(seconds, right=generator.random() > 0.04)


def _spread(seconds: list[float]) -> str:
    middle, high, most = np.percentile(seconds, [50, 99, 100]) * 1000
    return f"median {middle:.0f} ms, 99th percentile {high:.0f} ms, most {most:.0f} ms"


if __name__ == "__main__":
    parts = {part.__name__: part for part in (load, kill, lag, gains)}
    parser = argparse.ArgumentParser(description=__doc__, argument_default=argparse.SUPPRESS)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--postgres", action="store_true")
    for name in ("--people", "--rounds", "--studies"):
        parser.add_argument(name, type=int, help="with --only")
    options = vars(parser.parse_args())
    chosen = [options.pop("only")] if "only" in options else list(parts)
    with ExitStack() as stack:
        server = stack.enter_context(Server()) if options.pop("postgres", False) else None
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        for name in chosen:
            parts[name](server.new_store() if server else f"{folder}/{name}.db", **options)
