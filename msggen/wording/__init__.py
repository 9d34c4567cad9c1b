"""Saying terms and reading phrases, in any locale. The words themselves are in `msggen.locales`."""
