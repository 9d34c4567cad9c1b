"""Several files in one message: saying which is meant, and reading which an answer means."""
