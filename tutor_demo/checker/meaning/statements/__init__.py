"""Checking statements."""
