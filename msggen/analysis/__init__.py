"""Replay, off-policy evaluation and simulation."""
