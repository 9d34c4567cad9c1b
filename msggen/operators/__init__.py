"""Nouns and selectors, the grammar that orders them, and the search over their sequences."""
