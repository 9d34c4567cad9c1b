"""Speaking to the learner, listening to them, and reading what they ask for in words."""
