"""Spellings that come from C, Python, mathematics or a word processor."""

from typing import NamedTuple


class Habit(NamedTuple):
    code: str
    pattern: str
    """Matched on the text from the start of a token. The group `at` narrows the place."""
    pascal: str | None
    """A template for what to write in its place."""
    explanation: str
    repair: str | None = None
    read: int | None = None
    """How many of its tokens the parser reads before it stops, where only that tells the habit."""


_NAME = r"[a-z_]\w*"
_TYPES = "int|float|double|bool|char|long|integer|real|boolean|string"
_IN_VAR = 'Declare it in the "var" section above "begin", as in "var count: integer;".'
_ONE_WORD = "A name is one word of the letters A to Z, digits and underscores."
_SINGLE_QUOTES = "Pascal puts text in plain single quotes."
_NOT_EQUAL = 'Pascal writes "not equal" as "<>".'
_ONE_LINE = 'A comment of one line starts with "//".'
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
    Habit("unnamed_type", r"(?:array|string)[ \t]*\[[^;)\r\n]*", None,
          "A parameter's or a result's type must be a single name.",
          'Give this type a name in a "type" section, and use that name here.', read=1),
    Habit("misspelt_keyword", r"down[ \t]+to\b", "downto", '"downto" is one word.'),
    Habit("misspelt_name", r"(write|read)[ \t.]+(ln)\b", r"\1\2", "This name is one word."),
    Habit("bad_number", r"(?<![\w.)\]])\.(\d+)", r"0.\1", "A number starts with a digit."),
    Habit("bad_number", r"(?<![\w.])(\d+),(\d+)", r"\1.\2", "Pascal writes decimals with a point."),
    Habit("bad_name", r"(?<=program )\w+(?:[ \t-]+\w+)+(?=[ \t]*;)", None, _ONE_WORD,
          "Join the parts into one word.", read=1),
    Habit("bad_name", rf"{_NAME}(?:-\w+)+(?=[ \t]*[:,(])", None, _ONE_WORD,
          "Join the parts into one word.", read=1),
    Habit("bad_name", rf"\d+{_NAME}(?=[ \t]*(?:[,;(]|:(?!=)))", None,
          "A name cannot start with a digit.", "Start the name with a letter.", read=0),
    Habit("variable_needed", r"\w+(?:[ \t]*[-+*/][ \t]*\w+)+(?=[ \t]*:=)", None,
          'What stands before ":=" gets the value, so it must be a variable.',
          "Put the variable on the left and the calculation on the right.", read=1),
    Habit("variable_needed", r"for[ \t]+(?P<at>\w+[.\[][^:\r\n]*?)[ \t]*:=", None,
          'The counter of a "for" loop must be a plain variable.', "Count with one.", read=2),
    Habit("misplaced_declaration", rf"(?P<at>var)\s+{_NAME}\s*[:,]", None,
          "Variables cannot be declared among the statements.", _IN_VAR, read=0),
    Habit("misplaced_declaration", r"(?:procedure|function|const|type)(?=\s+\w+\s*[;(:=])", None,
          "Nothing can be declared among the statements.", 'Move it above "begin".', read=0),
    Habit("misplaced_uses", r"uses(?=\s+\w+\s*[;,])", None,
          'A program has one "uses" line, before all its declarations.',
          "Name all the units once, just after the program's heading.", read=0),
)  # fmt: skip
