"""What a turn and an edit cost in a store, how long a replay takes, and an agent's memory."""

import gc
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, nullcontext
from itertools import count
from pathlib import Path

from benchmarks.store.server import Server, binaries
from msggen import Agent, Program, Store, export
from msggen.analysis.simulation.prompts import sample_programs

TOKENS = sample_programs()[0].tokens
TURNS, ROUNDS = 50, 10
MANY_USERS, CROWDED, EDITS = 2000, 10_000, 1000


def turn(agent: Agent, number: int) -> None:
    message = agent.say("Look at {}.", TOKENS[number * 7 % len(TOKENS)])
    agent.observe(message, 1.5 + number % 3 / 2)


def report(contenders: dict[str, Callable[[int], None]]) -> None:
    """Contenders take turns, and each keeps its best round. Waiting for the disk counts."""
    best = dict.fromkeys(contenders, float("inf"))
    for _ in range(ROUNDS):
        for name, run in contenders.items():
            started = time.perf_counter()
            for number in range(TURNS):
                run(number)
            best[name] = min(best[name], (time.perf_counter() - started) / TURNS * 1000)
    base = next(iter(best.values()))
    for name, milliseconds in best.items():
        print(f"  {name:<46}{milliseconds:6.2f} ms  ({milliseconds - base:+.2f})")


def fill(store: Store, users: int) -> None:
    for user in range(users):
        with Agent(f"user {user}", store=store) as agent:
            turn(agent, user)


def kept(agents: list[Agent]) -> Callable[[int], None]:
    return lambda number: turn(agents[number % len(agents)], number)


def per_request(store: Store | str | None, users: int) -> Callable[[int], None]:
    def run(number: int) -> None:
        with Agent(f"user {random.randrange(users)}", store=store) as agent:
            turn(agent, number)

    return run


def flatness() -> None:
    agent, blocks = Agent(), []
    for number in range(100_000):
        message = agent.say("Look at {}.", TOKENS[number % len(TOKENS)])
        if number % 2:
            agent.observe(message.id, 2.0)
        if number + 1 in (10_000, 100_000):
            gc.collect()
            blocks.append(sys.getallocatedblocks())
    print(
        "In memory, half unobserved: {:,} blocks after 10,000 turns, {:,} after 100,000".format(
            *blocks
        )
    )


def turns(folder: str, server: Server | None) -> None:
    with ExitStack() as exits:
        places = {f"SQLite, {n:,} users": (f"{folder}/{n}.db", n) for n in (10, MANY_USERS)}
        if server:
            places["PostgreSQL, 10 users"] = server.new_store(), 10
        long_lived = {"memory": kept([Agent() for _ in range(10)])}
        short_lived = {"memory": per_request(None, 10)}
        for name, (location, users) in places.items():
            fill(store := exits.enter_context(Store(location)), users)
            agents = [Agent(f"user {n}", store=store) for n in random.sample(range(users), 10)]
            long_lived[name], short_lived[name] = kept(agents), per_request(store, users)
        short_lived["SQLite, opened for the turn too"] = per_request(f"{folder}/alone.db", 10)
        print("A turn (say and observe), by an agent that is kept")
        report(long_lived)
        print("A turn by an agent that is made for it, on a Store that is kept")
        report(short_lived)
    size = Path(folder, f"{MANY_USERS}.db").stat().st_size
    print(f"A user with one turn takes {size / MANY_USERS / 1000:.0f} kB")


def newcomers(folder: str, server: Server | None) -> None:
    """Everyone else has a profile and a sample of 100 times, copied from one real user's."""
    print(f"A new user's agent and first message, among {CROWDED:,} users")
    places = {"SQLite": f"{folder}/crowd.db"} | (
        {"PostgreSQL": server.new_store()} if server else {}
    )
    for name, location in places.items():
        with Store(location) as store:
            with Agent("first", store=store) as agent:
                for number in range(100):
                    turn(agent, number + len(name))  # Or one fit would serve both databases.
            with store.writing(None) as tables:
                [sample], profile = tables.samples(), tables.profile("first", "robust-caw")
                for user in range(CROWDED):
                    profile.user = f"user {user}"
                    tables.put_profile(profile)
                    tables.add_sample(profile.user, 100, user, sample)
            names = map(str, count())

            def arrive(crowd: bool, store: Store = store, names: Iterator[str] = names) -> float:
                started = time.perf_counter()
                Agent(next(names), store=store, crowd=crowd).say("Look at {}.", TOKENS[0])
                return (time.perf_counter() - started) * 1000

            fitting = arrive(True)
            fitted, without = (min(arrive(crowd) for _ in range(20)) for crowd in (True, False))
        print(
            f"  {name}: {fitting:.0f} ms if the crowd has changed, {fitted:.1f} ms if not, "
            f"and {without:.1f} ms with crowd=False"
        )


def edits(folder: str) -> None:
    """The same turns with and without an edit before each, so that the rest cancels out."""
    sizes = []
    for edited in (False, True):
        lines = [f"  total{n} := total{n} + marks[{n}] * weight;" for n in range(5000)]
        generator, path = random.Random(0), Path(folder, f"edits-{edited}.db")
        with Agent(store=path, learner="fixed") as agent:
            for number in range(EDITS):
                if edited:
                    lines[generator.randrange(1, len(lines))] = f"  writeln('step {number}');"
                agent.say("Look at {}.", Program("\n".join(lines), "text").span(2, 8))
        export(path, log := path.with_suffix(".jsonl"))
        sizes.append((path.stat().st_size, log.stat().st_size))
    store, log = ((after - before) / EDITS for before, after in zip(*sizes, strict=True))
    print(f"A one-line edit of 5,000 lines adds {store:.0f} B to a store and {log:.0f} B to a log")


def replaying(folder: str) -> None:
    with Agent(store=(store := f"{folder}/replay.db")) as agent:
        for number in range(2000):
            turn(agent, number)
    export(store, log := f"{folder}/replay.jsonl")
    for name, path in (("store", store), ("log", log)):
        started = time.perf_counter()
        command = [sys.executable, "-m", "msggen", "replay", path]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            first = time.perf_counter() - started
            process.stdout.read()
        whole = time.perf_counter() - started
        print(
            f"msggen replay of a {name} of 2,000 turns: {whole:.2f} s, the first in {first:.2f} s"
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        with Server() if binaries() else nullcontext() as server:
            turns(folder, server)
            newcomers(folder, server)
        edits(folder)
        replaying(folder)
    flatness()


if __name__ == "__main__":
    main()
