"""Crashes, stored turns and edits."""
