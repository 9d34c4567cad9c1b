"""The copy of a text that the parser reads: plain, and with its quotes and brackets closed."""

import re
from bisect import bisect_left
from itertools import compress, count

from msggen.languages.treesitter.brackets import CLOSER_OF, OPENER_OF, Brackets
from msggen.languages.treesitter.layout import Layout
from msggen.languages.treesitter.tables import Nodes
from msggen.source.characters import BLANKS
from msggen.source.index import Index
from msggen.source.items import Bounds

_ODD_BLANK = re.compile(f"[{BLANKS.replace(' ', '').replace(chr(9), '')}]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_JOINED_LINE = re.compile(rb"\\ ?\n")
_LINE_ENDS_TO_BLANKS = bytes.maketrans(b"\r\n", b"  ")
_MASKED = frozenset({"comment", "string", "unknown"})
# What may stand as far left as the line that opens its block.
_OUTDENTED = frozenset({"{", "case", "default", "public", "protected", "private"})
# After one of these, a brace inside parentheses is in order.
_TAKES_A_BLOCK = frozenset({"function", "new", "class", "["})


class MendedCopy:
    """It has one byte for each code point, no comments, and nothing but filler in its strings.

    `faults` are the stretches of the text that had to be mended.
    """

    def __init__(self, index: Index, layout: Layout, brackets: Brackets, nodes: Nodes) -> None:
        self._layout = layout
        self._brackets = brackets
        self._by_indentation = bool(nodes.colon_keywords)
        self.faults: list[Bounds] = []
        self._insertions: list[tuple[int, str]] = []
        text = _ODD_BLANK.sub(" ", index.text).replace("\r\n", " \n").replace("\r", "\n")
        self._bytes = bytearray(text if text.isascii() else _NOT_ASCII.sub("x", text), "ascii")
        self._mask_prose(index)
        if nodes.hidden:
            for hidden in list(re.finditer(nodes.hidden.encode(), self._bytes)):
                self._blank(*hidden.span())
        for opener in sorted(brackets.unclosed, reverse=True):
            self._close(opener)
        for closer in brackets.unopened:
            self._open(closer)
        if self._by_indentation:
            self._join_continued_lines()
            self._add_colons(nodes.colon_keywords)
        self._inserted: list[int] = []
        self.source = self._with_insertions()

    def original(self, bounds: Bounds) -> Bounds:
        """Where a stretch of the copy stands in the text."""
        start, end = bounds
        return start - bisect_left(self._inserted, start), end - bisect_left(self._inserted, end)

    @property
    def is_shifted(self) -> bool:
        return bool(self._inserted)

    def _with_insertions(self) -> bytes:
        parts, position = [], 0
        for offset, character in sorted(self._insertions, key=lambda insertion: insertion[0]):
            parts += self._bytes[position:offset], character.encode()
            self._inserted.append(offset + len(self._inserted))
            position = offset
        return b"".join([*parts, self._bytes[position:], b"\n"])

    def _blank(self, start: int, end: int) -> None:
        self._bytes[start:end] = b" " * (end - start)

    def _add_fault(self, first: int, last: int) -> None:
        layout = self._layout
        first, last = layout.statement_around(first)[0], layout.statement_around(last)[1]
        self.faults.append((layout.starts[first], layout.ends[last]))

    def _mask_prose(self, index: Index) -> None:
        layout = self._layout
        for token in compress(count(), map(_MASKED.__contains__, layout.kinds)):
            start, end, text = layout.starts[token], layout.ends[token], layout.texts[token]
            if layout.kinds[token] != "string" or len(text) < 2:
                self._blank(start, end)
            else:
                quote = b"`" if text[0] == "`" else b'"'
                self._bytes[start:end] = quote + b"x" * (end - start - 2) + quote
            if layout.kinds[token] == "unknown" or not index.syntax.is_closed(text):
                self._add_fault(token, token)

    def _close(self, opener: int) -> None:
        last = self._last_inside(opener)
        self._insertions.append((self._layout.ends[last], CLOSER_OF[self._layout.texts[opener]]))
        if self._layout.texts[opener] == "{" and not self._by_indentation:
            self._add_fault(last, last)
        else:
            self._add_fault(opener, last)
            self._join_lines(opener, last)

    def _last_inside(self, opener: int) -> int:
        """The token after which the missing closer most likely belongs."""
        layout, texts, brackets = self._layout, self._layout.texts, self._brackets
        margin = brackets.margin(opener)
        is_block = texts[opener] == "{" and not self._by_indentation
        if is_block and self._is_flat(opener, margin):
            margin = -1
        takes_block = False
        last = opener
        while (token := layout.after(last)) is not None and token not in brackets.openers:
            text = texts[token]
            lies_outside = layout.starts_line(token) and layout.indentation(token) <= margin
            if lies_outside and not (is_block and _may_be_outdented(text)):
                break
            if not is_block and self._ends_expression(opener, last, token, takes_block):
                break
            takes_block = takes_block or text in _TAKES_A_BLOCK
            last = brackets.closers.get(token, token)
        return last

    def _is_flat(self, opener: int, margin: int) -> bool:
        """Whether the inside of a block is not indented, as in a namespace."""
        layout = self._layout
        first = layout.after(opener)
        if first is None or not layout.starts_line(first) or _may_be_outdented(layout.texts[first]):
            return False
        return layout.indentation(first) <= margin and layout.texts[opener - 2] == "namespace"

    def _ends_expression(self, opener: int, last: int, token: int, takes_block: bool) -> bool:
        layout, texts = self._layout, self._layout.texts
        if self._by_indentation:
            return texts[token] == ":" and layout.ends_line(token)
        if texts[token] == "{":
            follows_operand = layout.kinds[last] != "operator" and texts[last] not in "(,:["
            return follows_operand and not takes_block
        return texts[token] == ";" and texts[opener - 1] != "for"

    def _open(self, closer: int) -> None:
        layout = self._layout
        heading = self._line_that_opens(closer)
        if heading is None:
            self._blank(layout.starts[closer], layout.ends[closer])
            self._add_fault(closer, closer)
            self._join_lines(layout.statement_around(closer)[0], closer)
            return
        self._insertions.append((layout.ends[heading], OPENER_OF[layout.texts[closer]]))
        if layout.texts[closer] == "}" and not self._by_indentation:
            self._add_fault(heading, heading)
        else:
            self._add_fault(heading, closer)
            self._join_lines(heading, closer)

    def _line_that_opens(self, closer: int) -> int | None:
        """The last token of the line that a closer stands under, if it starts its own line."""
        layout = self._layout
        if not layout.starts_line(closer):
            return None
        margin = layout.indentation(closer)
        last = layout.before(closer)
        while last is not None:
            first = last
            while not layout.starts_line(first := self._brackets.openers.get(first, first)):
                first = layout.before(first) or 0
            text = layout.texts[first]
            if layout.indentation(first) <= margin and not _may_be_outdented(text):
                return None if layout.texts[last] in (";", "}") else last
            last = layout.before(first)
        return None

    def _join_lines(self, first: int, last: int) -> None:
        """Where blocks go by indentation, make one line of the tokens."""
        if self._by_indentation:
            start, end = self._layout.starts[first], self._layout.ends[last]
            self._bytes[start:end] = self._bytes[start:end].translate(_LINE_ENDS_TO_BLANKS)

    def _join_continued_lines(self) -> None:
        for joint in list(_JOINED_LINE.finditer(self._bytes)):
            self._blank(*joint.span())
        outer = len(self._layout.texts)
        for opener, closer in reversed(self._brackets.closers.items()):
            if closer < outer:
                outer = opener
                self._join_lines(opener, closer)

    def _add_colons(self, keywords: str) -> None:
        heading = rf"(?m)^([ \t]*+)(?:{'|'.join(keywords.split())})\b(?:[^\n]*[^\s])?+(?<!:)"
        before_deeper_line = r"(?=\s*\n\1[ \t]+\S)"
        for match in re.finditer((heading + before_deeper_line).encode(), self._bytes):
            self._insertions.append((match.end(), ":"))
            self.faults.append((match.end(1), match.end()))


def _may_be_outdented(token: str) -> bool:
    return token in _OUTDENTED or token.startswith("#")
