"""What the units that come with Free Pascal declare. Each has a table in this folder."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

from tutor_demo.checker.meaning.kinds import (
    STANDARD_TYPES,
    Parameter,
    Signature,
    Symbol,
    Type,
    integer_type,
)
from tutor_demo.checker.syntax.dialect import words

COMMON_UNITS = ("crt", "math", "sysutils", "strutils", "dateutils", "dos", "graph")
"""Those in which an undeclared name is looked for."""
# The tables that are written by hand add to a generated one.
_TABLES = {"system": ("system", "intrinsics"), "wincrt": ("crt", "wincrt"), "ptccrt": ("crt",)}
_UNITS_OF_OTHER_COMPILERS = words(
    """wingraph winmouse windos wintypes winprocs turbo3 graph3 overlay forms dialogs controls
    stdctrls extctrls fileutil lazutf8 lcltype lclintf interfaces"""
)
_PARAMETER = re.compile(r"(var )?(\w+)(\??)(\+?): ([^;)]+)")


def is_standard_unit(name: str) -> bool:
    """Whether such a unit comes with Free Pascal, Lazarus or Turbo Pascal."""
    return bool(unit_symbols(name)) or name in _all_units()


@cache
def _all_units() -> frozenset[str]:
    return words(_read("all-units")["names"]) | _UNITS_OF_OTHER_COMPILERS


def unit_symbols(unit: str) -> Mapping[str, Symbol]:
    """The unit's symbols by their names in lower case, or nothing if it has no table.

    All checks share them, so nothing may change them.
    """
    return _symbols(unit) if unit in _tabled_units() else {}


@cache
def _tabled_units() -> frozenset[str]:
    names = {path.name.removesuffix(".toml") for path in files(__name__).iterdir()}
    return frozenset(names | set(_TABLES)) - {"intrinsics", "__pycache__", "__init__.py"}


def _read(table: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(f"{table}.toml").read_text("utf-8"))


@cache
def _symbols(unit: str) -> dict[str, Symbol]:
    symbols: dict[str, Symbol] = {}
    for table in map(_read, _TABLES.get(unit, (unit,))):
        for name in table["names"].split():
            symbols[name] = Symbol("opaque", name)
        for name, text in table.get("types", {}).items():
            type_ = _type(text)
            if type_.kind in ("integer", "real", "string"):
                type_ = replace(type_, name=name)
            symbols[name] = Symbol("opaque" if text == "any" else "type", name, type_)
        for name, text in table.get("constants", {}).items():
            type_name, _, value = text.partition(" = ")
            constant = int(value) if value else None
            symbols[name] = Symbol("constant", name, _type(type_name), constant=constant)
        for name, text in table.get("variables", {}).items():
            symbols[name] = Symbol("variable", name, _type(text))
        for name, texts in table.get("routines", {}).items():
            symbols[name] = Symbol("routine", name, signatures=tuple(map(_signature, texts)))
    return symbols


def _type(text: str) -> Type:
    low, dots, high = text.partition("..")
    return integer_type(int(low), int(high)) if dots else STANDARD_TYPES[text]


@cache
def _signature(text: str) -> Signature:
    """Read `(var name: type; name?: type): type`. `?` marks an optional parameter, `+` many."""
    parameters = tuple(
        Parameter(_type(type_), bool(by_reference), bool(optional), name.lower())
        for by_reference, name, optional, _, type_ in _PARAMETER.findall(text)
    )
    result = text.partition("): ")[2]
    return Signature(parameters, _type(result) if result else None, repeats="+" in text)
