"""The structures of a text, from its tree. Whatever starts or ends in damaged code is in doubt."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise

from tree_sitter import Node

from msggen.languages.nesting import outermost
from msggen.languages.treesitter.brackets import Brackets
from msggen.languages.treesitter.parsing import parse
from msggen.languages.treesitter.queries import PARTS
from msggen.languages.treesitter.tables import Grammar
from msggen.source.index import Index
from msggen.source.items import Bounds, Items, Nest

Found = tuple[int, int, int]
"""The start, end and group of a structure."""

_PARTS = frozenset([*PARTS, "heading"])
_HEADED = ("procedure", "function", "method", "constructor", "class")
_OPENERS = {"parentheses": "(", "brackets": "[", "braces": "{"}
_CODE_IN_STRING = re.compile(r"""(?:`|[rR]?[fF][rR]?["'])[^{]*\{[^(]*\(""")
_ONLY_IN_CODE = frozenset({"call", "argument"})


class Structures:
    def __init__(
        self, index: Index, brackets: Brackets, grammar: Grammar, faulty: list[int]
    ) -> None:
        self._index = index
        self._layout = brackets.layout
        self._brackets = brackets
        self._copy, self._tree, _ = parse(index, brackets, grammar, faulty)

    def of_kind(self, kind: str) -> Nest:
        if kind in _OPENERS:
            return self._outside(self._mended_lines, self._pairs(_OPENERS[kind]), [])
        if kind == "indentation" and self._layout.by_indentation:
            return Nest(self._indentations())
        found = self._found(kind)
        doubts = [node.start_byte for node in self._tree.nodes(f"doubt.{kind}")]
        if self._copy.is_shifted or self._tree.spreading_errors:
            found, doubts = self._in_the_text(found, doubts)
        if kind in _ONLY_IN_CODE:
            doubts += self._strings_with_calls
        return self._outside(self._damaged_lines, found, doubts, are_parts=kind in _PARTS)

    def _in_the_text(self, found: list[Found], doubts: list[int]) -> tuple[list[Found], list[int]]:
        """Move from the offsets of the copy to those of the text.

        A structure is in doubt if it ends at a brace that was put in, or holds a spreading error.
        """
        moved, is_inserted = self._copy.original_offset, self._copy.is_inserted
        errors = Items((), (), [node.start_byte for node in self._tree.spreading_errors])
        sound = []
        for start, end, group in found:
            if is_inserted(end - 1) or errors.doubts_between(start, end):
                doubts.append(start)
            else:
                sound.append((moved(start), moved(end), moved(group)))
        return sound, list(map(moved, doubts))

    def name_of(self, structure: Bounds) -> Bounds | None:
        start, end = self._copy.in_copy(structure)
        name = self._name_in_copy(start, end)
        return name and self._copy.original(name)

    def _name_in_copy(self, start: int, end: int) -> Bounds | None:
        for owner, node in self._names_by_end.get(end, ()):
            for name in self._tree.names_in(node)[:1]:
                # A later call of a chain starts at its name.
                if start in (self._undecorated(owner.start_byte), name.start_byte):
                    return name.byte_range
        return None

    @cached_property
    def _names_by_end(self) -> dict[int, list[tuple[Node, Node]]]:
        names = defaultdict(list)
        for owner, node in self._tree.find("name"):
            names[self._trimmed(*owner.byte_range)[1]].append((owner, node))
        return names

    def _undecorated(self, start: int) -> int:
        """Where a structure starts, below its decorators."""
        while start in self._after_decorators:
            start = self._after_decorators[start]
        return start

    @cached_property
    def _after_decorators(self) -> dict[int, int]:
        nodes = self._tree.nodes("decorator")
        return {node.start_byte: after.start_byte for node in nodes if (after := node.next_sibling)}

    def _found(self, kind: str) -> list[Found]:
        """The structures in the offsets of the copy."""
        ways = self._tree.find("body" if kind == "heading" else kind)
        if others := self._tree.nodes(f"not.{kind}"):
            ways = [way for way in ways if way[1] not in others]
        if kind == "call":
            found = [(*self._bounds_of_call(call), 0) for _, call in ways]
        elif kind == "argument":
            found = [(*self._bare(node), self._bounds_of_call(call)[0]) for call, node in ways]
        elif kind == "comprehension":
            found = [(*self._bare(node), 0) for _, node in ways]
        elif kind == "heading":
            found = self._headings(ways)
        elif kind == "declared_name":
            found = self._declared_names(ways)
        elif kind == "value":
            found = [self._value(owner, node) for owner, node in ways]
        elif kind in _PARTS:
            found = [(*self._trimmed(*node.byte_range), owner.start_byte) for owner, node in ways]
        else:
            found = [(*self._trimmed(*node.byte_range), 0) for _, node in ways]
        if kind == "field":
            found += self._fields_of_constructors()
        elif kind == "calculation":
            found = outermost(found)
        if self._after_decorators:
            moved = self._undecorated
            found = [(moved(start), end, moved(group)) for start, end, group in found]
        return [item for item in found if item[0] < item[1]]

    def _bare(self, node: Node) -> Bounds:
        """Without the parentheses that belong to a call."""
        if node in self._bare_arguments:
            return node.children[1].start_byte, node.children[-2].end_byte
        return node.byte_range

    @cached_property
    def _bare_arguments(self) -> set[Node]:
        return self._tree.nodes("bare")

    def _value(self, owner: Node, value: Node) -> Found:
        """Its group is where the name that gets it starts: in `int *p = 0`, after the star."""
        names = self._tree.names_in(owner) or self._tree.names_in(value.prev_named_sibling or owner)
        group = min((name.start_byte for name in names), default=owner.start_byte)
        return *self._trimmed(*value.byte_range), group

    def _fields_of_constructors(self) -> Iterable[Found]:
        """The first assignment to each member in each constructor."""
        ways = sorted(self._tree.find("own_member"), key=lambda way: way[0].start_byte)
        constructors = Nest(self._found("constructor") if ways else ())
        fields: dict[tuple[int, str], Found] = {}
        for assignment, member in ways:
            name = self._index.text[slice(*self._copy.original(member.byte_range))]
            for constructor, _ in constructors.holders(*member.byte_range)[:1]:
                fields.setdefault((constructor, name), (*assignment.byte_range, 0))
        return fields.values()

    def _bounds_of_call(self, call: Node) -> Bounds:
        bounds = call.byte_range
        return self._links.get(bounds, bounds)

    @cached_property
    def _links(self) -> dict[Bounds, Bounds]:
        """In a chain such as `a.f(x).g(y)`, each call after the first starts at its own name.

        One with no name, as in `f(x)(y)`, starts at its own parenthesis.
        """
        calls = sorted(call.byte_range for call in self._tree.nodes("call"))
        links = {}
        for (start, earlier_end), (later_start, end) in pairwise(calls):
            if start == later_start:
                name = self._name_in_copy(start, end)
                rest = self._copy.source[earlier_end:end].lstrip()
                links[start, end] = name[0] if name else end - len(rest), end
        return links

    def _trimmed(self, start: int, end: int) -> Bounds:
        """Without a closing semicolon."""
        source = self._copy.source
        while end > start and source[end - 1] in b"; \t\n":
            end -= 1
        return start, end

    def _headings(self, bodies: list[tuple[Node, Node]]) -> list[Found]:
        headed = set().union(*map(self._tree.nodes, _HEADED)) - self._tree.nodes("lambda")
        starts = ((owner.start_byte, body.start_byte) for owner, body in bodies if owner in headed)
        return [(*self._trimmed(start, end), start) for start, end in starts]

    def _declared_names(self, ways: list[tuple[Node, Node]]) -> list[Found]:
        found = {
            name.byte_range: owner.start_byte
            for owner, node in ways
            for name in self._tree.names_in(node)
        }
        declared = [(*bounds, group) for bounds, group in sorted(found.items())]
        return list(self._first_bindings(declared)) if self._tree.nodes("scope") else declared

    def _first_bindings(self, bindings: list[Found]) -> Iterator[Found]:
        scopes = Nest((*scope.byte_range, 0) for scope in self._tree.nodes("scope"))
        seen = set()
        for binding in bindings:
            start, end, owner = binding
            holders = [bounds for _, bounds in scopes.holders(start, end)]
            if (
                holders
                and holders[0][0] == owner
                and self._name_in_copy(*holders[0]) == binding[:2]
            ):
                del holders[0]  # A function's own name is bound outside it.
            name = self._index.text[slice(*self._copy.original((start, end)))]
            key = (holders[0] if holders else None, name)
            if key not in seen:
                seen.add(key)
                yield binding

    def _pairs(self, shape: str) -> list[Found]:
        layout = self._layout
        return [
            (layout.starts[opener], layout.ends[closer], 0)
            for opener, closer in self._brackets.closers.items()
            if layout.texts[opener] == shape
        ]

    def _indentations(self) -> Iterator[Found]:
        """The blanks before each token that starts a line."""
        layout = self._layout
        for line_start, line_end in zip(
            self._index.lines.starts, self._index.lines.ends, strict=True
        ):
            token = bisect_right(layout.ends, line_start)
            if token < len(layout.starts) and line_start < layout.starts[token] < line_end:
                yield line_start, layout.starts[token], 0

    @cached_property
    def _strings_with_calls(self) -> list[int]:
        strings, text = self._index.of_kind("string"), self._index.text
        bounds = zip(strings.starts, strings.ends, strict=True)
        return [start for start, end in bounds if _CODE_IN_STRING.match(text, start, end)]

    @cached_property
    def _mended_lines(self) -> Items:
        layout, unpaired = self._layout, self._brackets.unopened + self._brackets.unclosed
        around = [
            (layout.starts[a], layout.ends[b]) for a, b in map(layout.statement_around, unpaired)
        ]
        return self._whole_lines([*self._copy.faults, *around])

    @cached_property
    def _damaged_lines(self) -> Items:
        return self._whole_lines([*self._copy.faults, *map(self._copy.original, self._tree.errors)])

    def _whole_lines(self, stretches: Iterable[Bounds]) -> Items:
        index = self._index
        merged: list[Bounds] = []
        for start, end in sorted(stretches):
            start = index.lines.starts[index.line_of(start)]
            end = index.lines.ends[index.line_of(end)]
            if merged and start <= merged[-1][1]:
                start, earlier_end = merged.pop()
                end = max(end, earlier_end)
            merged.append((start, end))
        return Items.of(merged)

    def _outside(
        self, damaged: Items, found: list[Found], doubts: list[int], are_parts: bool = False
    ) -> Nest:
        """Doubt what starts or ends on a damaged line, and parts whose owner starts on one."""
        if not damaged.size:
            return Nest(found, doubts)
        sound = []
        for item in found:
            offsets = item if are_parts else item[:2]
            if any(damaged.holders(offset, offset) for offset in offsets):
                doubts.append(item[0])
            else:
                sound.append(item)
        # A damaged line may hold more of the kind than the parser saw.
        first_tokens = (
            start + self._index.indentation(self._index.line_of(start)) for start in damaged.starts
        )
        return Nest(sound, {*doubts, *first_tokens})
