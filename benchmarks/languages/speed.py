"""Time 5,000 lines to a first message beside Pygments, and then a turn in the same text.

python -m benchmarks.languages.speed python FOLDER

Each text is made of whole files from the folder, one after another.
"""

import random
import time
from collections.abc import Iterable, Iterator
from statistics import median

from pygments.lexers import get_lexer_by_name

from benchmarks.languages.folders import folder_parser, programs_in
from benchmarks.stopwatch import race_lexer, summary
from msggen import Agent, Program

LINES = 5000
TARGETS = 5
TURNS = 100


def long_texts(programs: Iterable[Program]) -> Iterator[str]:
    text = ""
    for program in programs:
        if program.index.lines.counted < LINES / 5:
            text += f"{program.text}\n"
        if text.count("\n") >= LINES:
            yield text
            text = ""


def turn_times(program: Program, draw: random.Random) -> list[float]:
    agent, times = Agent(), []
    for token in draw.choices(program.tokens, k=2 * TURNS):
        started = time.process_time()
        agent.observe(agent.say("Look at {}.", token), 2.0)
        times.append(time.process_time() - started)
    return times[TURNS:]


def main() -> None:
    arguments = folder_parser(__doc__).parse_args()
    language, draw = arguments.language, random.Random(arguments.seed)
    lexer = get_lexer_by_name(language)
    pairs, turns = [], []
    for text in list(long_texts(program for _, program in programs_in(arguments)))[:4]:
        program = Program(text, language)
        turns += turn_times(program, draw)
        for token in draw.choices(program.tokens, k=TARGETS):
            pairs.append(race_lexer(lexer, language, token))
    ours, peer, share = summary(pairs)
    print(
        f"{language}: first message {ours:.0f} ms, Pygments {peer:.0f} ms; share: {share}; "
        f"a turn {median(turns) * 1e6:.0f} µs"
    )


if __name__ == "__main__":
    main()
