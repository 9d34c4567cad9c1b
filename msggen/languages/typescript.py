"""TypeScript, as what it adds to JavaScript."""

from collections.abc import Mapping
from dataclasses import replace

import tree_sitter_typescript

from msggen.languages import javascript
from msggen.languages.treesitter import language_from


def _renamed(table: Mapping[str, str]) -> dict[str, str]:
    return {
        kind: paths.replace("field_definition", "public_field_definition")
        for kind, paths in table.items()
    }


NODES = replace(
    javascript.NODES,
    grammar=tree_sitter_typescript.language_tsx,
    structures=_renamed(javascript.NODES.structures),
    unsaid=_renamed(javascript.NODES.unsaid),
)

LANGUAGE = language_from("typescript", javascript.LEXICON, NODES)
