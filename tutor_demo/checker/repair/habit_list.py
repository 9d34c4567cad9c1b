"""Spellings that come from C, Python, mathematics, a word processor or a fair guess at Pascal."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tutor_demo.checker.native import respelt_plainly
from tutor_demo.locales import Sentence


class Habit(NamedTuple):
    code: str
    pattern: str
    """Matched on the text from the start of a token. The group `at` narrows the place."""
    pascal: str | Callable[[str], str] | None
    """What to write in its place: a template for the match, or a function of the place's text."""
    explanation: Sentence
    repair: Sentence | None = None
    read: int | None = None
    """How many of its tokens the parser reads before it stops, where only that tells the habit."""
    after: str = ""
    """The tokens of which one must stand just before it, if that matters."""
    starts_statement: bool = False
    is_sure: bool = False
    """Whether it is the mistake even if a cheap edit would also make the text parse."""


def _as_one_name(text: str) -> str:
    name = re.sub(r"[^A-Za-z0-9_]+", "_", respelt_plainly(text)).strip("_")
    return name if name[:1].isalpha() else f"Program{name}"


def _with_commas(items: str) -> str:
    return ", ".join(item.strip() for item in re.findall(r"'[^']*'|[^']+", items))


def _as_arguments(parameters: str) -> str:
    return re.sub(r"(?i)\bvar\s+|\s*:\s*\w+", "", parameters).replace(";", ",")


_NAME = r"[a-z_]\w*"
_TYPES = "int|float|double|bool|char|long|integer|real|boolean|string"
_IN_VAR = Sentence('Declare it in the "var" section above "begin", as in "var count: integer;".')
_ONE_WORD = Sentence('A name is one word of the letters A to Z, digits and the sign "_".')
_SINGLE_QUOTES = Sentence("Pascal puts text in plain single quotes.")
_NOT_EQUAL = Sentence('Pascal writes "not equal" as "<>".')
_ONE_LINE = Sentence('A comment of one line starts with "//".')
_VALUE = r"(?:-?\w+|'.')"
_VARIABLE = rf"{_NAME}(?:\^|\.{_NAME}|\[[^\]\r\n]*\])*"
_ONE_AT_A_TIME = Sentence("Pascal gives a value to one variable at a time.")
_A_SET = Sentence('The values after "in" go in square brackets.')
_NAMED_TYPE = Sentence("The type of a parameter or of a result must be a single name.")
_NAME_IT = Sentence('Give this type a name in a "type" section, and use that name here.')
_AN_ARRAY = Sentence('Write it as "array[1..10] of integer".')

