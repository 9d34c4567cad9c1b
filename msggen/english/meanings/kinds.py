"""The meanings of kinds: the things in a scope that a noun, a name or both may stand for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise, starmap

from msggen.english.meanings.constructs import starting_at, token_at, with_semicolon
from msggen.english.meanings.reader import MAX_PLACES, Reader, grouped
from msggen.english.meanings.values import Listed, Name, Node, Places, Senses
from msggen.operators.names import titled
from msggen.operators.nouns import LINE, WORD, Noun, Trait, on_one_line
from msggen.operators.quotations import string_content, string_filled_by
from msggen.operators.understood import LETTER, ROUTINE
from msggen.source import words
from msggen.source.index import PROSE, Index
from msggen.source.items import Bounds, Items, Nest, within
from msggen.source.per_text import per_text
from msggen.source.program import quote
from msggen.source.runs import is_spelt, runs_of

_UNLISTABLE = frozenset({Trait.POINT, Trait.REGION, Trait.QUOTATION})
_LONGEST_LISTED_TEXT = 100_000


def by_noun(reader: Reader, scope: Bounds, senses: Senses) -> Iterator[Listed]:
    """ "comma": all of them in the scope. A part, such as a condition, is first the scope's own."""
    index = reader.index
    for noun, doubt in senses:
        if not _UNLISTABLE.isdisjoint(noun.traits):
            continue
        is_long = scope[1] - scope[0] > _LONGEST_LISTED_TEXT
        if Trait.WITHIN_A_LINE in noun.traits and is_long and not on_one_line(index, scope):
            continue
        items, said = noun.items(index, scope), reader.context.word_for(noun)
        low, high = items.window(*scope)
        # The blank lines that end a file count only for someone who has got that far.
        is_past_the_code = 0 < index.content_end <= scope[0]
        positions = range(low, high if is_past_the_code else min(high, items.counted))
        if not positions:
            reader.complain(partial(_none_of, reader, said, scope))
            continue
        if Trait.PART in noun.traits and len(positions) > 1:
            own = [at for at in positions[: 10 * MAX_PLACES] if items.owner(at) == scope[0]]
            if own:
                yield Listed(Places(items.bounds, own), doubt, said, noun)
                doubt += 1
        places = Places(items.bounds, positions)
        is_marginal = partial(noun.is_marginal, index)
        if noun is LINE:
            is_marginal = partial(_only_opens, index, scope)
        yield Listed(places, doubt, said, noun, items, is_marginal)


def _only_opens(index: Index, scope: Bounds, line: Bounds) -> bool:
    """To most people the first line of the main program is the one after its `begin`."""
    if scope == index.whole or not line[0] <= scope[0] < line[1]:
        return False
    opens = starting_at(index, "block", scope[0]) and index.kind_at(scope[0], scope[0] + 1)
    return bool(opens) and index.tokens.window(*line)[1] == index.tokens.after(scope[0]) + 1


def _none_of(reader: Reader, said: str, scope: Bounds) -> str:
    return f"There is no {said} in {reader.label(scope)}."


def by_name(reader: Reader, scope: Bounds, name: Name) -> Iterator[Listed]:
    """ "'total'", "a * b", "write line": the copies of some text. Quoted text may be a string."""
    index = reader.index
    found = _copies(reader, scope, name)
    if found is None:
        reader.complain(lambda: _none_of(reader, quote(name.text), scope))
        return
    few = found.places if len(found.places) <= MAX_PLACES else ()
    as_typed = [place for place in few if reader.text(place) == name.text]
    chosen_case = name.text if name.quoted else name.text[1:]
    if any(map(str.isupper, chosen_case)) and 0 < len(as_typed) < len(few):
        # Whoever troubles to type "END" means one that is written so.
        yield Listed(as_typed, found.doubt - 0.25, found.said, countable=False)
    strings = {place: string for place in few if (string := _string_around(index, place))}
    if not strings:
        yield found
        return
    with_quotes = [strings.get(place, place) for place in few]
    # "The 'a'" and "'Enter a mark'" are strings, but "the second 'a'" and "after 'a'" are words.
    is_string = name.quoted and (name.after_article or not words.WORD.fullmatch(name.text))
    is_string = is_string and (
        name.after_article or (len(name.text) > 1 and not _is_token(index, name))
    )
    yield replace(found, doubt=found.doubt + is_string)
    yield replace(found, places=with_quotes, doubt=found.doubt + (not is_string))


