"""Close whatever is open at some place, so that the text before it can be checked by itself."""

from dataclasses import replace

from msggen.toolkit import ParseStack
from tutor_demo.checker.syntax.lexemes import made_up
from tutor_demo.checker.syntax.parsing import Parse

# The first of these that can come next brings the end of the program nearer.
_CLOSERS = (".", "end", "until NAME", "begin", "finally", "implementation", ";")
_MOST_CLOSERS = 400
_MOST_PLACES = 3


def closing_words(stack: ParseStack) -> list[str] | None:
    """Terminals that finish the program from here, or None if it stands inside a statement."""
    closing: list[str] = []
    while not stack.finished and len(closing) < _MOST_CLOSERS:
        closer = next((c for c in _CLOSERS if stack.after(c.split()[0])), None)
        if closer is None:
            return None
        if closer == "until NAME":
            closer += " ;"  # or a full stop would be read as a field of that name
        for terminal in closer.split():
            following = stack.after(terminal)
            if following is None:
                return None
            stack = following
            closing.append(terminal)
    return closing if stack.finished else None


def finished_before(parse: Parse, count: int) -> Parse | None:
    """The program cut after the last semicolon among so many lexemes, and finished there."""
    lexemes = parse.lexemes
    cuts = [index + 1 for index in range(min(count, parse.stop)) if lexemes[index].terminal == ";"]
    for cut in reversed(cuts[-_MOST_PLACES:]):
        if (closing := closing_words(parse.stacks[cut])) is not None:
            offset = lexemes[cut - 1].end
            added = [replace(made_up(word), start=offset, end=offset) for word in closing]
            return Parse([*lexemes[:cut], *added, lexemes[-1]], parse.stacks[0])
    return None
