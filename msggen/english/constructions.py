"""The one table of English constructions, from which phrases are both said and read.

A `kind` is what can be counted: a plain `sort`, such as "comma" or "'total'", or one with a clause,
such as "line with 'total'". An `item` picks from a kind, a `place` may add where it is, and a
`phrase` may add what to include or leave out. Those that a selector can ask for by name are in
`SAID`; the rest are only read.
"""

from collections.abc import Callable
from typing import Any

from msggen.english.meanings import adjusting, containing, kinds, nearby, picking, roles, stretches
from msggen.english.patterns import Construction

SORT, KIND, ITEM = "{sort}", "{kind}", "{item}"
LINE, PLACE, PHRASE = "{line}", "{place}", "{phrase}"


def _says(
    category: str, meaning: Callable[..., Any], says: str, *reads: str, formerly: str = ""
) -> Construction:
    """What was `formerly` said may still stand in a log, or in what a person has been told."""
    return Construction(category, meaning, says, reads, (formerly,))


def _exact(category: str, meaning: Callable[..., Any], *exact: str) -> Construction:
    return Construction(category, meaning, exact=exact)


def _reads(
    category: str, meaning: Callable[..., Any], *reads: str, doubt: float = 0.0
) -> Construction:
    return Construction(category, meaning, reads=reads, doubt=doubt)


def _fallback(category: str, meaning: Callable[..., Any], *reads: str) -> Construction:
    return Construction(category, meaning, reads=reads, doubt=1.0, fallback=True)


