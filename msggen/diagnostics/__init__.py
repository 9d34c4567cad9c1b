"""Other tools' error messages, read into places."""
