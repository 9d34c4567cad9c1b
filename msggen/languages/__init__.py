"""The programming languages. Each supplies the tokens and structures of a text."""
