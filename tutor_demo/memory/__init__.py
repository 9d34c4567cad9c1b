"""What the tutor remembers of a learner, even while the store is failing."""
