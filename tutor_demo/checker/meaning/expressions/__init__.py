"""Checking expressions, and working out their types and constant values."""