def _string_around(index: Index, place: Bounds) -> Bounds | None:
    """The string that holds nothing but the place, which may be a blank."""
    quoted = place[0] - 1, place[1] + 1
    is_all_of_it = index.kind_at(*place) == "string" and token_at(index, quoted) is not None
    return quoted if is_all_of_it else string_filled_by(index, place)


def _copies(reader: Reader, scope: Bounds, name: Name) -> Listed | None:
    """The copies that are spelt so; else those that sound so; else those inside a word."""
    index, said = reader.index, quote(name.text)
    is_marginal = None if name.quoted else partial(_in_prose, index)
    if _is_token(index, name):
        items = index.named(name.text)
        places: Sequence[Bounds] = Places(items.bounds, range(*items.window(*scope)))
        if len(places) <= MAX_PLACES:
            places = [place for place in places if _counts(index, place, scope, name)]
        if places:
            return Listed(places, 0.0, said, is_marginal=is_marginal)
    runs = runs_of(index)
    heard = reader.at_most(list(islice(runs.find(runs.code_of(name.text), scope), MAX_PLACES + 1)))
    heard = [place for place in heard if _counts(index, place, scope, name)]
    if spelt := [place for place in heard if is_spelt(index, place, name.text)]:
        return Listed(spelt, 0.0, said, is_marginal=is_marginal)
    in_one_token = _is_one_piece(index, scope)
    if heard and not in_one_token:
        return Listed([_whole_tokens(index, place) for place in heard], 0.5, said)
    if in_one_token or (name.quoted and name.text.strip()):
        doubt = 0.0 if in_one_token and name.quoted else 2.0
        if inside := _substrings(reader, name.text, scope):
            return Listed(inside, doubt, said)
    return None


def _is_token(index: Index, name: Name) -> bool:
    text = name.text
    return len(text) == 1 or bool(words.WORD.fullmatch(text)) or text.lower() in _signs(index)


@per_text
def _signs(index: Index) -> set[str]:
    """The operators and numbers of a text, in lower case."""
    kinds = dict(zip(index.token_texts, index.token_kinds, strict=True))
    return {
        text.lower()
        for text, kind in kinds.items()
        if kind in ("operator", "number", "punctuation")
    }


def _counts(index: Index, place: Bounds, scope: Bounds, name: Name) -> bool:
    if not within(place, scope) or (name.in_code and _in_prose(index, place)):
        return False
    cuts_a_number = index.kind_at(*place) == "number" and token_at(index, place) is None
    return name.quoted or not cuts_a_number


def _in_prose(index: Index, place: Bounds) -> bool:
    return index.kind_at(*place) in PROSE


def _is_one_piece(index: Index, scope: Bounds) -> bool:
    is_short = scope[1] - scope[0] <= 1000
    return is_short and bool(index.tokens.holders(*scope)) and " " not in index.text[slice(*scope)]


def _whole_tokens(index: Index, run: Bounds) -> Bounds:
    """ "The equals sign" of a line that has only `:=` is that token."""
    for token, bounds in index.tokens.holders(*run):
        return run if index.token_kinds[token] in PROSE else bounds
    return run


def _substrings(reader: Reader, text: str, scope: Bounds) -> Sequence[Bounds]:
    index = reader.index
    flags = re.NOFLAG if index.language.case_matters else re.IGNORECASE
    matches = re.compile(words.pattern_for(text), flags).finditer(index.text, *scope)
    return reader.at_most([index.widen(*match.span()) for match in islice(matches, MAX_PLACES + 1)])


def letters(reader: Reader, scope: Bounds) -> Iterator[Listed]:
    return by_noun(reader, scope, ((LETTER, 0.0),))


def by_letter(reader: Reader, scope: Bounds, name: Name) -> Iterator[Listed]:
    yield Listed(_substrings(reader, name.text, scope), 0.0, f"letter {quote(name.text)}")


def by_title(reader: Reader, scope: Bounds, senses: Senses, name: Name) -> Iterator[Listed]:
    """ "procedure Swap" """
    for noun, doubt in senses:
        if Trait.TITLED in noun.traits or Trait.LABELLED in noun.traits:
            owners = titled(reader.index, noun, name.text) or titled(
                reader.index, noun, f"'{name.text}'"
            )
            places = [owner for owner in owners if scope[0] <= owner[0] < scope[1]]
            if not places:
                reader.complain(partial(_none_of, reader, _both(reader, noun, name), scope))
            yield Listed(places, doubt, _both(reader, noun, name), noun)


def _both(reader: Reader, noun: Noun, name: Name) -> str:
    return f"{reader.context.word_for(noun)} {quote(name.text)}"