SAID = {
    # What a thing is.
    "noun": _says(SORT, kinds.by_noun, "{noun}"),
    "name": _says(SORT, kinds.by_name, "{name}"),
    "noun_name": _says(SORT, kinds.by_both, "{noun} {name}", "{noun} (called|named|:) {name}"),
    "noun_figure": _says(SORT, kinds.by_both, "{noun} {figure}"),
    "keyword_noun": _says(SORT, kinds.by_name_and_noun, "{keyword} {noun}"),
    "letter": _says(SORT, kinds.by_letter, "letter {name}"),
    "any_letter": _says(SORT, kinds.letters, "letter"),
    "titled": _says(SORT, kinds.by_title, "{noun} {title}"),
    "labelled": _says(SORT, kinds.by_both, "the {noun} for {name}"),
    "holding": _says(
        KIND,
        containing.holding,
        "the {sort} with {anchor}",
        "{sort} (with|about) {place} (in it|on it|inside|inside it)?",
        "{sort} (where|in which|on which) (it says|we have|there is|there 's|you have)? {place}",
        "{sort} (where|in which|on which) {place} (is|appears|stands|occurs|starts|begins|ends)",
    ),
    "opening": _says(
        KIND,
        containing.opening,
        "the {sort} that starts with {anchor}",
        "{sort} <starting> with? {place}",
    ),
    "starting": _says(
        KIND,
        containing.starting,
        "the {sort} that starts {link} {anchor}",
        "{sort} <starting> <in> {place}",
    ),
    "declaring": _says(
        KIND,
        roles.declaring,
        "the {noun} of {name}",
        "{noun} (of|for) <declared>? {name} <declared>?",
    ),
    # Which of them.
    "definite": _says(
        ITEM, picking.any_of, "the {kind}", "(a|an|that|this|my|your|those|its|their) {kind}"
    ),
    "bare": _says(ITEM, picking.any_of, "{kind}"),
    "only": _says(ITEM, picking.any_of, "the only {kind}"),
    "ranked": _says(ITEM, picking.ranked, "the {rank} {kind}", "{rank} (occurrence of|of) {kind}"),
    "nested": _says(ITEM, picking.by_depth, "the {depth} {kind}"),
    "marked": _says(ITEM, picking.marked, "the {marked} {noun}"),
    "at_arrow": _says(
        ITEM,
        picking.at_arrow,
        "the {noun} at the arrow",
        "{noun} (by|marked by|marked with|with|above|under) an? arrow",
    ),
    "arrow_tip": _says(ITEM, picking.arrow_tip, "the tip of the arrow"),
    "numbered": _says(ITEM, picking.numbered, "{noun} {line_number}", "{noun} (number|#) {number}"),
    "at_column": _says(
        ITEM,
        picking.at_column,
        "the {noun} at column {number}",
        "{noun} (at|in)? (col|column) {number}",
    ),
    "remembered": _says(ITEM, picking.remembered, "the {memory} {noun}"),
    "whole_program": _says(ITEM, picking.whole_program, "the whole program", "<program>", "<file>"),
    # Where it is.
    "inside": _says(
        PLACE,
        containing.inside,
        "{item} {link} {scope}",
        "{item} <that_is> <in> {place}",
        "{item} <that_is>? (passed to|given to|passed into|used in|belonging to) {place}",
        "{item} {line}",
    ),
    "own": _says(
        PLACE, containing.own, "the {kind} of {scope}", "{kind} (for|belonging to) {place}"
    ),
    "closing": _says(
        PLACE, containing.closing, "the {kind} that closes {scope}", "{kind} <closing> {place}"
    ),
    "name_of": _says(PLACE, roles.name_of, "the name of {scope}"),
    "at_edge": _says(
        PLACE,
        containing.at_edge,
        "the {kind} at the {edge} of {scope}",
        "{kind} <that_is>? <just>? (at|on|in)? {edge} (of|on) {place}",
    ),
    "at_program_edge": _says(
        PLACE, containing.at_program_edge, "the {kind} at the {edge} of the program"
    ),
    "beside": _says(
        PLACE, nearby.beside, "the {kind} {side} {anchor}", "{kind} <comes>? <just>? {side} {place}"
    ),
    # Points.
    "just_beside": _says(
        PLACE,
        nearby.point_beside,
        "the place just {side} {anchor}",
        "<point>? <just>? {side} {place}",
    ),
    "gap": _says(
        PLACE,
        stretches.between,
        "the place between {anchor} and {anchor}",
        "<point>? <just>? in? between {place} and {place}",
    ),
    "edge": _says(
        PLACE, stretches.edge, "the {edge} of {anchor}", "<point>? <just>? at? {edge} of {place}"
    ),
    "program_edge": _says(
        PLACE,
        stretches.program_edge,
        "the {edge} of the program",
        "<point>? <just>? at? {edge} of <program>",
    ),
    "file_end": _says(
        PLACE, stretches.file_end, "the end of the file", "at? (very end|end) of <file>"
    ),
    # Ranges.
    "text_between": _says(
        PLACE,
        stretches.from_to,
        "the text from {anchor} to {anchor}",
        "<region>? (from|starting at|starting from) {place} <to> {place} (inclusive|included)?",
    ),
    "text_within": _says(
        PLACE,
        stretches.from_to_within,
        "the text {link} {scope} from {anchor} to {anchor}",
        "<region> <in> {place} from {place} <to> {place}",
        formerly="the part of {scope} from {anchor} to {anchor}",
    ),
    "text_to_end": _says(
        PLACE, stretches.to_the_end_of, "the text from {anchor} to the end of {scope}"
    ),
    "lines": _says(
        PLACE,
        stretches.lines,
        "lines {line_number} to {line_number}",
        "from? (lines|line|rows) {number} <to> line? {number}",
    ),
}

