"""Adapting to a person: where their learner starts, what it chooses, and what it shows of them."""
