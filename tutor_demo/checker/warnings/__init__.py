"""Warnings about a program that compiles and is probably wrong."""

from collections.abc import Callable, Iterable

from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.report import Finding

_RULES: tuple[Callable[[TypedTree], Iterable[Finding]], ...] = ()


def find_warnings(tree: TypedTree) -> list[Finding]:
    return [finding for rule in _RULES for finding in rule(tree)]