_READ = (
    # What a thing is.
    _reads(
        SORT,
        kinds.by_name_and_noun,
        "{name} - {noun}",
        "{name} (/ else|else|then else|then|do|until) {noun}",
    ),
    _reads(SORT, kinds.by_subject, "{noun} (to|of) {name}", doubt=0.5),
    _reads(SORT, kinds.by_two_nouns, "{noun} {noun}", doubt=1.0),
    _reads(SORT, kinds.by_two_names, "{name} {name}", doubt=1.0),
    _reads(SORT, kinds.in_capitals, "{sort} (in capitals|in caps|in upper case|in uppercase)"),
    _reads(SORT, kinds.same_kind, "<adjective> {sort}", doubt=0.25),
    _reads(SORT, kinds.by_casing, "{casing} {sort}"),
    _reads(SORT, kinds.by_depth, "{depth} {sort}"),
    _exact(SORT, kinds.like_the_previous, "one"),
    _reads(SORT, kinds.by_both, "{noun} {name} (bit|part|thing)"),
    _reads(SORT, roles.part_of_name, "{name} {noun}", doubt=0.5),
    _reads(SORT, roles.part_of_kind, "{sort} {noun}", doubt=0.5),
    _reads(SORT, roles.names_in, "{noun} name", doubt=0.25),
    _reads(SORT, roles.name_in, "{noun} name {name}"),
    _reads(SORT, kinds.by_reach, "{reach} {sort}"),
    _reads(SORT, kinds.as_string, "quoted {name}", "{name} in (quotes|quotation marks)"),
    _reads(SORT, kinds.several, "{few} {sort}", doubt=0.5),
    _reads(SORT, adjusting.whole_of_kind, "<whole> {sort}", "{sort} / else"),
    _reads(KIND, containing.held_first, "{name} {sort}", doubt=1.0),
    _reads(KIND, containing.holding, "{sort} for {place}", doubt=1.0),
    _reads(
        KIND,
        containing.doing,
        "{sort} <that>? {verb} {place} (in it|on it)?",
        "{sort} (where|in which|on which) <we> {verb} {place}",
    ),
    _reads(
        KIND,
        containing.doing_with,
        "{sort} <that>? {verb} {place} (to|into|with|as|by|against) {place}",
        "{sort} (where|in which|on which) <we> {verb} {place} (to|into|with|as|by) {place}",
    ),
    _reads(KIND, containing.operating, "{sort} (where|in which) {place} <is> {operation} {place}"),
    _reads(KIND, containing.done_where, "{sort} where {place} {verb} {place}", doubt=-0.25),
    _reads(KIND, roles.serving_as, "{kind} <that_is>? (used|serving)? as (a|an)? {sort}"),
    _reads(
        KIND,
        containing.filled_by,
        "{sort} <that> (just|only) (says|has|holds|contains) {place}",
        "{sort} (with|that says|that has) (just|only|nothing but) {place} (on it|in it)?",
    ),
    _reads(KIND, containing.ending, "{sort} <ending> (with|in) {place}"),
    _reads(
        KIND,
        roles.used,
        "{kind} (where|when|as) <it_is> first? {usage}",
        "{kind} <that_is>? {usage}",
        "{sort} <is> both? {usage}",
        "{kind} (where|when) <we> {verb} it",
    ),
    _reads(
        KIND,
        roles.declared_in,
        "{kind} (in|at) its? <declared>? (declaration|declarations|definition)",
        "{kind} where (procedure|function|variable|type) <is> (declared|defined)",
        doubt=-0.25,
    ),
    _reads(KIND, roles.in_own_heading, "{kind} in its (header|heading)"),
    _reads(
        KIND,
        roles.operand,
        "{sort} <that_is>? {operation} {place}",
        "{sort} <is> {operation} {place}",
        "{sort} where <it_is> {operation} {place}",
    ),
    _reads(KIND, roles.other_operand, "{sort} <that>? {place} <is> {operation}"),
    # Which of them.
    _reads(ITEM, picking.ranked_from_edge, "{rank} {kind} (from|counting from) {edge}"),
    _reads(ITEM, picking.ranked_from_right, "{rank} {kind} from right"),
    _reads(ITEM, picking.ranked, "{rank} {kind} from left"),
    _reads(ITEM, picking.column, "at? (col|column) {number}"),
    _reads(ITEM, picking.position, "{position}"),
    _reads(ITEM, roles.program_name, "<program> 's? name"),
    _reads(ITEM, picking.previous, "<it>"),
    _reads(ITEM, picking.following, "one <just>? {side} <it>", "one {side}"),
    _reads(ITEM, picking.following_one, "{memory} one"),
    _reads(ITEM, picking.other, "other {kind}"),
    _reads(ITEM, picking.anything_marked, "{marked} (one|bit|part|thing|text|code)"),
    _reads(ITEM, roles.where_used, "<point>? where {place} <is> first? {usage}"),
    _reads(ITEM, adjusting.whole, "<whole> {item}"),
    _reads(ITEM, picking.any_of, "(down|up|over)? where it says {kind}"),
    _exact(ITEM, picking.same_place, "{line}"),
    _exact(LINE, picking.line, "(line|row|ln|line number|line no|line #) {number}"),
    # Where it is.
    _exact(PLACE, picking.same_place, "{item}"),
    _fallback(PLACE, picking.same_place, "(that|this|my|your) {place}"),
    _reads(PLACE, containing.inside, "{item} (from|for) {place}", doubt=1.0),
    _reads(PLACE, containing.done_by, "{item} (that|which|where)? {place} {verb} it?"),
    _reads(PLACE, containing.set_by, "{item} where {place} {verb} it (to|with|from) {place}"),
    _reads(PLACE, containing.done_in, "{item} <that>? <we> {verb} (to|into|when calling) {place}"),
    _fallback(PLACE, containing.also_holding, "{place} (with|about) {place}"),
    _reads(PLACE, containing.inside_line, "{item} (on|at) {number}"),
    _reads(PLACE, containing.inside_line, "{item} (in|of) {number}", doubt=1.5),
    _reads(PLACE, containing.around, "{item} 's {place}"),
    # This is rarely a part of a longer phrase. As a whole one it has a row of its own.
    _reads(PLACE, containing.around, "{line} :? {place}", doubt=1.5),
    _reads(PLACE, containing.own_reversed, "{item} 's {kind}"),
    _fallback(PLACE, containing.inside, "{place} <in> {place}", "{place} {line}"),
    _fallback(PLACE, containing.inside_line, "{place} (on|in) {number}"),
    _fallback(PLACE, containing.around, "{place} 's {place}"),
    _reads(PLACE, containing.opener, "{kind} <opening> {place}", doubt=0.25),
    _reads(PLACE, containing.at_own_edge, "{kind} <that_is>? <just>? (at|on) {edge}"),
    _reads(PLACE, containing.at_line_edge, "{kind} at? {edge} of {number}", doubt=0.5),
    _reads(
        PLACE,
        containing.contents,
        "<region> (inside|in|within|inside of|between) {place}",
        "(contents|content|inside) of {place}",
        doubt=0.25,
    ),
    _reads(PLACE, nearby.counted, "{rank} {kind} <comes>? {side} {place}"),
    _reads(PLACE, nearby.lines_away, "{number} (lines|line) {side} {place}"),
    _reads(PLACE, nearby.beside_previous, "{kind} <just>? {side}", doubt=0.5),
    _reads(PLACE, nearby.next_to, "{kind} <that_is>? <just>? (next to|beside|by|near) {place}"),
    _reads(PLACE, nearby.followed_by, "{kind} <that_is>? followed by {place}"),
    _reads(PLACE, nearby.around_both, "{kind} (around|round|surrounding|enclosing) {place}"),
    _reads(
        PLACE,
        stretches.kind_between_two,
        "{kind} (between|in between|separating) (two|both)? {place}",
    ),
    _reads(
        PLACE,
        stretches.between,
        "<point>? between {place} and {place} <after_it>",
    ),
    _reads(
        PLACE,
        nearby.point_between,
        "<point>? <just>? {side} {place} (and|but)? <just>? {side} {place} (closes|opens|ends)?",
        "<point>? <just>? {side} {place} (and|but)? <just>? {side} {place} <after_it>",
        "<point>? <just>? {side} {place} (and|but)? {side} space and {place}",
    ),
    _reads(PLACE, stretches.kind_between, "{kind} <comes>? in? between {place} and {place}"),
    _fallback(PLACE, nearby.checked, "{place} (and|but)? <just>? {side} {place}"),
    _reads(PLACE, roles.name_of, "(name|identifier) (of|for) {place}", "{item} 's name"),
    # Points and ranges.
    _reads(PLACE, nearby.just_inside, "<point>? <just> inside {place}"),
    _reads(PLACE, stretches.own_edge, "<point>? <just>? at {edge}"),
    _reads(PLACE, stretches.line_edge, "<point>? <just>? at? {edge} of {number}", doubt=0.5),
    _reads(PLACE, stretches.from_to, "{item} <to> {place}", doubt=2.0),
    _reads(PLACE, stretches.from_to_next, "<region>? from {place} <to> {place} <after_it>"),
    _reads(PLACE, stretches.short_of, "<region>? from? {place} <short_of> {place}"),
    _reads(
        PLACE,
        stretches.to_the_end,
        "<region>? from {place} (on|onwards|onward|to end|through end|until end|till end)",
    ),
    _reads(PLACE, stretches.from_the_start, "<region>? from (start|beginning) <to> {place}"),
    _reads(PLACE, stretches.text_beside, "<region> <comes>? {side} {place}", doubt=0.5),
    _reads(PLACE, stretches.rest_of, "(rest|remainder|part) of {place} {side} {place}"),
    _reads(PLACE, stretches.text_between, "<region> between {place} and {place}"),
    _reads(PLACE, stretches.two_lines, "(lines|line) {number} and {number}"),
    # The whole phrase.
    _exact(PHRASE, picking.same_place, "{place}"),
    _reads(PHRASE, picking.same_place, "<in> {place}", doubt=2.5),
    _reads(PHRASE, picking.same_place, "<in> {line}"),
    _reads(
        PHRASE,
        containing.around,
        "<in> {place} (,|i mean|you mean|:) {phrase}",
        "<in>? {line} :? {phrase}",
    ),
    _reads(PHRASE, containing.around, "<in> {place} {phrase}", doubt=0.5),
    _reads(PHRASE, containing.edge_first, "at? {edge} of {line} , {place}"),
    _reads(PHRASE, containing.around_line, "(on|in|at) {number} :? {phrase}", doubt=0.5),
    _reads(
        PHRASE, containing.around, "{phrase} <only> {place}", "<in>? {line} (select|take) {phrase}"
    ),
    _fallback(
        PHRASE, adjusting.both, "{phrase} (,|-|–|—|:|;|.|i mean|that is|i . e .|so) <in>? {place}"
    ),
    _fallback(PHRASE, containing.inside, "{phrase} <in> {line}"),
    _fallback(PHRASE, stretches.from_to_of, "{phrase} from? its? {place} <to> its? {place}"),
    _fallback(PHRASE, stretches.reaching, "{phrase} (down to|up to|through to|ending at) {place}"),
    _reads(PHRASE, adjusting.starting_with, "{phrase} , <starting> (with|at|from) {place}"),
    _reads(PHRASE, adjusting.whole, "{phrase} <all_of_it>"),
    _reads(PHRASE, stretches.reaching, "{phrase} <to> its {place}", doubt=-0.25),
    _reads(PHRASE, adjusting.enclosing, "{phrase} <whole> {noun}"),
    _reads(PHRASE, adjusting.first_word, "{phrase} <only> (that|its)? <a_word>", doubt=-0.25),
    _reads(PHRASE, adjusting.first_word, "(keyword|reserved word) of {place}", doubt=-0.5),
    _reads(
        PHRASE,
        adjusting.including,
        "{phrase} <including> <its> {place}",
        "{phrase} <including> {place} <after_it>",
        "{phrase} <including> {place} (before it|around it|around them|in front|at end)",
        "{phrase} and? <its>? {place} (included|too|as well|and all)",
        doubt=-0.25,
    ),
    _reads(PHRASE, adjusting.including, "{phrase} <including> {place}", doubt=0.25),
    _reads(
        PHRASE,
        adjusting.whole,
        "{phrase} (and|with|including) (everything|all|what 's|whatever is) (in|inside) (it|them)?",
        "{phrase} (and|with|including) (its|their) contents",
    ),
    _reads(
        PHRASE,
        adjusting.without,
        "{phrase} <without> <its>? {place}",
        "{phrase} <its>? {place} (excluded|not included)",
    ),
    _reads(PHRASE, adjusting.but_not, "{phrase} <not> <its>? {place}"),
)

CONSTRUCTIONS = (*SAID.values(), *_READ)
