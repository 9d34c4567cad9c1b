"""Speaking to the learner."""
