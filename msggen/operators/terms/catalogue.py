"""Every term, by the name under which a locale words it."""

from msggen.operators.terms import containing, kinds, nearby, picking, purposes, ranges
from msggen.operators.terms.evaluator import Term

TERMS: dict[str, type[Term]] = {
    name: value
    for module in (kinds, picking, containing, ranges, nearby, purposes)
    for name, value in vars(module).items()
    if isinstance(value, type) and issubclass(value, Term)
}
