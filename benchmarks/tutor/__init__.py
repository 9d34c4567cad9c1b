"""Lessons, tracing and speech."""
