"""What each table of weights is to learn from a case of the corpus."""

import re
import sys
from collections import defaultdict
from dataclasses import replace

import numpy as np

from benchmarks.phrases.corpus import PHRASES
from benchmarks.phrases.training import Choice
from msggen import LOCALES, LimitError, Program
from msggen.wording.mentions import cites_a_line
from msggen.wording.ranking.candidates import essence
from msggen.wording.ranking.intents import BEGINS, INSIDE, OUTSIDE, intent_features, tag_features
from msggen.wording.ranking.sureness import outline_of
from msggen.wording.ranking.words import words_of
from msggen.wording.reader import Reader
from msggen.wording.requests import (
    NO_TOPIC,
    QUESTIONS,
    WITH_A_PLACE,
    WITH_TEXT,
    task_of,
    without_text,
)
from tutor_demo.locales import set_locale
from tutor_demo.questions.glossary import glossary

_TALK = ("found", "again", "other", "yes", "no")
_FEW_WORDS = 3


def examples_of(case, locale):
    """For the name of each table, a list of examples."""
    reader = Reader(case.program, locale, case.marks, case.targets)
    lattice = reader.lattice(case.words)
    words, examples = words_of(lattice), defaultdict(list)
    if case.label == "sentence":
        examples["mentions"] = _tagged(case, lattice, words, "mention")
        examples["places"] = list(_mentions(case, reader))
        return examples
    intent = "place" if case.label in PHRASES else case.label
    if case.label != "nothing" or len(words) > _FEW_WORDS:
        examples["intents"] = [(intent_features(lattice, words), words, intent)]
    if case.label in QUESTIONS:
        features = intent_features(lattice, words)
        examples["topics"] = [(features, words, topic) for topic in case.topics or [NO_TOPIC]]
    if case.label in PHRASES:
        examples["places"] = _choice(reader, case.words, "phrase", case)
    elif case.label in WITH_A_PLACE or (case.label == "again" and case.places):
        rest = without_text(case.words, *case.runs[0]) if case.runs else case.words
        task = "answer" if case.label == "again" else task_of(case.label)
        examples["places"] = _choice(reader, rest, task, case)
    elif case.label in _TALK and len(words) <= _FEW_WORDS:
        talk = replace(case, places=[])
        examples["places"] = _choice(reader.after(None), case.words, "phrase", talk)
    if case.label in WITH_TEXT:
        examples["texts"] = _tagged(case, lattice, words, case.label)
    return examples


def glossary_examples(locale):
    """Each topic also learns from the words that its entry explains, and from its sentences."""
    set_locale(locale.name if locale.name in LOCALES else locale.folder)
    reader = Reader(Program(""), locale)
    for topic, entry in glossary().items():
        sentences = re.split(r"(?<=[.:])\s", entry.in_short.replace('"', ""))
        for text in [*entry.words.split() * 3, *filter(str.strip, sentences)]:
            lattice = reader.lattice(text)
            words = words_of(lattice)
            yield intent_features(lattice, words), words, topic


def _tagged(case, lattice, words, task):
    tags = []
    for word in words:
        offset = lattice.tokens[word.stop - 1].end - 1
        offset = min(offset, lattice.tokens[word.start].start + 1)
        run = next((run for run in case.runs if run[0] <= offset < run[1]), None)
        is_first = run and lattice.tokens[word.start].start <= run[0]
        tags.append(BEGINS if is_first else INSIDE if run else OUTSIDE)
    return list(zip(tag_features(lattice, words, task), tags, strict=True))


def _mentions(case, reader):
    """Each is read as `mentions` reads it, after the place that came before."""
    listed = [(case.words[slice(*run)], at) for run, at in zip(case.runs, case.places, strict=True)]
    previous = None
    for words, place in sorted(listed, key=lambda each: not cites_a_line(reader, each[0])):
        single = replace(case, places=[place] if place else [])
        yield from _choice(reader.after(previous), words, "mention", single)
        previous = place or previous


def _asks_the_same(one, meant):
    """Any copy of a name will do for a question, and so will any large part of a statement."""
    if meant.text.isidentifier() or one.text.isidentifier():
        is_keyword = one.program.index.kind_at(one.start, one.end) == "keyword"
        is_same = one.text.lower() == meant.text.strip().rstrip(";").lower()
        return one.line == meant.line and is_same if is_keyword else is_same
    is_large = one.text == meant.text or len(one.text.split()) > 1 or "(" in one.text
    return one.line == meant.line and is_large


def _choice(reader, words, task, case):
    try:
        evidence = reader.evidence(words, task)
    except LimitError:
        return []
    if not evidence.piece_features:
        return []
    index, places = case.program.index, evidence.places
    wanted = [] if case.places else [[False] * len(places) + [True]]
    for place in case.places:
        right = essence(index, (place.start, place.end))
        mask = [each == right for each in places]
        if case.label in QUESTIONS:
            mask = [_asks_the_same(case.program.span(*each), place) for each in places]
        if case.label == "purpose" and not any(mask):
            mask = [index.line_of(start) + 1 == place.line for start, _ in places]
        wanted += [[*mask, False]] if any(mask) else []
    # What would do as an answer: for a purpose, the right line; for two places, neither.
    fitting = np.any(wanted, axis=0) if len(case.places) == 1 and wanted else [False] * len(places)
    if case.label == "purpose":
        fitting = [index.line_of(start) + 1 == case.places[0].line for start, _ in places]
    features = [list(map(sys.intern, each)) for each in evidence.piece_features]
    parts = features, evidence.word_features, evidence.traits, evidence.holds, evidence.cover
    return [
        Choice(*parts, evidence.lines, np.array(wanted), fitting, outline_of(evidence), case.brief)
    ]
