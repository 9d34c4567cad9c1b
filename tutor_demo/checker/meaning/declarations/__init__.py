"""Checking declarations: constants, types, variables and routines."""
