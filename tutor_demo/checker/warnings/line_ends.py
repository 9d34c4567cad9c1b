"""A `read` that leaves the end of the line for the next read of a character or a string."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tutor_demo.checker.meaning.kinds import Symbol
from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.report import Finding, quoted, warning
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.checker.syntax.walking import arguments_of, ends_of
from tutor_demo.checker.warnings.routines import Routine
from tutor_demo.checker.warnings.steps import Call, Choice, Jump, Loop, Step
from tutor_demo.locales import tr

_MOST_READS = 20


class _Reads(NamedTuple):
    """How some steps use the keyboard."""

    first: tuple[Node, ...] = ()
    """The reads of a character or a string that can come first."""
    last: tuple[Node, ...] = ()
    """The calls of `read` that can come last."""
    may_be_none: bool = True


def leftover_line_ends(tree: TypedTree, routines: Sequence[Routine]) -> Iterator[Finding]:
    keyboard = _Keyboard(tree)
    for routine in routines:
        reads = keyboard.reads_in(routine.steps)
        if routine.symbol:
            keyboard.summaries[routine.symbol] = reads
    for earlier, later in keyboard.pairs.values():
        variable = tree.span_of(keyboard.variables_of(later)[0])
        explanation = tr(
            '"read" does not read the end of the line, '
            "so {name} gets that and not what is typed next.",
            name=quoted(variable.text),
        )
        span, see = tree.span(earlier.first), (variable, tr("It is read at {}."))
        fix = span.text + ("LN" if span.text.isupper() else "ln")
        yield warning(
            "leftover_line_end", span, explanation, tr('Write "readln".'), see=see, fix=fix
        )


class _Keyboard:
    """Finds the pairs of reads of which one can come straight after the other."""

    def __init__(self, tree: TypedTree) -> None:
        self._tree = tree
        self.summaries: dict[Symbol, _Reads] = {}
        self.pairs: dict[int, tuple[Node, Node]] = {}

    def reads_in(self, steps: Sequence[Step]) -> _Reads:
        so_far = _Reads()
        for step in steps:
            if isinstance(step, Call | Choice | Loop | Jump):
                so_far = self._joined(so_far, self._reads_of(step))
        return so_far

    def variables_of(self, call: Node) -> list[Node | Lexeme]:
        return [part for part in arguments_of(call) if self._tree.type_of(part).kind != "file"]

    def _reads_of(self, step: Call | Choice | Loop | Jump) -> _Reads:
        if isinstance(step, Jump):
            return _Reads(may_be_none=False)
        if isinstance(step, Call):
            return self._reads_of_call(step)
        if isinstance(step, Loop):
            turn = self.reads_in(step.steps)
            self._joined(turn, turn)
            return turn._replace(may_be_none=turn.may_be_none or step.node.kind == "while")
        branches = [self.reads_in(branch) for branch in step.branches]
        return _Reads(
            tuple(read for branch in branches for read in branch.first),
            tuple(read for branch in branches for read in branch.last),
            any(branch.may_be_none for branch in branches),
        )

    def _reads_of_call(self, call: Call) -> _Reads:
        node, name = call.node, call.node.first.key
        if call.routine.declared:
            return self.summaries.get(call.routine, _Reads(may_be_none=False))
        files = [a for a in arguments_of(node) if self._tree.type_of(a).kind == "file"]
        if name not in ("read", "readln", "eoln") or any(
            ends_of(f)[0].key != "input" for f in files
        ):
            return _Reads()
        kinds = [self._tree.type_of(variable).kind for variable in self.variables_of(node)]
        takes_line_end = bool(kinds) and kinds[0] in ("char", "string")
        return _Reads((node,) * takes_line_end, (node,) if name == "read" and kinds else (), False)

    def _joined(self, before: _Reads, after: _Reads) -> _Reads:
        for earlier in before.last:
            for later in after.first:
                if not self._may_share_a_line(earlier, later):
                    self.pairs.setdefault(earlier.first.start, (earlier, later))
        return _Reads(
            (before.first + after.first if before.may_be_none else before.first)[:_MOST_READS],
            (after.last + before.last if after.may_be_none else after.last)[:_MOST_READS],
            before.may_be_none and after.may_be_none,
        )

    def _may_share_a_line(self, earlier: Node, later: Node) -> bool:
        """With no prompt between them, they may read a text by characters, or a sum like `3+4`."""
        if self._follows_a_prompt(later):
            return False
        if self._tree.type_of(self.variables_of(earlier)[-1]).kind == "char":
            return True
        goes_on = (
            self._tree.beside(later.last, 1).key == ";" and self._tree.beside(later.last, 2).key
        )
        return len(self.variables_of(later)) > 1 or (
            later.first.key == "read" and goes_on in ("read", "readln")
        )

    def _follows_a_prompt(self, read: Node) -> bool:
        position = self._tree.position(read.first)
        before = [word.terminal for word in self._tree.lexemes[max(position - 3, 0) : position]]
        return before == ["TEXT", ")", ";"]
