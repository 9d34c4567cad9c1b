"""Messages whose form tells the tool, and so what their column counts."""

import re
from pathlib import Path

from msggen.diagnostics.diagnostic import Diagnostic
from msggen.diagnostics.lines import Lines
from msggen.diagnostics.tracebacks import path_of

_LINE = r":(?P<line>\d{1,9})"
_POINT = rf"{_LINE}:(?P<column>\d{{1,9}})"
_RUST = rf"(?P<file>\S[^,]*\.rs){_POINT}"
_THREAD = r"(?P<thread>thread '[^']*+')(?: \(\d+\))? panicked"
_JAVA = (
    r"\s++at (?:[\w.@]*+/)*+(?P<package>(?:\w++\.)*)(?P<name>[\w$]++\.[\w$<>]++)"
    rf"\((?P<file>\w++\.\w++){_LINE}\)"
)
_NODE = rf"(?!node:)(?P<file>[^()]+){_POINT}\)?(?: \{{)?$"
# A pattern for each line, what to say, and what the column counts. The first row that fits holds.
_FORMS = (
    ([rf"{_THREAD} at {_RUST}:$", r"(?P<said>.*)"], "{thread} panicked: {said}", "rust cells"),
    ([rf"{_THREAD} at '(?P<said>.*)', {_RUST}$"], "{thread} panicked: {said}", "rust cells"),
    ([r" ++\d++: (?P<name>.+)", rf" ++at {_RUST}$"], "in {name}", "utf-8"),
    ([rf" ++at {_RUST}$"], "", "utf-8"),
    ([r"(?P<said>(?:Exception in thread|Caused by:) .+)", _JAVA], "in {name}: {said}", ""),
    ([_JAVA], "in {name}", ""),
    ([rf"\s++at (?:async )?(?P<name>[^(]+) \({_NODE}"], "in {name}", "utf-16"),
    ([rf"\s++at (?:async )?(?=file:){_NODE}"], "in an anonymous function or the module", "utf-16"),
    ([rf"\s++at (?:async )?{_NODE}"], "in an anonymous function", "utf-16"),
)
_COMPILED = [([re.compile(line) for line in lines], said, unit) for lines, said, unit in _FORMS]
_JAVA_ROOTS = ("", "src/", "src/*/java/", "*/src/*/java/")

_ESLINT_ROW = re.compile(
    r" ++(?P<line>\d{1,9}):(?P<column>\d{1,9}) ++(?P<level>error|warning) ++(?P<said>.*)"
)
_TSC_HEADING = re.compile(
    rf"(?:  )?(?P<file>\S.*\.[cm]?[jt]s(?:x|on)?){_POINT}(?: - (?P<said>.+))?$"
)
_TSC_WORDS = re.compile(r"  ++(?!\d+ |\S+:\d+:\d+)\S")
_TSC_ECHO = re.compile(r" *+(?:\d++ (?P<echo>.*)|\.\.\. *$)")
_TSC_UNDERLINE = re.compile(r" [\s~]*+$")


def read_form(lines: Lines) -> list[Diagnostic | str]:
    for patterns, said, unit in _COMPILED:
        parts: dict[str, str] = {}
        for ahead, pattern in enumerate(patterns):
            if not (match := lines.match(pattern, ahead)):
                break
            parts |= match.groupdict()
        else:
            file = _java_file(parts) if "package" in parts else path_of(parts["file"])
            line, column = int(parts["line"]), int(parts.get("column", 0)) or None
            original = lines.take(len(patterns))
            if not file:
                return [*original]
            return [
                Diagnostic(file, line, said.format(**parts), column, (unit,), original=original)
            ]
    return []


def _java_file(parts: dict[str, str]) -> str | None:
    """A frame has only its file's name and package. It must fit one file, in the usual folders."""
    path = parts["package"].replace(".", "/") + parts["file"]
    try:
        found = [str(file) for root in _JAVA_ROOTS for file in Path().glob(root + path)]
        if not found and Path(parts["file"]).absolute().match(path):  # We are in the package.
            return parts["file"]
    except (OSError, RecursionError):
        return None
    return found[0] if len(found) == 1 else None


def read_eslint(lines: Lines) -> list[Diagnostic | str]:
    """A file's name stands above its messages."""
    if lines.match(_ESLINT_ROW) or not lines.match(_ESLINT_ROW, 1):
        return []
    file = lines.take()[0].rstrip(" ")
    found: list[Diagnostic | str] = [file]
    while row := lines.match(_ESLINT_ROW):
        said, gap, rule = row["said"].rstrip().partition("  ")
        message = f"{row['level']}: {said}" + (f" [{rule.strip()}]" if gap else "")
        line, column = int(row["line"]), int(row["column"]) or None
        found.append(Diagnostic(file, line, message, column, ("utf-16",), original=lines.take()))
    return found


def read_tsc(lines: Lines) -> list[Diagnostic | str]:
    """With `--pretty`, an error has its words above its drawing, and a note has them below."""
    heading = lines.match(_TSC_HEADING)
    if not heading or not (heading["said"] or lines.match(_TSC_UNDERLINE, 2)):
        return []
    original = lines.take() + (words := lines.take_while(_TSC_WORDS))
    if lines.peek() == "" and lines.match(_TSC_UNDERLINE, 2):
        original += lines.take()
    echoes = []
    while (row := lines.match(_TSC_ECHO)) and (
        row["echo"] is None or lines.match(_TSC_UNDERLINE, 1)
    ):
        echoes.append(row["echo"] or "")
        original += lines.take(1 if row["echo"] is None else 2)
    if not heading["said"]:
        original += (words := lines.take_while(_TSC_WORDS))
    message = " ".join([heading["said"] or "note:", *map(str.strip, words)])
    file, line, column = heading["file"], int(heading["line"]), int(heading["column"]) or None
    echo = echoes[0] if echoes else ""
    return [Diagnostic(file, line, message, column, ("utf-16",), echo=echo, original=original)]
