"""The loop that a program was in when it was stopped."""

from collections import Counter
from collections.abc import Sequence

from tutor_demo.checker.meaning.typed_tree import TypedTree
from tutor_demo.checker.report import Finding
from tutor_demo.checker.syntax.dialect import words
from tutor_demo.checker.syntax.parsing import Node
from tutor_demo.checker.syntax.walking import LOOPS, heading_of, nodes_around
from tutor_demo.compiler.failures import line_of, recursive_call
from tutor_demo.compiler.moments import Moment, Place
from tutor_demo.compiler.sites import Site
from tutor_demo.locales import tr

# A few samples may be misread, so a loop need not be in all of them.
_SHARE_OF_SAMPLES = 0.95
_READS = words("read readln readkey")


def stop_finding(samples: Sequence[Moment], tree: TypedTree | None, why: str) -> Finding | None:
    """`why` starts the explanation, as in "You stopped your program."."""
    moments = [places for sample in samples if (places := sample.places)]
    if not moments:
        return None
    if tree and (loop := _running_loop(moments, tree)):
        return _loop_finding(loop, tree, why)
    place = recursive_call(moments[0]) or Counter(m[0] for m in moments).most_common(1)[0][0]
    site = Site(tree, place.span) if tree and place.file is None else None
    span = site.span if site else line_of(place)
    if site and site.calls(_READS):
        explanation = f"{why} " + tr("It was waiting for input here.")
        return Finding("stopped", span, explanation, tr("Type the input, and then press Enter."))
    repair = tr("Find out why it takes so long, or comes back here again and again.")
    explanation = f"{why} " + tr("It was running this.")
    return Finding("stopped", span, explanation, repair, file=place.file)


def _running_loop(moments: Sequence[Sequence[Place]], tree: TypedTree) -> Node | None:
    """Of the loops that the program stayed in, the innermost one that need not end.

    A `for` always ends, so one is chosen only when there is no other kind, and then the outermost.
    """
    loops: dict[int, Node] = {}
    counts: Counter[int] = Counter()
    for places in moments:
        own = (place for place in reversed(places) if place.file is None)
        around = (node for place in own for node in nodes_around(tree.root, place.span.start))
        found = {id(node): node for node in around if node.kind in LOOPS}
        loops |= found
        counts.update(found.keys())
    lasting = [loops[key] for key in loops if counts[key] >= _SHARE_OF_SAMPLES * len(moments)]
    conditional = [loop for loop in lasting if loop.kind in ("while", "repeat")]
    if conditional:
        return conditional[-1]
    return lasting[0] if lasting else None


def _loop_finding(loop: Node, tree: TypedTree, why: str) -> Finding:
    explanation = f"{why} " + tr("It was in this loop.")
    heading = tree.span(*heading_of(loop))
    if loop.kind == "repeat":
        repair = tr('Make sure that something in the loop makes the condition after "until" true.')
        note = tr("The loop's condition is at {}.")
        return Finding("stopped", tree.span(loop.first), explanation, repair, None, heading, note)
    if loop.kind == "while":
        repair = tr("Make sure that something in the loop makes its condition false.")
        return Finding("stopped", heading, explanation, repair)
    return Finding("stopped", heading, explanation, tr("Check how many times it has to run."))
