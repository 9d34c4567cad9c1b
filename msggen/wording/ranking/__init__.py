"""Weighing a person's words as evidence for each place, by weights that are fitted to a corpus.

A phrase falls into *pieces*: runs of words that have places of their own. Each word votes for a
candidate by the way that its pieces lie to it, and by the candidate's own traits.
"""
