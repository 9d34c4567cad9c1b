"""Sheets for a writer who has not seen the grammar, and the cases that come of what they write.

    python -m benchmarks.phrases.sheets places KEY.json PROGRAM... --each 20 --seed 1
    python -m benchmarks.phrases.sheets messages KEY.json PROGRAM... --each 8 --seed 1
    python -m benchmarks.phrases.sheets listing KEY.json PROGRAM...
    python -m benchmarks.phrases.sheets collect KEY.json WRITTEN.txt CASES.jsonl

The first three print the programs, with numbered places, with numbered messages, or alone.
Each line of WRITTEN.txt is `ITEM | LABEL | PLACES | WORDS`, and a line that starts with # is part
of the brief. ITEM is a number from the sheet, or a program's file name. PLACES are parted by " ; ":

    =              the item's place; =2 is the second place of a message
    -              no place
    7              line 7; 7-9 is lines 7 to 9
    7 «a + b»      that text on line 7; 7 «a»2 is its second copy there
    7 «a‸ + b»     the point at the ‸

In WORDS, [[ and ]] stand round each mention of a sentence, or round the new code of an edit.
A question's LABEL is followed by its topics, as in `ask_meaning:division:mod`.
"""

import argparse
import json
import random
import re
import sys
from pathlib import Path

from benchmarks.saying.samples import listing_of, shown, targets
from msggen import Agent, Error, Program, Span

_ROW = re.compile(r"(\S+) \| ([\w:]+) \| ((?:«.*?»|[^|])+?) \| (.+)")
_PLACE = re.compile(
    r"=(?P<slot>\d?)|-|(?P<line>\d+)(?:-(?P<last>\d+)| «(?P<text>.+?)»(?P<nth>\d*))?"
)
_CHANNELS = (["line_numbers"], ["line_numbers"], [], ["highlight", "line_numbers"])


def place_items(program, draw, each):
    places = [place for _, place in targets(program, draw)]
    for place in draw.sample(places, min(each, len(places))):
        yield f"line {place.line}: {shown(place)}", {"drawn": [[place.start, place.end]]}


def message_items(program, draw, each):
    places = [place for _, place in targets(program, draw)]
    for _ in range(each):
        meant = draw.sample(places, 2 if draw.random() < 0.25 else 1)
        template = "Compare {} with {}." if len(meant) == 2 else "Look at {}."
        message = Agent(channels=draw.choice(_CHANNELS), seed=0).say(template, *meant)
        bounds = [[place.start, place.end] for place in meant]
        marks = [[mark.style, mark.span.start, mark.span.end] for mark in message.marks]
        where = "".join(f"\n      line {place.line}: {shown(place)}" for place in meant)
        yield f'"{message.text}"{where}', {"drawn": bounds, "targets": bounds, "marks": marks}


def print_sheet(task, key_path, paths, each, seed):
    items_of = {"places": place_items, "messages": message_items, "listing": lambda *_: ()}[task]
    draw, key, count = random.Random(seed), {}, 0
    for path in paths:
        program = Program.read(path)
        key[path.name] = {"path": str(path)}
        print(f"\n===== {path.name}\n{listing_of(program)}\n")
        for description, item in items_of(program, draw, each):
            count += 1
            key[str(count)] = {"path": str(path), **item}
            print(f"item {count}: {description}")
    key_path.write_text(json.dumps(key), "utf-8")


def bounds_of(written, program, drawn):
    """The offsets of a place in the notation above. "No place" has none."""
    if not (match := _PLACE.fullmatch(written.strip())):
        raise ValueError(f"{written} is no place")
    if match["slot"] is not None:
        return drawn[int(match["slot"] or 1) - 1]
    if not match["line"]:
        return None
    line = program.line(int(match["line"]))
    if not match["text"]:
        return [line.start, program.line(int(match["last"] or match["line"])).end]
    before, caret, after = match["text"].partition("‸")
    copies = _copies_on(line, before + after)
    if not copies or (len(copies) > 1 and not match["nth"]):
        raise ValueError(f"line {line.line} has {len(copies)} copies of «{before + after}»")
    start = copies[int(match["nth"] or 1) - 1]
    return [start + len(before)] * 2 if caret else [start, start + len(before)]


def _copies_on(line: Span, text):
    """Where the text starts: as whole words if it ever does."""
    is_cut = line.program.index.is_inside_word
    starts = [line.start + found.start() for found in re.finditer(re.escape(text), line.text)]
    return [at for at in starts if not (is_cut(at) or is_cut(at + len(text)))] or starts


def case_of(row, key):
    if not (match := _ROW.fullmatch(row)):
        raise ValueError("it is not ITEM | LABEL | PLACES | WORDS")
    name, labels, written, words = match.groups()
    label, *topics = labels.split(":")
    item = key[name]
    program = Program.read(item["path"])
    listed = re.findall(r"(?:«.*?»|[^;])+", written)
    places = [bounds_of(place, program, item.get("drawn", ())) for place in listed]
    if label == "sentence" and "[[" in words and words.count("[[") != len(places):
        raise ValueError("each mention needs one place")
    if label != "sentence" or "[[" not in words:
        places = [place for place in places if place]
    context = {field: item[field] for field in ("targets", "marks") if item.get(field)}
    case = {"program": Path(item["path"]).name, "label": label, "words": words, "places": places}
    return case | context | ({"topics": topics} if topics else {})


def collect(key_path, written_path, cases_path):
    key = json.loads(key_path.read_text("utf-8"))
    rows = [row.strip() for row in written_path.read_text("utf-8").splitlines() if row.strip()]
    cases = []
    for row in (row for row in rows if not row.startswith("#")):
        try:
            cases.append(case_of(row, key))
        except (ValueError, LookupError, Error) as error:
            print(f"Left out ({error}): {row}", file=sys.stderr)
    brief = {"brief": " ".join(row.lstrip("# ") for row in rows if row.startswith("#"))}
    lines = (json.dumps(line, ensure_ascii=False) + "\n" for line in (brief, *cases))
    cases_path.write_text("".join(lines), "utf-8")
    print(f"{len(cases)} cases")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("task", choices=["places", "messages", "listing", "collect"])
    parser.add_argument("key", type=Path)
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--each", type=int, default=20, help="how many items for each program")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.task == "collect":
        collect(options.key, *options.paths)
    else:
        print_sheet(options.task, options.key, options.paths, options.each, options.seed)


if __name__ == "__main__":
    main()
