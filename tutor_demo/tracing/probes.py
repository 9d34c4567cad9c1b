"""The calls of `msggen_tracer.pas` that are added to a program. They evaluate nothing twice."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msggen import Span
from tutor_demo.checker.meaning.kinds import Type
from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.checker.syntax.walking import (
    SIMPLE_STATEMENTS,
    arguments_of,
    ends_of,
    heading_of,
    nodes_around,
)

_JUMPS = words("break continue exit halt runerror")
_KINDS_NOT_SHOWN = words("unknown file routine")
_THREADS = words("beginthread tthread")
# The probes in a condition need "and" and "or" to stop as soon as the answer is known.
_FULL_EVALUATION = re.compile(r"(?:\{|\(\*)\$(?:(?:\w[-+],)*b\+|booleval)", re.IGNORECASE)
_LEAVE = "msggen_note(msggen_leave, 0)"


class Probe(NamedTuple):
    node: Node
    span: Span
    role: str
    """reach (the statement starts), test (its condition does), turn (the body of a repeat does),
    or step."""
    outcome: bool | str | None = None


class Variable(NamedTuple):
    name: str
    type: Type
    declared: int
    """The offset from which it is in sight."""
    starts_set: bool


class Addition(NamedTuple):
    """Text to put before a lexeme, or in its place."""

    start: int
    end: int
    text: str


def can_be_traced(tree: TypedTree) -> bool:
    is_program = tree.root.children[-1].kind == "block"
    has_threads = any(lexeme.key in _THREADS for lexeme in tree.lexemes)
    return is_program and not has_threads and not _FULL_EVALUATION.search(tree.program.text)


class Probes:
    """The running program knows a probe or a variable by its position in these lists."""

    def __init__(self, tree: TypedTree) -> None:
        self.tree = tree
        self.variables: list[Variable] = []
        self.additions: list[Addition] = []
        body = tree.root.children[-1].children[-1]
        self.probes = [Probe(body, tree.span(body.first), "test")]  # 0 stands for none
        self._result = ""
        self._block(tree.root.children[-1], None, 0)
        self.additions.sort(key=lambda addition: addition.start)

    def _block(self, block: Node, routine: Node | None, level: int) -> None:
        *declarations, body = block.children
        for inner in declarations:
            if inner.kind in ("routine", "forward"):
                # Calls are told apart by their frames. "far" means nothing today.
                inlines = (word for word in inner.children[1].children if word.key == "inline")
                self.additions += (Addition(word.start, word.end, "far") for word in inlines)
            if inner.kind == "routine":
                self._block(inner.children[-1], inner, level + 1)
        watches = [self._watch(*each) for each in _names_in(routine, declarations)]
        span, self._result = self.tree.span(body.first), ""
        if routine:
            heading = routine.children[0]
            span = self.tree.span(heading.first, self.tree.beside(heading.last, -1))
            watches.append(self._watch_result(heading))
        start = self._probe(routine or body, "reach", span=span)
        entered = self._probe(routine or body, "step", span=span)
        self._before(
            body.children[0].first,
            f"msggen_note(msggen_enter, 0, {level}); msggen_at({start}); {''.join(watches)}"
            f"msggen_done({entered});",
        )
        self._statement(body)
        self._before(body.last, f"; {_LEAVE}")

    def _watch(self, name: Lexeme, starts_set: bool) -> str:
        symbol = self.tree.symbol_of(name)
        if symbol is None:
            return ""
        variable = Variable(name.text, symbol.type, name.start, starts_set)
        return self._watching(variable, name.text, f"@{name.text}")

    def _watch_result(self, heading: Node) -> str:
        """Where Turbo Pascal's rules hold, the function's name would call it."""
        name = heading.children[0]
        result_type = heading.children[-1] if len(heading.children) > 2 else None
        symbol = self.tree.symbol_of(name)
        if not (symbol and result_type) or self.tree.mode in ("tp", "iso"):
            return ""
        results = [each.result for each in symbol.signatures if each.result]
        if len({(type_.kind, type_.name) for type_ in results}) != 1:
            return ""
        code = "result" if self.tree.mode == "delphi" else name.text.rpartition(".")[2]
        variable = Variable(name.text.rpartition(".")[2], results[0], name.start, False)
        self._result = code
        return self._watching(variable, code, f"msggen_address({code})")

    def _watching(self, variable: Variable, code: str, address: str) -> str:
        type_, count, size = variable.type, "-1", "0"
        if type_.form == "open":
            count, code = f"system.length({code})", f"{code}[0]"
            size, type_ = f"system.sizeof({code})", type_.element or type_
        has_gaps = type_.kind == "enumeration" and not type_.bounds  # Free Pascal describes none
        if type_.kind in _KINDS_NOT_SHOWN or type_.form in ("object", "class") or has_gaps:
            return ""
        self.variables.append(variable)
        return (
            f"msggen_note(msggen_watch, {len(self.variables) - 1}, {count}, {address}, "
            f"system.typeinfo({code}), {size}); "
        )

    def _statement(self, node: Node) -> None:
        if node.kind in ("compound", "statements", "labelled", "try", "handler", "otherwise"):
            for child in node.children:
                if isinstance(child, Node) and child.kind != "type_name":
                    self._statement(child)
        elif node.kind != "empty":
            # A line of the compiler's keeps its meaning if each addition stands before a lexeme.
            self._before(node.first, f"begin msggen_at({self._probe(node, 'reach')});")
            if node.kind in SIMPLE_STATEMENTS:
                self._simple(node)
            else:
                getattr(self, f"_{node.kind}")(node)
            self._after(node, "end")

    def _simple(self, node: Node) -> None:
        probe = self._probe(node, "step")
        symbol = self.tree.symbol_of(node.first) if node.kind == "call" else None
        name = node.first.key if symbol and symbol.built_in else ""
        done = f"msggen_done({probe});"
        if name == "exit" and self._is_within(node, "with", "try"):
            # A field may hide the result's name, and "finally" still runs in this call.
            self._before(node.first, done)
        elif name == "exit" and self._result and arguments_of(node.children[0]):
            self.additions.append(Addition(node.first.start, node.first.end, f"{self._result} :="))
            self._after(node, f"; {done} {_LEAVE}; {node.first.text}")
        elif name == "exit" and not arguments_of(node.children[0]):
            self._before(node.first, f"{done} {_LEAVE};")
        elif name in _JUMPS or node.kind in ("goto", "raise"):
            self._before(node.first, done)
        elif name in ("write", "writeln"):
            self._after(node, f"; msggen_wrote({probe})")
        else:
            self._after(node, f"; {done}")

    def _is_within(self, node: Node, *kinds: str) -> bool:
        return any(each.kind in kinds for each in nodes_around(self.tree.root, node.first.start))

    def _if(self, node: Node) -> None:
        self._condition(node, node.children[0])
        for branch in node.children[1:]:
            self._statement(branch)

    _while = _if

    def _repeat(self, node: Node) -> None:
        body, condition = node.children
        self._before(body.first, f"msggen_at({self._probe(node, 'turn')});")
        self._statement(body)
        self._condition(node, condition)

    def _condition(self, node: Node, condition: Node | Lexeme) -> None:
        first, last = ends_of(condition)
        yes, no = self._probe(node, "step", True), self._probe(node, "step", False)
        # As an argument, the outcome would be stored on the stack, where an unset variable sees it.
        self._before(first, f"msggen_at({self._probe(node, 'test')}) and (")
        noting = f") and msggen_done({yes}) or not msggen_done({no})"
        self._before(self.tree.beside(last, 1), noting)

    def _for(self, node: Node) -> None:
        self._branch(node, node.children[-1], True)
        self._after(node, f"; msggen_done({self._probe(node, 'step', False)})")

    _for_in = _for

    def _case(self, node: Node) -> None:
        for branch in node.children[1:]:
            if branch.kind == "branch":
                choices, body = branch.children
                self._branch(node, body, self.tree.span(choices.first, choices.last).text)
            else:
                self._branch(
                    node, branch.children[0] if branch.kind == "otherwise" else branch, "else"
                )
        if node.children[-1].kind == "branch" and self.tree.mode != "iso":  # there it is an error
            self._before(node.last, f"else msggen_done({self._probe(node, 'step', '')})")

    def _with(self, node: Node) -> None:
        self._statement(node.children[-1])

    def _branch(self, node: Node, body: Node, outcome: bool | str) -> None:
        self._before(body.first, f"begin msggen_done({self._probe(node, 'step', outcome)});")
        self._statement(body)
        self._after(body, "end")

    def _probe(
        self, node: Node, role: str, outcome: bool | str | None = None, span: Span | None = None
    ) -> int:
        span = span or self.tree.span(*heading_of(node))
        self.probes.append(Probe(node, span, role, outcome))
        return len(self.probes) - 1

    def _before(self, lexeme: Lexeme, text: str) -> None:
        self.additions.append(Addition(lexeme.start, lexeme.start, f" {text} "))

    def _after(self, node: Node, text: str) -> None:
        self._before(self.tree.beside(node.last, 1), text)


def _names_in(routine: Node | None, declarations: list[Node]) -> Iterator[tuple[Lexeme, bool]]:
    """The parameters and variables of a block, and whether each has a value from the start."""
    for parameter in routine.children[0].children[1].children if routine else ():
        if parameter.kind == "parameter":
            yield from ((name, True) for name in parameter.children[1].children)
    for section in declarations:
        for part in section.children if section.kind in ("variables", "constants") else ():
            if part.kind == "variable":
                yield from ((name, len(part.children) > 2) for name in part.children[0].children)
            elif part.kind == "typed_constant":
                yield part.children[0], True
