"""Where profiles and turns are kept: SQLite or PostgreSQL."""
