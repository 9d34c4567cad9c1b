"""Checking the names and types of a program that parses."""
