"""Spellings that come from C, Python, mathematics, a word processor or a fair guess at Pascal."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple


class Habit(NamedTuple):
    code: str
    pattern: str
    """Matched on the text from the start of a token. The group `at` narrows the place."""
    pascal: str | Callable[[str], str] | None
    """What to write in its place: a template for the match, or a function of the place's text."""
    explanation: str
    repair: str | None = None
    read: int | None = None
    """How many of its tokens the parser reads before it stops, where only that tells the habit."""
    after: str = ""
    """The tokens of which one must stand just before it, if that matters."""
    starts_statement: bool = False
    is_sure: bool = False
    """Whether it is the mistake even if a cheap edit would also make the text parse."""


def without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def _as_one_name(text: str) -> str:
    name = re.sub(r"[^A-Za-z0-9_]+", "_", without_accents(text)).strip("_")
    return name if name[:1].isalpha() else f"Program{name}"


def _with_commas(items: str) -> str:
    return ", ".join(item.strip() for item in re.findall(r"'[^']*'|[^']+", items))


def _as_arguments(parameters: str) -> str:
    return re.sub(r"(?i)\bvar\s+|\s*:\s*\w+", "", parameters).replace(";", ",")


_NAME = r"[a-z_]\w*"
_TYPES = "int|float|double|bool|char|long|integer|real|boolean|string"
_IN_VAR = 'Declare it in the "var" section above "begin", as in "var count: integer;".'
_ONE_WORD = "A name is one word of the letters A to Z, digits and underscores."
_SINGLE_QUOTES = "Pascal puts text in plain single quotes."
_NOT_EQUAL = 'Pascal writes "not equal" as "<>".'
_ONE_LINE = 'A comment of one line starts with "//".'
_VALUE = r"(?:-?\w+|'.')"
_VARIABLE = rf"{_NAME}(?:\^|\.{_NAME}|\[[^\]\r\n]*\])*"
_ONE_AT_A_TIME = "Pascal gives a value to one variable at a time."
_A_SET = 'The values after "in" stand in square brackets.'
_NAMED_TYPE = "A parameter's or a result's type must be a single name."
_NAME_IT = 'Give this type a name in a "type" section, and use that name here.'
_AN_ARRAY = 'Write it as "array[1..10] of integer".'

