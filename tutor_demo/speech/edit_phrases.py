"""Edits in words, such as "put ; at the end of line 4" and "change pirce to price"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple, Protocol

from msggen import Error, PhraseError, PlaceError, Span
from tutor_demo.editor import changes
from tutor_demo.editor.changes import Change
from tutor_demo.speech.dictation import dictated
from tutor_demo.speech.names import Names, sound_alike
from tutor_demo.speech.transcripts import as_code_words

_INSERT = r"(?:put|add|insert|type|write|place|stick|append|pop|throw)(?: in| back)?"
_CHANGE = r"(?:change|replace|swap(?: out)?|switch|correct|rename|turn|fix|set|update|edit|spell)"
_DELETE = r"(?:delete|remove|erase|take (?:out|away|off)|get rid of|drop|cut(?: out)?|lose|clear)"
_WHERE = r"(?:(?:right|just|straight) )?(?:at|after|before|between|to|onto|on|in|above|below|under)"
_HERE = r"(?:(?:right|in|over) )?(?:there|here)|(?:at|in) (?:that|this|the) (?:spot|place|cursor)"
_LINE = r"(?:on|in|at) (?:line \S+(?: \S+)??|the \S+ line|(?:this|that) line)"
_TYPES = "integer|real|string|boolean|char|longint"
_A_NEW_LINE = r"(?:an? )?(?:new |blank |empty )?line"
_SIDES = {"after": "after|below|under", "before": "before|above|in front of"}
# Other ways to say an edit, and the usual way that each comes to.
_REWORDINGS = [
    (rf"((?:{_WHERE}) .+?),? (?:please |can you )?({_INSERT} .+)", r"\2 \1"),
    (rf"({_LINE}),? (?:please |can you )?((?:{_CHANGE}|{_DELETE}|make|use) .+)", r"\2 \1"),
    (rf"(line \S+(?: \S+)??),? ((?:{_CHANGE}|{_DELETE}) .+)", r"\2 on \1"),
    (rf"({_LINE}),? it should (?:be|say) (.+?),? not (.+)", r"change \3 \1 to \2"),
    (rf"({_LINE}),? (.+ should .+)", r"\2 \1"),
    (rf"({_LINE}),? (?:i want|i need|i'd like) (.+) instead of (.+)", r"change \3 \1 to \2"),
    (r"where it says (.+?),? (?:make it(?: say)?|change it to|put|it should say) (.+)",
     r"change \1 to \2"),
    (r"(?:it|that|there) (?:should be|needs|is missing) (an? .+)", r"put \1"),
    (r"(.*line.*) (?:needs|is missing) (.+)", r"put \2 on \1"),
    (r"(?:end|finish) (.*line.*) with (.+)", r"put \2 at the end of \1"),
    (r"(?:use|put|write|make it|make that|it should (?:be|say)) (.+) "
     r"(?:instead of|rather than|in place of) (.+)",
     r"change \2 to \1"),
    (r"(?:on |in )?(line \S+),? .*?(\S+) instead of (\S+)", r"change \3 on \1 to \2"),
    (r"(?:rename|call) the program (?:to |as )?(\S+)", r"change the word after 'program' to \1"),
    (r"(?:use|make it|it should be|it should say) (.+?),? not (.+)", r"change \2 to \1"),
    (r"(.+) (?:should|needs to|ought to) (?:be|say|read) (.+)", r"change \1 to \2"),
    (r"make (.+) (?:into|say|read) (.+)", r"change \1 to \2"),
    (r"make (.+?) (an? .+)", r"change \1 to \2"),
    (r"make (.+) ((?:less|greater) than.*|\S+)", r"change \1 to \2"),
    (r"take (.+) (?:out of|off|off of) (.*line.*)", r"delete \1 on \2"),
    (r"take (.+) (?:out|away|off)", r"delete \1"),
    (rf"({_DELETE} .+) from ((?:the end of |the start of )?line .+)", r"\1 in \2"),
    (rf"({_CHANGE}) from (.+)", r"\1 \2"),
    (rf"{_INSERT} {_A_NEW_LINE} ({_WHERE} .+?) (?:saying|that says|with) (.+)", r"put \2 \1"),
]  # fmt: skip
_BEFORE_CODE = re.compile(
    r"(?:(?:just|simply|only) (?=\S))?(?:(?:an?|the|another|one more) )?"
    r"(?:(?:missing|word|number|keyword|name|letter) (?=\S))?",
    re.IGNORECASE,
)
_KIND_OF_CODE = re.compile(
    r"(?i)an? (comment|variable|loop|statement|condition|procedure|function)"
)
_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")
_WORDS_OF_A_PLACE = re.compile(r"(?i) (?:the|after|before|between|(?:on|in|to|of) line) (?!:=)")
_LONGEST_SENTENCE = 400


class Finder(Protocol):
    @property
    def focus(self) -> Span:
        """What "there" means."""

    def find(self, phrase: str, *, spoken: bool = False) -> list[Span]:
        """The places that a phrase may mean. If there is none, an error says why."""

    def gap_in(self, line: Span) -> Span | None:
        """The point on a line where the tutor has said that something is missing."""


@dataclass(frozen=True)
class PhrasedEdit:
    """An edit whose place may still have to be chosen from several."""

    places: list[Span]
    change_at: Callable[[Span], Change]
    is_remark: bool = False
    """Whether the words only imply it, as "it needs a semicolon" does."""


class _Reading(NamedTuple):
    """One way to part a sentence. With no place, the edit is at the focus."""

    place: str | None
    code: str
    change: Callable[[str, Span], Change]
    may_name: bool = True
    """Whether the place is exact enough for the code to be a name that the program lacks."""
    needs_text: bool = True


def edit_in(sentence: str, finder: Finder, *, spoken: bool) -> PhrasedEdit | None:
    """None if the sentence is no edit. If it is one, but has no place, an error says why."""
    if len(sentence) > _LONGEST_SENTENCE:
        return None
    return _EditReader(finder, spoken).read(sentence)


class _EditReader:
    def __init__(self, finder: Finder, spoken: bool) -> None:
        self._finder = finder
        self._spoken = spoken
        self._names = Names(finder.focus.program)

    def read(self, sentence: str) -> PhrasedEdit | None:
        errors: list[Error] = []
        for wording in _wordings_of(sentence):
            for reading in self._readings(wording):
                try:
                    if edit := self._edit_for(reading):
                        return replace(edit, is_remark=_is_remark(sentence))
                except (PhraseError, PlaceError) as error:
                    errors.append(error)
        # "Line 3 has no comma" tells more than "that names no place".
        if errors:
            raise min(errors, key=lambda error: isinstance(error, PhraseError))
        return None

    def _readings(self, sentence: str) -> Iterator[_Reading]:
        if rest := _after(_DELETE, sentence):
            yield _Reading(rest, "", lambda _, place: changes.deletion(place))
        if rest := _after(_CHANGE, sentence):
            for old, _, new in _splits(rest, "to|with|for|into|by|as"):
                if new.startswith("to "):  # as in "change less than or equal to to less than"
                    continue
                for code, _, line in _splits(new, rf"(?={_LINE}$)\w+"):
                    yield self._replacing(f"{old} on {line}", code)
                yield self._replacing(old, new)
        if rest := _after(_INSERT, sentence):
            if here := re.fullmatch(rf"(.+?) (?:{_HERE})", rest, re.IGNORECASE):
                yield _Reading(None, here[1], partial(self._insertion, ""))
            for code, where, place in _splits(rest, f"in front of|{_WHERE}"):
                yield self._inserting(code, where.lower(), place)
            yield _Reading(None, rest.removesuffix(" in"), partial(self._insertion, ""))

    def _replacing(self, old: str, new: str) -> _Reading:
        if every := re.fullmatch(r"(?:every|all(?: the)?) (\w+)|(\w+) everywhere", old):
            name = every[1] or every[2]
            return _Reading("the whole program", new, partial(_renaming, name))
        if self._spoken and (twin := self._names.looking_like(new)):
            # A misspelt name sounds right: "change pirce to price" is heard with "price" twice.
            words = as_code_words(old).split()
            old = " ".join(twin if sound_alike(word, new) else word for word in words)
        if re.fullmatch(rf"an? (?:{_TYPES})", new) and not re.search(
            rf"\b(?:{_TYPES}|type)\b", old
        ):
            old = f"the type of {old}"
        return _Reading(old, new, partial(_replacement, old))

    def _inserting(self, code: str, where: str, place: str) -> _Reading:
        if (kind := _KIND_OF_CODE.fullmatch(code)) and not self._names.spelling_of(kind[1]):
            raise PlaceError(f'Give the {kind[1]} itself, as in "put {{ a note }} after line 2".')
        side = next((side for side, words in _SIDES.items() if re.search(words, where)), "")
        if where.endswith("between"):
            place = f"between {place}"
        elif edge := re.fullmatch(r"(?:the )?(end|start|beginning)(?: of (?:it|that))?", place):
            place = f"the {edge[1]} of this line"
        if re.fullmatch(_A_NEW_LINE, code, re.IGNORECASE):
            code = ""
        return _Reading(
            place,
            re.sub(r" (?:back|in)$", "", code),
            partial(self._insertion, side),
            may_name=bool(side),
            needs_text=False,
        )

    def _insertion(self, side: str, code: str, place: Span) -> Change:
        program, line = place.program, changes.lines_of(place)
        is_line = place == line and bool(place.text)
        if (is_line and side and re.search(r"\w", code)) or not code:
            return changes.new_line(place, code, above=side == "before")
        gap = self._finder.gap_in(line)
        if side == "before":
            offset = place.end - len(place.text.lstrip())
        elif is_line and not side and gap:
            offset = gap.start
        else:
            offset = changes.end_of_code(line) if place.end == line.end else place.end
        if gap and code == ";" and re.fullmatch(r"[)\]]+", program.text[offset : gap.start]):
            offset = gap.start  # "after count", said of `readln(count)`
        return changes.insertion(program, offset, code)

    def _edit_for(self, reading: _Reading) -> PhrasedEdit | None:
        code, new_names = self._code(reading.code)
        if _WORDS_OF_A_PLACE.search(_QUOTED.sub("?", code)):  # the sentence was parted too late
            return None
        # Without these limits, "put the kettle on" and "add milk to it" would be edits.
        has_line = re.search(r"\bline\b", reading.place or "", re.IGNORECASE)
        is_vague = reading.place is None or reading.place.lower() in ("it", "that", "this")
        may_be_new = 0 if is_vague or not reading.may_name else 1
        if self._spoken and not has_line and new_names > may_be_new:
            return None
        if reading.place is None:
            if new_names > 1 and not _QUOTED.fullmatch(reading.code):
                return None
            places = [self._finder.focus]
        else:
            phrase = re.sub(r"^(\d+)(?= (?:on|in) |$)", r"the number \1", reading.place)
            places = self._finder.find(phrase, spoken=self._spoken)
        change_at = partial(reading.change, code)
        if is_vague and reading.place and reading.needs_text and not places[0].text:
            return None
        if len(places) > 1 and (gap := self._finder.gap_in(places[0])):
            # Of several places, one that fills the gap under discussion is the one meant.
            fillers = [place for place in places if change_at(place)[:2] == (gap.start, gap.end)]
            places = fillers[:1] or places
        return PhrasedEdit(places, change_at)

    def _code(self, words: str) -> tuple[str, int]:
        """The code, and how many new names it has. What is typed with symbols is taken as it is."""
        if not words:
            return "", 0
        opening = _BEFORE_CODE.match(words)
        bare = words[opening.end() if opening else 0 :]
        read = dictated(bare, self._names, by_sound=self._spoken)
        if self._spoken:
            # In "a plus b", the "a" is a name.
            is_name = words.startswith("a ") and self._names.spelling_of("a")
            if is_name and re.match(r"[^\w'#$].*\w", read.code):
                read = dictated(words, self._names, by_sound=True)
            return read.code, read.new_names
        if quoted := re.fullmatch(r'"(.*)"', bare) or re.fullmatch(r"'([^\w\s]{1,2})'", bare):
            return quoted[1], 0
        if re.fullmatch(r"[\w ]+", bare) and not re.search(r"\w", read.code):
            return read.code, 0
        # "a ;" is one semicolon, but "a := 1" starts with a name.
        return words if " " in bare else bare, read.new_names


def _wordings_of(sentence: str) -> Iterator[str]:
    for pattern, usual in _REWORDINGS:
        if match := re.fullmatch(pattern, sentence, re.IGNORECASE):
            reworded = match.expand(usual)
            yield reworded
            for second, second_usual in _REWORDINGS:
                if match := re.fullmatch(second, reworded, re.IGNORECASE):
                    yield match.expand(second_usual)
    yield sentence


def _is_remark(sentence: str) -> bool:
    is_order = re.match(rf"(?i)(?:{_INSERT}|{_CHANGE}|{_DELETE}) ", sentence)
    return not is_order and bool(re.search(r"(?i)\b(?:needs?|should|ought|missing)\b", sentence))


def _replacement(old: str, code: str, place: Span) -> Change:
    """In "change 'none' to 'nothing'", the quotes are code only if the old ones are."""
    in_string = changes.token_around(place, ("string",)) is not None
    only_quoted = old.startswith("'") and not place.text.startswith("'")
    if (in_string or only_quoted) and re.fullmatch(r"'[^']+'", code):
        code = code[1:-1]
    return changes.replacement(place, code)


def _after(verbs: str, sentence: str) -> str:
    match = re.fullmatch(rf"{verbs} +(.+)", sentence, re.IGNORECASE)
    return match[1] if match else ""


def _splits(text: str, words: str) -> Iterator[tuple[str, str, str]]:
    """Each way to part a text at one of the words, outside quotes."""
    masked = _QUOTED.sub(lambda quoted: "?" * len(quoted[0]), text)
    for match in re.finditer(rf"(?<=\S) +({words})(?= +\S)", masked, re.IGNORECASE):
        yield text[: match.start()], match[1], text[match.end() :].strip()


def _renaming(old: str, new: str, whole: Span) -> Change:
    program = whole.program
    uses = [token for token in program.tokens if token.text.lower() == old.lower()]
    if not uses:
        raise PlaceError(f'The program has no "{old}".')
    between = (program.text[a.end : b.start] for a, b in pairwise(uses))
    return Change(uses[0].start, uses[-1].end, new + "".join(gap + new for gap in between))
