"""Findings for words in the student's own language. Each mends every place of its words."""

import unicodedata
from collections.abc import Sequence

from msggen import Span
from tutor_demo.checker.report import Finding, code_point, quoted
from tutor_demo.edits import Edit
from tutor_demo.locales import tr, tr_plural, without_accents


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
    return _finding("foreign_name", explanation, repair, changes)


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
    changes = [Edit(use, respelt_plainly(use.text)) for use in uses]
    return _finding("bad_name", explanation, repair, changes)


def _finding(code: str, explanation: str, repair: str, changes: Sequence[Edit]) -> Finding:
    (first, mended), *others = sorted(changes, key=lambda change: change.span.start)
    if not others:
        return Finding(code, first, explanation, repair, mended)
    end = first.end
    for span, text in others:
        mended += first.program.text[end : span.start] + text
        end = span.end
    fix = Edit(first.program.span(first.start, end), mended)
    return Finding(code, first, explanation, repair, wider_fix=fix)
