"""English in both directions: from steps to a phrase, and from a phrase back to a place."""
