"""The corpus of phrases, the fitting of the ranker to it, and the measurement of reading."""
