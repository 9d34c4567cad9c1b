"""The learners that choose optimistically within a confidence set (Pál, 2011)."""
