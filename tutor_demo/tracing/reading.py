"""Reading what `msggen_tracer.pas` wrote. Changes are found by comparing steps."""

import json
import struct
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import pairwise

from msggen import Span
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.checker.syntax.walking import arguments_of, nodes_around
from tutor_demo.tracing.probes import Probe, Probes
from tutor_demo.tracing.steps import Call, Count, Ending, Step, Trace, designators_in, look_up
from tutor_demo.tracing.values import Value

# What reading a file can raise if the program itself has written it.
SPOILT = (ValueError, LookupError, TypeError, AttributeError, RecursionError, struct.error)


def read_trace(probes: Probes, written: bytes, ending: Ending) -> Trace | None:
    """None if the file is missing or spoilt, as it is when a program writes all over its memory."""
    try:
        return _Reader(probes).trace(written.decode("latin-1").split("\n"), ending)
    except SPOILT:
        return None


class _Reader:
    def __init__(self, probes: Probes) -> None:
        self._probes = probes
        self._tree = probes.tree
        self._calls: dict[int, Call] = {}
        self._latest: dict[tuple[int, int], Value] = {}
        """For each variable of each call, its value when it was last in sight."""
        self._blocks: dict[int, int] = {}
        self._last_number = -1
        self._parsed = cache(json.loads)
        self._routine_at = cache(self._find_routine)
        self._targets_of = cache(lambda number: list(self._targets(probes.probes[number])))

    def trace(self, lines: list[str], ending: Ending) -> Trace:
        totals, pieces, *rows, _ = lines
        total, passes = json.loads(totals)
        steps = [self._step(row) for row in rows][1:]  # the first is the start of the program
        total = max(total, steps[-1].number if steps else 0)
        numbers = pairwise([0, *(step.number for step in steps), total + 1])
        gap = next((at for at, (one, other) in enumerate(numbers) if other > one + 1), None)
        printed = json.loads(f"[{pieces.rstrip(',')}]")
        output = [(self._probes.probes[number].span, _decoded(text)) for number, text in printed]
        return Trace(self._tree, steps, ending, total, gap, self._counts(passes), output)

    def _counts(self, passes: list[int]) -> dict[Span, Count]:
        counts: dict[Span, Count] = {}
        for number, probe in enumerate(self._probes.probes):
            times = passes[number] if number < len(passes) else 0
            count = counts.setdefault(probe.span, Count(probe.node))
            if probe.role == "reach":
                count.reached += times
            elif probe.outcome is not None and times:
                count.outcomes[probe.outcome] += times
            is_turn = probe.outcome is True and probe.node.kind in ("while", "for", "for_in")
            count.turns += times if is_turn or probe.role == "turn" else 0
        return counts

    def _step(self, row: str) -> Step:
        head, *cells = row.split("\t")
        number, probe_number, call, caller, depth, printed = json.loads(head)
        probe = self._probes.probes[probe_number]
        if call not in self._calls:
            routine = self._routine_at(probe.span.start)
            self._calls[call] = Call(routine, call, depth, self._calls.get(caller))
        number = max(number, self._last_number + 1)  # a failure is put after its "finally"
        if number > self._last_number + 1:
            self._latest.clear()
        self._last_number = number
        values: dict[str, Value] = {}
        pairs: list[tuple[Value, Value]] = []
        changed: list[Value] = []
        for position, owner, raw in map(self._parsed, cells):
            variable, old = self._probes.variables[position], self._latest.get((position, owner))
            first_set = old.first_set if old else {}
            value = Value(variable.name, variable.type, raw, number, first_set, self._blocks)
            is_new = owner == call and probe.node.kind in ("routine", "compound")
            if old is None and (variable.starts_set or not is_new):  # after a gap, nobody knows
                first_set[variable.name] = number
                changed += [value] if is_new and variable.declared < probe.span.end else []
            if variable.declared < probe.node.last.end:
                self._latest[position, owner] = values[variable.name.lower()] = value
                pairs += [(value, old)] if old and old.raw is not raw else []
        is_finished = probe.role == "step"
        targets = self._targets_of(probe_number) if is_finished else []
        # A change behind a pointer is named as the statement names it.
        named = {target.first.key for target, _ in targets}
        blocks_seen: set[int] = set()
        for value, old in sorted(pairs, key=lambda pair: pair[0].name.lower() not in named):
            changed += value.changes_since(old, blocks_seen)
        changes, stored = self._changes(changed, targets, values, number)
        return Step(
            number,
            probe.span,
            probe.node,
            self._calls[call],
            values,
            changes,
            stored,
            probe.outcome,
            _decoded(printed),
            is_finished,
        )

    def _changes(
        self,
        changed: list[Value],
        targets: list[tuple[Node, bool]],
        values: Mapping[str, Value],
        number: int,
    ) -> tuple[dict[str, str], dict[str, str]]:
        """Memory cannot show that `total := 0` sets what was 0 by chance. The statement can."""
        same: list[Value] = []
        for target, is_sure in targets:
            value, is_whole = look_up(self._tree, target, values)
            if value is None:
                continue
            if is_whole and not value.has_parts and (is_sure or not value.is_set):
                (same if value.is_set else changed).append(value)
            # Where the element is not known, any may have been set. Those that changed are known.
            if is_whole or (value.has_parts and not changed):
                value.first_set.setdefault(value.name, number)
        for value in changed:
            value.first_set.setdefault(value.name, number)
        changes = {value.name: value.text for value in changed}
        return changes, {value.name: value.text for value in same} | changes

    def _targets(self, probe: Probe) -> Iterator[tuple[Node, bool]]:
        """What a step may set, and whether it surely does."""
        node = probe.node
        if node.kind in ("assignment", "update"):
            yield node.children[0], True
        elif node.kind in ("for", "for_in") and probe.outcome:
            counter = node.children[0]
            yield Node("designator", [counter], counter, counter), True
        for call in designators_in(self._tree, probe.span):
            symbol = self._tree.symbol_of(call.first)
            for signature in symbol.signatures[-1:] if symbol else ():
                for position, argument in enumerate(arguments_of(call)):
                    parameter = signature.parameter(position)
                    is_passed = parameter and parameter.by_reference
                    if is_passed and isinstance(argument, Node) and argument.kind == "designator":
                        yield argument, call.first.key in ("read", "readln")

    def _find_routine(self, offset: int) -> str:
        around = nodes_around(self._tree.root, offset)
        names = [node.children[0].children[0].text for node in around if node.kind == "routine"]
        return names[-1] if names else ""


def _decoded(text: str) -> str:
    return text.encode("latin-1").decode("utf-8", "replace").replace("\r\n", "\n")
