"""What other learners and costs would have done on a log."""
