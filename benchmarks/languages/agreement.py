"""Compare msggen's tokens with the leaves of tree-sitter's tree, in the files that parse.

python -m benchmarks languages.agreement typescript FOLDER

A string is one token. The two differ by design in the text of JSX, which msggen cuts into words,
and in the text of a directive, which tree-sitter leaves whole. Those are skipped,
but the text of JSX must hold only words and punctuation.
"""

import re
from collections import Counter
from importlib import import_module

from tree_sitter import Language, Node, Parser

from benchmarks.languages.folders import folder_parser, programs_in
from msggen import Program
from msggen.source.characters import ascii_copy, blank_or_letter

KINDS = {
    "comment": re.compile("(line_|block_)?comment|hash_bang_line"),
    "string": re.compile(
        "(template_|system_lib_)?string|regex|template_literal_type"
        "|(raw_string|string|char|character)_literal"
    ),
    "number": re.compile(r"number(_literal)?|integer|float|\w+_(integer|point)_literal"),
}
FREE = ("jsx_text", "html_character_reference", "preproc_arg")
# tree-sitter makes one leaf of each of these, which are two tokens in their languages.
JOINED = ("[[", "]]", "()", "[]", "?:", "+?:", "-?:", "@interface")


def kind_of(node: Node) -> str:
    kinds = (kind for kind, types in KINDS.items() if types.fullmatch(node.type))
    is_keyword = not node.is_named or node.text in (b"string", b"number")
    return "other" if is_keyword else next(kinds, "other")


def disagreements(program: Program, with_tags: bool = False) -> list[tuple[int, int, str]] | None:
    """The tokens that only one of the two has, or None if tree-sitter finds an error."""
    grammar = import_module(f"msggen.languages.{program.language}").GRAMMAR
    language = Language(((with_tags and grammar.with_tags) or grammar.language)())
    source = bytes(ascii_copy(program.text, blank_or_letter))
    root = Parser(language).parse(source).root_node
    if root.has_error:
        return None
    tokens = program.index.tokens
    ours = {(t.start, t.end, t.kind if t.kind in KINDS else "other") for t in program.tokens}
    theirs, waiting = set(), [root]
    for node in waiting:
        kind, text = kind_of(node), program.text[node.start_byte : node.end_byte]
        if node.child_count and kind == "other":
            waiting += node.children
        elif text.strip("\\ \t\r\n"):
            start = node.end_byte - len(text.lstrip())
            end = node.start_byte + len(text.rstrip())
            if kind == "number" and text[0] in "+-":  # C's grammar takes the sign in.
                theirs.add((start, start + 1, "other"))
                start += 1
            inside = [program.tokens[at] for at in range(*tokens.window(start, end))]
            if node.type == "jsx_text" and {t.kind for t in inside} - {"word", "punctuation"}:
                theirs.add((start, end, "text"))
            elif node.type in FREE or text in JOINED:
                ours -= {token for t in inside for token in _any_kind(t.start, t.end)}
            else:
                theirs.add((start, end, kind))
    return sorted(ours ^ theirs)


def _any_kind(start: int, end: int) -> list[tuple[int, int, str]]:
    return [(start, end, kind) for kind in (*KINDS, "other")]


def main() -> None:
    arguments = folder_parser(__doc__).parse_args()
    tally = Counter(dict.fromkeys(["files that parse", "tokens", "files that differ"], 0))
    for path, program in programs_in(arguments):
        if (different := disagreements(program, path.suffix == ".tsx")) is not None:
            tally.update({"files that parse": 1, "tokens": len(program.tokens)})
            if different:
                tally["files that differ"] += 1
                print(path, *(f"{program.span(*d[:2])!r} {d[2]}" for d in different[:3]))
    print(f"{arguments.language}:", ", ".join(f"{count:,} {name}" for name, count in tally.items()))


if __name__ == "__main__":
    main()
