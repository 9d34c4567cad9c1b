"""A variable's value at one step, from the JSON of `msggen_values.pas` and the checker's type."""

import math
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import Any

from tutor_demo.checker.meaning.kinds import INTEGER, UNKNOWN, Type

UNSET = "?"
_LONGEST_TEXT = 200


@dataclass(frozen=True)
class Value:
    name: str
    """As a program would write it: `total`, `a[2].x` or `p^.next`."""
    type: Type = field(repr=False)
    raw: Any
    """For an ordinal, its `ord`."""
    step: int = field(repr=False)
    first_set: dict[str, int] = field(repr=False)
    """The step at which the variable, or a part of it, was first set. All its values share this."""
    blocks: dict[int, int] = field(repr=False)
    """The numbers by which pointers are shown, as in `@1`. A whole trace shares this."""
    is_in_set_whole: bool = False

    @property
    def is_set(self) -> bool:
        """Whether the program has given it a value. If not, `text` is what its memory held."""
        return self.is_in_set_whole or self.first_set.get(self.name, math.inf) <= self.step

    @property
    def has_parts(self) -> bool:
        return self.type.kind in ("array", "record")

    @property
    def text(self) -> str:
        """`7`, `'Ana'`, `(1, 2, ?)`, `(x: 1; y: 2)`, `nil`, or `@1` for a pointer."""
        kind, raw = self.type.kind, self.raw
        if raw is None:
            return UNSET
        if self.has_parts:
            return self._listed()
        if kind == "pointer":
            return f"@{self.blocks.setdefault(raw[0], len(self.blocks) + 1)}" if raw else "nil"
        if kind == "real":
            return _real(self.type, raw)
        if isinstance(raw, int):
            return _ordinal(self.type, raw)
        data = raw.encode("latin-1")
        if kind == "set":
            bits, element = int.from_bytes(data, "little"), self.type.element or INTEGER
            members = (_ordinal(element, n) for n in range(bits.bit_length()) if bits >> n & 1)
            return f"[{', '.join(members)}]"
        return _quoted(data.decode("utf-8", "replace"))

    @property
    def shown(self) -> str:
        """The text, with `?` if it is not set, and with what a pointer points to."""
        if not (self.is_set or self.has_parts):
            return UNSET
        if self.type.kind == "pointer" and self._raws:
            return _cut(f"{self.text} {self._part(0).shown}")
        return self.text

    @property
    def parts(self) -> Iterator["Value"]:
        """The elements that were kept, the fields, or what a pointer points to."""
        return map(self._part, range(len(self._raws)))

    def element(self, index: int) -> "Value | None":
        position = index - self._lowest if self.type.kind == "array" else -1
        return self._part(position) if 0 <= position < len(self._raws) else None

    def member(self, key: str) -> "Value | None":
        keys = list(self.type.fields) if self.type.kind == "record" and self._raws else []
        return self._part(keys.index(key)) if key in keys else None

    def changes_since(self, old: "Value", blocks_seen: set[int]) -> Iterator["Value"]:
        """The smallest parts that differ. What several pointers share is given only once."""
        if self.raw == old.raw:
            return
        kind = self.type.kind
        if not (self.raw and old.raw and kind in ("array", "record", "pointer")):
            yield self
        elif kind != "record" and self.raw[kind == "array"] != old.raw[kind == "array"]:
            yield self  # another length, or another block
        elif kind != "pointer" or self.raw[0] not in blocks_seen:
            if kind == "pointer":
                blocks_seen.add(self.raw[0])
            for position, (now, before) in enumerate(zip(self._raws, old._raws, strict=False)):
                if now != before:
                    yield from self._part(position).changes_since(old._part(position), blocks_seen)

    @property
    def _lowest(self) -> int:
        return self.type.index.bounds[0] if self.type.index and self.type.index.bounds else 0

    @cached_property
    def _raws(self) -> Sequence[Any]:
        kind, raw = self.type.kind, self.raw
        if not isinstance(raw, list):
            return []
        if kind == "pointer":
            return [] if raw[1] is None else raw[1:]
        if kind == "record":
            return raw if len(raw) == len(self.type.fields) else []
        if kind != "array" or (self.type.index and not self.type.index.bounds):
            return []
        if raw[0] == 1 or not self.type.index:
            return raw[2:]
        size = raw[1] // (self.type.index.value_count or 1)
        return [[raw[0] - 1, size, *raw[at : at + size]] for at in range(2, len(raw), size)]

    def _part(self, position: int) -> "Value":
        type_, name = self.type.element or UNKNOWN, f"{self.name}^"
        if self.type.kind == "record":
            symbol = list(self.type.fields.values())[position]
            type_, name = symbol.type, f"{self.name}.{symbol.name}"
        elif self.type.kind == "array":
            index = _ordinal(self.type.index or INTEGER, self._lowest + position)
            name = (
                f"{self.name[:-1]}, {index}]" if self.name[-1] == "]" else f"{self.name}[{index}]"
            )
        raw = self._raws[position]
        return replace(self, name=name, type=type_, raw=raw, is_in_set_whole=self.is_set)

    def _listed(self) -> str:
        texts: list[str] = []
        is_array = self.type.kind == "array"
        for part in self.parts:
            label = "" if is_array else part.name.rpartition(".")[2] + ": "
            texts.append(label + part.shown)
            if sum(map(len, texts)) > _LONGEST_TEXT:
                break
        if not self.is_set and all(text.endswith(UNSET) for text in texts):
            return UNSET
        if is_array and len(texts) > 3 and texts[-3:] == [UNSET] * 3:
            while texts[-2] == UNSET:
                texts.pop()
            texts.append("...")
        elif len(texts) < len(self._raws) or (is_array and len(self.raw) - 2 < self.raw[1]):
            texts.append("...")
        return _cut(f"({(', ' if is_array else '; ').join(texts)})")


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}..."


def _ordinal(type_: Type, number: int) -> str:
    if type_.kind == "boolean":
        return "true" if number else "false"
    if type_.kind == "char":
        return _quoted(chr(number)) if number < 128 else f"#{number}"
    names = {each.constant: each.name for each in (type_.parent or type_).fields.values()}
    return names.get(number, str(number % 2**64 if type_.form == "qword" else number))


def _quoted(text: str) -> str:
    """As Pascal writes it, so with no control character."""
    quoted = ""
    for is_plain, run in groupby(text, str.isprintable):
        plain = "".join(run).replace("'", "''")
        quoted += f"'{plain}'" if is_plain else "".join(f"#{ord(each)}" for each in plain)
    return quoted or "''"


def _real(type_: Type, raw: int | str) -> str:
    if isinstance(raw, str):
        digits, top = struct.unpack("<QH", raw.encode("latin-1"))
        exponent = (top & 0x7FFF) - 16383 - 63
        size = math.ldexp(digits, exponent) if exponent < 960 else math.inf
        number = -size if top >> 15 else size
    elif type_.form in ("comp", "currency"):
        number = raw / (10_000 if type_.form == "currency" else 1)
    else:
        number = struct.unpack_from("<f" if type_.size == 4 else "<d", struct.pack("<q", raw))[0]
    return repr(float(f"{number:.{7 if type_.size == 4 else 15}g}"))
