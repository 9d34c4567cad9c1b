"""`explain` on the real tools' messages about real files, into which seeded faults are put.

The truth never passes through our reader. For a program that fails it is the known fault. For a
compiler or linter it is the tool's own report, as JSON or bare numbers, on a twin of the file with
one plain character for each other one, where all ways of counting columns agree.
"""

import io
import json
import random
import re
import shutil
import subprocess
import zlib
from collections import Counter
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from msggen import resolve
from msggen.diagnostics.explaining import explained
from msggen.diagnostics.reading import read_diagnostics

INSIDES = ("plain", "Größe", "日本語", "😀", "e\u0301 ö 日本 😀😀", "año " * 40)


def listed(pattern):
    return lambda report: [(int(n), int(column or 0)) for n, column in re.findall(pattern, report)]


PLAIN = listed(r"(?m)^\w[^\s:(]*[:(](\d+)[:,](\d+)\)?:? ")
COLOURED = listed(r"\[96m\w\S*:\x1b\[93m(\d+)\S*:\x1b\[93m(\d+)")
JSON = listed(r'"line":(\d+),"column":(\d+)')


def of_mypy(report):
    """Its notes have no column, and only its syntax errors count from 1."""
    points = []
    for item in map(json.loads, report.strip().splitlines()):
        points.append((item["line"], item["column"] + (item["code"] != "syntax")))
        points += [(item["line"], 0) for _ in (item["hint"] or "").splitlines()]
    return points


def of_pylint(report):
    """Only a syntax error's column counts from 1."""
    items = json.loads(report)
    return [(item["line"], item["column"] + (item["symbol"] != "syntax-error")) for item in items]


def of_flake8(report):
    """Its syntax errors count from 2."""
    return [(line, column - (": E999 " in report)) for line, column in PLAIN(report)]


def of_sarif(report):
    results = json.JSONDecoder().raw_decode(report)[0]["runs"][0]["results"]
    places = [p for r in results for p in r.get("relatedLocations", []) if "message" in p]
    places += [p for r in results for p in r["locations"][:1]]
    places = [p["physicalLocation"] for p in places if "physicalLocation" in p]
    regions = [p["region"] for p in places if p["artifactLocation"]["uri"][0] != "/"]
    return [(region["startLine"], region.get("startColumn", 0)) for region in regions]


def of_ruff(report):
    return [(item["location"]["row"], item["location"]["column"]) for item in json.loads(report)]


def of_rustc(report):
    """Each message's first primary span, and each other label. Advice may have a place too."""
    points = []
    for top in map(json.loads, report.splitlines()):
        for message in [top, *top["children"]]:
            spans = [span for span in message["spans"] if span["file_name"][0] != "/"]
            spans.sort(key=lambda span: span["byte_start"])
            first = next((span for span in spans if span["is_primary"]), None)
            for span in spans:
                is_label = span["label"] and not span["is_primary"]
                point = span["line_start"], span["column_start"]
                if is_label and span["line_end"] > span["line_start"]:
                    point = span["line_end"], span["column_end"] - 1
                is_needed = message["level"] != "help" and (is_label or span is first)
                points.append(point if is_needed else (*point, "optional"))
    return points


