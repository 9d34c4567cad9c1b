"""Java."""

import tree_sitter_java

from msggen.languages.treesitter import Enclosed, Lexicon, Nodes, language_from
from msggen.languages.treesitter.tables import (
    ARITHMETIC,
    BRACED_STAND_INS,
    COMPARING,
    DOC_COMMENT,
    SLASH_COMMENTS,
)

LEXICON = Lexicon(
    comments=SLASH_COMMENTS,
    strings=(Enclosed.triple_quoted('"'), Enclosed.quoted('"'), Enclosed.quoted("'")),
    keywords="""abstract assert boolean break byte case catch char class const continue default do
        double else enum extends false final finally float for goto if implements import instanceof
        int interface long native new null package private protected public return short static
        strictfp super switch synchronized this throw throws transient true try void volatile
        while""",
    operators="""+ - * / % ++ -- << >> >>> & | ^ ~ ! && || < > <= >= == != = -> :: ? ... @
        += -= *= /= %= <<= >>= >>>= &= |= ^=""",
)

_LOOPS = "for_statement|enhanced_for_statement|while_statement|do_statement"
_METHODS = "method_declaration|constructor_declaration"
_TYPES = "class_declaration|record_declaration|interface_declaration|enum_declaration"
_VARIABLES = "local_variable_declaration|field_declaration|constant_declaration"
_STATEMENT_LISTS = "block|constructor_body|switch_block_statement_group"

NODES = Nodes(
    tree_sitter_java.language,
    structures={
        "call": "method_invocation",
        "argument": "method_invocation|object_creation_expression.arguments.*",
        "parameter": f"{_METHODS}.parameters.*",
        "statement": f"""expression_statement return_statement break_statement continue_statement
            throw_statement assert_statement yield_statement if_statement try_statement
            try_with_resources_statement synchronized_statement explicit_constructor_invocation
            {_LOOPS} {_STATEMENT_LISTS}.*:local_variable_declaration|switch_expression""",
        "assignment": "assignment_expression",
        "block": "block constructor_body",
        "loop": _LOOPS,
        "method": _METHODS,
        "class": "class_declaration",
        "record": "record_declaration",
        "declaration": _VARIABLES,
        "declared_name": f"""{_VARIABLES}.declarator method_declaration|{_TYPES}.name
            formal_parameter|catch_formal_parameter|enhanced_for_statement|enum_constant.name
            resource.name spread_parameter.*:variable_declarator lambda_expression.parameters""",
        "type": f"{_VARIABLES}|formal_parameter|method_declaration|enhanced_for_statement.type",
        "condition": """if_statement|while_statement|do_statement.condition.*
            for_statement.condition""",
        "heading": f"{_METHODS}|class_declaration.body",
        "body": f"{_METHODS}|{_LOOPS}|class_declaration.body",
        "then_branch": "if_statement.consequence",
        "else_branch": "if_statement.alternative",
        "case_branch": "switch_expression.body.*",
    },
    unsaid={
        "constructor": "constructor_declaration",
        "field": "field_declaration constant_declaration record_declaration.parameters.*",
        "import": "import_declaration",
        "element": "array_initializer.*",
        "value": "assignment_expression.right variable_declarator|resource.value",
        "regex": """method_invocation.object=Pattern.^.name=compile.^.arguments.first:string_literal
            method_invocation.name=matches|replaceAll|replaceFirst.^.arguments.first:string_literal
            """,
        "except_clause": "catch_clause",
        "lambda": "lambda_expression",
        "ternary": "ternary_expression",
        "calculation": f"binary_expression.{ARITHMETIC}.^",
        "comparison": f"binary_expression.{COMPARING}.^",
    },
    spelt={"docstring": DOC_COMMENT},
    exceptions={
        "type": f"{_VARIABLES}.declarator.dimensions.^.type formal_parameter.dimensions.^.type"
    },
    doubts={
        "method": "constructor_declaration",
        "class": "interface_declaration enum_declaration record_declaration",
        "call": "object_creation_expression explicit_constructor_invocation",
        "argument": "explicit_constructor_invocation.arguments",
        "assignment": "variable_declarator.value.^",
        "condition": "ternary_expression",
    },
    names=f"{_METHODS}|class_declaration|record_declaration|method_invocation.name",
    towards_declared={"variable_declarator": "name", "inferred_parameters": "*"},
    stand_ins=BRACED_STAND_INS | {"": ""},
    # A method starts at its heading, and not at the annotations above it.
    hidden=r"@(?!interface\b)[\w.]++(?:\((?:[^()]|\([^()]*+\))*+\))?",
)

LANGUAGE = language_from("java", LEXICON, NODES)
