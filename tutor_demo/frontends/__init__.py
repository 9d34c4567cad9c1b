"""The ways to show a session."""
