"""A language's `.scm` queries: what their captures may be called, and compiling them."""

import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tree_sitter import Language, Query

from msggen.errors import UsageError
from msggen.languages.treesitter.tables import Grammar

WHOLES = """call statement assignment block loop procedure function method constructor class record
    declaration main_program field import docstring regex comprehension except_clause lambda ternary
    calculation comparison""".split()  # noqa: SIM905
PARTS = """argument parameter condition type body then_branch else_branch case_branch declared_name
    element value""".split()  # noqa: SIM905
_OWNED = {*PARTS, "name", "wrapped", "own_member"}
_MARKS = ("", "not.", "doubt.")
_CAPTURES = [
    *(mark + kind for mark in _MARKS for kind in (*WHOLES, *PARTS)),
    *("name", "wrapped", "own_member", "owner", "scope", "bare", "decorator", "misread"),
]
_PREDICATES = re.compile(r"(?:not-)?any-of\?|(?:any-)?(?:not-)?(?:eq|match)\?")
_SIGN = re.compile(r"""[^\w\s"'`()\[\]{}]+""")
_PIECE = re.compile(r';.*|"(?:[^"\\\n]|\\.)*"|@[\w.-]+|[()\[\]]|\Z')
# Most messages need only a text's outline, and none needs the patterns that are in no stage. A
# pattern is compiled and run with its first stage, when one of its captures is first wanted.
_STAGES = (
    "function method constructor class record docstring name wrapped decorator misread",
    """statement block loop call argument condition type body declaration declared_name then_branch
    else_branch case_branch""",
)


class Pattern(NamedTuple):
    line: int
    source: str
    captures: frozenset[str]


def _patterns_in(source: str) -> Iterator[Pattern]:
    start, depth, captures = 0, 0, set[str]()
    for piece in _PIECE.finditer(source):
        if not depth and piece[0] in ("(", "[", ""):
            line = source.count("\n", 0, start) + 1
            yield Pattern(line, source[start : piece.start()], frozenset(captures))
            start, captures = piece.start(), set()
        elif piece[0].startswith("@"):
            captures.add(piece[0][1:])
        depth += (piece[0] in ("(", "[")) - (piece[0] in (")", "]"))


@cache
def stages(grammar: Grammar) -> list[list[Pattern]]:
    sources = (Path(path).read_text("utf-8-sig") for path in grammar.queries)
    left = [pattern for source in sources for pattern in _patterns_in(source) if pattern.captures]
    staged = []
    for kinds in map(str.split, _STAGES):
        captures = {mark + kind for mark in _MARKS for kind in kinds}
        staged.append([pattern for pattern in left if pattern.captures.intersection(captures)])
        left = [pattern for pattern in left if pattern.captures.isdisjoint(captures)]
    return [*staged, left]


@cache
def compiled(grammar: Grammar, language: Callable[[], object], stage: int) -> Query:
    return Query(Language(language()), "\n".join(each.source for each in stages(grammar)[stage]))


def check(grammar: Grammar) -> None:
    """Refuse a query that tree-sitter cannot compile, or that cannot mean what it seems to."""
    if not isinstance(grammar.queries, list | tuple) or not grammar.queries:
        raise UsageError("The queries of a grammar are a list of the paths of .scm files.")
    for path in grammar.queries:
        try:
            source = Path(path).read_text("utf-8-sig")
            for language in filter(None, (grammar.language, grammar.with_tags)):
                Query(Language(language()), source)
        except (OSError, TypeError, ValueError) as error:
            # tree-sitter counts rows from 0.
            cause = re.sub(
                r"row (\d+), column \d+", lambda at: f"line {int(at[1]) + 1}", str(error)
            )
            raise UsageError(f"Cannot use the query {path}. {cause}") from None
        for line, pattern, captures in _patterns_in(source):
            if fault := _fault_in(re.sub(r';.*|"(?:[^"\\\n]|\\.)*"', "", pattern), captures):
                raise UsageError(f"Cannot use the query {path}. In line {line}'s pattern, {fault}")


def words_and_signs(grammar: Grammar) -> tuple[str, str]:
    """The texts that the grammar spells out, as lists with blanks between."""
    language = Language(grammar.language())
    kinds = filter(language.node_kind_is_visible, range(language.node_kind_count))
    texts = [str(language.node_kind_for_id(k)) for k in kinds if not language.node_kind_is_named(k)]
    return " ".join(filter(str.isidentifier, texts)), " ".join(filter(_SIGN.fullmatch, texts))


def _fault_in(pattern: str, captures: frozenset[str]) -> str:
    """What tree-sitter would let pass, and msggen would then silently miss."""
    for capture in sorted(captures.difference(_CAPTURES)):
        if not capture.startswith("_"):
            likely = "".join(f"@{name}, or " for name in get_close_matches(capture, _CAPTURES, 1))
            return f"@{capture} means nothing. Write {likely}@_{capture} for a capture of your own."
    if (owned := captures & _OWNED) and "owner" not in captures:
        return f"@{min(owned)} belongs to nothing. Capture the node that has it as @owner."
    for predicate in re.findall(r"\(\s*#([^\s()]+)", pattern):
        if not _PREDICATES.fullmatch(predicate):
            return f"#{predicate} is not supported. Use #eq?, #any-of? or #match?."
    if re.search(r"[)\]_]\s*[*+?]?(?:\s*@[\w.-]+){4}", pattern):
        return "a node has more than three captures, which tree-sitter drops. Use two patterns."
    return ""
