"""Timing that stays fair on a busy machine: contenders take turns, and each keeps its best."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from statistics import median

from msggen import Agent, Program, Span


def race(contenders: Mapping[str, Callable[[], object]], rounds: int = 7) -> dict[str, float]:
    """Each contender's least processor time, in seconds."""
    best = dict.fromkeys(contenders, float("inf"))
    for _ in range(rounds):
        for name, run in contenders.items():
            started = time.process_time()
            run()
            best[name] = min(best[name], time.process_time() - started)
    return best


def first_message(text: str, language: str, start: int, end: int) -> str:
    return Agent().say("Look at {}.", Program(text, language).span(start, end)).text


def race_lexer(lexer, language: str, target: Span) -> dict[str, float]:
    """From a text to its first message, beside the time that a Pygments lexer takes over it."""
    text = target.program.text
    ours = partial(first_message, text, language, target.start, target.end)
    return race({"ours": ours, "peer": lambda: list(lexer.get_tokens(text))}, 3)


def summary(pairs: Sequence[dict[str, float]]) -> tuple[float, float, str]:
    """Our median milliseconds, the lexer's, and our share of its time in words."""
    shares = [pair["ours"] / pair["peer"] for pair in pairs]
    ours, peer = (median(pair[name] for pair in pairs) * 1e3 for name in ("ours", "peer"))
    return ours, peer, f"median {median(shares):.2f}, worst {max(shares):.2f}"
