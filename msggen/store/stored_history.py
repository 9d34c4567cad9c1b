"""An agent's history in a store, where other workers read and write it too."""

import re
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import msgspec

from msggen.adapting.choosing import Request
from msggen.adapting.crowd import SAMPLE_SIZES
from msggen.adapting.priors import new_learner
from msggen.errors import UnknownMessageError
from msggen.learners import NAMES, Fixed, Learner, RobustCAW, faithful_copy, restore, timing_names
from msggen.logs.checks import whole_text
from msggen.logs.profile import Observation, Profile
from msggen.logs.records import FORMAT, Edited, Source, Start, Turn, digest_of
from msggen.logs.study import faults_of, place_of
from msggen.logs.texts import as_edits
from msggen.logs.turns import new_id, number_in, place_in_files, program_of
from msggen.operators.vocabulary import BUILT_IN_VOCABULARY, Vocabulary
from msggen.output.message import Message
from msggen.source import Program
from msggen.store.history import Present, id_of
from msggen.store.location import Location
from msggen.store.samples import crowd_of, take_sample
from msggen.store.store import Store
from msggen.store.tables import Tables

_DIGESTS: WeakKeyDictionary[Program, str] = WeakKeyDictionary()


@dataclass(slots=True)
class _Known:
    """A profile as last read. One that is new or was carried over is not yet what is stored."""

    profile: Profile
    vocabulary: Vocabulary
    revision: str | None = None
    is_stored: bool = False
    kept_programs: frozenset[str] = frozenset()
    """Digests that the store has. To erase them, `forget` would have changed the revision."""


