"""How well cases that the weights were not fitted to are read. `sheets` makes such cases.

python -m benchmarks.phrases.measure CASES.jsonl... --programs FOLDER [--show]

It uses only what msggen exports, so an older release can be measured in the same way.
"""

import argparse
import statistics
import time
from collections import Counter, defaultdict
from pathlib import Path

import msggen
from benchmarks.phrases.corpus import PHRASES, cases_in
from msggen import Agent, AmbiguousPlaceError, Error, Mark, Message, Reference, resolve

ANSWERS = ("place", "found", "again", "other")


def same_place(one, other):
    """Blanks at the ends do not count, nor a last semicolon, nor a brace before an `else`."""

    def trimmed(span):
        text = span.text.rstrip()
        if len(text.strip()) > 1:
            text = text.removesuffix(";").rstrip()
        text = text[:-1] if text.lower().endswith("end.") else text
        return span.start + len(text) - len(text.lstrip().removeprefix("} ")), span.start + len(
            text
        )

    if one.text or other.text:
        return trimmed(one) == trimmed(other)
    between = one.program.text[min(one.start, other.start) : max(one.start, other.start)]
    return not between.strip(" \t")


def verdict(case, span, candidates):
    """A purpose does not fix where its place ends, so any that starts on the right line will do."""

    def fits(found):
        if case.label == "purpose":
            return any(found.line == place.line for place in case.places)
        return any(same_place(found, place) for place in case.places)

    if span:
        return "right" if fits(span) and len(case.places) == 1 else "wrong"
    if not case.places:
        return "asked" if candidates else "right"
    if any(map(fits, candidates[:3])):
        return "offered" if len(case.places) == 1 else "right"
    return "asked" if candidates else "refused"


def read_phrase(case, **locale):
    try:
        span = resolve(case.program, case.words, **locale)
    except Error as error:
        candidates = error.candidates if isinstance(error, AmbiguousPlaceError) else ()
        yield case.label, verdict(case, None, candidates), candidates[:3]
    else:
        yield case.label, verdict(case, span, ()), span


def read_answer(case, **locale):
    marks = [
        Mark(mark["style"], case.program.span(mark["start"], mark["end"])) for mark in case.marks
    ]
    references = [
        Reference(target, "", 0, {}, (), marks if slot == 0 else ())
        for slot, target in enumerate(case.targets)
    ]
    agent = Agent()
    agent.message = lambda _: Message("", "{}" * len(references), references, **locale)
    reply = agent.interpret("", case.words)
    if reply.intent != case.label:
        outcome = "other intent"
    else:
        outcome = verdict(case, reply.span, reply.candidates) if case.label == "place" else "right"
    is_there = any(same_place(place, target) for place in case.places for target in case.targets)
    is_confirmed = reply.is_target or (reply.intent == "found" and case.label == "place")
    yield "answer", "wrongly confirmed" if is_confirmed and not is_there else outcome, reply


def read_sentence(case, **locale):
    found = msggen.mentions(case.program, case.words, **locale)
    for (start, end), place in zip(case.runs, case.places, strict=True):
        near = [each for each in found if each.start < end and start < each.end]
        spans = [each.span for each in near if each.span]
        if not place:
            yield "mention of nothing", "wrong" if spans else "right" if near else "missed", spans
            continue
        last = place.program.span(place.end, place.end).line
        on_its_lines = [span for span in spans if place.line <= span.line <= last]
        offered = [span for each in near for span in each.candidates if span.line == place.line]
        outcome = "wrong" if spans else "offered" if offered else "asked" if near else "missed"
        is_cited = any(map(str.isdecimal, case.words[start:end]))
        kind = "mention with a number" if is_cited else "other mention"
        yield kind, "right line" if on_its_lines else outcome, (case.words[start:end], near)
    for each in found:
        if each.span and not any(each.start < end and start < each.end for start, end in case.runs):
            yield "mention of nothing", "unlabelled", case.words[each.start : each.end]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, nargs="+")
    parser.add_argument("--programs", type=Path, action="append", required=True)
    parser.add_argument("--show", nargs="*", default=(), help="list the cases of these outcomes")
    parser.add_argument("--locale")
    options = parser.parse_args()
    locale = {"locale": options.locale} if options.locale else {}
    readers = dict.fromkeys(PHRASES, read_phrase) | dict.fromkeys(ANSWERS, read_answer)
    readers |= {"sentence": read_sentence} if hasattr(msggen, "mentions") else {}
    counts, times = defaultdict(Counter), []
    for case in cases_in(options.cases, options.programs):
        began = time.process_time()
        outcomes = list(readers[case.label](case, **locale)) if case.label in readers else []
        times += [time.process_time() - began] * (case.label in PHRASES)
        for kind, outcome, found in outcomes:
            counts[kind, case.brief][outcome] += 1
            counts[kind, "~ all"][outcome] += 1
            if outcome in options.show or f"{kind}:{outcome}" in options.show:
                print(f"{outcome}: {case.words} | {case.targets or ''} {case.places} | {found}")
    for (kind, brief), count in sorted(counts.items()):
        total = count.total()
        shares = ", ".join(f"{name} {n} ({n / total:.1%})" for name, n in count.most_common())
        print(f"{kind}, {brief}, of {total}: {shares}")
    if times:
        median, longest = statistics.median(times) * 1e3, max(times) * 1e3
        print(f"A phrase: a median of {median:.1f} ms, and {longest:.0f} at most")


if __name__ == "__main__":
    main()
