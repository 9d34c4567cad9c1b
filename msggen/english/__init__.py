"""From steps to a phrase, and from a phrase back to a span."""
