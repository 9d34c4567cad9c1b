"""Python 3."""

import tree_sitter_python

from msggen.languages.treesitter import Enclosed, Lexicon, Nodes, language_from
from msggen.languages.treesitter.tables import ARITHMETIC, REST_OF_LINE

_PREFIX = "(?:[rR][bBfFtT]?|[bBfFtT][rR]?|[uU])?"


def _formatted(quote: str) -> Enclosed:
    """Since Python 3.12, the code in an f-string may hold strings in the same quotes."""
    inner_string = r"""(?<=[\[(, =])[a-z]?(?:"[^"\r\n]*+"|'[^'\r\n]*+')"""
    code = rf"\{{(?:{inner_string}|[^{{}}{quote}\r\n])*+\}}"
    rest = rf"(?:\{{\{{|{code}|[^{quote}\\\r\n]|\\\r\n|\\.)*+{quote}"
    return Enclosed(f"(?:[rR][fFtT]|[fFtT][rR]?){quote}", rest)


LEXICON = Lexicon(
    comments=(Enclosed("#", REST_OF_LINE),),
    strings=(
        *(Enclosed.triple_quoted(quote, _PREFIX) for quote in "\"'"),
        *map(_formatted, "\"'"),
        *(Enclosed.quoted(quote, _PREFIX) for quote in "\"'"),
    ),
    keywords="""False None True and as assert async await break class continue def del elif else
        except finally for from global if import in is lambda nonlocal not or pass raise return try
        while with yield""",
    operators="""+ - * / // % ** @ << >> & | ^ ~ < > <= >= == != = := -> ...
        += -= *= /= //= %= **= @= <<= >>= &= |= ^=""",
    name=r"(?!\d)[\w]++",
    backslash_joins_lines=True,
)

_METHODS = """class_definition.body.*:function_definition
    class_definition.body.*:decorated_definition.definition:function_definition"""
_COMPREHENSIONS = (
    "list_comprehension|set_comprehension|dictionary_comprehension|generator_expression"
)
_PARAMETERS = "function_definition|lambda.parameters.*"
_GENERATOR_ARGUMENTS = "call.arguments:generator_expression"
_STRING = "first:string|concatenated_string"
_RE_FUNCTIONS = "attribute=compile|search|match|fullmatch|split|findall|finditer|sub|subn"

NODES = Nodes(
    tree_sitter_python.language,
    structures={
        "call": "call",
        "argument": f"call.arguments:argument_list.* {_GENERATOR_ARGUMENTS}",
        "parameter": _PARAMETERS,
        "statement": """expression_statement return_statement pass_statement break_statement
            continue_statement raise_statement assert_statement delete_statement global_statement
            nonlocal_statement import_statement import_from_statement future_import_statement
            type_alias_statement if_statement for_statement while_statement try_statement
            with_statement match_statement""",
        "assignment": "expression_statement.*:assignment.right.^ augmented_assignment",
        "block": "block",
        "loop": "for_statement while_statement",
        "function": "function_definition",
        "method": _METHODS,
        "class": "class_definition",
        "declared_name": f"""function_definition|class_definition.name {_PARAMETERS}
            assignment|for_statement|for_in_clause.left named_expression.name as_pattern.alias
            import_statement|import_from_statement.name""",
        "type": """assignment|typed_parameter|typed_default_parameter.type
            function_definition.return_type""",
        "condition": "if_statement|elif_clause|while_statement.condition",
        "heading": "function_definition|class_definition.body",
        "body": "function_definition|class_definition|for_statement|while_statement.body",
        "then_branch": "if_statement|elif_clause.consequence",
        "else_branch": "if_statement.alternative:else_clause.body",
        "case_branch": "match_statement.body.*:case_clause",
    },
    unsaid={
        "constructor": "function_definition.name=__init__.^",
        "field": "class_definition.body.*:expression_statement.*:assignment",
        "import": "import_statement import_from_statement future_import_statement",
        "element": "list|tuple|set|dictionary|expression_list.*",
        "value": """assignment|augmented_assignment.right
            keyword_argument|default_parameter|typed_default_parameter|pair|named_expression.value""",
        "docstring": f"""module.first:expression_statement.{_STRING}
            function_definition|class_definition.body.first:expression_statement.{_STRING}""",
        "regex": f"call.function.object=re.^.function.{_RE_FUNCTIONS}.^.arguments.{_STRING}",
        "comprehension": _COMPREHENSIONS,
        "except_clause": "except_clause",
        "lambda": "lambda.body.^",
        "ternary": "conditional_expression",
        "calculation": f"binary_operator.{ARITHMETIC}.^",
        "comparison": "comparison_operator",
    },
    own_members="""assignment.left.object=self.^.left
        assignment.left.*.object=self.^.left:pattern_list""",
    bare_arguments=_GENERATOR_ARGUMENTS,
    exceptions={
        "function": _METHODS,
        "parameter": f"{_PARAMETERS}:keyword_separator|positional_separator",
    },
    doubts={
        "function": f"lambda {_METHODS}",
        "statement": "function_definition class_definition elif_clause",
        "loop": "for_in_clause",
        "assignment": "named_expression",
        "condition": "if_clause conditional_expression",
    },
    names="function_definition|class_definition.name call.function",
    towards_name={"attribute": "attribute"},
    towards_declared={
        **dict.fromkeys(["pattern_list", "tuple_pattern", "list_pattern", "tuple", "list"], "*"),
        **dict.fromkeys(["list_splat_pattern", "dictionary_splat_pattern"], "*"),
        **dict.fromkeys(["typed_parameter", "as_pattern_target", "dotted_name"], "first"),
        **dict.fromkeys(["default_parameter", "typed_default_parameter"], "name"),
        "aliased_import": "alias",
    },
    scopes=f"function_definition|class_definition|lambda|{_COMPREHENSIONS}",
    plain_names=r"(?:print|exec|type(?=[(.\[]))\b",
    stand_ins={
        **dict.fromkeys(["if", "for", "while", "with", ""], "if x:"),
        **{keyword: f"{keyword} x:" for keyword in ("class", "elif", "except", "match", "case")},
        **{keyword: f"{keyword}:" for keyword in ("else", "try", "finally")},
        "def": "def x():",
    },
    blocks_go_by_indentation=True,
)

LANGUAGE = language_from("python", LEXICON, NODES)
