"""The copy of a text that the parser reads, in which a fault cannot spread."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import compress, count

from msggen.languages.treesitter.brackets import Brackets
from msggen.languages.treesitter.layout import Layout
from msggen.languages.treesitter.tables import Grammar
from msggen.source.characters import ascii_copy, blank_or_letter
from msggen.source.index import Index
from msggen.source.items import Bounds

_PLAIN_SPACING = bytes.maketrans(b"\r\v\f\x1a", b"\n   ")
_MASKED = frozenset({"comment", "string", "unknown", "word"})
# After one of these, braces hold data and not statements.
_BEFORE_DATA = frozenset({"=", "(", ",", "[", "]", "return"})


class Copy:
    """It has one byte for each code point, no comments, and nothing but filler in its strings.

    The lines of the `unmasked` tokens stay as they are. `faults` are the stretches of the text
    that were changed so that it parses.
    """

    def __init__(
        self, index: Index, layout: Layout, grammar: Grammar, unmasked: Iterable[int] = ()
    ) -> None:
        self._layout = layout
        self.faults: list[Bounds] = []
        self._insertions: list[tuple[int, str]] = []
        plain = ascii_copy(index.text, blank_or_letter).replace(b"\r\n", b" \n")
        self._bytes = plain.translate(_PLAIN_SPACING)
        self._mask_prose()
        for start, end in (index.lines.bounds(layout.line(token)) for token in unmasked):
            self._bytes[start:end] = plain[start:end]
        self._fill(grammar.hidden, b" ")
        self._fill(grammar.plain_names, b"x")
        self._join()

    def insert(self, offset: int, sign: str) -> None:
        self._insertions.append((offset, sign))
        self.faults.append((offset, offset))
        self._join()

    def original(self, bounds: Bounds) -> Bounds:
        """Where a stretch of the copy stands in the text."""
        return self.original_offset(bounds[0]), self.original_offset(bounds[1])

    def original_offset(self, offset: int) -> int:
        return offset - bisect_left(self._inserted, offset)

    def in_copy(self, bounds: Bounds) -> Bounds:
        """Where a stretch of the text stands in the copy."""
        start, end = bounds
        points = self._insertion_points
        return start + bisect_right(points, start), end + bisect_left(points, end)

    def is_inserted(self, offset: int) -> bool:
        return bisect_left(self._inserted, offset) < bisect_left(self._inserted, offset + 1)

    @property
    def is_shifted(self) -> bool:
        return bool(self._inserted)

    def _join(self) -> None:
        # For each byte that is put in, its offset in the copy and in the text.
        self._inserted: list[int] = []
        self._insertion_points: list[int] = []
        parts: list[bytes | bytearray] = []
        position = 0
        for offset, text in sorted(self._insertions, key=lambda insertion: insertion[0]):
            parts += self._bytes[position:offset], text.encode()
            start = offset + len(self._inserted)
            self._inserted += range(start, start + len(text))
            self._insertion_points += [offset] * len(text)
            position = offset
        self.source = b"".join([*parts, self._bytes[position:], b"\n"])

    def _fill(self, pattern: str, filler: bytes) -> None:
        if not pattern:
            return
        for match in list(re.finditer(pattern.encode(), self._bytes)):
            self._bytes[match.start() : match.end()] = filler * len(match[0])

    def _mask_prose(self) -> None:
        layout = self._layout
        for token in compress(count(), map(_MASKED.__contains__, layout.kinds)):
            start, end, text = layout.starts[token], layout.ends[token], layout.texts[token]
            if layout.kinds[token] != "string" or len(text) < 2:
                self._bytes[start:end] = b" " * (end - start)
            else:
                quote = text[0].encode() if text[0] in "`/" else b'"'
                self._bytes[start:end] = quote + b"x" * (end - start - 2) + quote


class MendedCopy(Copy):
    """A missing brace is put where the indentation calls for it. A statement with any other fault,
    or with one of the `suspects` (tokens), gives way to a stand-in that opens the same blocks.
    """

    def __init__(
        self, index: Index, brackets: Brackets, grammar: Grammar, suspects: Iterable[int]
    ) -> None:
        super().__init__(index, layout := brackets.layout, grammar)
        self._brackets = brackets
        self._grammar = grammar
        self._faulty = list(suspects)
        # The tokens after which an opening brace is put, and the braces that these pair with.
        self._added_openers: set[int] = set()
        self._closers_with_added: set[int] = set()
        for bracket in (*sorted(brackets.unclosed, reverse=True), *brackets.unopened):
            if layout.by_indentation or not self._add_partner(bracket):
                self._faulty.append(bracket)
        if layout.by_indentation:
            self._join_continued_lines()
        self._replace_faulty_statements()
        if layout.by_indentation:
            self._add_colons()
        self._join()

    def _add_partner(self, bracket: int) -> bool:
        """Put in the partner of a block's brace, and say whether that was possible."""
        layout, brackets = self._layout, self._brackets
        if layout.texts[bracket] == "{":
            self._insertions.append((layout.ends[brackets.last_inside(bracket)], "}"))
            return True
        heading = brackets.heading_of(bracket) if layout.texts[bracket] == "}" else None
        if heading is not None:
            self._added_openers.add(heading)
            self._closers_with_added.add(bracket)
            self._faulty.append(heading)
        return heading is not None

    def _replace_faulty_statements(self) -> None:
        layout = self._layout
        done: set[int] = set()
        for token in self._faulty:  # Replacing one statement may add more.
            if token in done or self._is_hidden(token):
                continue
            first, last = layout.statement_around(token)
            last = next((at for at in range(token, last) if at in self._added_openers), last)
            tokens = [at for at in range(first, last + 1) if at not in done]
            done.update(tokens)
            start, end = layout.starts[tokens[0]], layout.ends[tokens[-1]]
            self.faults.append((start, end))
            stand_in = self._stand_in(tokens)
            self._bytes[start:end] = stand_in[: end - start].ljust(end - start).encode()
            self._insertions.insert(0, (end, stand_in[end - start :]))

    def _is_hidden(self, token: int) -> bool:
        """Whether it is in the text of a directive, as the apostrophe of `#error don't` is."""
        return self._layout.texts[self._layout.first_on_line(token)] in ("#error", "#warning")

    def _stand_in(self, tokens: list[int]) -> str:
        """Code that parses, and that opens and closes the same blocks as the tokens."""
        layout = self._layout
        stand_ins = self._grammar.stand_ins
        texts = [layout.texts[token] for token in tokens]
        self._faulty += self._entangled(tokens)
        keyword = next((text for text in texts if text in stand_ins), "")
        heading = stand_ins[keyword]
        if layout.by_indentation:
            return heading if layout.is_before_deeper_line(tokens[0], tokens[-1]) else "x"
        closed, opened = self._braces(tokens, heading)
        if "else" in texts[:2]:
            closed += "else "
        if opened:
            return closed + opened
        if texts[:2] == ["}", "while"]:
            return "}while(x);"
        if texts[-1] == ";" or not (keyword or layout.text_after(tokens[-1]) == "{"):
            return closed + self._grammar.statement_stand_in
        return closed + heading

    def _braces(self, tokens: list[int], heading: str) -> tuple[str, str]:
        """Stand-ins for the braces that the tokens close, and for those that they leave open."""
        texts = self._layout.texts
        closed, opened = "", ""
        for token, partner in self._reaching_out(tokens):
            if texts[token] == "{":
                opened += "x={" if texts[token - 1] in _BEFORE_DATA else heading + "{"
            elif texts[token] == "}" and (partner is not None or token in self._closers_with_added):
                closed += "}"
        if tokens[-1] in self._added_openers:
            opened += heading + "{"
        return closed, opened

    def _entangled(self, tokens: list[int]) -> Iterator[int]:
        """The brackets elsewhere whose statements make no sense without these tokens."""
        layout = self._layout
        for token, partner in self._reaching_out(tokens):
            is_block = layout.texts[token] in "{}" and not layout.by_indentation
            if partner is not None and (
                not is_block or layout.text_after(max(token, partner)) in (")", ",")
            ):
                yield partner

    def _reaching_out(self, tokens: list[int]) -> Iterator[tuple[int, int | None]]:
        """Each token that has no partner among the tokens, with the one it has elsewhere."""
        for token in tokens:
            partner = self._brackets.closers.get(token, self._brackets.openers.get(token))
            if partner is None or not tokens[0] <= partner <= tokens[-1]:
                yield token, partner

    def _join_continued_lines(self) -> None:
        """Make one line of each statement."""
        self._fill(r"\\ ?\n", b" ")
        outer = len(self._layout.texts)
        for opener, closer in reversed(self._brackets.closers.items()):
            if closer < outer:
                outer = opener
                start, end = self._layout.starts[opener], self._layout.ends[closer]
                self._bytes[start:end] = self._bytes[start:end].replace(b"\n", b" ")

    def _add_colons(self) -> None:
        keywords = "|".join(filter(None, self._grammar.stand_ins))
        heading = rf"(?m)^([ \t]*+)(?:async )?(?:{keywords})\b(?:[^\n]*[^\s])?+(?<!:)"
        before_deeper_line = r"(?=\s*\n\1[ \t]+\S)"
        mended = {offset for offset, text in self._insertions if text}
        for match in re.finditer((heading + before_deeper_line).encode(), self._bytes):
            if match.end() not in mended:
                self._insertions.append((match.end(), ":"))
                self.faults.append((match.end(1), match.end()))
