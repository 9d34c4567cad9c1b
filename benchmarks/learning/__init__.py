"""The default learner beside its peers, on simulated listeners and on real times."""
