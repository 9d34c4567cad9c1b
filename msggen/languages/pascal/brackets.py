"""What Pascal's brackets make: pairs, calls, arguments, elements. An open pair is not listed."""

from itertools import compress, count, pairwise

from msggen.languages.pascal.code import COMPOUND, END_OF_TEXT, HEADINGS, Code, Structures

KINDS = ("parentheses", "brackets", "call", "argument", "element")
_NEVER_IN_BRACKETS = COMPOUND | {"end", "until", "then", "do", "else", END_OF_TEXT}
_LOOKED_AT = _NEVER_IN_BRACKETS | set("()[],;")
_SEMICOLON = -1


def read_brackets(code: Code) -> Structures:
    found = Structures(code)
    waiting: list[list[int]] = []  # each open bracket, then the commas directly inside it
    for token in compress(count(), map(_LOOKED_AT.__contains__, code.words)):
        word = code.words[token]
        if word in ("(", "["):
            waiting.append([token])
        elif not waiting:
            continue
        elif word == ",":
            waiting[-1].append(token)
        elif word == ";":
            waiting[-1][1:] = [_SEMICOLON]
        elif word in (")", "]"):
            _close(code, found, waiting.pop(), token)
        else:
            for opener, *_ in waiting:
                for kind in KINDS:
                    found.doubt(kind, opener)
            waiting.clear()
    return found


def _close(code: Code, found: Structures, cuts: list[int], closer: int) -> None:
    opener = cuts[0]
    pair = code.words[opener] + code.words[closer]
    found.partners[opener], found.partners[closer] = closer, opener
    if _SEMICOLON not in cuts and _is_literal(code, cuts, pair):
        for before, after in pairwise([*cuts, closer]):
            found.add("element", before + 1, after - 1, owner=opener)
    if pair == "[]":
        found.add("brackets", opener, closer)
    elif pair == "()":
        found.add("parentheses", opener, closer)
        name = opener - 1
        if _SEMICOLON not in cuts and _is_called(code, name):
            found.add("call", name, closer)
            found.name(name, closer, name, name)
            for before, after in pairwise([*cuts, closer]):
                found.add("argument", before + 1, after - 1, owner=name)


def _is_literal(code: Code, cuts: list[int], pair: str) -> bool:
    """Whether the pair is a set, or a list in parentheses: an array constant or an enumeration."""
    before = cuts[0] - 1
    if pair == "[]":
        return not code.ends_operand(before) and code.words[before] != "array"
    return pair == "()" and len(cuts) > 1 and code.words[before] in ("=", "(", ",", ":")


def _is_called(code: Code, name: int) -> bool:
    first = name - 2 if code.words[name - 1] == "." else name
    declared = code.words[first - 1] in HEADINGS or code.words[first - 1] == "program"
    return code.kinds[name] == "identifier" and not declared
