"""Two processes teach one user and are killed at random. Is any observation lost or doubled?"""

import multiprocessing
import os
import random
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from benchmarks.store.server import Server, binaries
from msggen import Agent, AlreadyObservedError, Program, Store, StoreError
from msggen.analysis import rebuild, replay

PROGRAM = Program("program hello;\nbegin\n  writeln('hello wolrd');\n  x := x + 1;\nend.\n")


@dataclass(frozen=True)
class Tally:
    returned: int
    lost: int
    doubled: int
    rebuild_agrees: bool


def work(store: str, journal: str) -> None:
    """Note each observation that returns. Also try the newest one noted, which must be refused."""
    generator = random.Random()
    with Path(journal).open("a+b", buffering=0) as notes:
        while True:
            with suppress(StoreError), Agent("ada", store=store) as agent:
                for _ in range(20):
                    program = Program(PROGRAM.text * 3 + f"{{ {generator.randrange(999)} }}")
                    message = agent.say("Look at {}.", generator.choice(program.tokens))
                    notes.seek(max(notes.seek(0, os.SEEK_END) - 100, 0))
                    for id in (message.id, *notes.read().decode().split("\n")[-2:-1]):
                        with suppress(AlreadyObservedError):
                            agent.observe(id, generator.uniform(1, 5))
                            notes.write(f"{id}\n".encode())
            time.sleep(0.002)


def torment(
    store: str, folder: Path, kills: int, also: Callable[[int], None] | None = None
) -> Tally:
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["msggen.agent", "msggen.store.stored_history", "psycopg"])
    journal, generator = folder / "journal", random.Random(0)
    journal.touch()

    def worker() -> multiprocessing.Process:
        process = context.Process(target=work, args=(store, str(journal)), daemon=True)
        process.start()
        return process

    workers = [worker(), worker()]
    try:
        for kill in range(kills):
            size, deadline = journal.stat().st_size, time.monotonic() + 60
            while journal.stat().st_size == size:
                if time.monotonic() > deadline or not all(w.is_alive() for w in workers):
                    raise RuntimeError("The workers have stopped observing.")
                time.sleep(0.002)
            time.sleep(generator.uniform(0, 0.1))
            if also:
                also(kill)
            victim = workers.pop(generator.randrange(2))
            victim.kill()
            victim.join()
            workers.append(worker())
    finally:
        for process in workers:
            process.kill()
            process.join()
    return _tally(store, Counter(journal.read_text().split()), folder / "rebuilt.db")


def _tally(store: str, returned: Counter[str], copy: Path) -> Tally:
    observed = {frame.turn.id for frame in replay(store) if frame.turn.outcome}
    rebuild(store, copy)
    profiles = []
    for location in (store, copy):
        with Store(location, "read") as opened, opened.reading() as tables:
            profiles.append(tables.profile("ada", "robust-caw"))
    surplus = profiles[0].learner.updates - len(observed)
    return Tally(
        returned=returned.total(),
        lost=len(returned.keys() - observed) + max(-surplus, 0),
        doubled=returned.total() - len(returned) + max(surplus, 0),
        rebuild_agrees=profiles[0].saved() == profiles[1].saved(),
    )


def main(kills: int = 100) -> None:
    with tempfile.TemporaryDirectory() as folder:
        print(f"SQLite, {kills} kills:", torment(f"{folder}/store.db", Path(folder), kills))
    if not binaries():
        print("PostgreSQL or psycopg is not installed.")
        return
    with tempfile.TemporaryDirectory() as folder, Server() as server:

        def crash_now_and_then(kill: int) -> None:
            if kill % 20 == 10:
                server.crash()
                server.start()

        tally = torment(server.new_store(), Path(folder), kills, crash_now_and_then)
        print(f"PostgreSQL, {kills} kills and {len(range(10, kills, 20))} server crashes:", tally)


if __name__ == "__main__":
    main()
