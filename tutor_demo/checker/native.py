"""Words from another language. The finding for a student's own mends every place of its words."""

import unicodedata
from collections.abc import Sequence

from msggen import Span
from tutor_demo.checker.report import Finding, code_point, quoted
from tutor_demo.editor.edits import Edit, joined
from tutor_demo.locales import tr, tr_plural, without_accents

FOREIGN_TYPES = {
    **{"int": "integer", "long": "longint", "float": "real", "decimal": "real", "bool": "boolean"},
    **{"str": "string", "character": "char", "chr": "char"},
}


def respelt_plainly(text: str) -> str:
    # Teachers write "anio" for "año", since "ano" is another word, and a rude one.
    text = unicodedata.normalize("NFC", text).replace("ñ", "ni").replace("Ñ", "NI")
    return without_accents(text)


def translation_finding(changes: Sequence[Edit]) -> Finding:
    """For keywords and standard names that the student has translated."""
    pairs = dict.fromkeys((span.text.lower(), pascal) for span, pascal in changes)
    repair = tr_plural(
        "Write {pascal} in place of {typed}.",
        "Write {pascal} in place of {typed}, in that order.",
        len(pairs),
        pascal=", ".join(quoted(pascal) for _, pascal in pairs),
        typed=", ".join(quoted(typed) for typed, _ in pairs),
    )
    explanation = tr("Pascal's own words are in English, and cannot be translated.")
    return Finding("foreign_name", changes[0].span, explanation, repair, joined(changes))


def bad_name(uses: Sequence[Span]) -> Finding:
    """For a name with a letter that is not one of A to Z."""
    name = uses[0].text
    explanation = tr(
        'A name can have only the letters A to Z with no accents, digits and the sign "_".'
    )
    plain = respelt_plainly(name)
    if not plain.isascii():
        # A letter of another script may look just like a Latin one, so its number is given too.
        odd = next(letter for letter in plain if not letter.isascii())
        repair = tr(
            'Replace "{letter}" ({number}) with a letter from A to Z.',
            letter=odd,
            number=code_point(odd),
        )
        return Finding("bad_name", uses[0], explanation, repair)
    repair = tr("Write {code}.", code=quoted(plain))
    if len(uses) > 1:
        repair = tr("Write {code} here, and everywhere that you use this name.", code=quoted(plain))
    fix = joined(Edit(use, respelt_plainly(use.text)) for use in uses)
    return Finding("bad_name", uses[0], explanation, repair, fix)
