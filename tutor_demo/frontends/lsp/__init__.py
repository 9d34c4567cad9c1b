"""A language server that gives an editor the checker's findings. It needs the extra `lsp`."""
