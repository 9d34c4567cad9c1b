"""A program's tokens without its comments, and the structures that are found among them."""

from array import array
from collections import defaultdict
from itertools import compress

from msggen.languages.pascal.lexer import KEYWORDS
from msggen.source.index import Index
from msggen.source.items import Bounds, Nest

END_OF_TEXT = ""
HEADINGS = frozenset({"procedure", "function", "constructor", "destructor"})
COMPOUND = frozenset({"begin", "if", "for", "while", "with", "repeat", "case", "try", "asm"})
OPERANDS = frozenset({"identifier", "number", "string"})
MAX_DEPTH = 100


class Code:
    """`words` has each token in lower case, and one more for the end of the text."""

    def __init__(self, index: Index) -> None:
        texts, kinds = index.token_texts, index.token_kinds
        is_code = list(map("comment".__ne__, kinds))
        self.starts = array("i", compress(index.tokens.starts, is_code))
        self.ends = array("i", compress(index.tokens.ends, is_code))
        # The word of a name is never a keyword's, even if the name is `try`.
        lowered = {
            text: "name" if kind == "identifier" and text.lower() in KEYWORDS else text.lower()
            for text, kind in dict(zip(texts, kinds, strict=True)).items()
        }
        self.words = [*map(lowered.__getitem__, compress(texts, is_code)), END_OF_TEXT]
        self.kinds = [*compress(kinds, is_code), END_OF_TEXT]
        self._index = index

    def ends_operand(self, token: int) -> bool:
        return self.kinds[token] in OPERANDS or self.words[token] in (")", "]", "^", "nil")

    def line(self, token: int) -> int:
        return self._index.line_of(self.starts[token])

    def indentation(self, token: int) -> int:
        return self._index.indentation(self.line(token))


class Structures:
    """What one pass over the code has found. Places are given by their first and last token."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self._found: dict[str, list[tuple[int, int, int]]] = defaultdict(list)
        self._doubts: dict[str, list[int]] = defaultdict(list)
        self.names: dict[Bounds, Bounds] = {}
        self.partners: dict[int, int] = {}  # from each paired bracket to the other

    def add(self, kind: str, first: int, last: int, owner: int | None = None) -> None:
        """Note a structure, unless it is empty. A part has an `owner`: its first token."""
        if first <= last:
            code = self._code
            group = 0 if owner is None else code.starts[owner]
            self._found[kind].append((code.starts[first], code.ends[last], group))

    def name(self, first: int, last: int, name_first: int, name_last: int) -> None:
        starts, ends = self._code.starts, self._code.ends
        self.names[starts[first], ends[last]] = starts[name_first], ends[name_last]

    def doubt(self, kind: str, first: int) -> None:
        """Note something that a reader may count as one of the kind, though it is broken."""
        self._doubts[kind].append(self._code.starts[first])

    def listed(self, kind: str) -> list[tuple[int, int, int]]:
        return self._found[kind]

    def nest(self, kind: str) -> Nest:
        return Nest(self._found[kind], self._doubts[kind])
