"""Reading the rules of an operator grammar, with an error that names the line of any fault."""

import re
from collections import deque
from dataclasses import dataclass

from msggen.errors import GrammarError, LimitError
from msggen.operators.moves import Selector
from msggen.operators.nouns import NOUNS, Noun
from msggen.operators.selectors import SELECTORS
from msggen.operators.vocabulary import Vocabulary
from msggen.search.nodes import OTHER_NOUN, Node
from msggen.search.parse_table import ParseTable

# Lark writes out every combination of a rule's options, so their number is limited.
MAX_ALTERNATIVES = 5_000
# A grammar may repeat for ever, and its first states show all of its rules.
_MOST_NODES = 500


def terminals_in(text: str) -> set[str]:
    return set(re.findall(r"\b[A-Z][A-Z_0-9]*\b", _without_comments(text)))


def fault_at(terminal: str, text: str, label: str, reason: str) -> GrammarError:
    return GrammarError(f"{label}, line {_line_of(terminal, _without_comments(text))}: {reason}")


def _without_comments(text: str) -> str:
    return re.sub(r"(//|#).*", "", text)


def table_of(text: str, label: str, vocabulary: Vocabulary) -> ParseTable:
    from lark import LarkError  # A built-in grammar does not need it.

    code = _without_comments(text)
    _check_alternatives(code, label)
    used = terminals_in(text)
    # A built-in operator that the vocabulary leaves out is allowed, and never used.
    operators: tuple[Noun | Selector, ...] = (
        *NOUNS,
        *SELECTORS,
        *vocabulary.nouns,
        *vocabulary.selectors,
    )
    known = {"CAREFULLY", "TO", OTHER_NOUN, *(operator.terminal for operator in operators)}
    for unknown in sorted(used - known):
        reason = f"{unknown} is not an operator. They are: {', '.join(sorted(known))}."
        raise fault_at(unknown, text, label, reason)
    if stray := re.search(r"""["/%]""", code):
        raise GrammarError(
            f"{label}, line {code.count(chr(10), 0, stray.start()) + 1}: an operator grammar has "
            "only rules and operators' names, with no strings, patterns or % statements."
        )
    try:
        return ParseTable.of(f"{text}\n%declare {' '.join(used or ['TO'])}\n")
    except (LarkError, RecursionError) as error:
        reason = " ".join(str(error).split("\n\n")[0].split())[:300]
        raise GrammarError(f"{label}, line {_line_of_fault(reason, code)}: {reason}") from None


def _line_of(name: str, code: str) -> int:
    match = re.search(rf"\b{re.escape(name)}\b", code)
    return code.count("\n", 0, match.start() if match else 0) + 1


def _line_of_fault(reason: str, code: str) -> int:
    """Lark gives a line for a syntax error, and for other faults only the name of a rule."""
    if place := re.search(r"line (\d+)", reason):
        return min(int(place[1]), code.rstrip().count("\n") + 1)
    name = re.search(r"(?:'|<)(\w+)", reason)
    return _line_of(name[1], code) if name else 1


@dataclass
class _Bracket:
    """The alternatives that the text in an open bracket comes to so far."""

    finished: int = 0  # those before the last bar
    leading: int = 1  # those of the items after that bar, apart from the last item
    last: int = 1

    @property
    def total(self) -> int:
        return self.finished + self.leading * self.last

    def append(self, alternatives: int) -> None:
        self.leading, self.last = self.leading * self.last, alternatives


def _check_alternatives(code: str, label: str) -> None:
    """Count, without writing them out, the alternatives that the rules come to."""
    brackets = [_Bracket()]
    for token in re.finditer(r"\n(?!\s*\|)|~\s*\d+(?:\s*\.\.\s*\d+)?|\w+|[()\[\]|?*]", code):
        text, inner = token[0], brackets[-1]
        if text in "([":
            brackets.append(_Bracket())
        elif text in ")]" and len(brackets) > 1:
            brackets.pop()
            brackets[-1].append(inner.total + (text == "]"))
        elif text in "|\n":
            brackets[-1] = _Bracket(inner.total)
        elif text in "?*":
            inner.last += 1
        elif text[0] == "~":
            most = min(int(re.findall(r"\d+", text)[-1][:9]), MAX_ALTERNATIVES)
            inner.append(min(inner.last**most * most * most + 1, MAX_ALTERNATIVES + 1))
        else:
            inner.append(1)
        if brackets[-1].total > MAX_ALTERNATIVES or len(brackets) > 50:
            raise LimitError(
                f"{label}, line {code.count(chr(10), 0, token.start()) + 1}: the rules come to "
                f"over {MAX_ALTERNATIVES:,} alternatives or nest too deeply. Give parts a rule."
            )


def dead_end(start: Node) -> tuple[str, str] | None:
    """The first operator that leads nowhere, if there is one, and a sentence that says why."""
    operators = start.operators
    nouns = {terminal: noun for noun, terminal in operators.nouns}
    selectors = {selector.terminal for selector in operators.selectors}
    waiting, seen = deque([start]), {start}
    offered: dict[str, str] = {}  # each selector, with a noun that it follows
    applied: set[str] = set()
    while waiting and len(seen) < _MOST_NODES:
        node = waiting.popleft()
        for terminal, after_noun in node.next.items():
            if terminal == "CAREFULLY":
                return terminal, "CAREFULLY must come first in all, as in CAREFULLY (a | b)."
            if terminal == "TO":
                following = [after_noun]
            elif terminal in selectors:
                return terminal, f"{terminal} is a selector, so a noun must come before it."
            elif terminal not in nouns:
                continue  # This vocabulary has no such noun.
            else:
                moves = list(node.selectors_for(nouns[terminal], terminal))
                if not moves:
                    return terminal, _no_selector(terminal, after_noun)
                for selector, after in moves:
                    if selector.anchored and not after.next and len(moves) == 1:
                        return selector.terminal, f"{selector.terminal} needs steps to its anchor."
                    applied.add(selector.terminal)
                offered |= dict.fromkeys(after_noun.next, terminal)
                following = [after for _, after in moves]
            waiting += (after for after in dict.fromkeys(following) if after not in seen)
            seen.update(following)
    for selector_name in sorted(offered.keys() - applied):
        return selector_name, f"{selector_name} does not apply to {offered[selector_name]}."
    return None


def _no_selector(noun: str, after: Node) -> str:
    if not after.next:
        return f"{noun} is a noun, so a selector must follow it."
    return f"{' or '.join(sorted(after.next))} does not apply to {noun}."
