"""C, up to C23."""

import tree_sitter_c

from msggen.languages.treesitter import Enclosed, Lexicon, Nodes, language_from
from msggen.languages.treesitter.tables import (
    ARITHMETIC,
    BRACED_STAND_INS,
    COMPARING,
    DOC_COMMENT,
    SLASH_COMMENTS,
)

STRING_PREFIX = "(?:u8|[uUL])?"
_DIRECTIVE_NAMES = "include|define|undef|ifn?def|if|elif|else|endif|pragma|error|warning"

LEXICON = Lexicon(
    comments=SLASH_COMMENTS,
    strings=tuple(Enclosed.quoted(quote, STRING_PREFIX) for quote in "\"'"),
    keywords="""auto bool break case char const continue default do double else enum extern false
        float for goto if inline int long register restrict return short signed sizeof static struct
        switch true typedef union unsigned void volatile while _Alignas _Alignof _Atomic _Bool
        _Complex _Generic _Noreturn _Static_assert _Thread_local""",
    operators="""+ - * / % ++ -- << >> & | ^ ~ ! && || < > <= >= == != = -> ? ... # ##
        += -= *= /= %= <<= >>= &= |= ^=""",
    digit="[0-9]|'(?=[0-9a-fA-F]{2})",
    strings_in_context=r"(?:(?<=include)|(?<=include[ \t]))<[\w./+-]++>",
    directives=rf"#[ \t]*+(?:{_DIRECTIVE_NAMES})\b",
    backslash_joins_lines=True,
)

# The parser reads every branch of an #if, and takes `(void)` for no parameter.
_DIRECTIVE = r"(?m:^[ \t]*+#(?![ \t]*+define)(?:[^\n\\]++|\\ ?\n?)*+)"
HIDDEN = rf"{_DIRECTIVE}|void(?<=\(void)(?=\)\s*[{{;,)])"
LOOPS = "for_statement|while_statement|do_statement"
_SIGNATURES = "function_definition|declaration|field_declaration"
_TYPED = f"{_SIGNATURES}|parameter_declaration"
# In `const char *name`, the type is more than the `char` that the parser gives.
_PARTLY_TYPED = " ".join(
    f"{_TYPED}.{way}.^.type"
    for way in (
        "*:type_qualifier",
        "declarator:pointer_declarator|array_declarator|reference_declarator",
        "declarator:abstract_pointer_declarator|abstract_reference_declarator",
        "declarator.declarator:pointer_declarator|array_declarator|reference_declarator",
    )
)

NODES = Nodes(
    tree_sitter_c.language,
    structures={
        "call": "call_expression",
        "argument": "call_expression.arguments.*",
        "parameter": f"""{_SIGNATURES}.declarator.parameters.*
            {_SIGNATURES}.declarator.*:function_declarator.parameters.*
            {_SIGNATURES}.declarator.*:pointer_declarator.declarator.parameters.*""",
        "statement": f"""expression_statement return_statement break_statement continue_statement
            goto_statement if_statement switch_statement {LOOPS}
            compound_statement|case_statement.*:declaration""",
        "assignment": "assignment_expression",
        "block": "compound_statement",
        "loop": LOOPS,
        "function": "function_definition",
        "record": "struct_specifier.body.^",
        "declaration": "declaration field_declaration type_definition",
        "declared_name": """enumerator|preproc_def|preproc_function_def.name
            declaration|field_declaration|type_definition|parameter_declaration.declarator
            function_definition.declarator
            struct_specifier|union_specifier|enum_specifier.body.^.name""",
        "type": f"{_TYPED}.type",
        "condition": """if_statement|while_statement|do_statement.condition.*
            for_statement.condition""",
        "heading": "function_definition.body",
        "body": f"function_definition|{LOOPS}.body",
        "then_branch": "if_statement.consequence",
        "else_branch": "if_statement.alternative.*",
        "case_branch": "switch_statement.body.*:case_statement",
    },
    unsaid={
        "field": "field_declaration",
        "element": "initializer_list.*",
        "value": """assignment_expression.right
            init_declarator|initializer_pair|enumerator|preproc_def.value""",
        "regex": "call_expression.function=regcomp.^.arguments.*:string_literal",
        "ternary": "conditional_expression",
        "calculation": f"binary_expression.{ARITHMETIC}.^",
        "comparison": f"binary_expression.{COMPARING}.^",
    },
    spelt={"docstring": DOC_COMMENT, "import": r"#[ \t]*+include[ \t]*+[\w<\"]"},
    exceptions={"type": _PARTLY_TYPED},
    doubts={
        "function": "declaration.declarator:function_declarator",
        "call": "preproc_arg",
        "assignment": "init_declarator",
        "condition": "conditional_expression",
    },
    names="function_definition.declarator struct_specifier.name call_expression.function",
    towards_name={
        **dict.fromkeys(["function_declarator", "pointer_declarator"], "declarator"),
        "field_expression": "field",
    },
    towards_declared={
        **dict.fromkeys(["function_declarator", "pointer_declarator"], "declarator"),
        **dict.fromkeys(["init_declarator", "array_declarator"], "declarator"),
        **dict.fromkeys(["parenthesized_declarator", "field_designator"], "*"),
    },
    # The parser takes a macro with a block after it for a function.
    misread="""compound_statement|case_statement.*:function_definition.declarator
        function_definition.declarator:identifier|parenthesized_declarator""",
    stand_ins=BRACED_STAND_INS | dict.fromkeys(["struct", "union"], "struct x"),
    hidden=HIDDEN,
)

LANGUAGE = language_from("c", LEXICON, NODES, record="struct")
