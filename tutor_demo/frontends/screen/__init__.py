"""The full-screen display, on prompt_toolkit."""
