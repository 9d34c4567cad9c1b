"""JavaScript, with JSX."""

import tree_sitter_javascript

from msggen.languages.slashes_and_tags import REGULAR_EXPRESSION, read_slashes_and_tags
from msggen.languages.treesitter import Enclosed, Grammar, Lexicon, language_from
from msggen.languages.treesitter.tables import DOC_COMMENT, QUERIES, REST_OF_LINE, SLASH_COMMENTS

# After these signs a slash never divides. Elsewhere, the tokens before it decide.
_SIGN = r"[(\[,=:?&|]"
_SURE_REGEX = rf"(?=/)(?:(?<={_SIGN})|(?<={_SIGN}[ !])|(?<=\breturn)){REGULAR_EXPRESSION}"


def _rest_of_template(depth: int) -> str:
    """A template may hold code in `${ }`, and that code may hold templates."""
    inner = [
        r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\"""",
        rf"[(,]\s*+(?!/[/*]){REGULAR_EXPRESSION}",
        "[^{}`]",
    ]
    if depth:
        inner.insert(0, f"`{_rest_of_template(depth - 1)}")
    plain = "|".join(inner)
    code = rf"\$\{{(?:{plain}|\{{(?:{plain}|\{{[^{{}}]*+\}})*+\}})*+\}}"
    return rf"(?:[^`\\$]++|\\.|{code}|\$)*+`"


LEXICON = Lexicon(
    comments=(
        Enclosed("(?<!http:)(?<!https:)//", REST_OF_LINE),
        SLASH_COMMENTS[1],
        Enclosed(r"\A#!", REST_OF_LINE),
    ),
    strings=(Enclosed.quoted('"'), Enclosed.quoted("'"), Enclosed("`", _rest_of_template(2))),
    keywords="""async await break case catch class const continue debugger default delete do else
        export extends false finally for function if import in instanceof let new null of return
        static super switch this throw true try typeof var void while with yield""",
    operators="""+ - * / % ** ++ -- << >> >>> & | ^ ~ ! && || ?? ?. < > <= >= == != === !== = => ?
        ... @ += -= *= /= %= **= <<= >>= >>>= &= |= ^= &&= ||= ??= </ />""",
    # Even in broken JSX, "don't" and `aria-label` are words, and a web address is no comment.
    name=r"#?(?!\d)[\w$]++(?:'(?:[stdm]|re|ll|ve)(?=[\s.,!?<])|(?:-[\w]++){1,9}+(?==[\"'{]))?",
    strings_in_context=_SURE_REGEX,
    keywords_can_be_members=True,
    rules=(read_slashes_and_tags,),
)

GRAMMAR = Grammar(
    tree_sitter_javascript.language,
    [QUERIES / "ecmascript.scm", QUERIES / "javascript.scm"],
    spelt={"docstring": DOC_COMMENT},
    statement_stand_in="x;",
)

LANGUAGE = language_from("javascript", LEXICON, GRAMMAR)
