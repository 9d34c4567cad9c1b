"""Spellings that come from C, Python, mathematics, a word processor or a fair guess at Pascal."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tutor_demo.checker.native import FOREIGN_TYPES, respelt_plainly
from tutor_demo.locales import Sentence


class Habit(NamedTuple):
    code: str
    pattern: str
    """Matched on the text from the start of a token. The group `at` narrows the place."""
    pascal: str | Callable[[str], str] | None
    """What to write in its place: a template for the match, or a function of the place's text."""
    explanation: Sentence
    repair: Sentence | None = None
    """Its `{code}` is the example or, with none, the Pascal."""
    example: str | Callable[[str], str] | None = None
    """Code to show in the advice, made from the student's own text as `pascal` is."""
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


def _as_declaration(text: str) -> str:
    type_name, name = text.split()
    return f"{name}: {FOREIGN_TYPES.get(type_name.lower(), type_name)}"


def _as_range(size: str) -> str:
    return size if ".." in size else f"1..{size.strip() or 10}"


def _as_array(text: str) -> str:
    """From `real[3]` or `marks[3]`."""
    name, size = (part.strip() for part in text[:-1].split("[", 1))
    array = f"array[{', '.join(map(_as_range, size.split(',')))}] of"
    if re.fullmatch(_TYPES, name.lower()):
        return f"{array} {FOREIGN_TYPES.get(name.lower(), name)}"
    return f"{name}: {array} ..."


def _as_loop(heading: str) -> str:
    """From `(i = 0; i < n; i++)`."""
    parts = re.search(r"(\w+) *:?= *([^;]+); *\1 *([<>])(=?) *([^;]+); *\W*\1\W*\)", heading)
    if not parts:
        return "for ... := ... to ... do"
    counter, first, sign, reaches, last = parts.groups()
    word, short = ("to", " - 1") if sign == "<" else ("downto", " + 1")
    return f"for {counter} := {first} {word} {last}{'' if reaches else short} do"


