"""Ten minutes that measure, on one person, whether adapting helps."""
