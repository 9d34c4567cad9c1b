"""Putting a term into words, by a locale's table of constructions."""

import re
from functools import lru_cache
from typing import Any

from msggen.operators.moves import NEED_AN_ARTICLE, Pick
from msggen.operators.nouns import Noun, is_named_in
from msggen.operators.terms.evaluator import Term, plain
from msggen.operators.terms.picking import Nth, NthBack, The
from msggen.source.index import Index
from msggen.source.items import Bounds
from msggen.source.language import Language
from msggen.source.runs import as_heard
from msggen.wording.locale import Locale, first_of, in_form, locale_named
from msggen.wording.numbers import numbers_of
from msggen.wording.patterns import SLOT, category_of, tags_of

_KINDS = ("sort", "kind")


class Realiser:
    """The wording of terms about one text."""

    def __init__(self, locale: Locale, index: Index) -> None:
        self._locale = locale
        self._index = index
        self._language = index.language

    def say(self, term: Term) -> str:
        """`In(Marked(word, "highlight"), Line(3))` gives "the highlighted word of line 3"."""
        needs_article = self._locale.constructions[type(plain(term))].makes in _KINDS
        return self.say_bare(The(term) if needs_article else term)

    def say_bare(self, term: Term) -> str:
        """A kind gets no article, as in "no comma"."""
        term = plain(term)
        if isinstance(term, Nth) and term.rank < -1 and not self._rank(term.rank):
            term = NthBack(-term.rank, term.kind)
        wordings = self._locale.constructions[type(term)].says
        words = next((each.words for each in wordings if not each.when or each.suits(term)), "")
        form = self._form_for(term)
        text, slots = _parts(words, form)
        for field, category, following in slots:
            filler = self._filler(category, getattr(term, field), form)
            text = "".join(self._locale.contracted(text, filler)) + following
        return text

    def length(self, noun: Noun, pick: Pick) -> int:
        """It is counted in English, so that a reference has the same features in every locale."""
        to_last = 2 * (pick.rank < -1)
        fixed = _fixed_words(pick.form, pick.kind, noun, self._language)
        return fixed + pick.name.count(" ") + to_last

    def is_also_a_name(self, noun: Noun, scope: Bounds, times: int) -> bool:
        return is_named_in(self._index, self._locale.word_for(noun, self._language), scope, times)

    def _filler(self, category: str, value: Any, form: int) -> str:
        if isinstance(value, Term):
            return self.say_bare(value) if category in _KINDS else self.say(value)
        if value is None:
            return ""
        match category:
            case "noun":
                return self._locale.word_for(value, self._language)
            case "title" if self._is_plain_name(value):
                return str(value)
            case "keyword" if not self._locale.is_contraction(value):
                return str(value)
            case "name" | "title" | "keyword":
                return f'"{value}"' if "'" in value else f"'{value}'"
            case "figure" | "number":
                return str(value)
            case "rank":
                return in_form(self._rank(value), form)
        return in_form(first_of(self._locale.lexicon["values"][category][value]), form)

    def _rank(self, rank: int) -> str:
        """A count from the end has its own word, or else is made by a pattern, if there is one."""
        lexicon = self._locale.lexicon
        if rank == -1 or (rank < 0 and not lexicon["numbers"]["from_last"]):
            words = lexicon["values"]["rank"].get(str(rank))
            return first_of(words) if words else ""
        return numbers_of(self._locale).rank(rank)

    def _form_for(self, term: Term) -> int:
        """Which form the words take that agree with the term's noun."""
        classes = self._locale.lexicon["agreement"]
        tags = tags_of(term) if classes else set()
        return next((at for at, names in enumerate(classes, 1) if tags & {*names}), 0)

    def _is_plain_name(self, name: str) -> bool:
        """Whether nobody would take the name for part of the sentence if it were not quoted."""
        word, locale = as_heard(name), self._locale
        is_taken = word in locale.said_words or word in numbers_of(locale).words
        return name.isidentifier() and name.isascii() and not is_taken


@lru_cache(maxsize=4096)
def _parts(words: str, form: int) -> tuple[str, list[tuple[str, str, str]]]:
    """A wording's opening, then each slot's field and category with the words that follow it."""
    words = in_form(words, form)
    opening, *texts = SLOT.split(words)[:: SLOT.groups + 1]
    slots = zip(SLOT.finditer(words), texts, strict=True)
    return opening, [(slot[1], category_of(slot), text) for slot, text in slots]


@lru_cache(maxsize=4096)
def _fixed_words(form: type[Term] | None, kind: type[Term], noun: Noun, language: Language) -> int:
    """The words of a step, with one for its name or rank and none for its anchors."""
    locale = locale_named()

    def words(term: type[Term]) -> str:
        return locale.constructions[term].says[-1].words

    template = words(form) if form else "{kind}"
    template = re.sub(r"\{kind.*?\}", lambda _: words(kind), template)
    template = template.replace("{noun}", locale.word_for(noun, language))
    count = len(re.sub(r"\{(anchor|first|last)\}", "", template).split())
    if form in NEED_AN_ARTICLE:
        count += len(words(The).split()) - 1
    if "{scope}" in template:
        return count - 2  # The scope and its link are counted by the search.
    if "{last_number}" in template:
        return count - 4  # Each anchor is counted as "line 4", but only its number is said.
    return count