GCC, GXX = "gcc -fsyntax-only -Wall -Wextra", "g++ -fsyntax-only -Wall -Wextra"
CLANG = "clang -fsyntax-only -Wall -Wno-misleading-indentation"  # That differs in the twin.
RUSTC = "rustc --edition=2021 --crate-type=lib --emit=metadata"
RUFF, TSC = "ruff check --isolated --select=E,F,B,SIM", "tsc --noEmit --noResolve --lib es2022"
SARIF = "gcc-16 -fsyntax-only -fdiagnostics-format=sarif-stderr"
BYTES = " -fdiagnostics-column-unit=byte"
# The suffix, the command, the command for the truth, and how that is read.
CHECKERS = (
    (".c", GCC, GCC + BYTES, PLAIN),
    (".c", f"{GCC} -fno-diagnostics-show-line-numbers", GCC + BYTES, PLAIN),
    (".c", SARIF, SARIF, of_sarif),
    (".cpp", GXX, GXX + BYTES, PLAIN),
    (".c", CLANG, f"{CLANG} -fno-caret-diagnostics", PLAIN),
    (".pas", "fpc -s -Se50 -vewn", "fpc -s -Se50 -vewn", PLAIN),
    (".java", "javac -encoding utf-8", "javac -XDrawDiagnostics -Xdiags:compact", PLAIN),
    (".rs", RUSTC, f"{RUSTC} --error-format=json", of_rustc),
    (".ts", f"{TSC} --pretty", f"{TSC} --pretty", COLOURED),
    (".js", "eslint", "eslint -f json", JSON),
    (".py", RUFF, f"{RUFF} --output-format=json", of_ruff),
    (".py", "mypy --pretty", "mypy -O json", of_mypy),
    (".py", "pylint", "pylint -f json", of_pylint),
    (".py", "flake8", "flake8", of_flake8),
)
NAME = r"(?:(?<=[,=+*<-] )|(?<=\w\())[a-z]\w*+(?=[,);\]]| [-+*<])"
PYTHON_FAULT = NAME, '("TEXT" and\t«totl)', "NameError"
# The suffix, the command, where the fault goes, the fault, and what the failure then says.
RUNNERS = (
    (".py", "python3.11 FILE", *PYTHON_FAULT),
    (".py", "python3.14 FILE", *PYTHON_FAULT),
    (".py", "pytest -q --tb=long test_it.py", *PYTHON_FAULT),
    (".py", "pytest -q --tb=short test_it.py", *PYTHON_FAULT),
    (".js", "node FILE", r"(?m)^(?=export)", "/* TEXT */\t«totl;", "ReferenceError"),
    (".java", "java FILE", r"(?<=main\(String\[\] args\) \{)", "\n«int totl = 1 / 0;", "by zero"),
    (".rs", "rustc --test FILE -o t && ./t", r"assert_eq!", "/* TEXT */\t«assert_ne!", "panicked"),
)
BESIDE = {
    "eslint.config.mjs": "export default [{rules: {'no-undef': 2, 'no-unused-vars': 1, curly: 1}}]",
    "package.json": '{"type": "module"}',
    "test_it.py": "import runpy\ndef test():\n    runpy.run_path('FILE', run_name='__main__')\n",
}
REACHES_OUT = re.compile(r"\b(?:requests|httpx|urllib|socket|subprocess|os|shutil|open|fetch|fs)\b")


def is_code(match):
    """Whether a site seems to be outside comments and interpolated strings."""
    before = match.string[: match.start()].rpartition("\n")[2]
    return not re.search(r"""^\s*/?\*[* ](?!.*\*/)|//|#|>>>|\bf["']""", before)


def with_faults(text, suffix, chance):
    def filled(*templates):
        def fill(match):
            template = chance.choice(templates) if is_code(match) else r"\g<0>"
            return match.expand(template).replace("TEXT", chance.choice(INSIDES))

        return fill

    if suffix == ".py":
        faults = filled(*[r"\g<0>"] * 8, '("TEXT" and\ttotl)', '"TEXT"')
        text = re.sub(r"(?m)^ *(?=return |\w+ = )", filled(r"\g<0>", r'\g<0>"TEXT";\t'), text)
        return re.sub(NAME, faults, text)
    comment = "{ TEXT }\t" if suffix == ".pas" else "/* TEXT */\t"
    string = "'TEXT'" if suffix == ".pas" else '"TEXT"'
    text = re.sub(NAME, filled(*[r"\g<0>"] * 12, f"{comment}totl", string), text)
    text = re.sub(r"(?m);$", filled(*[";"] * 80, ""), text)
    layouts = filled(r"\g<0>", "\t", "\t\t", rf"\g<0>{comment}")
    return re.sub(r"(?m)^ +(?=\w.*;$)", layouts, text)


