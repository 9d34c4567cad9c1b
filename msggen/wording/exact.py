"""Reading a phrase as msggen would mean it, with no liberty and no fitted weight."""

import re
from dataclasses import replace

from msggen.operators.nouns import ALL, CHARACTER, LINE, WORD
from msggen.operators.terms.containing import In
from msggen.operators.terms.evaluator import Context, Either, Evaluator, Term
from msggen.operators.terms.kinds import Every
from msggen.operators.terms.picking import Marked, Nth, NthBack, Only, The
from msggen.source.items import Bounds
from msggen.wording.chart import Chart
from msggen.wording.lattice import Lattice

_PAPERS_NOUNS = (LINE.name, WORD.name, CHARACTER.name, ALL.name, "semicolon")


class ExactReading:
    """`term` is None if the phrase is not in msggen's own words."""

    def __init__(self, lattice: Lattice, context: Context) -> None:
        count = len(lattice.tokens)
        wholes = [each for each in Chart(lattice).places() if (each.start, each.stop) == (0, count)]
        self.term: Term | None = Either([(each.value, ()) for each in wholes]) if wholes else None
        self._index = lattice.index
        self._context = context
        unlike = lattice.dictionary.locale.lexicon["not_the_papers"]
        if self.term and _is_the_papers(self.term) and not re.search(unlike, lattice.phrase):
            self._context = replace(context, literal=True)
        self.evaluator = Evaluator(self._index, self._context)
        self.found: list[Bounds] = []
        """The places in the scope that was last tried."""

    def places(self, scope: Bounds | None = None) -> list[Bounds]:
        self.evaluator = Evaluator(self._index, self._context)
        self.found = self.evaluator.places(self.term, scope) if self.term else []
        return self.found

    @property
    def is_impossible(self) -> bool:
        """Whether no liberty could give the words a place, as for a range that runs backwards."""
        lack = self.evaluator.first_lack
        return not self.found and lack is not None and lack.code in ("backwards", "zeroth")

    @property
    def is_cut_short(self) -> bool:
        return self.evaluator.is_cut_short


def _is_the_papers(term: Term) -> bool:
    """Whether it has only the paper's operators, for which a number is a word like any other."""
    options = term.options if isinstance(term, Either) else ()
    if options:
        return any(_is_the_papers(option) for option, _ in options)
    if type(term) is In:
        return _is_the_papers(term.item) and _is_the_papers(term.scope)
    if isinstance(term, Nth | NthBack | The | Only):
        return _is_the_papers(term.kind)
    return isinstance(term, Every | Marked) and term.noun.name in _PAPERS_NOUNS
