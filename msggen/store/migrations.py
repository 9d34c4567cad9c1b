"""The tables of each format, and the way from an empty database or an old one to the newest."""

from itertools import chain

from msggen.logs.records import FORMAT
from msggen.store.database import Session
from msggen.store.samples import take_all_samples
from msggen.store.tables import Tables

_FORMAT_1 = (
    "CREATE TABLE msggen_programs (digest {text} PRIMARY KEY, line {bytes} NOT NULL)",
    """CREATE TABLE msggen_starts (
        person {text} NOT NULL, learner {text} NOT NULL, observations BIGINT NOT NULL,
        line {bytes} NOT NULL, PRIMARY KEY (person, learner, observations))""",
    """CREATE TABLE msggen_profiles (
        person {text} NOT NULL, learner {text} NOT NULL, revision {text} NOT NULL,
        line {bytes} NOT NULL, PRIMARY KEY (person, learner))""",
    """CREATE TABLE msggen_turns (
        person {text} NOT NULL, number BIGINT NOT NULL, learner {text} NOT NULL, program {text},
        observation BIGINT, line {bytes} NOT NULL, PRIMARY KEY (person, number))""",
)
_FORMAT_2 = (
    # `depth` counts the edits back to a text that is whole.
    """CREATE TABLE msggen_edits (
        person {text} NOT NULL, digest {text} NOT NULL, base {text} NOT NULL,
        depth BIGINT NOT NULL, line {bytes} NOT NULL, PRIMARY KEY (person, digest))""",
    """CREATE TABLE msggen_documents (
        person {text} NOT NULL, name {text} NOT NULL, line {bytes} NOT NULL,
        PRIMARY KEY (person, name))""",
)
_FORMAT_3 = (
    """CREATE TABLE msggen_samples (
        person {text} PRIMARY KEY, times BIGINT NOT NULL, day BIGINT NOT NULL,
        second BIGINT NOT NULL, line {bytes} NOT NULL)""",
    "CREATE INDEX msggen_crowd ON msggen_samples (times DESC, day DESC, second, person)",
    """CREATE TABLE msggen_other_files (
        person {text} NOT NULL, number BIGINT NOT NULL, program {text} NOT NULL,
        PRIMARY KEY (person, number, program))""",
    # A row stands for a `forget` whose bytes may still be in the files.
    "CREATE TABLE msggen_unscrubbed (token {text} NOT NULL)",
)


def migrate(session: Session, version: int, **types: str) -> None:
    """Bring a store up from a format, which is 0 for none, inside the caller's transaction.

    `types` are this database's names for `text` and `bytes`.
    """
    session.format = FORMAT
    for table in chain(*(_FORMAT_1, _FORMAT_2, _FORMAT_3)[version:]):
        session.run(table.format(**types))
    # This release would learn other costs from the old turns. With each profile logged as a
    # start, a rebuild still arrives at what is stored.
    tables = Tables(session)
    for start in tables.profiles_as_starts():
        tables.put_start(start)
    take_all_samples(tables)
