"""The records of a log, and the formats in which they are read and written."""
