"""Pascal, as Free Pascal and Turbo Pascal read it."""

from msggen.languages.pascal.syntax import PascalSyntax
from msggen.source.language import Language

LANGUAGE = Language(
    "pascal", PascalSyntax, case_matters=False, noun_words={"block": "begin-end block"}
)
