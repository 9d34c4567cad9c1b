"""How many freely written phrases `resolve` reads rightly.

python -m benchmarks.blind_reading sheet FOLDER --programs LIST --seed 1
python -m benchmarks.blind_reading score FOLDER

`sheet` writes sheet.txt, with marked places in real programs. Someone who has not seen the grammar
writes phrases.txt, with a line "NUMBER: PHRASE" for each. `score` then reads those phrases.
"""

import json
import random
import re
import time
from collections import Counter
from pathlib import Path

from benchmarks.blind_samples import listing_of, programs, save_sheet, sheet_parser, shown, targets
from msggen import AmbiguousPlaceError, Error, Program, Span, resolve


def write_sheet(folder: Path, listing: Path, how_many: int, seed: int) -> None:
    draw = random.Random(seed)
    sheet, key = [], []
    for program in programs(listing, how_many, draw):
        sheet += ["=" * 80, listing_of(program), ""]
        for kind, place in targets(program, draw):
            bounds = [place.start, place.end]
            key.append({"text": program.text, "kind": kind, "bounds": bounds})
            sheet.append(f"{len(key)}: line {place.line}: {shown(place)}")
    save_sheet(folder, sheet, key)


def same_place(one: Span, other: Span) -> bool:
    """Blanks at the ends do not count, nor does a semicolon after a stretch of several tokens."""

    def trimmed(span: Span) -> tuple[int, int]:
        text = span.text.rstrip()
        if len(text.strip()) > 1:
            text = text.removesuffix(";").rstrip()
        return span.start + len(text) - len(text.lstrip()), span.start + len(text)

    if one.text or other.text:
        return trimmed(one) == trimmed(other)
    between = one.program.text[min(one.start, other.start) : max(one.start, other.start)]
    return not between.strip(" \t")


def outcome(target: Span, phrase: str) -> tuple[str, str]:
    try:
        place = resolve(target.program, phrase)
    except AmbiguousPlaceError as error:
        offered = any(same_place(place, target) for place in error.candidates)
        return "among the candidates" if offered else "refused", str(error)
    except Error as error:
        return "refused", str(error)
    return ("right", "") if same_place(place, target) else ("wrong", shown(place))


def score(folder: Path, show: bool) -> None:
    key = json.loads((folder / "key.json").read_text("utf-8"))
    read = {item["text"]: Program(item["text"]) for item in key}
    written = re.findall(r"(?m)^(\d+): (.+)$", (folder / "phrases.txt").read_text("utf-8"))
    outcomes, times = Counter(), []
    for number, phrase in written:
        item = key[int(number) - 1]
        target = read[item["text"]].span(*item["bounds"])
        result, detail = outcome(target, phrase)
        outcomes[result] += 1
        began = time.process_time()
        outcome(target, phrase)
        times.append(time.process_time() - began)
        if show and result != "right":
            print(f"{number} {result.upper()}: {phrase}\n    {target.line}: {shown(target)}")
            print(f"    {detail[:150]}")
    for result, count in outcomes.most_common():
        print(f"{result}: {count} of {len(written)} ({count / len(written):.1%})")
    times.sort()
    print(f"median {times[len(times) // 2] * 1e3:.2f} ms, slowest {times[-1] * 1e3:.1f} ms")


def main() -> None:
    parser = sheet_parser(__doc__, count=12, show_help="list the phrases that failed")
    arguments = parser.parse_args()
    if arguments.action == "sheet":
        write_sheet(arguments.folder, arguments.programs, arguments.count, arguments.seed)
    else:
        score(arguments.folder, arguments.show)


if __name__ == "__main__":
    main()
