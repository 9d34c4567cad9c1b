"""Steps and values in the student's words."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from unicodedata import normalize

from msggen import Span
from tutor_demo.checker.report import Finding, quoted
from tutor_demo.checker.syntax.walking import LOOPS
from tutor_demo.locales import Sentence, tr, tr_plural
from tutor_demo.tracing.steps import Step, Trace
from tutor_demo.tracing.values import UNSET, Value

NOT_TRACED = Sentence("I could not record the steps of this run.")
_MOST_VALUES = 4
_LONGEST_VALUE = 60
_LAST_TURNS = 3
_CONDITIONS = {
    True: Sentence("The condition is true."),
    False: Sentence("The condition is false."),
}


def what_happened(step: Step, trace: Trace) -> str:
    sentences = [_course_of(step, trace)]
    for name, text in list(step.stored.items())[:_MOST_VALUES]:
        if name in step.changes:
            sentences.append(tr("{name} is now {value}.", name=quoted(name), value=_short(text)))
        else:
            sentences.append(tr("{name} is still {value}.", name=quoted(name), value=_short(text)))
    if (more := len(step.stored) - _MOST_VALUES) > 0:
        sentences.append(
            tr_plural("{count} more value changed.", "{count} more values changed.", more)
        )
    if step.printed.strip():
        sentences.append(tr("It printed {text}.", text=quoted(step.printed.strip())))
    elif "\n" in step.printed:
        sentences.append(tr("It ended the line of output."))
    return " ".join(filter(None, sentences))


def _course_of(step: Step, trace: Trace) -> str:
    """Where the program goes from here."""
    if not step.is_finished:
        return tr("It failed here.") if trace.ending == "failed" else tr("It was stopped here.")
    if step.kind == "routine":
        return tr("{name} is called.", name=quoted(step.call.routine))
    if step.kind in LOOPS:
        course = tr("The loop ends.") if step.leaves_loop else tr("The loop goes on.")
        is_tested = step.kind in ("while", "repeat")
        return f"{_CONDITIONS[bool(step.outcome)]()} {course}" if is_tested else course
    if isinstance(step.outcome, bool):
        return _CONDITIONS[step.outcome]()
    if step.outcome:
        return tr("It takes the branch {choices}.", choices=quoted(step.outcome))
    return tr("No branch fits.") if step.kind == "case" else ""


def value_in_words(value: Value) -> str:
    name, text = quoted(value.name), value.shown
    if text != UNSET:
        # In quotes, the signs of an array, a record, a set or a pointer are spoken too.
        text = f'"{text}"' if text[0] in "([@" else text
        return tr("{name} is {value}.", name=name, value=text)
    if value.is_set:
        return tr("{name} has no value that I can show.", name=name)
    return tr("{name} has no value yet.", name=name)


def left_out(count: int) -> str:
    return tr_plural("{count} step is left out.", "{count} steps are left out.", count)


def values_at_end(trace: Trace, place: Span) -> list[str]:
    """Sentences on the names in the place where a run failed, or in the loop that it was in."""
    last = trace.steps[-1]
    count = trace.counts.get(place)
    if trace.ending == "stopped" and count and count.node.kind in LOOPS:
        return _values_in_loop(trace, place)
    is_there = last.span.start <= place.start < last.span.end and not last.is_finished
    if not is_there or last.span.text.lower().startswith("read"):
        return []
    if last.kind == "assignment" and place.start == last.span.start:
        target = last.node.children[0]  # its old value tells nothing, but an index in it does
        place = place.program.span(min(target.first.end, place.end), place.end)
    return were(trace.values_in(place, last))


def printed_by(trace: Trace, lines: Sequence[str], line: int, column: int) -> Finding | None:
    """None if the trace lacks some of these lines of output, such as those sent to `stderr`."""
    span, step = trace.printer_of(line, column), trace.printing_step(line, column)
    known = normalize("NFC", "".join(text for _, text in trace.output)).split("\n")
    if span is None or [each.rstrip() for each in known[:line]] != lines[:line]:
        return None
    values = were(trace.values_in(span, step)) if step else []
    said = tr("It printed line {number} of the output.", number=line)
    return Finding("wrong_output", span, " ".join([said, *values]), "")


def were(values: Iterable[Value]) -> list[str]:
    return [
        tr("{name} was {value}.", name=quoted(value.name), value=_short(value.text))
        if value.is_set or not value.name.isidentifier()
        else tr(
            "{name} was {value}, and it had not been given a value.",
            name=quoted(value.name),
            value=_short(value.text),
        )
        for value in _telling(values)
    ]


def _values_in_loop(trace: Trace, head: Span) -> list[str]:
    """What its condition tested in the last turns."""
    tests = [step for step in trace.steps[trace.gap or 0 :] if step.span == head]
    if not tests:
        return []
    last = tests[-1]
    own = (step for step in reversed(tests) if step.call is last.call and step.is_finished)
    turns = list(takewhile(lambda step: not step.leaves_loop, own))[::-1]
    histories = [trace.values_in(head, step) for step in turns]
    sentences = []
    for position, value in enumerate(histories[-1] if len(turns) > 1 else ()):
        same = [each[position] for each in histories if len(each) == len(histories[-1])]
        sentences += [_history(value, same) for value in _telling([value])]
    return sentences[:_MOST_VALUES] or were(trace.values_in(head, last))


def _history(value: Value, history: Sequence[Value]) -> str:
    name, texts = quoted(value.name), [_short(each.text) for each in history]
    if any(each.name != value.name for each in history):
        return were([value])[0]
    if len(set(texts)) == 1:
        return tr("{name} stayed {value}.", name=name, value=texts[0])
    last = "; ".join(texts[-_LAST_TURNS:])
    return tr("The last values of {name} were {values}.", name=name, values=last)


def _telling(values: Iterable[Value]) -> list[Value]:
    return [each for each in values if not each.has_parts and each.text != UNSET][:_MOST_VALUES]


def _short(text: str) -> str:
    ellipsis = "..." if len(text) > _LONGEST_VALUE else ""
    return text[:_LONGEST_VALUE].replace("{}", "{ }") + ellipsis