HABITS = (
    Habit("c_not_equal", r"!=|/=|~=|=!|≠", "<>", _NOT_EQUAL),
    Habit("c_equals", r"===?", "=", Sentence('Pascal compares with a single "=".')),
    Habit("equals_for_assign", r"==|<-|=:|;=|::=", ":=", Sentence('Pascal assigns with ":=".')),
    Habit("c_and", r"&&|&(?![a-z])", " and ",
          Sentence('Pascal joins conditions with the word "and".')),
    Habit("c_or", r"\|\|?", " or ", Sentence('Pascal joins conditions with the word "or".')),
    Habit("c_not", r"!(?!=)", "not ", Sentence('Pascal reverses a condition with the word "not".')),
    Habit("c_modulo", r"%", " mod ",
          Sentence('Pascal writes the remainder of a division as "mod".')),
    Habit("c_increment", r"(?<![\w\])])(?:\+\+|--)(?=\w)", None,
          Sentence('Pascal has no "++" or "--".'), Sentence('Use "inc" or "dec".'), read=0),
    Habit("c_increment", r"(?<=[\w\])])\+\+", " += 1", Sentence('Pascal has no "++".'),
          Sentence('Write "n := n + 1".')),
    Habit("c_increment", r"(?<=[\w\])])--", " -= 1", Sentence('Pascal has no "--".'),
          Sentence('Write "n := n - 1".')),
    Habit("c_comment", r"(?s)/\*([^{}]*?)\*/", r"{\1}",
          Sentence('A Pascal comment goes between "{" and "}".')),
    Habit("c_include", r"#include\b", None, Sentence('Pascal has no "#include".'),
          Sentence("Remove this line.")),
    Habit("c_comment", r"(?P<at>#|\\\\)(?![\d$]|include)[^\r\n]*", "//", _ONE_LINE),
    Habit("c_return", r"return\b(?=[ \t]+[^ \t:;])", None, Sentence('Pascal has no "return".'),
          Sentence("Assign the result to the function's name.")),
    Habit("c_for", r"for[ \t]*(?P<at>\([^\r\n]*\))", None,
          Sentence("A Pascal loop has no parentheses here."),
          Sentence('Write it as "for i := 1 to 10 do".'), read=1),
    Habit("c_declaration", rf"(?:{_TYPES})[ \t]+{_NAME}(?=[ \t]*[;,=:)])", None,
          Sentence("In Pascal the name comes first, then a colon and the type."), _IN_VAR, read=1),
    Habit("c_declaration", rf"string[ \t]+{_NAME}(?=[ \t]*[;,=:)])", None,
          Sentence("In Pascal the name comes first, then a colon and the type."), _IN_VAR, read=0),
    Habit("c_declaration", rf"(?:{_TYPES})\[\w*\]", None,
          Sentence('Pascal declares an array with the words "array" and "of".'), _AN_ARRAY, read=1),
    Habit("foreign_name", r"(?:cout|cin)(?=[ \t]*(?:<<|>>))", None,
          Sentence("This is C++, not Pascal."), Sentence('Use "writeln" or "readln".')),
    Habit("foreign_name", r"(?:def|void)(?=[ \t]+\w+[ \t]*\()", None,
          Sentence('A Pascal routine starts with "procedure" or "function".'),
          Sentence("Use one of those words."), read=0),
    Habit("else_if", r"el(?:if|sif|seif)\b", "else if",
          Sentence('Pascal writes "else if" as two words.')),
    Habit("end_word", r"end_?(?:if|while|for|case)\b", "end",
          Sentence('A block ends with only the word "end".')),
    Habit("for_step", r"(?:step|by)[ \t]+-?\w+", None,
          Sentence('A "for" loop always goes in steps of one.'),
          Sentence('Remove the step, or use a "while" loop.'), read=0),
    Habit("double_quotes", r'"([^"\'\r\n]*)["\']', r"'\1'", _SINGLE_QUOTES),
    Habit("double_quotes", r'"[^"\r\n]*"', None, _SINGLE_QUOTES,
          Sentence("Use single quotes, and write an apostrophe inside the text twice.")),
    Habit("wrong_quotes", r"[‘’“”`´]([^‘’“”`´'\r\n]*)[‘’“”`´']", r"'\1'", _SINGLE_QUOTES),
    Habit("wrong_operator", r"=>|≥|>[ \t]+=", ">=",
          Sentence('Pascal writes "greater or equal" as ">=".')),
    Habit("wrong_operator", r"=<|≤|<[ \t]+=", "<=",
          Sentence('Pascal writes "less or equal" as "<=".')),
    Habit("wrong_operator", r"<[ \t]+>|not[ \t]*=", "<>", _NOT_EQUAL),
    Habit("wrong_operator", r"×|·", "*", Sentence('Pascal multiplies with "*".')),
    Habit("wrong_operator", r"÷|\\", "/", Sentence('Pascal divides with "/" or "div".')),
    Habit("wrong_operator", r"[–−]", "-", Sentence("This dash is not the normal minus sign.")),
    Habit("wrong_operator", r"[\w)\]]+[ \t]*(?P<at>\^)[ \t]*[\d(]", None,
          Sentence('In Pascal "^" does not calculate a power.'),
          Sentence('Multiply, or use "sqr" for a square.')),
    Habit("wrong_token", r":[ \t]+=", ":=", Sentence('There is no space inside ":=".')),
    Habit("wrong_token", r"\.\.\.|…", "..", Sentence("A range has exactly two dots.")),
    Habit("wrong_token", r"->", "^.",
          Sentence('Pascal reaches a field through a pointer with "^.".')),
    Habit("wrong_brackets", r"(?:array|string)[ \t]*(?P<at>\(([^()\r\n]*)\))", r"[\2]",
          Sentence("The size of an array or a string goes in square brackets."), read=1),
    Habit("unnamed_type", r"(?:array|string)[ \t]*\[[^;)\r\n]*", None, _NAMED_TYPE, _NAME_IT,
          read=1),
    Habit("unnamed_type", r"file[ \t]+of\b[^;)\r\n]*", None, _NAMED_TYPE, _NAME_IT, read=1),
    Habit("unnamed_type", rf"(?:array|set|record|\^(?=\w)|{_VALUE}[ \t]*\.\.)[^;)\r\n]*", None,
          _NAMED_TYPE, _NAME_IT, read=0, after=":"),
    Habit("unnamed_type", r"array[ \t]+of[ \t]+array\b[^;)\r\n]*", None, _NAMED_TYPE, _NAME_IT,
          read=2),
    Habit("wrong_token", r"array[ \t]+(?P<at>of[ \t]*(\[[^\]\r\n]*\])(?:[ \t]*of\b)?)", r"\2 of",
          Sentence('The range of an array goes before "of".')),
    Habit("wrong_brackets", r"\][ \t]*\[", ", ",
          Sentence("All the ranges of an array go in one pair of brackets.")),
    Habit("wrong_brackets", rf"[\[(][ \t]*({_VALUE}[ \t]*\.\.[ \t]*{_VALUE})[ \t]*[\])](?=[ \t]*;)",
          r"\1", Sentence("A range that is used as a type has no brackets around it."),
          after="= : of"),
    Habit("wrong_token", r"string[ \t]*\[[ \t]*(?P<at>[01][ \t]*\.\.[ \t]*(\w+))", r"\2",
          Sentence("A string type has only its maximum length in the brackets.")),
    Habit("wrong_token", rf"({_NAME})[ \t]*\^(?=[ \t]*;)", r"^\1",
          Sentence('In a pointer type, "^" goes before the name.'), after="= :"),
    Habit("invalid_type", r"\([ \t]*(?:'|\d+[ \t]*,)[^)\r\n]*\)", None,
          Sentence("The values of an enumerated type are names, and cannot be numbers or text."),
          Sentence('Use names, as in "(red, green)", or a range, as in "1..3".'), read=1,
          after="= :"),
    Habit("foreign_name", r"long[ \t]+int(?:eger)?\b", "longint",
          Sentence('Pascal calls this "longint".')),
    Habit("c_declaration", rf"{_NAME}[ \t]*\[[^\]\r\n]*\](?=[ \t]*(?:,|:(?!=)|of\b))", None,
          Sentence("In Pascal the range of an array belongs to its type, and not to its name."),
          Sentence('Write it as in "marks: array[1..10] of integer".'), read=1, after="var ; ,"),
    Habit("wrong_token", r"\((?:[^()'\r\n]*;|[ \t]*var\b)[^()'\r\n]*:[ \t]*[a-z]\w*[ \t]*\)",
          _as_arguments,
          Sentence('A call has only its arguments, with commas, and with no "var" or types.')),
    Habit("extra_token", rf"(?P<at>(?:procedure|function)[ \t]+){_NAME}[ \t]*\([^:\r\n]+\)", "",
          Sentence("To call a routine, write only its name."), Sentence("Remove this word."),
          read=0, starts_statement=True),
    Habit("wrong_brackets", r"in[ \t]*(?P<at>\(([^()\r\n]*)\))", r"[\2]", _A_SET),
    Habit("wrong_brackets", rf"{_VALUE}[ \t]*\.\.[ \t]*{_VALUE}", r"[\g<0>]", _A_SET, after="in"),
    Habit("wrong_operator", rf"=[ \t]*({_VALUE}[ \t]*\.\.[ \t]*{_VALUE})", r" in [\1]",
          Sentence('Pascal uses "in" to test if a value is in a range.')),
    Habit("wrong_operator", rf"({_VARIABLE})[ \t]+not[ \t]+in[ \t]*(\[[^\]\r\n]*\]|{_NAME})",
          r"not (\1 in \2)",
          Sentence('Pascal has no "not in", so "not" goes before the whole test.'),
          after="if while until ( and or :="),
    Habit("missing_operand", r"(?:and|or)[ \t(]*(?P<at>[<>=]+)", None,
          Sentence("Each comparison needs a value on both of its sides."),
          Sentence('Repeat the variable, as in "(n > 0) and (n < 5)".')),
    Habit("wrong_operator", r"(?:y|e|et|und|dan)(?=[ \t]*\()", "and",
          Sentence('Pascal joins conditions with the word "and".'), after=")"),
    Habit("wrong_operator", r"(?:o|ou|oder|atau)(?=[ \t]*\()", "or",
          Sentence('Pascal joins conditions with the word "or".'), after=")"),
    Habit("wrong_token", rf"(?P<at>and)[ \t]+{_VARIABLE}[ \t]*:=", None,
          Sentence('"and" joins conditions, and cannot join statements.'),
          Sentence('Put ";" between the statements, and "begin" and "end" around them.'),
          is_sure=True),
    Habit("wrong_token", rf"{_NAME}(?:[ \t]*,[ \t]*{_NAME})+(?=[ \t]*:=)", None, _ONE_AT_A_TIME,
          Sentence("Write an assignment for each variable."), read=1, starts_statement=True),
    Habit("wrong_token", rf"{_NAME}[ \t]*:=[ \t]*{_NAME}[ \t]*(?P<at>:=)", None, _ONE_AT_A_TIME,
          Sentence("Write an assignment for each variable."), read=3, starts_statement=True,
          is_sure=True),
    Habit("wrong_format", r"(?::[ \t]*\d+){2}(?=[ \t]*;)", "",
          Sentence('Widths after a colon work only in "write", "writeln" and "str".'),
          Sentence("Remove them.")),
    Habit("wrong_operator", r"(mod|div)[ \t]*\([ \t]*(\w+)[ \t]*,[ \t]*(\w+)[ \t]*\)",
          r"(\2 \1 \3)",
          Sentence('Like "+", this operator goes between its two values.')),
    Habit("wrong_operator", r"\|([^|\r\n]+)\|(?!\|)", r"abs(\1)",
          Sentence('Pascal writes the absolute value with "abs".')),
    Habit("wrong_operator", r"([a-z_][a-z_0-9]*)²", r"sqr(\1)",
          Sentence('Pascal writes a square with "sqr".')),
    Habit("missing_comma", rf"'[^'\r\n]*'[ \t]+{_VARIABLE}[ \t]+'[^'\r\n]*'(?=[ \t]*[,)])",
          _with_commas, Sentence("The items of a list need commas between them."), after="( ,"),
    Habit("bad_number", r"\d{1,3}(?:[. ]\d{3}){2,}", lambda number: re.sub(r"\D", "", number),
          Sentence("A number has nothing between its groups of digits.")),
    Habit("missing_operand", r"for[ \t]+(?P<at>\d+)[ \t]+(?:down)?to\b", None,
          Sentence('A "for" loop needs a variable to count with.'),
          Sentence('Write it as in "for i := 1 to 10 do".'), read=1),
    Habit("c_for", r"for[ \t]*(?P<at>\(([^;\r\n]*:=[^;\r\n]*)\))(?=[ \t]*do\b)", r" \2 ",
          Sentence("A Pascal loop has no parentheses here."), Sentence("Remove the parentheses."),
          read=1),
    Habit("misplaced_declaration", rf"for[ \t]+(?P<at>var)[ \t]+{_NAME}", None,
          Sentence("The counter cannot be declared in the loop."), _IN_VAR, read=1),
    Habit("extra_token", r"program[ \t]+\w+[ \t]*;", "",
          Sentence("A program has one heading, before everything else."),
          Sentence("Remove this one, or move it to the top."), read=0),
    Habit("misspelt_keyword", r"down[ \t]+to\b", "downto", Sentence('"downto" is one word.')),
    Habit("misspelt_name", r"(write|read)[ \t.]+(ln)\b", r"\1\2",
          Sentence("This name is one word.")),
    Habit("bad_number", r"(?<![\w.)\]])\.(\d+)", r"0.\1",
          Sentence("A number starts with a digit.")),
    Habit("wrong_token", r"(?<=[\[,=:\s])(\d+)\.(\d+)(?=\s*[\],;])", r"\1..\2",
          Sentence("A range has two dots.")),
    Habit("bad_number", r"(?<![\w.])(\d+),(\d+)", r"\1.\2",
          Sentence("Pascal writes decimals with a point, not with a comma.")),
    # A keyboard for another language has letters where an English one has signs.
    Habit("illegal_character", r"end(?P<at>[^\x00-\x7f\s])(?=\s*\Z)", ".",
          Sentence('The last "end" of a program is followed by a dot.')),
    Habit("illegal_character", r"end(?P<at>[^\x00-\x7f\s])(?=\s+\S)", ";",
          Sentence("A semicolon is needed to separate this from what comes next.")),
    Habit("bad_name", r"(?![^;\r\n]*\b(?:uses|var|const|type|begin)\b|(?a:[a-z_]\w*)[ \t]*;)"
          r"[^;(\r\n]*[^;(\s](?=[ \t]*;)",
          _as_one_name, _ONE_WORD, after="program"),
    Habit("bad_name", rf"{_NAME}(?:-\w+)+(?=[ \t]*[:,(])", None, _ONE_WORD,
          Sentence("Join the parts into one word."), read=1),
    Habit("bad_name", rf"\d+{_NAME}(?=[ \t]*(?:[,;(]|:(?!=)))", None,
          Sentence("A name cannot start with a digit."), Sentence("Start the name with a letter."),
          read=0),
    Habit("variable_needed", r"(?:\w+(?:[ \t]*[-+*/][ \t]*\w+)+|\d+)(?=[ \t]*:=)", None,
          Sentence('The left side of ":=" gets the value, so it must be a variable.'),
          Sentence("Put the variable on the left and the calculation on the right."), read=1,
          starts_statement=True),
    Habit("variable_needed", r"for[ \t]+(?P<at>\w+[.\[][^:\r\n]*?)[ \t]*:=", None,
          Sentence('The counter of a "for" loop must be a simple variable.'),
          Sentence("Count with a simple variable."), read=2),
    Habit("misplaced_declaration", rf"(?P<at>var)\s+{_NAME}\s*[:,]", None,
          Sentence("Variables cannot be declared between statements."), _IN_VAR, read=0,
          starts_statement=True),
    Habit("misplaced_declaration", r"(?:procedure|function|const|type)(?=\s+\w+\s*[;(:=])", None,
          Sentence("Nothing can be declared between statements."),
          Sentence('Move it above "begin".'), read=0, starts_statement=True),
    Habit("misplaced_uses", r"uses(?=\s+\w+\s*[;,])", None,
          Sentence('A program has one "uses" line, before all its declarations.'),
          Sentence("List all the units together, just after the program's heading."), read=0),
)  # fmt: skip
