"""The one adapter for the languages that stand on a tree-sitter grammar. Each gives it a table."""

from msggen.languages.treesitter.syntax import language_from
from msggen.languages.treesitter.tables import Enclosed, Lexicon, Nodes

__all__ = ["Enclosed", "Lexicon", "Nodes", "language_from"]
