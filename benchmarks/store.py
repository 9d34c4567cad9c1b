"""What a turn costs in memory and in a store, and whether an agent's memory stays flat."""

import gc
import random
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from benchmarks.store_server import Server, binaries
from msggen import Agent
from msggen.analysis.simulation.prompts import sample_programs

TOKENS = sample_programs()[0].tokens
TURNS, ROUNDS = 500, 5


def turn(agent: Agent, number: int) -> None:
    message = agent.say("Look at {}.", TOKENS[number * 7 % len(TOKENS)])
    agent.observe(message, 1.5 + number % 3 / 2)


def report(contenders: dict[str, Callable[[int], None]], turns: int = TURNS) -> None:
    """Contenders take turns, and each keeps its best round. Waiting for the disk counts."""
    best = dict.fromkeys(contenders, float("inf"))
    for _ in range(ROUNDS):
        for name, run in contenders.items():
            started = time.perf_counter()
            for number in range(turns):
                run(number)
            best[name] = min(best[name], (time.perf_counter() - started) / turns * 1000)
    base = next(iter(best.values()))
    for name, milliseconds in best.items():
        print(f"  {name:<46}{milliseconds:6.2f} ms  ({milliseconds - base:+.2f})")


def fill(store: str, users: int) -> None:
    for user in range(users):
        with Agent(f"user {user}", store=store) as agent:
            turn(agent, user)


def kept(agents: list[Agent]) -> Callable[[int], None]:
    return lambda number: turn(agents[number % len(agents)], number)


def per_request(store: str | None, users: int) -> Callable[[int], None]:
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


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as exits:
        stores = {
            f"SQLite, {users:,} users": (f"{folder}/{users}.db", users) for users in (10, 10_000)
        }
        if binaries():
            stores["PostgreSQL, 10 users"] = exits.enter_context(Server()).new_store(), 10
        long_lived = {"memory": kept([Agent() for _ in range(10)])}
        short_lived = {"memory": per_request(None, 10)}
        for name, (store, users) in stores.items():
            chosen = random.sample(range(users), 10)
            agents = [exits.enter_context(Agent(f"user {n}", store=store)) for n in chosen]
            fill(store, users)
            long_lived[name], short_lived[name] = kept(agents), per_request(store, users)
        short_lived["SQLite, with no other agent open"] = per_request(f"{folder}/alone.db", 10)
        print("A turn (say and observe), by an agent that is kept")
        report(long_lived)
        print("A turn by an agent that is made for it and closed")
        report(short_lived, TURNS // 5)
        print(f"10,000 users take {Path(folder, '10000.db').stat().st_size / 1e6:.0f} MB")
    flatness()


if __name__ == "__main__":
    main()
