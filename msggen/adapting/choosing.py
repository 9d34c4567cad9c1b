"""Choosing the references of one message: prune, then let the learner pick."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from math import inf

from msggen.adapting.priors import costs_of, feature_rows
from msggen.errors import NoReferenceError, PlaceError, UsageError
from msggen.learners import Choice, Learner
from msggen.learners.checks import Array
from msggen.operators.features import cost_of
from msggen.operators.vocabulary import Vocabulary
from msggen.reference import Reference, View, search
from msggen.search.grammar import Grammar
from msggen.search.threshold import dearest_rival
from msggen.source import Program, Span
from msggen.source.program import is_another_file, is_same_file

MAX_CANDIDATES = 1000
# Other means are looked for among so many references, under this wider threshold.
_REPHRASE_REACH = 2.0
_REPHRASE_POOL = 30


@dataclass(frozen=True, slots=True)
class Attempt:
    """A reference that was said and not understood."""

    phrase: str
    selectors: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Request:
    """What a message is to say. `tried` holds, for each target, the attempts that failed.

    `literals` has the slots that hold a text and no target, by their number.
    """

    template: str
    targets: tuple[Span, ...]
    view: View
    tried: tuple[tuple[Attempt, ...], ...]
    literals: dict[int, str] = field(default_factory=dict)

    def programs(self) -> list[Program]:
        """Those of the targets, and then any other file that the person has in mind or in sight."""
        spoken_of = [target.program for target in self.targets if isinstance(target, Span)]
        programs: list[Program] = []
        for program in spoken_of:
            if not any(is_same_file(program, each) for each in programs):
                programs.append(program)
        names = {program.name for program in spoken_of}
        if len(programs) > 1 and (None in names or len(names) < len(programs)):
            raise UsageError(
                "The targets of one message must be spans of one program, or of programs with "
                'different names, as in Program(text, language, name="main.py").'
            )
        for span in self.view.spans if programs else ():
            if isinstance(span, Span) and all(is_another_file(span.program, p) for p in programs):
                programs.append(span.program)
        return programs

    def followed_into(self, now: Mapping[str | None, Program]) -> "Request":
        """The same request about edited texts, by name. Raises `PlaceError` if a target is gone."""

        def follow(span: Span | None) -> Span | None:
            return span and now[span.program.name].follow(span)

        def nearest(span: Span | None) -> Span | None:
            return span and _nearest(now[span.program.name], span)

        targets = []
        for target in self.targets:
            if (found := follow(target)) is None:
                raise PlaceError(
                    f"The edit removed the place that stood at {target.line}:{target.column}, so "
                    "the message cannot be said again. Say a new one."
                )
            targets.append(found)
        previous, visible, cursor = self.view.spans
        view = replace(
            self.view,
            previous=follow(previous),
            visible=nearest(visible),
            cursor=follow(cursor) or nearest(cursor),
        )
        return replace(self, targets=tuple(targets), view=view)


@dataclass(frozen=True, slots=True)
class Decision:
    """One slot's candidates, and the choice among them."""

    candidates: list[Reference]
    choice: Choice

    @property
    def reference(self) -> Reference:
        return self.candidates[self.choice.index]


@dataclass(frozen=True, slots=True)
class Chooser:
    channels: frozenset[str]
    grammar: Grammar
    threshold: float
    explore: float

    def decide(
        self,
        request: Request,
        learner: Learner,
        vocabulary: Vocabulary,
        draw: Callable[[int], float],
    ) -> list[Decision]:
        """Left to right, each target without the mark styles already used.

        `vocabulary` has the learner's features, which may be more than the grammar's own.
        """
        costs = costs_of(learner, vocabulary)
        decisions: list[Decision] = []
        chooser, view = self, request.view
        if len(request.programs()) > 1:
            view = replace(view, names_files=True)
        for slot, target in enumerate(request.targets):
            if decisions:
                used = {mark.style for mark in decisions[-1].reference.marks}
                chooser = replace(chooser, channels=chooser.channels - used)
                # "The same line" could now mean that of the target before this one.
                view = replace(view, previous=None)
            if tried := request.tried[slot]:
                found = chooser._other_means(target, costs, view, tried)
            else:
                found = chooser.candidates(target, costs, view)
            if not found:
                raise NoReferenceError(
                    f"The grammar has no way to point at {target.line}:{target.column} on the "
                    f"channels that are free ({', '.join(sorted(chooser.channels)) or 'none'}). "
                    'The grammar "full" always has.'
                )
            rows = feature_rows([reference.features for reference in found], vocabulary)
            decisions.append(Decision(found, self._choose(rows, learner, draw(slot))))
        return decisions

    def candidates(self, target: Span, costs: Mapping[str, float], view: View) -> list[Reference]:
        scene = target, self.channels, self.grammar
        found = list(islice(search(*scene, costs, view, self.threshold), MAX_CANDIDATES))
        if self.explore:
            default_costs = self.grammar.vocabulary.default_costs
            default = next(search(*scene, default_costs, view, 1.0), None)
            if default is not None and default not in found:
                default.cost = cost_of(default.features, costs)
                found.append(default)
        return found

    def _other_means(
        self,
        target: Span,
        costs: Mapping[str, float],
        view: View,
        tried: Sequence[Attempt],
    ) -> list[Reference]:
        """Best is to share no selector with any attempt, then none with the last; at worst a
        phrase is said again, the one from longest ago."""
        failed = {selector for attempt in tried for selector in attempt.selectors}
        said = {attempt.phrase: when for when, attempt in enumerate(tried)}
        for channels in (self.channels - failed, self.channels):
            listed = search(target, channels, self.grammar, costs, view)
            fresh = (reference for reference in listed if reference.phrase not in said)
            if near := self._pool(fresh, failed, costs):
                break
        else:
            listed = search(target, self.channels, self.grammar, costs, view)
            return sorted(listed, key=lambda reference: said[reference.phrase])[:1]
        for shunned in (failed, set(tried[-1].selectors), set()):
            if other := [r for r in near if shunned.isdisjoint(r.selectors)]:
                break
        most = dearest_rival(other[0].cost, self.threshold, costs)
        return [reference for reference in other if reference.cost <= most]

    def _pool(
        self, ranked: Iterable[Reference], failed: set[str], costs: Mapping[str, float]
    ) -> list[Reference]:
        """The cheapest references, up to those that rival the first with no failed selector."""
        found: list[Reference] = []
        most = inf
        for reference in islice(ranked, _REPHRASE_POOL):
            if reference.cost > most:
                break
            found.append(reference)
            reach = self.threshold if failed.isdisjoint(reference.selectors) else _REPHRASE_REACH
            most = min(most, dearest_rival(reference.cost, reach, costs))
        return found

    def _choose(self, rows: Array, learner: Learner, draw: float) -> Choice:
        if not self.explore:
            return learner.choose(rows, draw)
        # One draw serves both the coin and the pick.
        exploring = draw < self.explore
        rest = 0.0 if exploring else (draw - self.explore) / (1 - self.explore)
        choice = learner.choose(rows, min(rest, 1 - 2**-53))
        mixed = (1 - self.explore) * choice.probabilities + self.explore / len(rows)
        if not exploring:
            return replace(choice, probabilities=mixed)
        index = min(int(draw / self.explore * len(rows)), len(rows) - 1)
        return Choice(index, mixed, rows[index].copy(), choice.trial, explored=True)


def _nearest(program: Program, span: Span) -> Span:
    from msggen.source.changes import nearest  # Most programs are never edited.

    return program.span(*nearest(span.program.text, program.text, (span.start, span.end)))
