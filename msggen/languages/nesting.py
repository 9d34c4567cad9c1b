"""Choosing among structures that lie inside one another."""

from collections.abc import Iterable


def outermost(found: Iterable[tuple[int, int, int]]) -> list[tuple[int, int, int]]:
    """Of structures given by their start, end and group, those that lie in no other."""
    kept: list[tuple[int, int, int]] = []
    for item in sorted(found, key=lambda item: (item[0], -item[1])):
        if not kept or kept[-1][1] <= item[0]:
            kept.append(item)
    return kept
