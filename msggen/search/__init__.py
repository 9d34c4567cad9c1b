"""The operator grammar, and the search for references that it drives."""
