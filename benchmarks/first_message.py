"""From a text to its first message, beside the time that Pygments takes to lex the text."""

from collections.abc import Sequence
from functools import partial
from statistics import median

from pygments.lexer import Lexer

from benchmarks.stopwatch import race
from msggen import Agent, Program, Span


def first_message(text: str, language: str, start: int, end: int) -> str:
    return Agent().say("Look at {}.", Program(text, language).span(start, end)).text


def race_lexer(lexer: Lexer, language: str, target: Span) -> dict[str, float]:
    text = target.program.text
    ours = partial(first_message, text, language, target.start, target.end)
    return race({"ours": ours, "peer": lambda: list(lexer.get_tokens(text))}, 3)


def summary(pairs: Sequence[dict[str, float]]) -> tuple[float, float, str]:
    """Our median milliseconds, the lexer's, and our share of its time in words."""
    shares = [pair["ours"] / pair["peer"] for pair in pairs]
    ours, peer = (median(pair[name] for pair in pairs) * 1e3 for name in ("ours", "peer"))
    return ours, peer, f"median {median(shares):.2f}, worst {max(shares):.2f}"
