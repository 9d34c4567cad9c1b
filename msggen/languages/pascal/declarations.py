"""What stands outside Pascal's bodies: headings, sections, declarations and their types."""

from msggen.languages.pascal.code import END_OF_TEXT, HEADINGS, MAX_DEPTH, Code, Structures

KINDS = frozenset(
    "heading section declaration declared_name parameter type record field import".split()  # noqa: SIM905
)
_SECTIONS = frozenset({"uses", "label", "const", "type", "var"})
_LIMITS = _SECTIONS | {"begin", "implementation", END_OF_TEXT}
_PASSING = frozenset({"var", "const", "out", "constref"})


class DeclarationReader:
    """`bodies` leads from the first token of each body to the one after it."""

    def __init__(self, code: Code, bodies: dict[int, int]) -> None:
        self.words = code.words
        self.code = code
        self.found = Structures(code)
        self.at = 0
        self._section_word = ""
        while (word := self.words[self.at]) != END_OF_TEXT:
            if self.at in bodies:
                self.at = bodies[self.at]
            elif word in _SECTIONS:
                self._section()
            elif word == "program" or self._at_heading():
                self._heading()
            else:
                self.at += 1

    def _at_heading(self) -> bool:
        return self.words[self.at] in HEADINGS and self._is_name(self.at + 1)

    def _at_limit(self) -> bool:
        return self.words[self.at] in _LIMITS or self._at_heading()

    def _is_name(self, token: int) -> bool:
        return self.code.kinds[token] == "identifier"

    def _section(self) -> None:
        first = self.at
        self._section_word = self.words[first]
        self.at += 1
        while not self._at_limit():
            self._declaration_or_token(0)
        last = self.at - 1
        self.found.add("section", first, last)
        if self._section_word == "uses":
            self.found.add("import", first, last - 1 if self.words[last] == ";" else last)
        self._section_word = ""

    def _heading(self) -> None:
        first = self.at
        self.at += 1
        while self._is_name(self.at) and self.words[self.at + 1] == ".":
            self.at += 2
        if self._is_name(self.at):
            self.found.add("declared_name", self.at, self.at, owner=first)
            self.at += 1
        if self.words[self.at] == "(":
            self._parameters(first)
        if self.words[self.at] == ":":
            self.at += 1
            self._type(first, 0)
        if self.words[self.at] == ";":
            self.at += 1
        self.found.add("heading", first, self.at - 1, owner=first)

    def _parameters(self, heading: int) -> None:
        self.at += 1
        while self.words[self.at] != ")":
            first = self.at
            if self.words[first] in _PASSING and self._is_name(first + 1):
                self.at += 1
            if self._at_limit():
                return
            names = self._declaration(first, 0)
            if not names:
                self.at += 1
            elif len(names) == 1:
                self.found.add("parameter", first, self.at - 1, owner=heading)
            else:
                for name in names:
                    self.found.add("parameter", name, name, owner=heading)
        self.at += 1

    def _declaration_or_token(self, depth: int) -> None:
        if not self._declaration(self.at, depth):
            self.at += 1
            # The rest of a list of names would fail in the same way.
            while self.words[self.at] == "," and self._is_name(self.at + 1):
                self.at += 2

    def _declaration(self, first: int, depth: int) -> range:
        """Read `a, b: type` or `a = value` if it comes next, and give the tokens of its names."""
        last = self.at
        while self._is_name(last) and self.words[last + 1] == ",":
            last += 2
        if not self._is_name(last) or self.words[last + 1] not in (":", "="):
            return range(0)
        names = range(self.at, last + 1, 2)
        for name in names:
            self.found.add("declared_name", name, name, owner=first)
        self.at = last + 2
        self._type(first, depth)
        self.found.add("declaration", first, self.at - 1)
        is_typed = self.words[last + 1] == ":"
        # Only the field of a class has a colon and stands directly in a section of types.
        if is_typed and (depth or self._section_word == "type"):
            self.found.add("field", first, self.at - 1)
        elif (is_typed or self._section_word == "const") and "=" in self.words[last : self.at]:
            self.found.add("value", self.words.index("=", last) + 1, self.at - 1, owner=names[0])
        return names

    def _type(self, owner: int, depth: int) -> None:
        """Read a type, or a constant's value, up to what ends its declaration."""
        first, open_brackets = self.at, 0
        while not self._at_limit() and (word := self.words[self.at]) != "end":
            if not open_brackets and (word in (";", ")") or self._starts_declaration(first)):
                break
            if word == "record" and depth < MAX_DEPTH:
                self._record(owner, depth + 1)
                continue
            if word in ("(", "["):
                open_brackets += 1
            elif word in (")", "]") and open_brackets:
                open_brackets -= 1
            self.at += 1
        self.found.add("type", first, self.at - 1, owner)

    def _starts_declaration(self, type_start: int) -> bool:
        """Whether a line starts another declaration, where a semicolon is missing before it."""
        at = self.at
        return (
            at > type_start
            and self._is_name(at)
            and self.words[at + 1] in (":", "=", ",")
            and self.code.line(at) > self.code.line(at - 1)
        )

    def _record(self, owner: int, depth: int) -> None:
        first = self.at
        self.at += 1
        while self.words[self.at] != "end":
            if self._at_limit():
                self.found.doubt("record", first)
                return
            self._declaration_or_token(depth)
        # A record that is given a name starts with that name, as a routine does with its heading.
        if self.words[first - 1] == "=" and first == owner + 2:
            self.found.name(owner, self.at, owner, owner)
            first = owner
        self.found.add("record", first, self.at)
        self.at += 1
