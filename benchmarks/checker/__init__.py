"""The checker beside Free Pascal, on students' programs and on seeded mistakes."""
