"""Whether `evaluate`, `fit` and the studies find a known truth."""
