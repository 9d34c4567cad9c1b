"""Answers to a student's questions: from the glossary, the program's tree and its last run."""
