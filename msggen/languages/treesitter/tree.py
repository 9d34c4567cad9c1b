"""A parsed text: its nodes by the paths of a table, and the stretches that did not parse."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from tree_sitter import Language, Node, Parser, Query, QueryCursor

from msggen.languages.treesitter.tables import Nodes
from msggen.source.items import Bounds

# The time that a query takes grows with the square of the depth.
MAX_DEPTH = 1000
# A grammar that goes by indentation notes each open level in a buffer, and overruns it at 384 to
# 511 of them. In broken code it may close none, so every different indentation counts.
MOST_INDENTATIONS = 200
_INDENTATION = re.compile(rb"(?m)^[ \t]++(?=\S)")
# The types of node that stay what they are, whatever is wrong around them.
_WHOLE = ("_statement", "_definition", "_declaration")
_BRACE = re.compile(rb"[{}]")


class Step(NamedTuple):
    field: str
    only_types: frozenset[str]
    only_texts: frozenset[bytes]


class Path(NamedTuple):
    start: str
    steps: tuple[Step, ...]


@cache
def paths_in(table_entry: str) -> list[Path]:
    paths: list[Path] = []
    for path in table_entry.split():
        starts, *steps = path.split(".")
        paths += (Path(start, tuple(map(_step, steps))) for start in starts.split("|"))
    return paths


@cache
def _step(text: str) -> Step:
    text, _, only_texts = text.partition("=")
    field, _, only_types = text.partition(":")
    return Step(
        field,
        frozenset(only_types.split("|") if only_types else ()),
        frozenset(only_texts.encode().split(b"|") if only_texts else ()),
    )


@cache
def _starts(nodes: Nodes, unsaid: bool) -> frozenset[str]:
    """The types at which paths start: those that messages need, or all the others."""
    if unsaid:
        entries = [nodes.own_members, *nodes.unsaid.values(), *nodes.exceptions.values()]
    else:
        entries = [nodes.scopes, nodes.misread, nodes.bare_arguments, *nodes.doubts.values()]
        for kind, entry in nodes.structures.items():
            entries += entry, nodes.exceptions.get(kind, "")
    types = frozenset(path.start for entry in entries for path in paths_in(entry))
    return types - _starts(nodes, False) if unsaid else types


@cache
def _query(nodes: Nodes, types: frozenset[str]) -> Query:
    """It finds every node of these types, in one pass that stays in C."""
    patterns = " ".join(f"({name}) @{name}" for name in sorted(types))
    return Query(Language(nodes.grammar()), patterns)


class Tree:
    def __init__(self, source: bytes, nodes: Nodes) -> None:
        if nodes.blocks_go_by_indentation and _is_indented_too_deeply(source):
            source = b""
        self._source = source
        self._nodes = nodes
        self._root = Parser(Language(nodes.grammar())).parse(source).root_node
        self._by_type: dict[str, list[Node]] = {}

    def _of_type(self, name: str) -> list[Node]:
        if name not in self._by_type:
            types = _starts(self._nodes, name not in _starts(self._nodes, False))
            cursor = QueryCursor(_query(self._nodes, types))
            cursor.set_max_start_depth(MAX_DEPTH)
            self._by_type |= {other: [] for other in types} | cursor.captures(self._root)
        return self._by_type[name]

    def find(self, table_entry: str) -> list[tuple[Node, Node]]:
        """The first and the last node of each way along the entry's paths."""
        found: list[tuple[Node, Node]] = []
        for start, steps in paths_in(table_entry):
            found += _follow(self._of_type(start), steps)
        return found

    def find_around(self, table_entry: str, start: int, end: int) -> Iterator[tuple[Node, Node]]:
        """The same, from only the node that is this stretch and the one that holds it."""
        node = self._root.descendant_for_byte_range(start, end)
        for _ in range(2):
            if node is None:
                return
            for path in paths_in(table_entry):
                if path.start == node.type:
                    yield from _follow([node], path.steps)
            node = node.parent

    @cached_property
    def _faulty_nodes(self) -> list[Node]:
        """The nodes that the parser made up or could not place, in the order of the text."""
        found, waiting = [], [self._root]
        while waiting:
            node = waiting.pop()
            if node.is_error or (node.has_error and not node.child_count):
                found.append(node)
            waiting += reversed([child for child in node.children if child.has_error])
        return found

    @cached_property
    def errors(self) -> list[Bounds]:
        """The stretches that did not parse."""
        nodes = [node for _, node in self.find(self._nodes.misread)]
        for node in self._faulty_nodes:
            nodes += [c for c in node.children if not c.type.endswith(_WHOLE)] or [node]
        return [node.byte_range for node in nodes]

    @cached_property
    def spreading_errors(self) -> list[Node]:
        """The errors that have taken in part of a block, and so shift what follows them."""
        nodes = (*self._faulty_nodes, *(node for _, node in self.find(self._nodes.misread)))
        spreading = [node for node in nodes if self._spreads(*node.byte_range)]
        return sorted(spreading, key=lambda node: node.start_byte)

    def _spreads(self, start: int, end: int) -> bool:
        if self._nodes.blocks_go_by_indentation:
            return self._source.find(b"\n", start, end) >= 0
        return _BRACE.search(self._source, start, end) is not None

    def likely_causes(self) -> list[int]:
        """The offsets at which the first spreading error may have begun."""
        if not self.spreading_errors:
            return []
        outer = self.spreading_errors[0]
        inner = [node for node in self.spreading_errors[1:] if node.start_byte < outer.end_byte]
        nearest = (node for node in self._faulty_nodes if node.start_byte > outer.start_byte)
        return [node.start_byte for node in (*inner[:1], outer, *islice(nearest, 1))]


def _is_indented_too_deeply(source: bytes) -> bool:
    return len(set(_INDENTATION.findall(source))) > MOST_INDENTATIONS


def names_in(node: Node, towards: Mapping[str, str]) -> list[Node]:
    """The names that a node is or wraps."""
    names, waiting = [], [node]
    while waiting:
        node = waiting.pop()
        if step := towards.get(node.type):
            waiting += _children(node, _step(step))
        elif not node.child_count and node.type.endswith(("identifier", "identifier_pattern")):
            names.append(node)
    return names


def _follow(starts: list[Node], steps: tuple[Step, ...]) -> list[tuple[Node, Node]]:
    ways = list(zip(starts, starts, strict=True))
    for step in steps:
        if step.field == "^":
            ways = list({owner: owner for owner, _ in ways}.items())
        else:
            ways = [(owner, child) for owner, node in ways for child in _children(node, step)]
    return ways


def _children(node: Node, step: Step) -> list[Node]:
    field, only_types, only_texts = step
    if field == "*":
        children = node.named_children
    elif field == "first":
        children = node.named_children[:1]
    elif field == "last":
        children = node.named_children[-1:]
    else:
        children = node.children_by_field_name(field)
    if only_texts:
        children = [child for child in children if child.text in only_texts]
    return [child for child in children if child.type in only_types] if only_types else children
