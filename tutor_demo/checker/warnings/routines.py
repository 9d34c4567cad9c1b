"""Each routine of a program as steps, with the values that they need and a summary for callers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from tutor_demo.checker.meaning.kinds import Symbol
from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.checker.warnings.lowering import Lowering, Summary
from tutor_demo.checker.warnings.steps import (
    ANYTHING,
    ELEMENT,
    NEEDS,
    SETS,
    USES,
    Access,
    Action,
    Choice,
    Jump,
    Loop,
    Path,
    Paths,
    Step,
    accesses,
    flattened,
    perhaps,
)

# Each call copies its routine's summary. So that the work stays bounded, a summary that is long
# for the size of the program gives way to "it may do anything".
_MOST_STEPS_TIMES_TOKENS = 1_000_000


@dataclass(frozen=True)
class Need:
    access: Access
    conditions: int
    """How many conditions must hold for the use to be reached."""
    set_copy: Access | None
    """An earlier call that would have set it, had its parameter been `var`."""


@dataclass
class Needs:
    """The values that steps use before any of them can have set those.

    A loop is followed through its first turn. A use under a condition may be meant for later ones,
    as in `if i > 1 then write(previous)`. It is excused if the loop gives the variable a value
    that does not rest on the missing one.
    """

    found: list[Need] = field(default_factory=list)
    fresh: list[Path] = field(default_factory=list)
    """What is set without having been used unset on the way there."""
    _set: list[Paths] = field(default_factory=lambda: [Paths()])
    _used_unset: list[Paths] = field(default_factory=lambda: [Paths()])
    _set_copies: list[Access] = field(default_factory=list)
    _conditions: int = 0

    def walk(self, steps: Sequence[Step]) -> "Needs":
        for step in steps:
            if isinstance(step, Access):
                self._access(step)
            elif isinstance(step, Choice):
                self._choice(step)
            elif isinstance(step, Loop):
                self._loop(step)
            elif isinstance(step, Jump):
                self._conditions += 1  # what follows may be skipped
        return self

    def _access(self, access: Access) -> None:
        path = access.path
        if access.action in NEEDS and not _any_overlap(self._set, path):
            copy = next((a for a in self._set_copies if a.path.overlaps(path)), None)
            self.found.append(Need(access, self._conditions, copy))
            if access.action is not Action.COPY:
                self._used_unset[-1].add(path)
        elif access.action in SETS:
            self._set[-1].add(path)
            if access.action is not Action.UPDATE and not _any_overlap(self._used_unset, path):
                self.fresh.append(path)
        elif access.action is Action.SET_COPY:
            self._set_copies.append(access)

    def _choice(self, choice: Choice) -> None:
        """What any branch sets counts as set afterwards, but not in the other branches."""
        set_somewhere = Paths()
        self._conditions += 1
        for branch in choice.branches:
            self._set.append(Paths())
            self._used_unset.append(Paths())
            self.walk(branch)
            self._used_unset.pop()
            set_somewhere.update(self._set.pop())
        self._conditions -= 1
        self._set[-1].update(set_somewhere)

    def _loop(self, loop: Loop) -> None:
        first_need, first_fresh = len(self.found), len(self.fresh)
        self._conditions += 1
        in_every_turn = self._conditions
        self._used_unset.append(Paths())
        self.walk(loop.steps)
        self._used_unset.pop()
        self._conditions -= 1
        # A search may cover only the elements that are filled so far, which is none at first.
        for need in self.found[first_need:]:
            if need.conditions == in_every_turn and ELEMENT not in need.access.path.parts:
                self._used_unset[-1].add(need.access.path)
        fresh = Paths(self.fresh[first_fresh:])
        self.found[first_need:] = [
            need
            for need in self.found[first_need:]
            if need.conditions == in_every_turn or not fresh.overlaps(need.access.path)
        ]


def _any_overlap(levels: Sequence[Paths], path: Path) -> bool:
    return any(level.overlaps(path) for level in levels)


@dataclass(frozen=True)
class Routine:
    """A procedure, a function, or with no symbol the main program."""

    symbol: Symbol | None
    parameters: Sequence[Symbol]
    variables: frozenset[Symbol]
    """Its own variables that start with no value."""
    steps: list[Step]
    needs: Needs

    @property
    def may_halt(self) -> bool:
        """Whether it can halt or raise instead of returning."""
        return any(step in (Jump("halt"), Jump("raise")) for step in flattened(self.steps))


def routines_of(tree: TypedTree) -> list[Routine]:
    """In the order in which their bodies stand, so the main program is the last."""
    return list(_routines_in(tree, tree.root.children[-1], [], [], {}))


def _routines_in(
    tree: TypedTree,
    block: Node,
    inside: list[Symbol],
    parameters: list[Symbol],
    summaries: dict[Symbol, Summary],
) -> Iterator[Routine]:
    *declarations, body = block.children
    for node in declarations:
        if node.kind == "routine" and (symbol := tree.symbol_of(node.children[0].children[0])):
            own = _parameters_of(tree, node.children[0])
            yield from _routines_in(tree, node.children[-1], [*inside, symbol], own, summaries)
    steps = Lowering(tree, summaries, inside).statement(body)
    variables = [v for node in declarations if node.kind == "variables" for v in node.children]
    if any(_is_alias(tree, variable) for variable in variables):
        steps.insert(0, Access(Action.MAY_SET, ANYTHING, body.first, body.first))
    names = (name for v in variables if len(v.children) == 2 for name in v.children[0].children)
    unset = frozenset(symbol for name in names if (symbol := tree.symbol_of(name)))
    routine = Routine(inside[-1] if inside else None, parameters, unset, steps, Needs().walk(steps))
    if routine.symbol and len(routine.symbol.signatures) == 1:
        summaries[routine.symbol] = _summary(
            routine, body, _MOST_STEPS_TIMES_TOKENS // len(tree.lexemes)
        )
    yield routine


def _parameters_of(tree: TypedTree, heading: Node) -> list[Symbol]:
    names = []
    for group in heading.children[1].children:
        names += group.children[1].children if group.kind == "parameter" else group.children[:1]
    return [tree.symbol_of(name) or Symbol("opaque", name.text) for name in names]


def _is_alias(tree: TypedTree, variable: Node) -> bool:
    return tree.beside(variable.last, -2).key == "absolute"


def _summary(routine: Routine, body: Node, most_steps: int) -> Summary:
    def is_visible(access: Access) -> bool:
        return access.path.root not in routine.variables and access.path.root is not routine.symbol

    # A caller must know of a missing "var" before it meets the use that lacks the value.
    lost = list(filter(is_visible, accesses(routine.steps, [Action.SET_COPY])))
    steps: list[Step] = [*{a.path: a for a in lost if not a.path.root.passing}.values()]
    needed = {need.access.path: need for need in reversed(routine.needs.found)}
    for need in reversed(needed.values()):
        if is_visible(need.access) and not (need.set_copy and need.access.path.root.passing):
            steps.append(perhaps([need.access]) if need.conditions else need.access)
    fresh = Paths(routine.needs.fresh)
    effects: dict[tuple[Path, bool], Access] = {}
    for access in filter(is_visible, accesses(routine.steps, USES | SETS)):
        action = _seen_from_outside(access, fresh)
        effects.setdefault((access.path, action in SETS), replace(access, action=action))
    steps += effects.values()
    # The missing "var" has its own warning, so the callers get none for the value that is lost.
    steps += [replace(a, action=Action.MAY_SET) for a in lost if a.path.root.passing == "var"]
    if not routine.steps or len(steps) > most_steps:
        # An empty body stands for one that is still to be written.
        unknown = [Path(p) for p in routine.parameters if p.passing in ("var", "out")]
        unknown += [ANYTHING] if routine.steps or not routine.parameters else []
        steps = [Access(Action.MAY_SET, path, body.first, body.first) for path in unknown]
    if routine.may_halt:
        steps.append(perhaps([Jump("halt")]))
    return Summary(routine.parameters, steps)


def _seen_from_outside(access: Access, fresh: Paths) -> Action:
    if access.action in USES:
        return Action.MAY_USE
    if not fresh.overlaps(access.path):
        return Action.UPDATE
    return Action.INPUT if access.action is Action.INPUT else Action.MAY_SET
