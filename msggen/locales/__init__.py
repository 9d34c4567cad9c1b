"""One folder of data for each locale: its constructions, its lexicon and its fitted weights."""