HABITS = (
    Habit("c_not_equal", r"!=|/=|~=|=!|≠", "<>", _NOT_EQUAL),
    Habit("c_equals", r"===?", "=", 'Pascal compares with a single "=".'),
    Habit("equals_for_assign", r"==|<-|=:|;=|::=", ":=", 'Pascal assigns with ":=".'),
    Habit("c_and", r"&&|&(?![a-z])", " and ", 'Pascal joins conditions with the word "and".'),
    Habit("c_or", r"\|\|?", " or ", 'Pascal joins conditions with the word "or".'),
    Habit("c_not", r"!(?!=)", "not ", 'Pascal reverses a condition with the word "not".'),
    Habit("c_modulo", r"%", " mod ", 'Pascal writes the remainder of a division as "mod".'),
    Habit("c_increment", r"(?<![\w\])])(?:\+\+|--)(?=\w)", None, 'Pascal has no "++" or "--".',
          'Use "inc" or "dec".', read=0),
    Habit("c_increment", r"(?<=[\w\])])\+\+", " += 1", 'Pascal has no "++".',
          'Write "n := n + 1".'),
    Habit("c_increment", r"(?<=[\w\])])--", " -= 1", 'Pascal has no "--".',
          'Write "n := n - 1".'),
    Habit("c_comment", r"(?s)/\*([^{}]*?)\*/", r"{\1}", "A Pascal comment stands between braces."),
    Habit("c_include", r"#include\b", None, 'Pascal has no "#include".', "Remove this line."),
    Habit("c_comment", r"(?P<at>#|\\\\)(?![\d$]|include)[^\r\n]*", "//", _ONE_LINE),
    Habit("c_return", r"return\b(?=[ \t]+[^ \t:;])", None, 'Pascal has no "return".',
          "Assign the result to the function's name."),
    Habit("c_for", r"for[ \t]*(?P<at>\([^\r\n]*\))", None, "A Pascal loop has no parentheses here.",
          'Write it as "for i := 1 to 10 do".', read=1),
    Habit("c_declaration", rf"(?:{_TYPES})[ \t]+{_NAME}(?=[ \t]*[;,=:)])", None,
          "In Pascal the name comes first, then a colon and the type.", _IN_VAR, read=1),
    Habit("c_declaration", rf"string[ \t]+{_NAME}(?=[ \t]*[;,=:)])", None,
          "In Pascal the name comes first, then a colon and the type.", _IN_VAR, read=0),
    Habit("c_declaration", rf"(?:{_TYPES})\[\w*\]", None, "Pascal declares an array in words.",
          _AN_ARRAY, read=1),
    Habit("foreign_name", r"(?:cout|cin)(?=[ \t]*(?:<<|>>))", None, "This is C++, not Pascal.",
          'Use "writeln" or "readln".'),
    Habit("foreign_name", r"(?:def|void)(?=[ \t]+\w+[ \t]*\()", None,
          'A Pascal routine starts with "procedure" or "function".', "Use one of those.", read=0),
    Habit("else_if", r"el(?:if|sif|seif)\b", "else if", 'Pascal writes "else if" as two words.'),
    Habit("end_word", r"end_?(?:if|while|for|case)\b", "end", 'A block ends with plain "end".'),
    Habit("for_step", r"(?:step|by)[ \t]+-?\w+", None, 'A "for" loop always goes in steps of one.',
          'Remove the step, or use a "while" loop.', read=0),
    Habit("double_quotes", r'"([^"\'\r\n]*)["\']', r"'\1'", _SINGLE_QUOTES),
    Habit("double_quotes", r'"[^"\r\n]*"', None, _SINGLE_QUOTES,
          "Use single quotes, and write an apostrophe inside the text twice."),
    Habit("wrong_quotes", r"[‘’“”`´]([^‘’“”`´'\r\n]*)[‘’“”`´']", r"'\1'", _SINGLE_QUOTES),
    Habit("wrong_operator", r"=>|≥|>[ \t]+=", ">=", 'Pascal writes "at least" as ">=".'),
    Habit("wrong_operator", r"=<|≤|<[ \t]+=", "<=", 'Pascal writes "at most" as "<=".'),
    Habit("wrong_operator", r"<[ \t]+>|not[ \t]*=", "<>", _NOT_EQUAL),
    Habit("wrong_operator", r"×|·", "*", 'Pascal multiplies with "*".'),
    Habit("wrong_operator", r"÷|\\", "/", 'Pascal divides with "/" or "div".'),
    Habit("wrong_operator", r"[–−]", "-", "This dash is not the plain minus sign."),
    Habit("wrong_operator", r"[\w)\]]+[ \t]*(?P<at>\^)[ \t]*[\d(]", None,
          'In Pascal "^" does not raise to a power.', 'Multiply, or use "sqr" for a square.'),
    Habit("wrong_token", r":[ \t]+=", ":=", 'There is no space inside ":=".'),
    Habit("wrong_token", r"\.\.\.|…", "..", "A range has exactly two dots."),
    Habit("wrong_token", r"->", "^.", 'Pascal reaches a field through a pointer with "^.".'),
    Habit("wrong_brackets", r"(?:array|string)[ \t]*(?P<at>\(([^()\r\n]*)\))", r"[\2]",
          "The size of an array or a string stands in square brackets.", read=1),
    Habit("unnamed_type", r"(?:array|string)[ \t]*\[[^;)\r\n]*", None, _NAMED_TYPE, _NAME_IT,
          read=1),
    Habit("unnamed_type", r"file[ \t]+of\b[^;)\r\n]*", None, _NAMED_TYPE, _NAME_IT, read=1),
    Habit("unnamed_type", rf"(?:array|set|record|\^(?=\w)|{_VALUE}[ \t]*\.\.)[^;)\r\n]*", None,
          _NAMED_TYPE, _NAME_IT, read=0, after=":"),
    Habit("unnamed_type", r"array[ \t]+of[ \t]+array\b[^;)\r\n]*", None, _NAMED_TYPE, _NAME_IT,
          read=2),
    Habit("wrong_token", r"array[ \t]+(?P<at>of[ \t]*(\[[^\]\r\n]*\])(?:[ \t]*of\b)?)", r"\2 of",
          'The range of an array stands before "of".'),
    Habit("wrong_brackets", r"\][ \t]*\[", ", ",
          "The ranges of an array share one pair of brackets."),
    Habit("wrong_brackets", rf"[\[(][ \t]*({_VALUE}[ \t]*\.\.[ \t]*{_VALUE})[ \t]*[\])](?=[ \t]*;)",
          r"\1", "A range that is a type by itself has no brackets round it.", after="= : of"),
    Habit("wrong_token", r"string[ \t]*\[[ \t]*(?P<at>[01][ \t]*\.\.[ \t]*(\w+))", r"\2",
          "A string type has only its greatest length in the brackets."),
    Habit("wrong_token", rf"({_NAME})[ \t]*\^(?=[ \t]*;)", r"^\1",
          'In a pointer type, "^" stands before the name.', after="= :"),
    Habit("invalid_type", r"\([ \t]*(?:'|\d+[ \t]*,)[^)\r\n]*\)", None,
          "The values of an enumerated type are names, and cannot be numbers or text.",
          'Use names, as in "(red, green)", or a range, as in "1..3".', read=1, after="= :"),
    Habit("foreign_name", r"long[ \t]+int(?:eger)?\b", "longint", 'Pascal calls this "longint".'),
    Habit("c_declaration", rf"{_NAME}[ \t]*\[[^\]\r\n]*\](?=[ \t]*(?:,|:(?!=)|of\b))", None,
          "In Pascal the range of an array belongs to its type, and not to its name.",
          'Write it as in "marks: array[1..10] of integer".', read=1, after="var ; ,"),
    Habit("wrong_token", r"\((?:[^()'\r\n]*;|[ \t]*var\b)[^()'\r\n]*:[ \t]*[a-z]\w*[ \t]*\)",
          _as_arguments,
          'A call lists only its arguments, with commas, and with no "var" or types.'),
    Habit("extra_token", rf"(?P<at>(?:procedure|function)[ \t]+){_NAME}[ \t]*\([^:\r\n]+\)", "",
          "A routine is called by its name alone.", "Remove this word.", read=0,
          starts_statement=True),
    Habit("wrong_brackets", r"in[ \t]*(?P<at>\(([^()\r\n]*)\))", r"[\2]", _A_SET),
    Habit("wrong_brackets", rf"{_VALUE}[ \t]*\.\.[ \t]*{_VALUE}", r"[\g<0>]", _A_SET, after="in"),
    Habit("wrong_operator", rf"=[ \t]*({_VALUE}[ \t]*\.\.[ \t]*{_VALUE})", r" in [\1]",
          'Pascal tests a value against a range with "in".'),
    Habit("wrong_operator", rf"({_VARIABLE})[ \t]+not[ \t]+in[ \t]*(\[[^\]\r\n]*\]|{_NAME})",
          r"not (\1 in \2)", 'Pascal has no "not in", so "not" goes before the whole test.',
          after="if while until ( and or :="),
    Habit("missing_operand", r"(?:and|or)[ \t(]*(?P<at>[<>=]+)", None,
          "Each comparison needs a value on both of its sides.",
          'Repeat the variable, as in "(n > 0) and (n < 5)".'),
    Habit("wrong_operator", r"(?:y|e|et|und|dan)(?=[ \t]*\()", "and",
          'Pascal joins conditions with the word "and".', after=")"),
    Habit("wrong_operator", r"(?:o|ou|oder|atau)(?=[ \t]*\()", "or",
          'Pascal joins conditions with the word "or".', after=")"),
    Habit("wrong_token", rf"(?P<at>and)[ \t]+{_VARIABLE}[ \t]*:=", None,
          '"and" joins conditions, and cannot join statements.',
          'Put ";" between the statements, and "begin" and "end" round them.', is_sure=True),
    Habit("wrong_token", rf"{_NAME}(?:[ \t]*,[ \t]*{_NAME})+(?=[ \t]*:=)", None, _ONE_AT_A_TIME,
          "Write an assignment for each variable.", read=1, starts_statement=True),
    Habit("wrong_token", rf"{_NAME}[ \t]*:=[ \t]*{_NAME}[ \t]*(?P<at>:=)", None, _ONE_AT_A_TIME,
          "Write an assignment for each variable.", read=3, starts_statement=True, is_sure=True),
    Habit("wrong_format", r"(?::[ \t]*\d+){2}(?=[ \t]*;)", "",
          'Widths after a colon work only in "write", "writeln" and "str".', "Remove them."),
    Habit("wrong_operator", r"(mod|div)[ \t]*\([ \t]*(\w+)[ \t]*,[ \t]*(\w+)[ \t]*\)",
          r"(\2 \1 \3)",
          'Like "+", this operator stands between its two values.'),
    Habit("wrong_operator", r"\|([^|\r\n]+)\|(?!\|)", r"abs(\1)",
          'Pascal writes the absolute value with "abs".'),
    Habit("wrong_operator", r"([a-z_][a-z_0-9]*)²", r"sqr(\1)",
          'Pascal writes a square with "sqr".'),
    Habit("missing_comma", rf"'[^'\r\n]*'[ \t]+{_VARIABLE}[ \t]+'[^'\r\n]*'(?=[ \t]*[,)])",
          _with_commas, "The items of a list need commas between them.", after="( ,"),
    Habit("bad_number", r"\d{1,3}(?:[. ]\d{3}){2,}", lambda number: re.sub(r"\D", "", number),
          "A number has nothing between its groups of digits."),
    Habit("missing_operand", r"for[ \t]+(?P<at>\d+)[ \t]+(?:down)?to\b", None,
          'A "for" loop needs a variable to count with.', 'Write it as in "for i := 1 to 10 do".',
          read=1),
    Habit("c_for", r"for[ \t]*(?P<at>\(([^;\r\n]*:=[^;\r\n]*)\))(?=[ \t]*do\b)", r" \2 ",
          "A Pascal loop has no parentheses here.", "Remove the parentheses.", read=1),
    Habit("misplaced_declaration", rf"for[ \t]+(?P<at>var)[ \t]+{_NAME}", None,
          "The counter cannot be declared in the loop.", _IN_VAR, read=1),
    Habit("extra_token", r"program[ \t]+\w+[ \t]*;", "",
          "A program has one heading, before all else.",
          "Remove this one, or move it to the top.", read=0),
    Habit("misspelt_keyword", r"down[ \t]+to\b", "downto", '"downto" is one word.'),
    Habit("misspelt_name", r"(write|read)[ \t.]+(ln)\b", r"\1\2", "This name is one word."),
    Habit("bad_number", r"(?<![\w.)\]])\.(\d+)", r"0.\1", "A number starts with a digit."),
    Habit("wrong_token", r"(?<=[\[,=:\s])(\d+)\.(\d+)(?=\s*[\],;])", r"\1..\2",
          "A range has two dots."),
    Habit("bad_number", r"(?<![\w.])(\d+),(\d+)", r"\1.\2", "Pascal writes decimals with a point."),
    Habit("bad_name", r"(?![^;\r\n]*\b(?:uses|var|const|type|begin)\b|(?a:[a-z_]\w*)[ \t]*;)"
          r"[^;(\r\n]*[^;(\s](?=[ \t]*;)",
          _as_one_name, _ONE_WORD, after="program"),
    Habit("bad_name", rf"{_NAME}(?:-\w+)+(?=[ \t]*[:,(])", None, _ONE_WORD,
          "Join the parts into one word.", read=1),
    Habit("bad_name", rf"\d+{_NAME}(?=[ \t]*(?:[,;(]|:(?!=)))", None,
          "A name cannot start with a digit.", "Start the name with a letter.", read=0),
    Habit("variable_needed", r"(?:\w+(?:[ \t]*[-+*/][ \t]*\w+)+|\d+)(?=[ \t]*:=)", None,
          'What stands before ":=" gets the value, so it must be a variable.',
          "Put the variable on the left and the calculation on the right.", read=1,
          starts_statement=True),
    Habit("variable_needed", r"for[ \t]+(?P<at>\w+[.\[][^:\r\n]*?)[ \t]*:=", None,
          'The counter of a "for" loop must be a plain variable.', "Count with one.", read=2),
    Habit("misplaced_declaration", rf"(?P<at>var)\s+{_NAME}\s*[:,]", None,
          "Variables cannot be declared among the statements.", _IN_VAR, read=0,
          starts_statement=True),
    Habit("misplaced_declaration", r"(?:procedure|function|const|type)(?=\s+\w+\s*[;(:=])", None,
          "Nothing can be declared among the statements.", 'Move it above "begin".', read=0,
          starts_statement=True),
    Habit("misplaced_uses", r"uses(?=\s+\w+\s*[;,])", None,
          'A program has one "uses" line, before all its declarations.',
          "Name all the units once, just after the program's heading.", read=0),
)  # fmt: skip