_NAME = r"[a-z_]\w*"
_TYPES = "int|float|double|bool|char|long|integer|real|boolean"
_IN_VAR = Sentence('Declare it in the "var" section above "begin".')
_AS_IN = Sentence("Write it as in {code}.")
_WRITE = Sentence("Write {code}.")
_NO_STEP_SIGNS = Sentence('Pascal has no "++" or "--".')
_APART = Sentence("Remove these signs, and write {code} as a separate statement.")
_NAME_FIRST = Sentence("In Pascal the name comes first, then a colon and the type.")
UNTIL_ADVICE = Sentence(
    'Use "repeat" and "until". After "until", write the condition that ends the loop.'
)
_ONE_WORD = Sentence('A name is one word of the letters A to Z, digits and the sign "_".')
_SINGLE_QUOTES = Sentence("Pascal puts text in plain single quotes.")
_NOT_EQUAL = Sentence('Pascal writes "not equal" as "<>".')
_TIMES = Sentence('Pascal multiplies with "*".')
_NOT_HERE = Sentence("Nothing can be declared between statements.")
_ONE_LINE = Sentence('A comment of one line starts with "//".')
_VALUE = r"(?:-?\w+|'.')"
_VARIABLE = rf"{_NAME}(?:\^|\.{_NAME}|\[[^\]\r\n]*\])*"
_TYPE_FIRST = rf"(?:{_TYPES}|string)[ \t]+{_NAME}(?=[ \t]*[;,=:)])"
_ONE_AT_A_TIME = Sentence("Pascal gives a value to one variable at a time.")
_A_SET = Sentence('The values after "in" go in square brackets.')
_NAMED_TYPE = Sentence("The type of a parameter or of a result must be a single name.")
_NAME_IT = Sentence('Give this type a name in a "type" section, and use that name here.')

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
    Habit("wrong_operator", r"(\d[\d.]*)%(?![ \t]*[\w(])", r"(\1 / 100)",
          Sentence('Pascal has no "%" for a percentage.')),
    Habit("wrong_operator", r"[<>]=?(?=[ \t]*\w+[ \t]*:)", None,
          Sentence('A choice of a "case" must be a constant.'),
          Sentence('Use a constant or a range, such as 1..9, or use "if".'), after="of ;",
          is_sure=True),
    Habit("c_increment", rf"({_VARIABLE})(?P<at>[ \t]*([+-])\3)", r" := \1 \3 1", _NO_STEP_SIGNS,
          _WRITE, r"\1 := \1 \3 1", starts_statement=True),
    Habit("c_increment", rf"([+-])\1({_VARIABLE})", r"\2 := \2 \1 1", _NO_STEP_SIGNS, _WRITE,
          starts_statement=True),
    Habit("c_increment", rf"({_VARIABLE})(?P<at>([+-])\3)", None, _NO_STEP_SIGNS, _APART,
          r"\1 := \1 \3 1"),
    Habit("c_comment", r"(?s)/\*([^{}]*?)\*/", r"{\1}",
          Sentence('A Pascal comment goes between "{" and "}".')),
    Habit("c_include", r"#include\b", None, Sentence('Pascal has no "#include".'),
          Sentence("Remove this line.")),
    Habit("c_comment", r"(?P<at>#|\\\\)(?![\d$]|include)[^\r\n]*", "//", _ONE_LINE),
    Habit("c_return", r"return\b(?=[ \t]+[^ \t:;])", None, Sentence('Pascal has no "return".'),
          Sentence("In a function, assign the result to its name. Anywhere else, remove this.")),
    Habit("c_for", r"for[ \t]*(?P<at>\([^\r\n]*\))", None,
          Sentence("A Pascal loop has no parentheses here."), _AS_IN, _as_loop, read=1),
    Habit("wrong_token", r"(?s)(?P<at>do)\s(?:(?!\bdo\b).)*\bwhile\b(?:(?!\bdo\b)[^;\r\n])*;",
          None, Sentence('A Pascal loop cannot start with "do".'), UNTIL_ADVICE, read=0,
          starts_statement=True),
    Habit("wrong_brackets", r"\)\s*(?P<at>\{)[ \t]*[\r\n][^{}]*;\s*\}", None,
          Sentence("In Pascal, braces make a comment. They do not group statements."),
          Sentence('Write "then" or "do" after the condition, and use "begin" and "end".'), read=1,
          is_sure=True),
    Habit("c_declaration", _TYPE_FIRST, None, _NOT_HERE,
          Sentence('Declare it in the "var" section above "begin", as in {code}.'), _as_declaration,
          starts_statement=True),
    Habit("c_declaration", _TYPE_FIRST, None, _NAME_FIRST, _AS_IN, _as_declaration,
          after="var ; , ("),
    Habit("c_declaration", rf"(?:{_TYPES})\[\w*\]", _as_array,
          Sentence('Pascal declares an array with the words "array" and "of".'), read=1,
          after=": of ="),
    Habit("wrong_token", r"array[ \t]*\[(?P<at>\d+)\]", _as_range,
          Sentence("An array needs its first and its last index."), read=3),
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
          Sentence('Remove the step. Count down with "downto", and in other steps with "while".'),
          read=0),
    Habit("double_quotes", r'"([^"\'\r\n]*)["\']', r"'\1'", _SINGLE_QUOTES),
    Habit("double_quotes", r'"[^"\r\n]*"', None, _SINGLE_QUOTES,
          Sentence("Use single quotes, and write an apostrophe inside the text twice.")),
    Habit("double_quotes", r"'([^\"'\r\n]*)\"(?=[ \t]*[,);])", r"'\1'", _SINGLE_QUOTES),
    Habit("wrong_quotes", r"[‘’“”`´]([^‘’“”`´'\r\n]*)[‘’“”`´']", r"'\1'", _SINGLE_QUOTES),
    Habit("wrong_operator", r"=>|≥|>[ \t]+=", ">=",
          Sentence('Pascal writes "greater or equal" as ">=".')),
    Habit("wrong_operator", r"=<|≤|<[ \t]+=", "<=",
          Sentence('Pascal writes "less or equal" as "<=".')),
    Habit("wrong_operator", r"<[ \t]+>|not[ \t]*=", "<>", _NOT_EQUAL),
    Habit("wrong_operator", r"×|·", "*", _TIMES),
    Habit("wrong_operator", r"x(?=\d+\b|[ \t]+\w|[ \t]*\()", "*", _TIMES, read=0),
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
    Habit("unnamed_type", r"\^[ \t]*(?P<at>array|record|set)\b", None,
          Sentence('The type after "^" must be a single name.'), _NAME_IT, read=1, is_sure=True),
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
          Sentence('Use names with no quotes, or a range, as in "1..3".'), read=1,
          after="= :"),
    Habit("foreign_name", r"long[ \t]+int(?:eger)?\b", "longint",
          Sentence('Pascal calls this "longint".')),
    Habit("c_declaration", rf"{_NAME}[ \t]*\[[^\]\r\n]*\](?=[ \t]*(?:,|:(?!=)|of\b))", None,
          Sentence("In Pascal the range of an array belongs to its type, and not to its name."),
          _AS_IN, _as_array, read=1, after="var ; ,"),
    Habit("wrong_token", r"\((?:[^()'\r\n]*;|[ \t]*var\b)[^()'\r\n]*:[ \t]*[a-z]\w*[ \t]*\)",
          _as_arguments,
          Sentence('A call has only its arguments, with commas, and with no "var" or types.')),
    Habit("extra_token", rf"(?P<at>procedure|function)[ \t]+{_NAME}[ \t]*\([^:\r\n]+\)", "",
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
          Sentence("Repeat the variable before this sign.")),
    Habit("extra_token", r"(?:and|or)[ \t(]*(?P<at>if|while)\b", "",
          Sentence("This word is written only once, before the whole condition."),
          Sentence("Remove this word.")),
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
          Sentence('Put a variable and ":=" before this number.'), read=1),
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
    Habit("illegal_character", r"end(?P<at>[^\x00-\x7f\s])(?=\s+\w)", ";",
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
          _NOT_HERE, Sentence('Move it above "begin".'), read=0, starts_statement=True),
    Habit("misplaced_uses", r"uses(?=\s+\w+\s*[;,])", None,
          Sentence('A program has one "uses" line, before all its declarations.'),
          Sentence("List all the units together, just after the program's heading."), read=0),
)  # fmt: skip
