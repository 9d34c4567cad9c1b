"""Finding the small edit that best explains a syntax error."""