def run(command, file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    for name, content in BESIDE.items():
        Path(name).write_text(content.replace("FILE", str(file)))
    command = f"(timeout 90 sh -c '{command}') 2>&1".replace("FILE", str(file))
    return subprocess.run(command, shell=True, input=b"", stdout=subprocess.PIPE).stdout


def told(output, file):
    """The line of each message about the file, and the place that its phrase is read back as."""
    for item in read_diagnostics(io.BytesIO(output)):
        if not isinstance(item, str) and Path(item.file).name == file.name:
            found = explained(item, ["line_numbers"]).reference
            yield item.line, found and resolve(found.span.program, found.phrase)


def fits(place, line, column, *_):
    row = place.program.line(place.line)
    at, code = row.start + column - 1, row.end - len(row.text.lstrip())
    if place.line != line:
        return False
    if (place.start, place.end) == (row.start, row.end) or place.text == row.text.strip():
        return at <= code
    is_member = place.program.text[at : place.start] == "."  # javac points at the dot before it.
    is_inside = place.start <= at < place.end and len(place.text.split()) <= 1
    return place.start == at or is_inside or is_member


def judged(messages, truths):
    verdicts = []
    truths = sorted(truths, key=len)
    for line, place in sorted(messages, key=lambda message: message[1] is None):
        fitting = [t for t in truths if (t[0] == line if place is None else fits(place, *t))]
        verdict = "kept" if place is None else "right" if fitting else "wrong"
        verdicts.append((verdict, line, place))
        if fitting:
            truths.remove(fitting[0])
    return verdicts + [("lost", *truth) for truth in truths if len(truth) == 2]


def checked(tool, file, text, chance):
    suffix, command, reporter, points = tool
    text = with_faults(text, suffix, chance)
    twin = text if command == RUFF else re.sub(r"[^\0-\x7f]", "x", text)  # ruff measures widths.
    if suffix == ".java" or command == SARIF:  # These reports expand tabs.
        twin = twin.replace("\t", " ")
    truths = points(run(f"{reporter} FILE", file, twin).decode())
    return judged(told(run(f"{command} FILE", file, text), file), truths)


def failed(tool, file, text, chance):
    """Only the frame of the fault is judged."""
    _, command, sites, fault, sign = tool
    site = chance.choice(list(filter(is_code, re.finditer(sites, text))) or [None])
    if not site or REACHES_OUT.search(text) or ("test_it" in command and "__main__" not in text):
        return []
    if "macro_rules" in text:  # A panic in a macro is reported where the macro is used.
        return []
    fault = fault.replace("TEXT", chance.choice(INSIDES))
    before, after = (text[: site.start()] + fault + text[site.end() :]).split("«", 1)
    output = run(command, file, before + after)
    if sign.encode() not in output:
        return []
    line, column = before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1
    messages = [message for message in told(output, file) if message[0] == line]
    return judged(messages[-1:] if file.suffix == ".py" else messages[:1], [(line, column)])


def measure(folders, half, count, only):
    total = Counter()
    files = [(path, path.relative_to(top)) for top in folders for path in sorted(top.rglob("*.*"))]
    files = [pair for pair in files if re.fullmatch(r"[\w./-]+", str(pair[1]))]
    files = [pair for pair in files if zlib.crc32(pair[1].name.encode()) % 2 == half]
    for tool in (*CHECKERS, *RUNNERS):
        suffix, command = tool[:2]
        if not re.search(only, command) or not shutil.which(command.split()[0]):
            continue
        chance, tally, used = random.Random(f"{half} {command}"), Counter(), 0
        own = [(path.resolve(), name) for path, name in files if path.suffix == suffix]
        with TemporaryDirectory() as folder, chdir(folder):
            for path, name in chance.sample(own, len(own)):
                text = path.read_text(errors="replace")
                verdicts = (checked if tool in CHECKERS else failed)(tool, name, text, chance)
                for verdict, *where in verdicts:
                    tally[verdict] += 1
                    if verdict != "right":
                        print(f"  {verdict}: {name} {where}")
                if (used := used + bool(verdicts)) == count:
                    break
        print(f"{command}: {dict(tally)}", flush=True)
        total += tally
    print(f"All: {dict(total)}")
    return total["wrong"] + total["lost"] > 0
