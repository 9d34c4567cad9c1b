"""The one adapter for the languages that stand on a tree-sitter grammar and its queries."""

from msggen.languages.treesitter.context import Draft
from msggen.languages.treesitter.syntax import language_from
from msggen.languages.treesitter.tables import Enclosed, Grammar, Lexicon

__all__ = ["Draft", "Enclosed", "Grammar", "Lexicon", "language_from"]
