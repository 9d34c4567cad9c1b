"""Compare Python's tokens with `tokenize`, and its structures with `ast`, over a folder.

python -m benchmarks.languages.python_agreement [FOLDER]

The default is the standard library. Run it on Python 3.11, where an f-string is one token.
"""

import argparse
import ast
import io
import sysconfig
import tokenize
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from keyword import iskeyword
from pathlib import Path

from benchmarks.corpus import readable
from msggen import Program
from msggen.source.items import Bounds

KINDS = {
    tokenize.NAME: "identifier",
    tokenize.NUMBER: "number",
    tokenize.STRING: "string",
    tokenize.COMMENT: "comment",
    tokenize.OP: "operator",
}
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
LOOPS = (ast.For, ast.AsyncFor, ast.While)
COMPARED = "function method class loop statement assignment call argument condition body"


def tokenized(program: Program) -> Iterator[tuple[int, str, str]]:
    starts = program.index.lines.starts
    for token in tokenize.generate_tokens(io.StringIO(program.text, newline="").readline):
        if kind := KINDS.get(token.type):
            start = starts[token.start[0] - 1] + token.start[1]
            yield start, token.string.rstrip(), "keyword" if iskeyword(token.string) else kind


def our_tokens(program: Program) -> Iterator[tuple[int, str, str]]:
    for token in program.tokens:
        yield token.start, token.text, token.kind.replace("punctuation", "operator")


def parsed(program: Program, tree: ast.AST) -> dict[str, set[Bounds]]:
    """What `ast` finds outside f-strings. A call is known by its end, for the sake of chains."""
    starts, lines = program.index.lines.starts, program.text.split("\n")

    def offset(line: int, column: int) -> int:
        return starts[line - 1] + len(lines[line - 1].encode()[:column].decode())

    found = defaultdict(set)

    def add(kind: str, first, last=None) -> None:
        last = last or first
        start = offset(first.lineno, first.col_offset)
        found[kind].add((start, offset(last.end_lineno, last.end_col_offset)))

    waiting = [(tree, tree)]
    for parent, node in waiting:
        if isinstance(node, DEFINITIONS):
            add("method" if isinstance(parent, ast.ClassDef) else "function", node)
        elif isinstance(node, ast.ClassDef):
            add("class", node)
        elif isinstance(node, ast.stmt):
            start = offset(node.lineno, node.col_offset)
            is_elif = isinstance(node, ast.If) and program.text.startswith("elif", start)
            if not is_elif:
                add("statement", node)
        elif isinstance(node, ast.Call):
            add("call", node)
            for argument in (*node.args, *node.keywords):
                add("argument", argument)
        if isinstance(node, LOOPS):
            add("loop", node)
        if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign) and node.value:
            add("assignment", node)
        if isinstance(node, ast.If | ast.While | ast.IfExp):
            add("condition", node.test)
        if isinstance(node, ast.Lambda):
            add("body", node.body)
        if isinstance(node, (*DEFINITIONS, *LOOPS, ast.ClassDef)):
            add("body", node.body[0], node.body[-1])
        if not isinstance(node, ast.JoinedStr):
            waiting += ((node, child) for child in ast.iter_child_nodes(node))
    return found


def comparable(program: Program, kind: str, bounds: Bounds) -> object:
    """`ast` leaves out parentheses around an expression and the decorators that start a body."""
    start, end = bounds
    if kind == "call":
        return end
    if kind == "body":
        return len(program.text[:end].rstrip(";) \n"))
    tokens, texts = program.index.tokens, program.index.token_texts
    low, high = tokens.window(start, end)
    while high - low > 1 and (texts[low] == "(" or texts[low][0] == "#"):
        low += 1
    while high - low > 1 and (texts[high - 1] in (")", ";") or texts[high - 1][0] == "#"):
        high -= 1
    return low, high


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=sysconfig.get_path("stdlib"))
    parser.add_argument("--every", type=int, default=1, help="take only every Nth file")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    paths = sorted(p for p in arguments.folder.rglob("*.py") if "site-packages" not in p.parts)
    tally: Counter[str] = Counter()
    for path, program in readable(p for p in paths[:: arguments.every] if p.stat().st_size):
        try:
            truth = parsed(program, ast.parse(program.text))
        except SyntaxError:
            continue
        tally["files"] += 1
        tally["tokens"] += len(program.tokens)
        if different := set(tokenized(program)) ^ set(our_tokens(program)):
            tally["files with other tokens"] += 1
            print(f"{path}: tokens {ascii(sorted(different)[:4])[:150]}")
        for kind in COMPARED.split():
            nest = program.index.structures(kind)
            ours = {comparable(program, kind, b): b for b in map(nest.bounds, range(nest.size))}
            theirs = {comparable(program, kind, bounds): bounds for bounds in truth[kind]}
            tally["structures"] += len(theirs)
            for key in ours.keys() ^ theirs.keys():
                start, end = ours.get(key) or theirs[key]
                line = program.line(program.span(start, start).line)
                doubted = key in theirs and nest.doubts_between(line.start, line.end)
                verdict = "left in doubt" if doubted else "false" if key in ours else "missed"
                tally[verdict] += 1
                if not doubted:
                    print(f"{path}: {verdict} {kind} {program.span(start, end)!r}")
    for verdict in ("files with other tokens", "false", "missed", "left in doubt"):
        tally[verdict] += 0
    print(", ".join(f"{name}: {number:,}" for name, number in tally.items()))


if __name__ == "__main__":
    main()
