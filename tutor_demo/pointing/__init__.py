"""Naming a place, reading the learner's name for one, and timing the way there."""
