"""The Lark grammars, shipped as `msggen.grammar`."""
