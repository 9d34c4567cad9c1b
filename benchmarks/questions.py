"""What the plain tutor replies to questions about programs that have just run, for a rater.

python -m benchmarks.questions QUESTIONS.jsonl PROGRAMS [--locale es]

Each line of QUESTIONS.jsonl has a `program` in the folder PROGRAMS, its `input` and a `question`.
"""

import argparse
import io
import json
import statistics
import time
from itertools import groupby
from pathlib import Path

from benchmarks.saying.samples import listing_of
from msggen import Program, Synthesiser
from tutor_demo.checker import Finding
from tutor_demo.compiler import prepare
from tutor_demo.editor.files import SourceFile
from tutor_demo.frontends.plain import Plain
from tutor_demo.locales import set_locale
from tutor_demo.memory.resilient_agent import AgentSettings, ResilientAgent
from tutor_demo.session.file_tutor import FileTutor


def reply_to(question, file, outcome):
    """Each question has a sitting of its own, so that it cannot lean on an earlier one."""
    agent, printed = ResilientAgent(AgentSettings()), io.StringIO()
    tutor = FileTutor(file, agent, Synthesiser(), time.monotonic, until_next_query=False)
    tutor._last_run = tutor.draft.program, outcome
    Plain(tutor, io.StringIO(f"{question}\n"), printed).run()
    return printed.getvalue().split("\n", 3)[-1].strip()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", type=Path)
    parser.add_argument("programs", type=Path)
    parser.add_argument("--locale", default="en")
    options = parser.parse_args()
    set_locale(options.locale)
    rows = enumerate(map(json.loads, options.questions.read_text("utf-8").splitlines()), 1)
    times = []
    for (name, typed), group in groupby(rows, lambda row: (row[1]["program"], row[1]["input"])):
        file = SourceFile.open(options.programs / name)
        executable = prepare(Program(file.text))
        if isinstance(executable, Finding):
            print(f"===== {name} is left out, since the tutor refuses it: {executable.explanation}")
            continue
        outcome = executable.run(typed, time_limit=1)
        print(f"===== {name}\n{listing_of(executable.program)}\nInput: {typed!r}")
        print(f"Output: {outcome.output[:1500]!r}\n{outcome.summary}\n")
        for number, row in group:
            began = time.process_time()
            reply = reply_to(row["question"], file, outcome)
            times.append(time.process_time() - began)
            print(f"--- {number}. {row['question']}\n{reply}\n")
    print(f"A reply: a median of {statistics.median(times):.3f} s, and {max(times):.2f} at most")


if __name__ == "__main__":
    main()
