"""From a routine's statements to steps. A call brings in the summary of its routine."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tutor_demo.checker.meaning.kinds import UNKNOWN, Symbol, Type
from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.directives import TURBO_MODES
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.checker.syntax.walking import arguments_of
from tutor_demo.checker.warnings.steps import (
    ANYTHING,
    ELEMENT,
    HEAP,
    OUTSIDE,
    SETS,
    Access,
    Action,
    Call,
    Choice,
    Jump,
    Loop,
    Path,
    Step,
    perhaps,
)

_JUMPS = words("break continue exit halt")
_READS = words("read readln")
_FILE_TESTS = words("eof eoln")
_UPDATES = words("inc dec include exclude delete insert")
_NEED_NO_VALUE = words("sizeof high low typeinfo")
# The built-in functions that give the same answer for the same arguments.
_PURE = _NEED_NO_VALUE | words(
    """abs sqr sqrt sin cos arctan exp ln int frac round trunc odd ord chr succ pred length upcase
    lowercase uppercase copy pos concat assigned power min max floor ceil trim pi"""
)
_USE_THEIR_ARGUMENTS = _PURE | _JUMPS | words("write writeln random gotoxy delay inttostr")


@dataclass(frozen=True)
class Summary:
    """What a call does to the routine's parameters and to the variables round it."""

    parameters: Sequence[Symbol]
    steps: Sequence[Step]


