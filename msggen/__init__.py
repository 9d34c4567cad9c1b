"""Point at a place in a Pascal program in the way that each person grasps fastest."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from msggen.errors import Error as Error
    from msggen.source import Program as Program
    from msggen.source import Span as Span
    from msggen.source import Token as Token

# Names load on first use, so that a program pays only for the parts that it calls.
_EXPORTS = {
    "errors": ["Error"],
    "source": ["Program", "Span", "Token"],
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}
__all__ = sorted(_HOMES)  # noqa: PLE0605


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'msggen' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"msggen.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
