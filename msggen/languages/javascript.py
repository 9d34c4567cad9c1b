"""JavaScript, with JSX."""

import tree_sitter_javascript

from msggen.languages.treesitter import Enclosed, Lexicon, Nodes, language_from
from msggen.languages.treesitter.tables import (
    ARITHMETIC,
    COMPARING,
    DOC_COMMENT,
    REST_OF_LINE,
    SLASH_COMMENTS,
)


def _rest_of_template(depth: int) -> str:
    """A template may hold code in `${ }`, and that code may hold templates."""
    inner = [r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\"""", "[^{}`]"]
    if depth:
        inner.insert(0, f"`{_rest_of_template(depth - 1)}")
    plain = "|".join(inner)
    code = rf"\$\{{(?:{plain}|\{{(?:{plain}|\{{[^{{}}]*+\}})*+\}})*+\}}"
    return rf"(?:[^`\\$]++|\\.|{code}|\$)*+`"


# A slash divides if it follows an operand, and otherwise it starts a regular expression.
_OPERAND_END = r"""[\w$)\]"'`]"""
_BEFORE_AN_OPERAND = (
    rf"(?<!{_OPERAND_END})(?<!{_OPERAND_END} )(?<![<}}/])(?<!http:)(?<!https:)(?=/[^ >])"
    r"|(?<=[(,])|(?<=[(,=:] )|(?<=\breturn )|(?<=\breturn)|(?<=\bcase )"
)
_REGULAR_EXPRESSION = r"/(?:[^/\\\[\r\n]|\\.|\[(?:[^\]\\\r\n]|\\.){0,1000}+\])++/[a-z]*+"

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
        ... @ += -= *= /= %= **= <<= >>= >>>= &= |= ^= &&= ||= ??=""",
    # The text of JSX may hold a word such as "don't", and a web address.
    name=r"#?(?!\d)[\w$]++(?:'(?:[stdm]|re|ll|ve)(?=[\s.,!?<]))?",
    strings_in_context=f"(?=/)(?:{_BEFORE_AN_OPERAND}){_REGULAR_EXPRESSION}",
    keywords_can_be_members=True,
)

_LOOPS = "for_statement|for_in_statement|while_statement|do_statement"
_DECLARED_FUNCTIONS = "function_declaration|generator_function_declaration"
_WRITTEN_FUNCTIONS = f"{_DECLARED_FUNCTIONS}|function_expression|generator_function"
_ROUTINES = f"{_WRITTEN_FUNCTIONS}|arrow_function|method_definition"
_VARIABLES = "lexical_declaration|variable_declaration"

NODES = Nodes(
    tree_sitter_javascript.language,
    structures={
        "call": "call_expression",
        "argument": "call_expression|new_expression.arguments:arguments.*",
        "parameter": f"{_ROUTINES}.parameters.* arrow_function.parameter",
        "statement": f"""expression_statement return_statement break_statement continue_statement
            throw_statement if_statement switch_statement try_statement import_statement {_LOOPS}
            program|statement_block|switch_case|switch_default.*:{_VARIABLES}""",
        "assignment": "assignment_expression augmented_assignment_expression",
        "block": "statement_block",
        "loop": _LOOPS,
        "function": f"{_WRITTEN_FUNCTIONS} arrow_function",
        "method": "method_definition",
        "class": "class_declaration class",
        "declaration": f"{_VARIABLES} field_definition",
        "declared_name": f"""{_VARIABLES}.*.name {_ROUTINES}.parameters.*
            {_DECLARED_FUNCTIONS}|class_declaration|method_definition.name field_definition.property
            arrow_function|catch_clause.parameter for_in_statement.kind.^.left
            import_statement.*:import_clause""",
        "condition": """if_statement|while_statement|do_statement.condition.*
            for_statement.condition""",
        "heading": f"{_WRITTEN_FUNCTIONS}|method_definition|class_declaration.body",
        "body": f"{_ROUTINES}|{_LOOPS}|class_declaration|class.body",
        "then_branch": "if_statement.consequence",
        "else_branch": "if_statement.alternative.*",
        "case_branch": "switch_statement.body.*",
    },
    unsaid={
        "constructor": "method_definition.name=constructor.^",
        "field": "field_definition",
        "import": f"""import_statement {_VARIABLES}.*.value.function=require.^
            {_VARIABLES}.*.value.object.function=require.^""",
        "element": "array|object.*",
        "value": """variable_declarator|field_definition|pair.value
            assignment_expression|augmented_assignment_expression.right
            assignment_pattern|object_assignment_pattern.right""",
        "regex": "new_expression.constructor=RegExp.^.arguments.first:string|template_string",
        "except_clause": "catch_clause",
        "lambda": "arrow_function",
        "ternary": "ternary_expression",
        "calculation": f"binary_expression.{ARITHMETIC}.^",
        "comparison": f"binary_expression.{COMPARING}.^",
    },
    own_members="assignment_expression.left.object:this.^.left",
    spelt={"docstring": DOC_COMMENT, "regex": f"(?!/[*/]){LEXICON.strings_in_context}"},
    exceptions={},
    doubts={
        "function": "method_definition",
        "statement": "function_declaration class_declaration export_statement",
        "call": "new_expression",
        "assignment": "variable_declarator.value.^",
        "condition": "ternary_expression",
    },
    names=f"""{_WRITTEN_FUNCTIONS}|method_definition|class_declaration|class.name
        call_expression.function""",
    names_of_values="variable_declarator.name assignment_expression.left pair.key",
    towards_name={"member_expression": "property"},
    towards_declared={
        **dict.fromkeys(["array_pattern", "object_pattern", "rest_pattern"], "*"),
        **dict.fromkeys(["import_clause", "named_imports", "namespace_import"], "*"),
        **dict.fromkeys(["assignment_pattern", "object_assignment_pattern"], "left"),
        "pair_pattern": "value",
        "import_specifier": "last",
    },
    statement_stand_in="x;",
)

LANGUAGE = language_from("javascript", LEXICON, NODES)
