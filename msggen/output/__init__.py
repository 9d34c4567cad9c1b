"""`Message`, and its forms for a terminal, for speech and as plain data."""
