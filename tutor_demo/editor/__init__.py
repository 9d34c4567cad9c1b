"""The text being edited, and its file."""
