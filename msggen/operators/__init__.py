"""Nouns and selectors, which references are made of, and the features of their cost."""