def by_both(reader: Reader, scope: Bounds, senses: Senses, name: Name) -> Iterator[Listed]:
    """ "the word 'total'", "the string 'so far'", "the while loop", "the readln line" """
    if name.is_figure and senses[0][0] is LINE:
        return  # "Line 3" is not the line that has a 3.
    found = list(by_title(reader, scope, senses, name))
    copies = _copies(reader, scope, name)
    for noun, doubt in senses:
        like = Listed((), doubt, _both(reader, noun, name), noun)
        if Trait.CHARACTER in noun.traits:
            found.append(replace(like, places=_substrings(reader, name.text, scope)))
        elif copies:
            like.doubt += copies.doubt
            places = reader.at_most(copies.places, like.doubt)
            found += grouped((r for place in places for r in _as(reader, noun, place, scope)), like)
    if not any(listed.places for listed in found):
        reader.complain(partial(_none_of, reader, _both(reader, senses[0][0], name), scope))
    yield from found


def by_name_and_noun(reader: Reader, scope: Bounds, name: Name, senses: Senses) -> Iterator[Listed]:
    return by_both(reader, scope, senses, name)


def by_subject(reader: Reader, scope: Bounds, senses: Senses, name: Name) -> Iterator[Listed]:
    """ "the call to Show", "the assignment to x". "The argument of Show" is not `Show` itself."""
    if others := tuple(sense for sense in senses if sense[0].name not in NAMED_LIKE_A_TOKEN):
        yield from by_both(reader, scope, others, name)


def by_two_nouns(reader: Reader, scope: Bounds, one: Senses, other: Senses) -> Iterator[Listed]:
    """ "the message string" """
    shared = tuple((noun, doubt) for noun, doubt in other if noun in dict(one))
    return by_noun(reader, scope, shared)


def by_two_names(reader: Reader, scope: Bounds, one: Name, other: Name) -> Iterator[Listed]:
    """ "the division slash" """
    if one.text == other.text and not one.text.isalnum():
        yield from by_name(reader, scope, one)


def several(reader: Reader, scope: Bounds, count: int, kind: Node) -> Iterator[Listed]:
    """ "the two closing brackets": so many in a row, as one place, or else each of them."""
    for listed in reader.lists(kind, scope):
        places = list(reader.at_most(listed.places, listed.doubt))
        rows = [places[at : at + count] for at in range(len(places) - count + 1)]
        unbroken = [row for row in rows if all(starmap(reader.index.touch, pairwise(row)))]
        if unbroken:
            yield Listed([(row[0][0], row[-1][1]) for row in unbroken], listed.doubt, listed.said)
        else:
            yield replace(listed, doubt=listed.doubt + 0.5)


def _as(reader: Reader, noun: Noun, copy: Bounds, scope: Bounds) -> Iterator[tuple[Bounds, float]]:
    """The thing of a noun that a copy of its name stands for."""
    index, traits = reader.index, noun.traits
    if not _UNLISTABLE.isdisjoint(traits):
        if Trait.POINT not in traits:
            yield copy, 0.0
        return
    items = noun.items(index, scope)
    holder = next((bounds for _, bounds in items.holders(*copy)), None)
    is_prose = holder and index.kind_at(*holder) in PROSE and token_at(index, holder) is not None
    if holder == copy or _is_with_its_semicolon(index, items, copy):
        yield copy, 0.0
    elif holder and noun.name == "condition" and token_at(index, copy) is None:
        yield copy, 0.5  # Each part of `a and b` is a condition too.
    elif holder and noun.name in _LISTS and "," in reader.text(copy):
        yield copy, 0.5  # "The arguments a, b" are only those.
    elif holder and noun is LINE:
        yield holder, 0.0
    elif holder and is_prose and noun.name in PROSE:
        yield holder, 0.0 if string_content(index, holder) == copy else 0.5
    elif noun.name in NAMED_LIKE_A_TOKEN or not isinstance(items, Nest):
        yield from _as_token(index, noun, copy, holder)
    elif holder and Trait.TITLED in traits:
        # "The function sizeof" and "the procedure Show on line 40" are names in calls.
        yield copy, 1.5
    elif holder:
        first = next((b for _, b in items.holders(*copy) if b[0] == copy[0]), None)
        yield (first, 0.0) if first else (holder, 1.0)
    elif Trait.TITLED in traits or (Trait.KEYWORDED in traits and noun.name == "statement"):
        yield copy, 1.5


