"""The learners of Abe, Biermann and Long (2003)."""
