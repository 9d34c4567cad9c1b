"""Point at a place in a Pascal program in the way that each person grasps fastest."""

from typing import TYPE_CHECKING

from msggen.lazy import lazy_exports

if TYPE_CHECKING:
    from msggen.agent import Agent as Agent
    from msggen.english.resolver import resolve as resolve
    from msggen.errors import AlreadyObservedError as AlreadyObservedError
    from msggen.errors import AmbiguousPlaceError as AmbiguousPlaceError
    from msggen.errors import Error as Error
    from msggen.errors import GrammarError as GrammarError
    from msggen.errors import LearnerError as LearnerError
    from msggen.errors import LimitError as LimitError
    from msggen.errors import LogError as LogError
    from msggen.errors import NoReferenceError as NoReferenceError
    from msggen.errors import PhraseError as PhraseError
    from msggen.errors import PlaceError as PlaceError
    from msggen.errors import SourceError as SourceError
    from msggen.errors import StoreBusyError as StoreBusyError
    from msggen.errors import StoreError as StoreError
    from msggen.errors import UnknownMessageError as UnknownMessageError
    from msggen.errors import UsageError as UsageError
    from msggen.operators.features import FEATURES as FEATURES
    from msggen.output.message import Message as Message
    from msggen.output.terminal import displayable as displayable
    from msggen.records.exporting import export as export
    from msggen.records.location import default_store as default_store
    from msggen.records.store import forget as forget
    from msggen.reference import CHANNELS as CHANNELS
    from msggen.reference import Mark as Mark
    from msggen.reference import Reference as Reference
    from msggen.reference import Step as Step
    from msggen.reference import references as references
    from msggen.source import Program as Program
    from msggen.source import Span as Span
    from msggen.source import Token as Token

_EXPORTS = {
    "agent": "Agent",
    "english.resolver": "resolve",
    "errors": """AlreadyObservedError AmbiguousPlaceError Error GrammarError LearnerError LimitError
        LogError NoReferenceError PhraseError PlaceError SourceError StoreBusyError StoreError
        UnknownMessageError UsageError""",
    "operators.features": "FEATURES",
    "output.message": "Message",
    "output.terminal": "displayable",
    "records.exporting": "export",
    "records.location": "default_store",
    "records.store": "forget",
    "reference": "CHANNELS Mark Reference Step references",
    "source": "Program Span Token",
}

if not TYPE_CHECKING:
    __all__, __getattr__, __dir__ = lazy_exports(__name__, _EXPORTS)
