"""Finding the sequences of a grammar that could never give a reference."""

from collections import deque

from msggen.search.nodes import Node

# A grammar may repeat for ever, and its first states show all of its rules.
_MOST_NODES = 500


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
