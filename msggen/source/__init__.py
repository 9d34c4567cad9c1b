"""A program's text: places in it, its tokens and what nests in it."""

from msggen.source.program import Program, Span, Token

__all__ = ["Program", "Span", "Token"]
