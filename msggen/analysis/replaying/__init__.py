"""Playing a log back, turn by turn."""
