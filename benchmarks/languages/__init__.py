"""Measurements of the languages other than Pascal, and of `explain`."""