def _is_with_its_semicolon(index: Index, items: Items, copy: Bounds) -> bool:
    if not isinstance(items, Nest) or index.text[copy[1] - 1] != ";":
        return False
    starting = (item for _, item in items.holders(copy[0], copy[0] + 1) if item[0] == copy[0])
    return any(with_semicolon(index, item) == copy for item in starting)


_LISTS = ("argument_list", "parameter_list")
# "The parameter n" is the name alone, though "the second parameter" has its type as well.
NAMED_LIKE_A_TOKEN = ("parameter", "argument", "type", "index", "loop_variable", "declared_name")


def _as_token(
    index: Index, noun: Noun, copy: Bounds, holder: Bounds | None
) -> Iterator[tuple[Bounds, float]]:
    """People are loose about what a token is: to many, `writeln` is a keyword and 10 a word."""
    if holder and noun.name in NAMED_LIKE_A_TOKEN:
        yield copy, 0.0
        return
    is_false_number = noun.name == "number" and not index.text[copy[0]].isdigit()
    if noun.name not in PROSE and not is_false_number:
        string = None if noun is WORD else string_filled_by(index, copy)
        yield string or copy, 1.0


def same_kind(reader: Reader, scope: Bounds, kind: Node) -> list[Listed]:
    return reader.lists(kind, scope)


def by_casing(reader: Reader, scope: Bounds, casing: str, kind: Node) -> Iterator[Listed]:
    """ "the capital L" """
    fits = str.isupper if casing == "upper" else str.islower
    for listed in reader.lists(kind, scope):
        places = reader.at_most(listed.places, listed.doubt)
        fitting = [place for place in places if fits(reader.text(place)[:1])]
        yield Listed(fitting, listed.doubt, listed.said, countable=listed.countable)


def in_capitals(reader: Reader, scope: Bounds, kind: Node) -> Iterator[Listed]:
    return by_casing(reader, scope, "upper", kind)


def by_depth(reader: Reader, scope: Bounds, depth: str, kind: Node) -> Iterator[Listed]:
    """ "the inner loop", "the outer if": one that is in another of its kind, or has one in it."""
    for listed in reader.lists(kind, scope):
        places = reader.at_most(listed.places, listed.doubt)
        extents = [(starting_at(reader.index, "statement", p[0]) or [p])[-1] for p in places]
        chosen: set[Bounds] = set()
        around: list[int] = []
        for at, extent in enumerate(extents):
            around = [outer for outer in around if within(extent, extents[outer])]
            if around:
                chosen.add(places[at] if depth == "inner" else places[around[0]])
            around.append(at)
        if not chosen and scope != reader.index.whole:
            # The other of the two may lie outside the lines that were named.
            for anywhere in by_depth(reader, reader.index.whole, depth, kind):
                chosen |= set(places) & set(anywhere.places)
        yield Listed(sorted(chosen), listed.doubt, f"{depth} {listed.said}", listed.noun)


def by_reach(reader: Reader, scope: Bounds, reach: str, kind: Node) -> Iterator[Listed]:
    """ "the global x": one that is in no routine. A parameter is neither global nor local."""
    routines, headings = ROUTINE.items(reader.index, scope), reader.index.structures("heading")
    for listed in reader.lists(kind, scope):
        places = reader.at_most(listed.places, listed.doubt)
        outside_headings = (p for p in places if not headings.holders(*p))
        fitting = [p for p in outside_headings if bool(routines.holders(*p)) == (reach == "local")]
        yield Listed(fitting, listed.doubt, f"{reach} {listed.said}", listed.noun)


def as_string(reader: Reader, scope: Bounds, name: Name) -> Iterator[Listed]:
    """ "the quoted 'bytes'" """
    return by_name(reader, scope, replace(name, quoted=True, after_article=True))


def like_the_previous(reader: Reader, scope: Bounds) -> Iterator[Listed]:
    """ "the second one": another of what was last spoken of."""
    if antecedent := reader.context.antecedent:
        yield Listed([place for place in antecedent if within(place, scope)], 0.0, "one")
        return
    previous = reader.context.previous
    if not previous or previous[0] == previous[1]:
        return
    if reader.is_line_but_no_token(previous):
        yield from by_noun(reader, scope, ((LINE, 0.0),))
    elif (kind := reader.index.kind_at(*previous)) in PROSE and token_at(
        reader.index, previous
    ) is not None:
        items = reader.index.of_kind(kind)
        yield Listed(Places(items.bounds, range(*items.window(*scope))), 0.0, kind)
    elif copies := _copies(reader, scope, Name(reader.text(previous)[:200])):
        yield copies
