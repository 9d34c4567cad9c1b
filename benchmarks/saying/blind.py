"""How natural the phrases are, and whether a reader finds their places without a hunt.

python -m benchmarks saying.blind sheet FOLDER --programs FOLDER_OR_LIST --seed 1 [--words-alone]
python -m benchmarks saying.blind score FOLDER

`sheet` writes sheet.txt, with the phrases that a new agent says for places in real programs. For
every second program of each language they are in words alone. Someone who has seen neither the
grammar nor the places writes answers.txt, as the top of the sheet tells them.
"""

import json
import random
from collections import Counter, defaultdict
from itertools import cycle
from pathlib import Path

from benchmarks.saying.samples import listing_of, programs, save_sheet, sheet_parser, shown, targets
from msggen import Agent, Program, Span

CHANNELS = {"with line numbers": ["line_numbers"], "in words alone": []}
INSTRUCTIONS = """\
Each phrase points at a place in the program above it. For each, write one line in answers.txt:

NUMBER | RATING | READINGS | SEARCH | LINE | that line, with the place between ⟦ and ⟧

RATING is "teacher" if a teacher might well say it, else "awkward", or "nobody" if nobody would,
or "ungrammatical".
READINGS is "one", or "two" if it could fairly mean another place.
SEARCH is "hunt" if it gave you no region or eye-catching cue to go by, so that you had to read
through most of the program. Otherwise it is "led".
"""


def write_sheet(
    folder: Path,
    listing: Path,
    how_many: int,
    seed: int,
    each: int,
    conditions: list[str],
    locale: str,
) -> None:
    draw = random.Random(seed)
    sheet, key = [INSTRUCTIONS], []
    turns = defaultdict(lambda: cycle(conditions))
    for program in programs(listing, how_many, draw):
        condition = next(turns[program.language])
        agent = Agent(channels=CHANNELS[condition], seed=seed, locale=locale)
        sheet += ["=" * 80, f"Pointing {condition}:", listing_of(program), ""]
        places = [place for _, place in targets(program, draw)]
        for place in draw.sample(places, min(each, len(places))):
            phrase = agent.say("Look at {}.", place).references[0].phrase
            item = {"text": program.text, "language": program.language, "condition": condition}
            key.append(item | {"bounds": [place.start, place.end], "phrase": phrase})
            sheet.append(f"{len(key)}: {phrase}")
    save_sheet(folder, sheet, key)


def is_found(target: Span, line: str, marked: str) -> bool:
    """Whether the answer starts where the target does, and on one line ends there too."""

    def packed(text: str) -> str:
        return "".join(text.split())

    before, _, rest = marked.partition("⟦")
    own_line = target.program.line(target.line)
    true_before = target.program.text[own_line.start : target.start]
    if line != str(target.line) or not packed(true_before).endswith(packed(before).lstrip(".…")):
        return False
    inside = packed(rest.partition("⟧")[0]).rstrip(";")
    return target.end > own_line.end or inside == packed(target.text).rstrip(";")


def score(folder: Path, show: bool) -> None:
    key = json.loads((folder / "key.json").read_text("utf-8"))
    counts = defaultdict(Counter)
    for answer in (folder / "answers.txt").read_text("utf-8").splitlines():
        number, rating, readings, search, line, marked = map(str.strip, answer.split("|", 5))
        item = key[int(number) - 1]
        target = Program(item["text"], item["language"]).span(*item["bounds"])
        found = is_found(target, line, marked)
        results = {"teacher": rating == "teacher", "nobody": rating == "nobody"}
        results |= {"two readings": readings == "two", "placed rightly": found, "all": True}
        results["ungrammatical"] = rating == "ungrammatical"
        results["hunted"] = search == "hunt"
        for language in (item["language"], "all languages"):
            counts[language, item["condition"]].update(results)
        if show and ((rating, readings, search) != ("teacher", "one", "led") or not found):
            missed = "" if found else f" MISSED {marked}"
            print(f"{rating} {readings} {search}{missed}: {item['phrase']}")
            print(f"    {target.line}: {shown(target)[:120]}")
    for (language, condition), count in sorted(counts.items()):
        total = count.pop("all")
        shares = ", ".join(f"{name} {n:d} ({n / total:.0%})" for name, n in count.items())
        print(f"{language} {condition}, of {total:d}: {shares}")


def main() -> None:
    parser = sheet_parser(__doc__, count=20, show_help="list the phrases that fell short")
    parser.add_argument("--each", type=int, default=12, help="how many places in each")
    parser.add_argument("--words-alone", action="store_true", help="never use line numbers")
    parser.add_argument("--locale", default="en")
    options = parser.parse_args()
    if options.action == "sheet":
        conditions = ["in words alone"] if options.words_alone else list(CHANNELS)
        settings = options.count, options.seed, options.each, conditions, options.locale
        write_sheet(options.folder, options.programs, *settings)
    else:
        score(options.folder, options.show)


if __name__ == "__main__":
    main()
