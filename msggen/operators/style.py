"""What a teacher would rather not say, however quickly a listener might follow it.

A dislike is no feature: it adds nothing to a reference's cost, and is never learned.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Dislike:
    """`price` is the seconds by which a reference may be slower for the sake of avoiding it."""

    name: str
    price: float


Dislikes = tuple[Dislike, ...]

NO_REGION = Dislike("a search of a long program, with no part of it named", 4.0)
FAINT_CUE = Dislike("a search of many lines for something that does not catch the eye", 2.0)
FAR_COUNT = Dislike("a count of small things over many lines", 3.0)
BLANK_LINE_COUNTED = Dislike("a count of lines that passes a blank one", 8.0)
FRAGMENT = Dislike("a quotation that breaks off", 2.0)
POOR_LANDMARK = Dislike("a landmark that is no plainer than the thing itself", 1.0)
OTHER_LINE = Dislike("a landmark on another line", 2.5)
SIGN_ASTRAY = Dislike("a sign that is found from another line than its own", 10.0)
EDGE_BY_LETTER = Dislike("a word's first or last letter, for its start or end", 10.0)
MISNOMER = Dislike("a noun that fits the thing only in the letter", 5.0)
