"""Keywords in the student's own language, and accents in a name.

Such a word is seldom alone, so no one small edit gets the parser far. All are changed at once.
"""

from collections.abc import Sequence
from dataclasses import replace

from msggen import Program
from msggen.toolkit import ParseStack
from tutor_demo.checker.native import bad_name, respelt_plainly, translation_finding
from tutor_demo.checker.report import Finding
from tutor_demo.checker.syntax.dialect import AFTER_A_DECLARED_NAME, words
from tutor_demo.checker.syntax.lexemes import ILLEGAL, Lexeme, read_fragment
from tutor_demo.checker.syntax.parsing import Parse
from tutor_demo.editor.edits import Edit
from tutor_demo.locales.pascal import native_words

_LEAST_PROGRESS = 3
_BEFORE_AN_OWN_NAME = words("program procedure function")
# A single letter that stands for one of these is as likely to be a variable.
_OPERATORS = words("and or not")


def native_repair(program: Program, parse: Parse) -> tuple[Finding, Parse] | None:
    """The finding and the mended parse, if that gets clearly further."""
    for repair in (_translated_keywords, _accented_name):
        if found := repair(program, parse):
            finding, lexemes = found
            mended = Parse(lexemes, parse.stacks[0])
            goal = parse.lexemes[min(parse.stop + _LEAST_PROGRESS, len(parse.lexemes) - 1)]
            stop = mended.lexemes[mended.stop]
            if mended.complete or stop.start >= goal.start > parse.lexemes[parse.stop].start:
                return finding, mended
    return None


def _accented_name(program: Program, parse: Parse) -> tuple[Finding, list[Lexeme]] | None:
    name = parse.lexemes[parse.stop]
    plain = respelt_plainly(name.text)
    if name.terminal != ILLEGAL or not (plain.isidentifier() and plain.isascii()):
        return None
    if parse.stacks[parse.stop].after("TEXT"):  # it may be a text that lacks its quotes
        return None
    uses = [program.span(word.start, word.end) for word in parse.lexemes if word.key == name.key]
    lexemes = [_respelt(word, plain) if word.key == name.key else word for word in parse.lexemes]
    return bad_name(uses), lexemes


def _translated_keywords(program: Program, parse: Parse) -> tuple[Finding, list[Lexeme]] | None:
    """Translate for as long as the text parses. The parser chooses between two meanings."""
    lexemes, meanings = parse.lexemes, native_words()
    keys = [respelt_plainly(word.key) if word.terminal == ILLEGAL else word.key for word in lexemes]
    natives = (meanings.keys() & keys) - _own_names(lexemes, keys)
    if natives.isdisjoint(keys[: parse.stop + 1]):
        return None
    changes: list[Edit] = []
    mended: list[Lexeme] = []
    stack: ParseStack | None = parse.stacks[0]
    index = 0
    while stack and index < len(lexemes):
        word, last = lexemes[index], index
        if keys[index] in natives:
            if " ".join(keys[index : index + 2]) in meanings:
                last += 1
            native = " ".join(keys[index : last + 1])
            if pascal := _meaning(replace(word, end=lexemes[last].end), native, stack):
                word = pascal
                changes.append(Edit(program.span(word.start, word.end), word.text))
            else:
                last = index
        mended.append(word)
        stack, index = stack.after(word.terminal), last + 1
    if all(text in _OPERATORS for _, text in changes):
        return None
    return translation_finding(changes), [*mended, *lexemes[index:]]


def _meaning(word: Lexeme, native: str, stack: ParseStack) -> Lexeme | None:
    meant = [_respelt(word, pascal) for pascal in native_words()[native]]
    fitting = [lexeme for lexeme in meant if stack.after(lexeme.terminal)]
    if fitting:
        return fitting[0]
    # In `; sino` it is the semicolon that does not fit.
    return meant[0] if meant[0].terminal == "else" else None


def _own_names(lexemes: Sequence[Lexeme], keys: Sequence[str]) -> set[str]:
    """The words that the program seems to declare, such as a variable `inicio`."""
    return {
        keys[index]
        for index in range(len(lexemes) - 1)
        if keys[index + 1] in AFTER_A_DECLARED_NAME or keys[index - 1] in _BEFORE_AN_OWN_NAME
    }


def _respelt(word: Lexeme, text: str) -> Lexeme:
    new = read_fragment(text, word.start)[0]
    return replace(word, terminal=new.terminal, key=new.key, text=text)
