"""What a place of the program is, and where a name is declared, set and used."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msggen import Span
from tutor_demo.checker.meaning.kinds import Symbol
from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.checker.syntax.walking import arguments_of, holds
from tutor_demo.locales import Sentence, tr, tr_plural
from tutor_demo.questions.facts import ACTIONS, DECLARATIONS, Facts, actions_in, code_of, name_of
from tutor_demo.questions.glossary import entry_for
from tutor_demo.questions.statements import WRITES, is_call_of, what_it_does

_MOST_LISTED = 6
_MOST_AT_ONCE = 3
_BLOCKS = words("compound case record try")
# Most lines have these, so a student who asks about a line is not asking about them.
_EVERYDAY = words(
    """; , . : := = ( ) [ ] + - * < > <= >= if then else while for to do repeat until begin end
    and or not of in with read readln write writeln integer real string var program"""
)
_KINDS = {
    "constant": Sentence("{name} is a constant: a name for a value that never changes."),
    "type": Sentence("{name} is the name of a type."),
    "label": Sentence('{name} is a label, to which "goto" can jump.'),
    "field": Sentence("{name} is a field of a record. It holds {kind}."),
    "variable": Sentence("{name} is a variable. It holds {kind}."),
    "local": Sentence("{name} is a variable that only {routine} sees. It holds {kind}."),
    "copy": Sentence("{name} is a parameter of {routine}. It holds {kind}, which each call gives."),
    "var": Sentence(
        "{name} is a parameter of {routine}, and holds {kind}. It stands for the caller's own "
        "variable, so a change to it is seen outside."
    ),
    "procedure": Sentence("{name} is a procedure. It runs when it is called."),
    "function": Sentence("{name} is a function. Each call gives back {kind}."),
}


class Answer(NamedTuple):
    """With a `place`, the tutor points there."""

    text: str
    place: Span | None = None


class Places:
    """Without `numbers`, no line is given by its number."""

    def __init__(self, facts: Facts, *, numbers: bool) -> None:
        self.facts = facts
        self._numbers = numbers

    def on_line(self, place: Span, text: str) -> str:
        return tr("Line {line}: {text}", line=place.line, text=text) if self._numbers else text

    def listed(self, rows: Iterable[str]) -> list[str]:
        distinct = list(dict.fromkeys(rows))
        if len(distinct) <= _MOST_LISTED + 1:
            return distinct
        more = tr("There are {count} more.", count=len(distinct) - _MOST_LISTED)
        return [*distinct[:_MOST_LISTED], more]

    def about(self, place: Span) -> Answer | None:
        """A name, a word or sign of Pascal, or else the statements or declarations there."""
        facts = self.facts
        lexemes = [each for each in facts.lexemes_in(place) if each.key != ";" or place.text == ";"]
        if len(lexemes) <= 1:
            return self._about_word(lexemes[0]) if lexemes else None
        homes = list({id(home): home for home in map(facts.home_of, lexemes) if home}.values())
        if not homes:
            return self._about_word(lexemes[0])
        if homes[0].kind == "heading":
            return self._about_word(homes[0].children[0])
        outer = [each for each in homes if not any(_is_inside(each, other) for other in homes)]
        rows = [row for home in outer[:_MOST_AT_ONCE] for row in self._about_node(home)]
        return Answer("\n".join([*rows, *self._meanings(lexemes)]), facts.heading(outer[0]))

    def about_name(self, symbol: Symbol) -> str:
        rows = [self._kind_of(symbol), self._declaration(symbol)]
        if routine := self.facts.routine_of(symbol):
            rows += self._steps(routine.children[-1].children[-1])
        elif symbol.role == "variable":
            homes = self.homes(symbol, sets=True)
            rows += self.listed(self._described(home) for home in homes)
        return "\n".join([*rows, self.uses(symbol).text])

    def about_program(self) -> Answer:
        main = self.facts.tree.root.children[-1].children[-1]
        opening = tr("I cannot know what it is meant for, but these are its main steps.")
        return Answer("\n".join([opening, *self._steps(main)]))

    def declaration(self, symbol: Symbol) -> Answer:
        assert symbol.declared
        rows = [tr("It is declared there."), self._declaration(symbol), self._kind_of(symbol)]
        return Answer("\n".join(rows), self.facts.span(symbol.declared))

    def settings(self, symbol: Symbol) -> Answer:
        homes, name = self.homes(symbol, sets=True), self._name(symbol)
        if symbol.role != "variable" and not homes:
            return self.declaration(symbol)
        rows = []
        if symbol.passing and symbol.owner:
            rows += [self._kind_of(symbol), self.uses(symbol.owner).text]
        if not homes:
            rows.append(tr("No statement gives {name} a value by that name.", name=name))
            return Answer(
                "\n".join([*rows, self._declaration(symbol)]), self.declaration(symbol).place
            )
        rows.append(
            tr_plural(
                "{name} can get a value in {count} place.",
                "{name} can get a value in {count} places.",
                len(homes),
                name=name,
            )
        )
        rows += self.listed(map(self._described, homes))
        return Answer("\n".join(rows), self.facts.heading(homes[0]))

    def uses(self, symbol: Symbol) -> Answer:
        homes, name = self.homes(symbol, sets=False), self._name(symbol)
        if not homes:
            return Answer(
                tr("No other code uses {name}.", name=name), self.declaration(symbol).place
            )
        rows = [
            tr_plural(
                "{name} is used in {count} place.",
                "{name} is used in {count} places.",
                len(homes),
                name=name,
            )
        ]
        rows += self.listed(map(self._quoted, homes))
        return Answer("\n".join(rows), self.facts.heading(homes[0]))

    def homes(self, symbol: Symbol, *, sets: bool) -> list[Node]:
        """The statements and declarations that set a name, or else that use it."""
        facts = self.facts
        copies = (each for each in facts.copies_of(symbol) if facts.is_set(each) == sets)
        return list({id(home): home for home in map(facts.home_of, copies) if home}.values())

    def _name(self, symbol: Symbol) -> str:
        assert symbol.declared
        return self.facts.code(symbol.declared)

    def _kind_of(self, symbol: Symbol) -> str:
        kind, held = symbol.role, symbol.type
        if symbol.signatures:
            result = symbol.signatures[-1].result
            kind, held = ("function", result) if result else ("procedure", held)
        elif symbol.passing:
            kind = "var" if symbol.passing in ("var", "out") else "copy"
        elif kind == "variable":
            kind = "field" if symbol.storage == "field" else "local" if symbol.owner else kind
        routine = self._name(symbol.owner) if symbol.owner else '""'
        return _KINDS.get(kind, _KINDS["variable"])(
            name=self._name(symbol), kind=held.said, routine=routine
        )

    def _declaration(self, symbol: Symbol) -> str:
        assert symbol.declared
        home = self.facts.innermost(symbol.declared, DECLARATIONS)
        return self._quoted(home) if home else ""

    def _quoted(self, node: Node) -> str:
        heading = self.facts.heading(node)
        return self.on_line(heading, code_of(heading))

    def _described(self, statement: Node) -> str:
        return self.on_line(self.facts.heading(statement), what_it_does(self.facts, statement))

    def _steps(self, block: Node) -> list[str]:
        """Statements that print only fixed text are left out, if there are too many to list."""
        steps = list(actions_in(block))
        if len(steps) > _MOST_LISTED:
            steps = [step for step in steps if not self._prints_only_text(step)] or steps
        return self.listed(map(self._described, steps))

    def _prints_only_text(self, statement: Node) -> bool:
        given = (
            arguments_of(statement.children[0]) if is_call_of(statement, WRITES) else [statement]
        )
        return all(isinstance(each, Lexeme) for each in given)

    def _about_word(self, word: Lexeme) -> Answer | None:
        facts = self.facts
        opening = facts.innermost(word, words("header uses"))
        entry = entry_for(word.key) or (opening and entry_for(opening.first.key))
        if symbol := facts.own_symbol(word):
            return Answer(self.about_name(symbol), facts.span(word))
        if word.key in ("begin", "end") and (block := self._block(word)):
            return block
        rows = [entry.in_short] if entry else []
        if not entry and facts.tree.symbol_of(word):
            unknown = Sentence("{name} comes with Pascal or with a unit. I know no more about it.")
            rows.append(unknown(name=facts.code(word)))
        if (home := facts.home_of(word)) and (home.kind in ACTIONS or not rows):
            rows += self._about_node(home)
        return Answer("\n".join(dict.fromkeys(rows)), facts.span(word)) if rows else None

    def _about_node(self, node: Node) -> list[str]:
        facts = self.facts
        if node.kind in ACTIONS:
            said = f"{code_of(facts.heading(node))}: {what_it_does(facts, node)}"
            return [said, *self._steps(node)]
        names = facts.lexemes_in(facts.span(node))
        symbols = [s for name in names if (s := facts.own_symbol(name)) and s.declared is name]
        return [self._quoted(node), *self.listed(map(self._kind_of, symbols))]

    def _meanings(self, lexemes: Sequence[Lexeme]) -> list[str]:
        """What the less common words of one line mean."""
        if self.facts.span(lexemes[0]).line != self.facts.span(lexemes[-1]).line:
            return []
        own = self.facts.own_symbol
        keys = [each.key for each in lexemes if each.key not in _EVERYDAY and not own(each)]
        entries = dict.fromkeys(filter(None, map(entry_for, keys)))
        return [entry.in_short for entry in entries if entry.text][:_MOST_AT_ONCE]

    def _block(self, word: Lexeme) -> Answer | None:
        """It points at the other end."""
        facts = self.facts
        block = facts.innermost(word, _BLOCKS)
        if block is None:
            return None
        other = block.first if word is block.last else block.last
        rows = [
            tr(
                "That {other} is the partner of this {word}.",
                other=facts.code(other),
                word=facts.code(word),
            )
        ]
        owner = facts.innermost(block, ACTIONS | {"routine"}) if block.kind == "compound" else None
        if owner:
            code = (
                facts.code(name_of(owner))
                if owner.kind == "routine"
                else code_of(facts.heading(owner))
            )
            rows.append(tr("The two hold statements that belong to {code}.", code=code))
        elif block.kind == "compound":
            rows.append(tr("The two hold the main program."))
        return Answer(" ".join(rows), facts.span(other))


def _is_inside(node: Node, other: Node) -> bool:
    return node is not other and holds(other, node.first.start)
