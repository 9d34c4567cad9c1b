"""What a statement does, in one or two sentences."""

from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.lexemes import Lexeme
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.checker.syntax.walking import LOOPS, arguments_of, ends_of, holds
from tutor_demo.locales import Sentence, tr
from tutor_demo.questions.facts import ACTIONS, Facts, code_of
from tutor_demo.questions.glossary import entry_for

READS, WRITES = words("read readln"), words("write writeln")
_BY_CONDITION = {
    "if": Sentence('It runs what follows "then" only if {code} is true.'),
    "case": Sentence("It picks one branch by the value of {code}."),
    "while": Sentence("It repeats for as long as {code} is true, and tests that first."),
    "repeat": Sentence("It repeats until {code} is true, and tests that last."),
    "with": Sentence("Inside it, the fields of {code} can be named alone."),
}
_WITH_A_FILE = {
    **dict.fromkeys(READS, Sentence("It reads from the file {file}: {things}.")),
    **dict.fromkeys(WRITES, Sentence("It writes to the file {file}: {things}.")),
}
_UPDATES = {
    "+": Sentence("It adds {amount} to {name}."),
    "-": Sentence("It takes {amount} away from {name}."),
    "*": Sentence("It multiplies {name} by {amount}."),
}


def what_it_does(facts: Facts, statement: Node) -> str:
    kind, parts, code = statement.kind, statement.children, facts.code
    if kind == "assignment":
        return f"{_assignment(facts, *parts)} {_purpose(facts, statement)}".strip()
    if kind == "call":
        return _call(facts, parts[0])
    if kind == "for":
        return tr(
            "It repeats once for each value of {name}, from {first} to {last}.",
            name=code(parts[0]),
            first=code(parts[1]),
            last=code(parts[2]),
        )
    if kind == "if" and len(parts) == 3:
        return tr(
            'If {code} is true, it runs what follows "then". If not, it runs what follows "else".',
            code=code(parts[0]),
        )
    if kind in _BY_CONDITION:
        return _BY_CONDITION[kind](code=code(condition_of(statement)))
    return tr("It runs {code}.", code=code_of(facts.heading(statement)))


def condition_of(statement: Node) -> Node | Lexeme:
    condition: Node | Lexeme = statement.children[1 if statement.kind == "repeat" else 0]
    return condition


def is_call_of(statement: Node, routines: frozenset[str]) -> bool:
    return statement.kind == "call" and statement.first.key in routines


def _assignment(facts: Facts, target: Node, value: Node | Lexeme) -> str:
    name, code = facts.code(target), facts.code(value)
    symbol = facts.own_symbol(target.first)
    if update := _as_update(facts, target, value):
        return _UPDATES[update[0]](name=name, amount=update[1])
    if symbol and symbol.role == "routine":
        return tr("It makes {code} the result of the function.", code=code)
    if isinstance(value, Lexeme) or (value.kind == "designator" and not arguments_of(value)):
        return tr("It sets {name} to {code}.", name=name, code=code)
    return tr("It works out {code}, and puts that into {name}.", name=name, code=code)


def _as_update(facts: Facts, target: Node, value: Node | Lexeme) -> tuple[str, str] | None:
    """The sign and the amount, in `n := n + amount`."""
    if isinstance(value, Lexeme) or value.kind not in ("sum", "term") or len(value.children) != 3:
        return None
    old, sign, amount = value.children
    is_number = facts.tree.type_of(target).kind in ("integer", "real")
    is_update = is_number and sign.key in _UPDATES and _same(facts, old, target)
    return (sign.key, facts.code(amount)) if is_update else None


def _purpose(facts: Facts, assignment: Node) -> str:
    """What some common patterns in a loop are for."""
    target, value = assignment.children
    outer = facts.innermost(assignment, ACTIONS)
    if outer is None or not facts.innermost(assignment, LOOPS):
        return ""
    if (update := _as_update(facts, target, value)) and update[0] == "+":
        is_count = facts.tree.constant_of(value.children[2]) == 1
        return tr("So it counts.") if is_count else tr("So a total builds up in the loop.")
    test = outer.children[0]
    if outer.kind != "if" or test.kind != "expression":
        return ""
    left, sign, right = test.children[:3]
    is_larger = sign.key.startswith(">")
    if _same(facts, left, target):
        left, right, is_larger = right, left, not is_larger
    is_after_then = holds(outer.children[1], target.first.start)
    compares_them = _same(facts, left, value) and _same(facts, right, target)
    if not (is_after_then and compares_them and sign.key in words("< > <= >=")):
        return ""
    if is_larger:
        return tr("So it keeps the largest so far.")
    return tr("So it keeps the smallest so far.")


def _same(facts: Facts, one: Node | Lexeme, other: Node | Lexeme) -> bool:
    first, second = ([each.key for each in facts.tree.between(*ends_of(p))] for p in (one, other))
    return first == second


def _call(facts: Facts, call: Node) -> str:
    name, given = call.first, arguments_of(call)
    if facts.own_symbol(name):
        return _own_call(facts, call)
    is_of_file = bool(given) and facts.tree.type_of(given[0]).kind == "file"
    things = ", ".join(map(facts.code, given[is_of_file:]))
    if is_of_file and name.key in _WITH_A_FILE:
        return _WITH_A_FILE[name.key](file=facts.code(given[0]), things=things or "''")
    if name.key in READS:
        if not given:
            return tr("It waits until you press Enter.")
        return tr("It waits for what you type, and puts it into {things}.", things=things)
    if name.key == "write":
        return tr("It prints {things}, and stays on the same line.", things=things or "''")
    if name.key == "writeln":
        if not given:
            return tr("It goes to a new line of the output.")
        return tr("It prints {things}, and goes to a new line.", things=things)
    if name.key == "exit" and given:
        return tr("It leaves the function at once, with the result {code}.", code=things)
    if name.key in ("inc", "dec") and given:
        amount = facts.code(given[1]) if given[1:] else '"1"'
        return _UPDATES["+" if name.key == "inc" else "-"](name=facts.code(given[0]), amount=amount)
    said, entry = tr("It runs {code}.", code=facts.code(call)), entry_for(name.key)
    return f"{said} {entry.in_short}" if entry else said


def _own_call(facts: Facts, call: Node) -> str:
    routine, name = facts.own_symbol(call.first), facts.code(call.first)
    sentences = [tr("It calls {name}, and goes on when that has finished.", name=name)]
    signatures = routine.signatures if routine else ()
    parameters = signatures[0].parameters if len(signatures) == 1 else ()
    for parameter, value in zip(parameters, arguments_of(call), strict=False):
        if parameter.by_reference:
            sentence = Sentence('Its "{name}" is the variable {code} itself, which it can change.')
        else:
            sentence = Sentence('Its "{name}" gets the value of {code}.')
        sentences.append(sentence(name=parameter.name, code=facts.code(value)))
    return " ".join(sentences)
