"""What each construction means: a set of places, or the lists from which places are picked."""
