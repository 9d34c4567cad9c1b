"""What nests in Pascal: parentheses, arguments, statements, blocks, loops and routines.

The reading is forgiving. Whatever is left open is not listed, and reading goes on after it.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from itertools import compress, count

from msggen.languages.pascal.lexer import KEYWORDS
from msggen.source.items import Bounds, Items, Nest

MAX_DEPTH = 100
_HEADINGS = frozenset({"procedure", "function", "constructor", "destructor"})
_TYPE_BODIES = frozenset({"class", "object", "record", "interface"})
_END_OF_TEXT = ""
_BODY_LIMITS = _HEADINGS | {_END_OF_TEXT, "implementation", "initialization", "finalization"}
_COMPOUND = frozenset({"begin", "if", "for", "while", "with", "repeat", "case", "try", "asm"})
_SEPARATORS = frozenset({";", "else", "then", "do", "of", "except", "finally", "otherwise"})
_STOPS = _BODY_LIMITS | _COMPOUND | _SEPARATORS | {"end", "until"}
_BRACKETING = _COMPOUND | {*"()[],;", "end", "until", "then", "do", "else", _END_OF_TEXT}
_OPERANDS = frozenset({"identifier", "number", "string"})


class _TooDeep(Exception):
    pass


class Structure:
    def __init__(
        self,
        tokens: Items,
        texts: list[str],
        kinds: list[str],
        line_of: Callable[[int], int],
        indentation: Callable[[int], int],
    ) -> None:
        code = list(map("comment".__ne__, kinds))
        self.starts = array("i", compress(tokens.starts, code))
        self.ends = array("i", compress(tokens.ends, code))
        # The word of a name is never a keyword's, even if the name is `try`.
        lowered = {
            text: "name" if kind == "identifier" and text.lower() in KEYWORDS else text.lower()
            for text, kind in dict(zip(texts, kinds, strict=True)).items()
        }
        self.words = [*map(lowered.__getitem__, compress(texts, code)), _END_OF_TEXT]
        self.kinds = [*compress(kinds, code), _END_OF_TEXT]
        self._line_of = line_of
        self._indentation = indentation

    def line(self, token: int) -> int:
        return self._line_of(self.starts[token])

    def indentation(self, token: int) -> int:
        return self._indentation(self.line(token))

    def nest(self, found: list[tuple[int, int, int]], doubts: list[int]) -> Nest:
        """From the first token, last token and group of each item."""
        return Nest(
            ((self.starts[first], self.ends[last], group) for first, last, group in found),
            (self.starts[token] for token in doubts),
        )

    @cached_property
    def bracketed(self) -> dict[str, Nest]:
        """The parentheses and the arguments."""
        pairs: list[tuple[int, int, int]] = []
        arguments: list[tuple[int, int, int]] = []
        unclosed: list[int] = []
        waiting: list[list[int]] = []  # each open bracket, then the commas directly inside it
        for token in compress(count(), map(_BRACKETING.__contains__, self.words)):
            if (word := self.words[token]) in ("(", "["):
                waiting.append([token])
            elif not waiting:
                continue
            elif word == ",":
                waiting[-1].append(token)
            elif word == ";":
                del waiting[-1][1:]
                waiting[-1].append(-1)
            elif word in (")", "]"):
                cuts = waiting.pop()
                opener = cuts[0]
                if self.words[opener] + word != "()":
                    continue
                pairs.append((opener, token, 0))
                if -1 not in cuts and self._is_called(opener - 1):
                    limits = zip(cuts, [*cuts[1:], token], strict=True)
                    arguments += ((a + 1, b - 1, opener) for a, b in limits if b > a + 1)
            else:  # a word that never stands in parentheses
                unclosed += (cuts[0] for cuts in waiting)
                waiting.clear()
        return {
            "parentheses": self.nest(pairs, unclosed),
            "argument": self.nest(arguments, unclosed),
        }

    def _is_called(self, name: int) -> bool:
        first = name - 2 if self.words[name - 1] == "." else name
        declared = self.words[first - 1] in _HEADINGS or self.words[first - 1] == "program"
        return self.kinds[name] == "identifier" and not declared

    @cached_property
    def _reader(self) -> "_Reader":
        reader = _Reader(self)
        reader.read_declarations()
        return reader

    @cached_property
    def compound(self) -> dict[str, Nest]:
        """The statements, blocks, loops, procedures and functions."""
        return {
            noun: self.nest(self._reader.found[noun], self._reader.doubts[noun])
            for noun in ("statement", "block", "loop", "procedure", "function")
        }

    @property
    def routine_names(self) -> dict[int, Bounds]:
        """From the offset of each routine to the bounds of its name."""
        return self._reader.names


class _Reader:
    """Recursive descent that passes over whatever it does not know."""

    def __init__(self, code: Structure) -> None:
        self.code = code
        self.words = code.words
        self.at = 0
        self.found: dict[str, list[tuple[int, int, int]]] = defaultdict(list)
        self.doubts: dict[str, list[int]] = defaultdict(list)
        self.names: dict[int, Bounds] = {}
        self._body: list[tuple[str, int, int]] = []
        self._unclosed = False

    def read_declarations(self) -> None:
        headings: list[int] = []  # those that wait for a body, outermost first
        before_type = 0
        while (word := self.words[self.at]) != _END_OF_TEXT:
            if word in ("begin", "asm"):
                self._read_body(headings)
                continue
            if word in _HEADINGS and self.code.kinds[self.at + 1] == "identifier":
                if self.words[self.at - 1] == "(":
                    self.doubts[word].append(self.at)
                else:
                    headings.append(self.at)
            elif word in _TYPE_BODIES:
                if self.words[self.at - 1] == "=" or self.words[self.at + 1] not in _HEADINGS:
                    before_type = len(headings)
            elif word in ("forward", "external") and self.words[self.at - 1] == ";":
                self._drop(headings, len(headings) - 1)
            elif word == "end":
                self._drop(headings, before_type)
            elif word == "implementation":
                self._drop(headings, 0)
            self.at += 1
        self._drop(headings, 0)

    def _drop(self, headings: list[int], keep: int) -> None:
        for heading in headings[keep:]:
            self.doubts[self.words[heading]].append(heading)
        del headings[keep:]

    def _read_body(self, headings: list[int]) -> None:
        first = self.at
        self._body, self._unclosed = [], False
        try:
            self._statement(0)
        except _TooDeep:
            self._body = []
            while self.words[self.at] not in _BODY_LIMITS:
                self.at += 1
        last = self.at - 1
        if headings and self.words[self.at] != "." and self.words[last] != ".":
            last += self.words[self.at] == ";"
            self._add_routine(headings.pop(), last)
        elif headings:
            # A routine lacks its `begin`, or lacks an `end` and has swallowed the main program.
            if main := self._last_outer_begin(first):
                self._add_routine(headings.pop(), main - 1)
                self._body = [item for item in self._body if item[2] < main]
                self.at = main
            self._drop(headings, 0)
        for noun, start, end in self._body:
            if self._unclosed and self._misaligned(start, end):
                self.doubts[noun].append(start)
            else:
                self.found[noun].append((start, end, 0))
        self.at = max(self.at, first + 1)

    def _last_outer_begin(self, first: int) -> int | None:
        margin = self.code.indentation(first)
        begins = (at for at in range(self.at - 1, first, -1) if self.words[at] == "begin")
        return next((at for at in begins if self.code.indentation(at) <= margin), None)

    def _add_routine(self, heading: int, last: int) -> None:
        self.found[self.words[heading]].append((heading, last, 0))
        name = heading + 1
        while self.words[name + 1] == "." and self.code.kinds[name + 2] == "identifier":
            name += 2
        self.names[self.code.starts[heading]] = self.code.starts[name], self.code.ends[name]

    def _misaligned(self, first: int, last: int) -> bool:
        """Where an `end` is missing, the others may have closed the wrong things."""
        return self.code.indentation(last) < self.code.indentation(first)

    def _statement(self, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise _TooDeep
        first = self.at
        word = self.words[first]
        if word not in _COMPOUND:
            self._simple_statement()
            return
        self.at += 1
        closed = True
        if word in ("if", "for", "while", "with"):
            self._clause("then" if word == "if" else "do", depth)
            if word == "if" and self.words[self.at] == "else":
                self.at += 1
                self._statement(depth + 1)
        else:
            closed = self._sequence(word, depth)
        nouns = ["block"] if word == "begin" else ["statement"]
        if word in ("for", "while", "repeat"):
            nouns.append("loop")
        for noun in nouns:
            if closed:
                self._body.append((noun, first, self.at - 1))
            else:
                self.doubts[noun].append(first)

    def _clause(self, keyword: str, depth: int) -> None:
        self._pass_expression()
        self.at += self.words[self.at] == keyword
        self._statement(depth + 1)

    def _sequence(self, opener: str, depth: int) -> bool:
        """Read statements up to the closer, and say whether it came."""
        closer = "until" if opener == "repeat" else "end"
        if opener == "case":
            self._pass_expression()
        while (word := self.words[self.at]) != closer:
            if word in _BODY_LIMITS or word == "end":
                self._unclosed = True
                return False
            if word in _SEPARATORS or word == "until" or opener == "asm":
                self.at += 1
            else:
                self._statement(depth + 1)
        if closer == "end" and depth > 0 and self.words[self.at + 1] == ".":
            self._unclosed = True
            return False
        self.at += 1
        if closer == "until":
            self._pass_expression()
        return True

    def _simple_statement(self) -> None:
        first = self.at
        self._pass_expression()
        if self.at == first:
            return
        for token in range(first, self.at):
            if self.words[token] in (":=", "("):
                break
            if self.words[token] == ":":  # what came before was a label
                first = token + 1
        if first < self.at:
            self._body.append(("statement", first, self.at - 1))

    def _pass_expression(self) -> None:
        words, kinds = self.words, self.code.kinds
        first = at = self.at
        while words[at] not in _STOPS:
            if (
                kinds[at] == "identifier"
                and at > first
                and (kinds[at - 1] in _OPERANDS or words[at - 1] in (")", "]"))
                and self.code.line(at) > self.code.line(at - 1)
            ):
                break  # a semicolon is missing
            at += 1
        self.at = at
