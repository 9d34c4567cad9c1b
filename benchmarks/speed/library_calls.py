"""The library's scene of `waits`. Each release runs this file, a step for each line of input.

It imports nothing from the benchmarks, since that would bring this checkout's msggen with it.
"""

import json
import random
import sys
import time
from contextlib import suppress
from functools import partial

import msggen
from msggen import Agent, Program, references, resolve

TARGETS = 100


def steps(path, store, phrase, answer, prose, locale=None):
    """Each step's name, and a call to time on each of some arguments."""
    said_in = {"locale": locale} if locale else {}
    new_agent, program = partial(Agent, seed=0, **said_in), Program.read(path)
    targets = random.Random(0).choices(program.tokens, k=TARGETS)

    def first_message(token):
        return new_agent().say("{}", Program(program.text).span(token.start, token.end)).text

    def turn(agent, token):
        message = agent.say("{}", token)
        assert message.text
        agent.observe(message, message.references[0].cost + 1.25)

    def read_freely(phrase):
        with suppress(msggen.PlaceError, msggen.PhraseError):  # to ask back is an answer too
            resolve(program, phrase, **said_in)

    def first_reference(token):
        return next(references(token, channels=["line_numbers"], **said_in)).phrase

    yield "`Program.read`", Program.read, [path] * 10
    yield "text to first message", first_message, targets[:10]
    yield "`Agent()`", new_agent, ["ada"] * TARGETS
    yield "a turn", partial(turn, new_agent()), targets
    yield "a turn, line numbers", partial(turn, new_agent(channels=["line_numbers"])), targets
    yield "a turn, words alone", partial(turn, new_agent(channels=[])), targets
    yield "a turn, stored", partial(turn, new_agent(store=store)), targets
    yield "first of `references`", first_reference, targets
    own_phrases = list(map(first_reference, targets))
    yield "reading: its own phrase", partial(resolve, program, **said_in), own_phrases
    yield "reading: a free phrase", read_freely, [phrase] * 3
    agent = new_agent()
    messages = [agent.say("{}", target) for target in targets]
    yield "reading: an answer", partial(agent.interpret, text=answer), messages[:5]
    yield "`to_dict`", lambda message: message.to_dict(), messages
    yield "`rephrase`", lambda message: agent.rephrase(message).text, messages
    if locale:
        yield "`html`", lambda message: message.html, messages[:5]
        yield "`mentions`", partial(msggen.mentions, program, **said_in), [prose] * 3


def serve():
    """The first pass is not timed: cold starts are the commands' part."""
    for _, call, arguments in steps(*sys.argv[1:]):
        call(arguments[0])
    remaining = steps(*sys.argv[1:])
    for request in map(json.loads, sys.stdin):
        result = None
        if step := next(remaining, None):
            name, call, arguments = step
            clock, processor = time.perf_counter(), time.process_time()
            for argument in arguments:
                call(argument)
            spent = time.perf_counter() - clock, time.process_time() - processor
            result = name, *(seconds / len(arguments) for seconds in spent)
        print(json.dumps({"id": request["id"], "result": result}), flush=True)
