"""C++, as what it adds to C."""

from collections.abc import Mapping
from dataclasses import replace

import tree_sitter_cpp

from msggen.languages import c
from msggen.languages.treesitter import Enclosed, language_from

LEXICON = replace(
    c.LEXICON,
    strings=(
        Enclosed.between(c.STRING_PREFIX + r'R"\(', r'\)"', ")RuUL"),
        Enclosed.between(c.STRING_PREFIX + r'R"[^\s()\\]{1,16}\(', r'\)[^\s()\\"]{1,16}"', ")RuUL"),
        *c.LEXICON.strings,
    ),
    keywords=c.LEXICON.keywords.replace("restrict", "")
    + """ alignas alignof and catch char8_t char16_t char32_t class concept const_cast consteval
        constexpr constinit co_await co_return co_yield decltype delete dynamic_cast explicit export
        friend mutable namespace new noexcept not nullptr operator or private protected public
        reinterpret_cast requires static_assert static_cast template this thread_local throw try
        typeid typename using virtual wchar_t xor""",
    operators=c.LEXICON.operators + " :: .* ->* <=>",
)

_METHODS = """field_declaration_list.*:function_definition
    field_declaration_list.*:template_declaration.*:function_definition"""
_METHOD_DECLARATIONS = """field_declaration.declarator:function_declarator.declarator:{0}.^
    field_declaration.declarator.*:function_declarator.declarator:{0}.^
    field_declaration.declarator.declarator.*:function_declarator.declarator:{0}.^""".format(
    "field_identifier|operator_name"
)
_NO_CONSTRUCTORS = """function_definition.type.^ function_definition.declarator:operator_cast.^
    function_definition.declarator.declarator:destructor_name.^"""
_REGEX = "std::regex|regex"
_STRINGS = "string_literal|raw_string_literal"
# The macro in `class API Name {`.
_CLASS_MACRO = r"(?<=\bclass )[A-Z][A-Z0-9_]++(?= (?!final\b)\w)"


def _added(table: Mapping[str, str], **more: str) -> dict[str, str]:
    return {kind: f"{table.get(kind, '')} {more.get(kind, '')}" for kind in {*table, *more}}


NODES = replace(
    c.NODES,
    grammar=tree_sitter_cpp.language,
    structures=_added(
        c.NODES.structures,
        parameter="lambda_expression.declarator.parameters.*",
        statement="""for_range_loop try_statement throw_statement co_return_statement
            co_yield_statement""",
        loop="for_range_loop",
        method=_METHODS,
        declared_name="""class_specifier.body.^.name alias_declaration|namespace_definition.name
            for_range_loop|optional_parameter_declaration.declarator""",
        heading="class_specifier.body",
        body="for_range_loop|class_specifier.body",
    )
    | {
        "class": "class_specifier.body.^",
        "condition": """if_statement|while_statement.condition.value do_statement.condition.*
            for_statement.condition""",
    },
    unsaid=_added(
        c.NODES.unsaid,
        constructor=f"""{_METHODS} function_definition.declarator.declarator.name:identifier.^
            function_definition.declarator.declarator.name.name:identifier.^""",
        value="field_declaration|optional_parameter_declaration.default_value",
        regex=f"""call_expression.function={_REGEX}.^.arguments.first:{_STRINGS}
            declaration.type={_REGEX}.^.declarator.value.first:{_STRINGS}""",
        except_clause="catch_clause",
    )
    | {"lambda": "lambda_expression"},
    exceptions=_added(
        c.NODES.exceptions,
        function=_METHODS,
        constructor=_NO_CONSTRUCTORS,
        field=_METHOD_DECLARATIONS,
        value="init_declarator.value:argument_list",
    ),
    doubts=_added(
        c.NODES.doubts,
        function=f"lambda_expression {_METHODS}",
        method="""function_definition.declarator.declarator:qualified_identifier
            field_declaration.declarator:function_declarator""",
        call="new_expression init_declarator.value:argument_list",
        argument="new_expression.arguments init_declarator.value:argument_list",
    ),
    names=f"{c.NODES.names} class_specifier.name",
    towards_name={
        **c.NODES.towards_name,
        **dict.fromkeys(["qualified_identifier", "template_function", "template_method"], "name"),
        "reference_declarator": "first",
    },
    towards_declared={
        **c.NODES.towards_declared,
        **dict.fromkeys(["reference_declarator", "structured_binding_declarator"], "*"),
        "qualified_identifier": "name",
    },
    misread=f"{c.NODES.misread} function_definition.type:class_specifier.^",
    hidden=f"{c.HIDDEN}|{_CLASS_MACRO}",
)

LANGUAGE = language_from("cpp", LEXICON, NODES, record="struct")
