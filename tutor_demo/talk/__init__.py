"""What a student types or says in their own words, and what comes of it."""