class Lowering:
    """`inside` has the routine whose statements these are, and those round it."""

    def __init__(
        self, tree: TypedTree, summaries: Mapping[Symbol, Summary], inside: Sequence[Symbol]
    ) -> None:
        self._tree = tree
        self._summaries = summaries
        self._inside = inside
        self._open_records: list[tuple[Path | None, Type]] = []

    def statement(self, node: Node) -> list[Step]:
        children = node.children
        match node.kind:
            case "assignment":
                return self._assignment(*children)
            case "update":
                return self._value(children[2]) + self._access(children[0], Action.USE, Action.SET)
            case "call":
                return self._value(children[0])
            case "if":
                branches = [self.statement(branch) for branch in children[1:]]
                return [*self._value(children[0]), Choice([*branches, []][:2])]
            case "case":
                bodies = (c.children[1] if c.kind == "branch" else c for c in children[1:])
                return [*self._value(children[0]), Choice([*map(self.statement, bodies), []])]
            case "while":
                return [Loop(node, self._value(children[0]), self.statement(children[1]))]
            case "repeat":
                return [Loop(node, self._value(children[1]), self.statement(children[0]))]
            case "for" | "for_in":
                name, *limits, body = children
                start = [step for limit in limits for step in self._value(limit)]
                start += self._access(Node("designator", [name], name, name), Action.SET)
                return [*start, Loop(node, [], self.statement(body))]
            case "with":
                return self._with(node)
            case "goto" | "raise":
                return [Jump(node.kind)]
            case "labelled":  # a jump may bring any values here
                return [_at(node, Action.MAY_SET, ANYTHING), *self.statement(children[1])]
            case "try":
                return [Jump("raise"), *(perhaps(self.statement(part)) for part in children)]
            case "handler":
                return self.statement(children[-1])
        inner = (child for child in children if isinstance(child, Node))
        return [step for child in inner for step in self.statement(child)]

    def _assignment(self, target: Node, value: Node | Lexeme) -> list[Step]:
        if isinstance(value, Node) and value.kind == "nil":
            return self._access(target, Action.SET_NIL)
        if self._is_variable(value) and isinstance(value, Node):
            return self._access(value, Action.COPY) + self._access(target, Action.SET)
        return self._value(value) + self._access(target, Action.SET)

    def _with(self, node: Node) -> list[Step]:
        *records, body = node.children
        steps: list[Step] = []
        for record in records:
            path, before = self._locate(record)
            type_ = self._tree.type_of(record)
            steps += before
            if type_.kind != "record":
                steps.append(_at(node, Action.MAY_SET, ANYTHING))
            self._open_records.append((path, type_))
        steps += self.statement(body)
        del self._open_records[-len(records) :]
        return steps

    def _value(self, node: Node | Lexeme) -> list[Step]:
        if isinstance(node, Lexeme):
            return []
        if node.kind == "designator":
            return self._access(node, Action.USE)
        if node.kind == "address":  # from now on it can change through a pointer
            return [_at(node, Action.MAY_SET, ANYTHING)]
        steps: list[Step] = []
        is_skippable = False
        for child in node.children:
            if isinstance(child, Lexeme):
                is_skippable |= child.key in ("and", "or")
            elif inner := self._value(child):
                steps += [perhaps(inner)] if is_skippable else inner
        return steps

    def _access(self, node: Node | Lexeme, *actions: Action) -> list[Step]:
        path, steps = self._locate(node)
        if path and isinstance(node, Node):
            steps += [_at(node, action, path) for action in actions]
        return steps

    def _is_variable(self, node: Node | Lexeme) -> bool:
        if isinstance(node, Lexeme) or node.kind != "designator" or arguments_of(node):
            return False
        symbol = self._tree.symbol_of(node.first)
        return symbol is not None and symbol.role == "variable"

    def _locate(self, node: Node | Lexeme) -> tuple[Path | None, list[Step]]:
        """The variable that an expression names, if any, and the steps that lead to it."""
        if isinstance(node, Lexeme) or node.kind != "designator":
            return None, self._value(node)
        path, type_, steps = self._locate_head(node)
        last = node.children[0] if isinstance(node.children[0], Lexeme) else node.children[0].last
        for selector in node.children[1:]:
            if selector.kind == "arguments":
                continue
            if selector.kind == "dereference" or type_.kind == "pointer":
                steps += [Access(Action.FOLLOW, path, node.first, last)] if path else []
                path, type_ = HEAP, type_.element or UNKNOWN
            if selector.kind == "member_of":
                field = type_.fields.get(selector.last.key)
                if path and not field:  # a method, which may do anything
                    steps.append(_at(node, Action.MAY_SET, path))
                path = path and path.extended(selector.last.key)
                type_ = field.type if field else UNKNOWN
            for index in selector.children if selector.kind == "index" else ():
                steps += self._value(index)
                path, type_ = path and path.extended(ELEMENT), type_.element or UNKNOWN
            last = selector.last
        return path, steps

    def _locate_head(self, node: Node) -> tuple[Path | None, Type, list[Step]]:
        head = node.children[0]
        if isinstance(head, Node):
            path, steps = self._locate(head.children[0])
            return path, self._tree.type_of(head.children[0]), steps
        symbol = self._tree.symbol_of(head)
        has_arguments = len(node.children) > 1 and node.children[1].kind == "arguments"
        if symbol is None or symbol.role == "constant":
            return None, UNKNOWN, self._unknown_arguments(node)
        if symbol.role == "variable" and not has_arguments and symbol.type.kind != "routine":
            return self._path_of(symbol, head), symbol.type, []
        if symbol in self._inside and symbol.signatures[-1].result and not has_arguments:
            is_call = self._tree.mode in TURBO_MODES and not self._is_assigned(node)
            if not is_call:
                return Path(symbol), symbol.signatures[-1].result, []
        if symbol.role == "type":  # a cast
            return None, UNKNOWN, self._unknown_arguments(node)
        return None, UNKNOWN, [*self._call(symbol, node), Call(symbol, node)]

    def _is_assigned(self, designator: Node) -> bool:
        return self._tree.beside(designator.last, 1).key == ":="

    def _path_of(self, variable: Symbol, name: Lexeme) -> Path | None:
        for path, record in reversed(self._open_records):
            if record.fields.get(name.key) is variable:
                return path and path.extended(name.key)
        if variable.result_of:
            return Path(variable.result_of)
        return Path(variable) if variable.declared else OUTSIDE

    def _call(self, routine: Symbol, node: Node) -> list[Step]:
        summary = self._summaries.get(routine)
        if summary and len(arguments_of(node)) <= len(summary.parameters):
            return self._own_call(summary, node)
        if routine.declared is None and routine.role != "unit":
            return self._built_in_call(routine, node)
        # A recursive, forward or overloaded routine may do anything, except to a value argument.
        steps: list[Step] = []
        for position, argument in enumerate(arguments_of(node)):
            sets = () if _takes_value(routine, position) else (Action.MAY_SET,)
            steps += self._access(argument, Action.MAY_USE, *sets)
        return [*steps, *_outside(node), _at(node, Action.MAY_SET, ANYTHING)]

    def _unknown_arguments(self, node: Node) -> list[Step]:
        actions = (Action.MAY_USE, Action.MAY_SET)
        return [step for part in arguments_of(node) for step in self._access(part, *actions)]

    def _built_in_call(self, routine: Symbol, node: Node) -> list[Step]:
        name, arguments = node.first.key, arguments_of(node)
        steps: list[Step] = []
        for position, argument in enumerate(arguments):
            steps += self._access(argument, *self._actions_on(routine, name, position, argument))
        if name == "exit" and arguments and self._inside:
            steps.append(_at(node, Action.SET, Path(self._inside[-1])))
        if name in _JUMPS:
            return [*steps, Jump(name)]
        tests_a_file = name in _FILE_TESTS and arguments
        return steps if name in _PURE or tests_a_file else steps + _outside(node)

    def _actions_on(
        self, routine: Symbol, name: str, position: int, argument: Node | Lexeme
    ) -> tuple[Action, ...]:
        """What a built-in routine does with one of its arguments."""
        kind = self._tree.type_of(argument).kind
        if kind == "file":
            return (Action.MAY_USE if name in _FILE_TESTS else Action.MAY_SET,)
        if name in _NEED_NO_VALUE or (name, kind) == ("length", "array"):
            return (Action.MAY_USE,)
        if name in _READS:
            return (Action.INPUT,)
        if name == "new":
            return (Action.SET,)
        if name == "dispose":
            return (Action.FOLLOW, Action.DISPOSE)
        if name in _UPDATES:
            is_changed = position == (1 if name == "insert" else 0)
            return (Action.USE, Action.SET) if is_changed else (Action.USE,)
        if name in _USE_THEIR_ARGUMENTS:
            return (Action.USE,)
        return (
            (Action.USE,) if _takes_value(routine, position) else (Action.MAY_USE, Action.MAY_SET)
        )

    def _own_call(self, summary: Summary, node: Node) -> list[Step]:
        steps: list[Step] = []
        given: dict[Symbol, Access | None] = dict.fromkeys(summary.parameters)
        for parameter, argument in zip(summary.parameters, arguments_of(node), strict=False):
            path, before = self._locate(argument)
            steps += before
            if path and isinstance(argument, Node):
                given[parameter] = mention = _at(argument, Action.MAY_USE, path)
                steps.append(mention)
        return steps + _for_caller(summary.steps, given)


def _takes_value(routine: Symbol, position: int) -> bool:
    parameters = [signature.parameter(position) for signature in routine.signatures]
    return bool(parameters) and all(
        p and not p.by_reference and p.type.kind != "unknown" for p in parameters
    )


def _for_caller(steps: Sequence[Step], given: Mapping[Symbol, Access | None]) -> list[Step]:
    """A summary's steps, with each argument in the place of its parameter."""
    result: list[Step] = []
    for step in steps:
        if isinstance(step, Choice):
            result.append(Choice([_for_caller(branch, given) for branch in step.branches]))
        elif not isinstance(step, Access) or step.path.root not in given:
            result.append(step)
        elif argument := given[step.path.root]:
            is_lost = step.path.root.passing == "value" and step.action in SETS
            action = Action.SET_COPY if is_lost else step.action
            path = argument.path.extended(*step.path.parts)
            result.append(replace(argument, action=action, path=path, inner=step))
    return result


def _at(node: Node, action: Action, path: Path) -> Access:
    return Access(action, path, node.first, node.last)


def _outside(node: Node) -> list[Step]:
    return [_at(node, Action.MAY_USE, OUTSIDE), _at(node, Action.MAY_SET, OUTSIDE)]
