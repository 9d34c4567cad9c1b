"""Sessions with simulated listeners, and their reports."""
