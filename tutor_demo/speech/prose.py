"""The tutor's sentences, which have code in them, made fit for the ear."""

import re
from collections.abc import Iterator

from msggen import Code, Message, Span
from tutor_demo.locales import current_locale, tr, tr_in

Speech = Message | Code | str

_CODE_IN_PROSE = re.compile(
    r"""(?<!\w) "(?P<quoted>[^"]*)" (?!\w)
      | (?P<bare> (?<!\w) '(?:[^']|'')*' (?!\w) | \b\w+ [(\[] \S* [)\]] | (?<!\S) - (?!\S) )""",
    re.VERBOSE,
)
# A line of output that is shown on a line of its own, where every space may matter.
_OUTPUT_LINE = re.compile(r'(  [\w ]+:) +"(.*)"')
_CODE_INDENT = "    "
_SHORT_QUOTE = re.compile(r"""(?<!\w)(["'])('|(?:(?!\1).)+?)\1(?!\w)""")
_LONGEST_NAMED = 20


def spoken_prose(text: str) -> list[Speech]:
    """Quoted and indented parts become `Code`, and each line ends in a pause."""
    parts: list[Speech] = []
    for line in filter(str.strip, text.split("\n")):
        if output := _OUTPUT_LINE.fullmatch(line):
            parts += output[1], Code(output[2], exact=True) if output[2] else tr("an empty line")
        elif line.startswith(_CODE_INDENT):
            parts.append(Code(line))
        else:
            parts += _split_at_code(line.strip())
        if isinstance(parts[-1], Code) or not line.rstrip().endswith(tuple(".:?!")):
            parts.append(".")
    return parts


def spoken_line(line: Span, *, numbered: bool = True, spelt: bool = False) -> list[Speech]:
    code = Code(line.text, spelt=spelt) if line.text.strip() else tr("an empty line")
    return [tr("Line {line}:", line=line.line), code, "."] if numbered else [code, "."]


def with_symbols_named(text: str) -> str:
    """Add "(dot)" after "'.'", and the like. Screen readers skip most symbols."""

    def named(quote: re.Match[str]) -> str:
        code = quote[2]
        if len(code) > _LONGEST_NAMED or re.fullmatch(r"\w[\w ]*", code):
            return quote[0]
        words = " ".join(Code(code, exact=code.isspace(), locale=current_locale()).words)
        return quote[0] if words == code else f"{quote[0]} ({words})"

    lines = text.split("\n")
    return "\n".join(
        line if line.startswith(_CODE_INDENT) else _SHORT_QUOTE.sub(named, line) for line in lines
    )


def _split_at_code(line: str) -> Iterator[Speech]:
    position = 0
    for match in _CODE_IN_PROSE.finditer(line):
        code = match["bare"] or match["quoted"]
        yield line[position : match.start()]
        yield Code(code, exact=code.isspace()) if code else tr_in("empty quotation", "nothing")
        position = match.end()
    if rest := line[position:]:
        yield rest