class StoredHistory:
    """`learner`, `costs` and `crowd` say where the user starts, if they have no profile yet."""

    logs_candidates = True

    def __init__(
        self,
        store: Store | Location,
        user: str,
        learner: str | Learner,
        costs: Mapping[str, float],
        vocabulary: Vocabulary,
        *,
        crowd: bool,
    ) -> None:
        self._user = user
        self._costs = costs
        self._vocabulary = vocabulary
        self._fresh = new_learner(learner, costs, vocabulary)
        if learner not in NAMES:
            self._fresh = faithful_copy(self._fresh)
        self._is_named = isinstance(learner, str)
        self._name = learner if isinstance(learner, str) else _name_of(self._fresh, vocabulary)
        # `fixed` is the control in a study, and an instance is its own start.
        self._joins_crowd = crowd and self._is_named and learner != Fixed.kind
        self._known: dict[str, _Known] = {}
        self._programs: Sequence[Program] = ()
        self._owns_store = not isinstance(store, Store)
        self._store = store if isinstance(store, Store) else Store(store)

    def present(self) -> Present:
        with self._store.reading() as tables:
            known, last_number = self._read(tables, self._name)
            samples = tables.samples() if self._joins_crowd and known.revision is None else None
        if samples is not None:
            crowd, vocabulary = crowd_of(samples, self._vocabulary), self._vocabulary
            known.profile = self._new_profile(self._name, vocabulary)
            if crowd:
                known.profile.learner = crowd.newcomer(self._name, vocabulary)
        return Present(known.profile, known.vocabulary, last_number + 1)

    def now(self) -> float:
        return time.time()

    def add(self, message: Message, turn: Turn, request: Request) -> None:
        """If another worker has taken the turn's number, it and its message get a new id."""
        programs = message.programs
        for program in programs:
            whole_text("A program's name", program.name or "")
        turn.template = whole_text("The template", turn.template)
        turn.literals = {at: whole_text("A text", text) for at, text in turn.literals.items()}
        turn.text = str.__str__(turn.text)
        place_in_files(turn, request, programs, _digest)
        edits = {p: self._as_edits(_digest(p), p.text) for p in programs if p not in self._programs}
        with self._writing() as tables:
            known, last_number = self._read(tables, self._name)
            if not known.is_stored:
                tables.put_start(known.profile.saved())
                self._put(tables, known)
            for program in programs:
                digest = _digest(program)
                if digest not in known.kept_programs and tables.depth(self._user, digest) is None:
                    tables.add_text(Source(digest, str.__str__(program.text)), edits.get(program))
            known.kept_programs = frozenset(map(_digest, programs))
            if turn.number != last_number + 1:
                turn.number = last_number + 1
                turn.id = message.id = new_id(turn.number)
            tables.put_turn(turn)
        self._programs = programs or self._programs

    def find(self, message: Message | str) -> tuple[Turn, list[Program]]:
        with self._store.reading() as tables:
            turn = self._turn(tables, id_of(message))
            texts = [(file, tables.text(self._user, file.program)) for file in turn.files]
        return turn, [program_of(file, text, self._programs) for file, text in texts]

    def observe(self, message: Message | str, seen: Observation) -> None:
        now = self.now()  # The person has not waited for the lock.
        with self._writing() as tables:
            turn = self._turn(tables, id_of(message))
            known, _ = self._read(tables, turn.learner)
            start = None if known.is_stored else known.profile.saved()
            taught_before = known.profile.learner.updates
            known.profile.observe(turn, seen, now)
            if start:
                tables.put_start(start)
            self._put(tables, known)
            tables.put_turn(turn)
            taught = known.profile.learner.updates
            # In a study a bad answer may set the person aside, and a good one bring them back.
            may_turn = place_of(turn) and (any(faults_of(turn)) or not tables.has_sample(turn.user))
            if (taught > taught_before and taught in SAMPLE_SIZES) or may_turn:
                take_sample(tables, self._user)

    def close(self) -> None:
        if self._owns_store:
            self._store.close()

    @contextmanager
    def _writing(self) -> Iterator[Tables]:
        try:
            with self._store.writing(self._user) as tables:
                yield tables
        except BaseException:
            self._known.clear()  # A learner may have taken a step that was rolled back.
            raise

    def _turn(self, tables: Tables, id: str) -> Turn:
        number = number_in(id)
        turn = None if number is None else tables.turn(self._user, number)
        if turn is None or turn.id != id:
            raise UnknownMessageError(
                f"{tables.label} has no message {id!r:.80} for the user {self._user!r}."
            )
        return turn

    def _put(self, tables: Tables, known: _Known) -> None:
        known.revision, known.is_stored = tables.put_profile(known.profile), True

    def _read(self, tables: Tables, name: str) -> tuple[_Known, int]:
        """A profile, decoded again only if another worker has changed it, and the last number."""
        known = self._known.get(name)
        last_number, revision, saved = tables.standing(
            self._user, name, (known and known.revision) or ""
        )
        if known is None or known.revision != revision:
            if saved is None and name == self._name:
                known = self._first(tables)
            else:
                known = self._fitted(tables.restored(saved), revision)
            self._known[name] = known
        return known, last_number

    def _first(self, tables: Tables) -> _Known:
        """The profile of a user who has none under the agent's name."""
        profile = self._new_profile(self._name, self._vocabulary)
        if not self._is_named:
            # An instance is named for its settings, which a new release may save in another way.
            like_ours = re.compile(rf"{re.escape(self._fresh.kind)}-[0-9a-f]{{8}}")
            names = list(filter(like_ours.fullmatch, tables.learners(self._user)))
            for saved in filter(None, (tables.standing(self._user, it).saved for it in names)):
                if (saved.format == 1 and len(names) == 1) or _was_alike(saved, self._fresh):
                    return _Known(tables.restored(saved).carried_to(profile), self._vocabulary)
        return _Known(profile, self._vocabulary)

    def _fitted(self, profile: Profile, revision: str | None) -> _Known:
        """A stored profile, carried over if it lacks one of the agent's features or is old."""
        wider = profile.widened(self._vocabulary)
        can_be_made = profile.name == self._name or profile.name in timing_names()
        has_old_prior = profile.format < FORMAT and profile.name == RobustCAW.kind
        if not can_be_made or (wider.feature_names == profile.features and not has_old_prior):
            return _Known(profile, wider, revision, is_stored=True)
        if not self._is_named and profile.name == self._name:
            wider = self._vocabulary  # An instance has no other dimensions than its own.
        carried = profile.carried_to(self._new_profile(profile.name, wider))
        return _Known(carried, wider, revision, is_stored=False)

    def _new_profile(self, name: str, vocabulary: Vocabulary) -> Profile:
        if name != self._name:
            learner = new_learner(name, vocabulary.default_costs, vocabulary)
        elif vocabulary is self._vocabulary:
            learner = restore(self._fresh.state())  # The user may be forgotten, and start again.
        else:
            learner = new_learner(name, {**vocabulary.default_costs, **self._costs}, vocabulary)
        return Profile.new(self._user, name, vocabulary, learner)

    def _as_edits(self, digest: str, text: str) -> Edited | None:
        """A new text as edits of one that the user saw lately. No lock is held for the diff."""
        with self._store.reading() as tables:
            is_new = tables.depth(self._user, digest) is None
            bases = tables.recent_programs(self._user) if is_new else []
        for base in bases:
            with self._store.reading() as tables:
                if tables.depth(self._user, base) is None:
                    continue  # The user has just been forgotten.
                base_text = tables.text(self._user, base)
            if edits := as_edits(self._user, digest, text, base, base_text):
                return edits
        return None


def _digest(program: Program) -> str:
    if (digest := _DIGESTS.get(program)) is None:
        digest = _DIGESTS[program] = digest_of(whole_text("The program", program.text))
    return digest


def _was_alike(saved: Start, fresh: Learner) -> bool:
    """Whether an earlier release saved a `RobustCAW` with the same start as `fresh`."""
    if saved.format == FORMAT or not isinstance(fresh, RobustCAW):
        return False
    then, now = saved.state.get("settings", {}), fresh.arguments()
    return all(then.get(name) == now[name] for name in ("costs", "covariance"))


def _name_of(learner: Learner, vocabulary: Vocabulary) -> str:
    """Instances share a profile if they are of one kind, with the same settings and features."""
    settings = msgspec.json.encode(learner.state()["settings"], order="sorted").decode()
    if vocabulary.feature_names != BUILT_IN_VOCABULARY.feature_names:
        settings += repr(vocabulary.feature_names)
    return f"{learner.kind}-{digest_of(settings)[:8]}"
