"""Evaluating `fixed` on a JSONL log, beside Vowpal Wabbit on the same turns as dsjson.

Each runs as a process of its own, start-up included. The log is a simulated study, repeated
under new user names and with its features made to differ from copy to copy. Peak memory is read
from Linux's /proc.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from benchmarks.evaluation.intervals import MIXED
from benchmarks.evaluation.simulated import people, run_study
from msggen import Agent, Program, export

LISTENERS, TURNS = 50, 100
_VW = "import vowpalwabbit; vowpalwabbit.Workspace(arg_list=sys.argv[1:]).finish()"
_MSGGEN = "from msggen.cli import main; main(standalone_mode=False)"
# A child's ru_maxrss starts from its parent's; VmHWM does not.
_PEAK = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def repeat(source: Path, copies: int) -> Path:
    target = source.with_stem("repeated")
    text = source.read_bytes()
    with target.open("wb") as file:
        for copy in range(copies):
            renamed = text.replace(b'"listener ', b'"listener %d.' % copy)
            file.write(renamed.replace(b'"constant":1.0,', b'"constant":1.00%d,' % copy))
    return target


def measure(label: str, turns: int, code: str, *arguments: object) -> str:
    command = [sys.executable, "-c", f"import sys; {code}; {_PEAK}", *map(str, arguments)]
    before = os.times()
    *output, kilobytes = subprocess.check_output(command, text=True).splitlines()
    after = os.times()
    wall, processor = after.elapsed - before.elapsed, sum(after[2:4]) - sum(before[2:4])
    print(
        f"  {label:<30}{turns / wall:9,.0f} turns/s {turns / processor:9,.0f} a processor second "
        f"{int(kilobytes) / 1024:5.0f} MB"
    )
    return "".join(output)


def main(most: int = 1_000_000) -> None:
    with tempfile.TemporaryDirectory() as folder:
        store = Path(folder, "study.db")
        listeners = people(MIXED, LISTENERS, 0)
        run_study(store, listeners, TURNS, explore=0.3, seed=0, off_screen=1 / 3)
        for format in ("jsonl", "dsjson"):
            export(store, store.with_suffix(f".{format}"), format)
        for size in (most // 10, most):
            copies = max(size // (LISTENERS * TURNS), 1)
            turns = copies * LISTENERS * TURNS
            log, events = (repeat(store.with_suffix(end), copies) for end in (".jsonl", ".dsjson"))
            megabytes = [f"{path.stat().st_size / 1e6:,.0f} MB" for path in (log, events)]
            print(f"{turns:,} turns: {megabytes[0]} of JSONL, {megabytes[1]} of dsjson")
            result = measure("msggen evaluate", turns, _MSGGEN, "evaluate", log, "--json")
            assert json.loads(result)["turns"] == turns
            if find_spec("vowpalwabbit"):
                common = _VW, "--dsjson", "--cb_adf", "--quiet", "-d", events
                measure("Vowpal Wabbit, learning", turns, *common)
                measure("Vowpal Wabbit, not learning", turns, *common, "--testonly")
            else:
                print('  Vowpal Wabbit is not installed: pip install ".[peers]"')
            if size < most:
                measure("msggen fit", turns, _MSGGEN, "fit", log)
    many_edits(1000)


def many_edits(turns: int) -> None:
    """One turn after each one-line edit of a 5,000-line program."""
    shop = Path(__file__).parents[1] / "pascal" / "development" / "shop.pas"
    lines = shop.read_text("utf-8").splitlines(keepends=True) * 25
    with tempfile.TemporaryDirectory() as folder:
        store, costs = Path(folder, "edits.db"), Path(folder, "costs.json")
        costs.write_text('{"phrase_words": 0.26}')
        with Agent(store=store, explore=0.3, seed=0) as agent:
            for turn in range(turns):
                line = turn * 37 % len(lines)
                lines[line] = f"x{turn} := 0; {lines[line]}"
                program = Program("".join(lines))
                agent.observe(agent.say("Look at {}.", program.at(line + 1, 1)), 2 + turn % 3)
        print(f"{turns:,} turns, each after an edit of {len(lines):,} lines")
        measure("evaluate fixed", turns, _MSGGEN, "evaluate", store)
        measure("evaluate other costs", turns, _MSGGEN, "evaluate", store, "--learner", costs)
        measure("msggen fit", turns, _MSGGEN, "fit", store)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=1_000_000)
    main(parser.parse_args().turns)
