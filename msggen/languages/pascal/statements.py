"""Pascal's routines and statements, and their parts.

The reading is forgiving. Whatever is left open is not listed, and reading goes on after it.
"""

from typing import NamedTuple

from msggen.languages.pascal.code import (
    COMPOUND,
    END_OF_TEXT,
    HEADINGS,
    MAX_DEPTH,
    OPERANDS,
    Code,
    Structures,
)

_TYPE_BODIES = frozenset({"class", "object", "record", "interface"})
_BODY_LIMITS = HEADINGS | {END_OF_TEXT, "implementation", "initialization", "finalization"}
_SEPARATORS = frozenset({";", "else", "then", "do", "of", "except", "finally", "otherwise"})
_STOPS = _BODY_LIMITS | COMPOUND | _SEPARATORS | {"end", "until"}
_ASSIGNING = frozenset({":=", "+=", "-=", "*=", "/="})


class _TooDeep(Exception):
    pass


class _Item(NamedTuple):
    kind: str
    first: int
    last: int
    owner: int | None = None


class StatementReader:
    """Recursive descent that passes over whatever it does not know.

    `bodies` leads from the first token of each routine's or program's body to the one after it.
    """

    def __init__(self, code: Code) -> None:
        self.code = code
        self.words = code.words
        self.at = 0
        self.found = Structures(code)
        self.bodies: dict[int, int] = {}
        self._body: list[_Item] = []
        self._label_ends: dict[int, int] = {}
        self._unclosed = False
        self._read_routines()

    def _read_routines(self) -> None:
        headings: list[int] = []  # those that wait for a body, outermost first
        before_type = 0
        while (word := self.words[self.at]) != END_OF_TEXT:
            if word in ("begin", "asm"):
                self._read_body(headings)
                continue
            if word in HEADINGS and self.code.kinds[self.at + 1] == "identifier":
                if self.words[self.at - 1] == "(":
                    self.found.doubt(word, self.at)
                else:
                    headings.append(self.at)
            elif word in _TYPE_BODIES:
                if self.words[self.at - 1] == "=" or self.words[self.at + 1] not in HEADINGS:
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
            self.found.doubt(self.words[heading], heading)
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
        ends_program = "." in (self.words[self.at], self.words[last])
        if headings and not ends_program:
            heading = headings.pop()
            self.found.add("body", first, last, owner=heading)
            self._add_routine(heading, self.at if self.words[self.at] == ";" else last)
        elif headings and (main := self._last_outer_begin(first)):
            # The routine lacks an `end`, and has swallowed the main program.
            self._add_routine(headings.pop(), main - 1)
            self._body = [item for item in self._body if item.last < main]
            self.at = main
            self._drop(headings, 0)
        elif ends_program or (not headings and END_OF_TEXT in self.words[self.at : self.at + 2]):
            self.found.add("main_program", first, self.at if self.words[self.at] == "." else last)
            self._drop(headings, 0)
        self._keep_body()
        self.at = self.bodies[first] = max(self.at, first + 1)

    def _keep_body(self) -> None:
        for item in self._body:
            if self._unclosed and self._misaligned(item.first, item.last):
                self.found.doubt(item.kind, item.first)
                continue
            self.found.add(*item)
            if item.kind == "case_branch":
                self.found.name(item.first, item.last, item.first, self._label_ends[item.first])

    def _last_outer_begin(self, first: int) -> int | None:
        margin = self.code.indentation(first)
        begins = (at for at in range(self.at - 1, first, -1) if self.words[at] == "begin")
        return next((at for at in begins if self.code.indentation(at) <= margin), None)

    def _add_routine(self, heading: int, last: int) -> None:
        self.found.add(self.words[heading], heading, last)
        name = heading + 1
        while self.words[name + 1] == "." and self.code.kinds[name + 2] == "identifier":
            name += 2
        self.found.name(heading, last, name, name)

    def _misaligned(self, first: int, last: int) -> bool:
        """Where an `end` is missing, the others may have closed the wrong things."""
        return self.code.indentation(last) < self.code.indentation(first)

    def _note(self, kind: str, first: int, owner: int | None = None) -> None:
        """Note what has been read since `first`, if anything has."""
        if first < self.at:
            self._body.append(_Item(kind, first, self.at - 1, owner))

    def _statement(self, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise _TooDeep
        first = self.at
        word = self.words[first]
        if word not in COMPOUND:
            self._simple_statement()
            return
        self.at += 1
        closed = True
        if word in ("if", "for", "while", "with"):
            self._controlled(first, depth)
        else:
            closed = self._sequence(first, depth)
        kinds = ["block"] if word == "begin" else ["statement"]
        if word in ("for", "while", "repeat"):
            kinds.append("loop")
        for kind in kinds:
            if closed:
                self._note(kind, first)
            else:
                self.found.doubt(kind, first)

    def _controlled(self, opener: int, depth: int) -> None:
        """The rest of an `if`, `for`, `while` or `with`."""
        word = self.words[opener]
        self._pass_expression()
        if word in ("if", "while"):
            self._note("condition", opener + 1, opener)
        elif word == "for":
            self._note_limits(opener)
        if self.words[self.at] == ("then" if word == "if" else "do"):
            self.at += 1
        self._part("then_branch" if word == "if" else "body", opener, depth)
        if word == "if" and self.words[self.at] == "else":
            self.at += 1
            self._part("else_branch", opener, depth)

    def _part(self, kind: str, owner: int, depth: int) -> None:
        first = self.at
        self._statement(depth + 1)
        self._note(kind, first, owner)

    def _note_limits(self, opener: int) -> None:
        """The parts of `for i := 1 to n`, which has just been read."""
        words = self.words
        middle = next((at for at in range(opener, self.at) if words[at] in ("to", "downto")), 0)
        if middle > opener + 3 and words[opener + 2] == ":=":
            self._body.append(_Item("loop_variable", opener + 1, opener + 1, opener))
            self._body.append(_Item("first_value", opener + 3, middle - 1, opener))
            self._note("last_value", middle + 1, opener)

    def _sequence(self, opener: int, depth: int) -> bool:
        """Read statements up to the closer, and say whether it came."""
        kind = self.words[opener]
        closer = "until" if kind == "repeat" else "end"
        handlers = None
        if kind == "case":
            self._pass_expression()
        while (word := self.words[self.at]) != closer:
            if word in _BODY_LIMITS or word == "end":
                self._unclosed = True
                return False
            if word == "except":
                handlers = self.at
            if word in _SEPARATORS or word == "until" or kind == "asm":
                self.at += 1
            elif kind == "case":
                self._case_branch(opener, depth)
            else:
                self._statement(depth + 1)
        if closer == "end" and depth > 0 and self.words[self.at + 1] == ".":
            self._unclosed = True
            return False
        if handlers:
            self._note("except_clause", handlers)
        if closer == "until":
            self._note("body", opener + 1, opener)
            self.at = condition = self.at + 1
            self._pass_expression()
            self._note("condition", condition, opener)
        else:
            self.at += 1
        return True

    def _case_branch(self, case: int, depth: int) -> None:
        first = self.at
        self._pass_expression()
        after_label = self._after_labels(first)
        self.at = after_label
        self._statement(depth + 1)
        if after_label > first + 1:
            self._label_ends[first] = after_label - 2
            self._note("case_branch", first, case)

    def _simple_statement(self) -> None:
        first = self.at
        self._pass_expression()
        first = self._after_labels(first)
        self._note("statement", first)
        if not _ASSIGNING.isdisjoint(self.words[first : self.at]):
            self._note("assignment", first)
            sign = next(at for at in range(first, self.at) if self.words[at] in _ASSIGNING)
            self._note("value", sign + 1, first)

    def _after_labels(self, first: int) -> int:
        """The token after the labels, if any, of what has been passed over since `first`."""
        for token in range(first, self.at):
            if self.words[token] in (":=", "("):
                break
            if self.words[token] == ":":
                first = token + 1
        return first

    def _pass_expression(self) -> None:
        words, kinds = self.words, self.code.kinds
        first = at = self.at
        while words[at] not in _STOPS:
            if (
                kinds[at] == "identifier"
                and at > first
                and (kinds[at - 1] in OPERANDS or words[at - 1] in (")", "]"))
                and self.code.line(at) > self.code.line(at - 1)
            ):
                break  # a semicolon is missing
            at += 1
        self.at = at
