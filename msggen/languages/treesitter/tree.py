"""A parsed text: the nodes that its queries capture, and the stretches that did not parse."""

import re
from collections import defaultdict
from functools import cached_property
from itertools import islice

from tree_sitter import Language, Node, Parser, QueryCursor

from msggen.languages.treesitter.queries import compiled, stages
from msggen.languages.treesitter.tables import Grammar
from msggen.source.items import Bounds

# The time that a query takes grows with the square of the depth.
MAX_DEPTH = 1000
_MOST_ERRORS = 20
# A grammar that goes by indentation notes each open level in a buffer, and overruns it at 384 to
# 511 of them. In broken code it may close none, so every different indentation counts.
MOST_INDENTATIONS = 200
_INDENTATION = re.compile(rb"(?m)^[ \t]++(?=\S)")
# The types of node that stay what they are, whatever is wrong around them.
_WHOLE = ("_statement", "_definition", "_declaration")
_NAME = re.compile(rb"(?!\d|this\b)[\w$#]+")
_BRACE = re.compile(rb"[{}]")

Match = dict[str, list[Node]]


class Tree:
    def __init__(self, source: bytes, grammar: Grammar) -> None:
        if grammar.blocks_go_by_indentation and _is_indented_too_deeply(source):
            source = b""
        self._source = source
        self._grammar = grammar
        has_tags = b"</" in source or b"/>" in source
        self._language = grammar.with_tags if grammar.with_tags and has_tags else grammar.language
        self._parser = Parser(Language(self._language()))
        self._tree = self._parser.parse(source)
        self._root = self._tree.root_node
        self._matches: dict[int, dict[int, list[Match]]] = {}

    def parses_with(self, offset: int, sign: str) -> bool:
        """Whether the text would have no error if the sign stood there."""
        source, edited = self._source, self._tree.copy()
        row, column = source.count(b"\n", 0, offset), offset - source.rfind(b"\n", 0, offset) - 1
        edited.edit(offset, offset, offset + 1, (row, column), (row, column), (row, column + 1))
        repaired = source[:offset] + sign.encode() + source[offset:]
        return not self._parser.parse(repaired, edited).root_node.has_error

    def first_errors(self) -> list[int]:
        """The ends of the first errors, the shortest first. There are none among many errors."""
        errors = self._faulty_nodes[:3] if len(self._faulty_nodes) <= _MOST_ERRORS else []
        errors.sort(key=lambda node: node.end_byte - node.start_byte)
        return [at for node in errors for at in (node.start_byte - 1, node.end_byte - 1)]

    def _matches_of(self, stage: int) -> dict[int, list[Match]]:
        """By their patterns, from one pass that stays in C."""
        if stage not in self._matches:
            cursor = QueryCursor(compiled(self._grammar, self._language, stage))
            cursor.set_max_start_depth(MAX_DEPTH)
            matches = defaultdict(list)
            for pattern, match in cursor.matches(self._root):
                matches[pattern].append(match)
            self._matches[stage] = matches
        return self._matches[stage]

    def find(self, capture: str) -> list[tuple[Node, Node]]:
        """Each node that is captured so, after its owner. One with no owner is its own."""
        owners = {
            node: match["owner"][0] if "owner" in match else node
            for stage, patterns in enumerate(stages(self._grammar))
            for number, pattern in enumerate(patterns)
            if capture in pattern.captures
            for match in self._matches_of(stage)[number]
            for node in match.get(capture, ())
        }
        return [(owner, node) for node, owner in owners.items()]

    def nodes(self, capture: str) -> set[Node]:
        return {node for _, node in self.find(capture)}

    def names_in(self, node: Node) -> list[Node]:
        """The names that a node is or wraps, as `*p` and `a, b` do."""
        names, waiting = [], [node]
        while waiting:
            node = waiting.pop()
            if node in self._wrapped:
                waiting += self._wrapped[node]
            elif not node.child_count and _NAME.fullmatch(self._source, *node.byte_range):
                names.append(node)
        return names

    @cached_property
    def _wrapped(self) -> dict[Node, list[Node]]:
        wrapped = defaultdict(list)
        for owner, node in self.find("wrapped"):
            if node != owner:
                wrapped[owner].append(node)
        return wrapped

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
        nodes = list(self.nodes("misread"))
        for node in self._faulty_nodes:
            nodes += [c for c in node.children if not c.type.endswith(_WHOLE)] or [node]
        return [node.byte_range for node in nodes]

    @cached_property
    def spreading_errors(self) -> list[Node]:
        """The errors that have taken in part of a block, and so shift what follows them."""
        nodes = (*self._faulty_nodes, *self.nodes("misread"))
        spreading = [node for node in nodes if self._spreads(*node.byte_range)]
        return sorted(spreading, key=lambda node: node.start_byte)

    def _spreads(self, start: int, end: int) -> bool:
        if self._grammar.blocks_go_by_indentation:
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
