"""What is remembered: the turn record, the store and the log formats."""
