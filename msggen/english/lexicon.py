"""The English words for nouns, symbols and relations.

Alternatives are parted by commas, and the first is the one that is said. A word with a ~ has that
sense only if no plain sense fits.
"""

from itertools import product


def _sided(sides: str, things: str) -> str:
    return ", ".join(
        f"{side} {thing}" for side, thing in product(sides.split(), things.split(", "))
    )


_OPENING, _CLOSING = "opening open left starting", "closing close closed right ending end"
_ROUND = "parenthesis, paren, round bracket, parentheses, parens"
_CURLY = "brace, curly bracket, curly brace, curly"
_QUOTES = "quote, quote mark, quotation mark"

NOUN_WORDS = {
    "line": "line, row, line number, line no, line of code, ln",
    "word": "word, words",
    "character": "character, ~char",
    "nonblank": "non-blank character, visible character, nonblank, ~symbol, ~letter",
    "blank": "space, blank, blank space, space character, white space, whitespace",
    "number": "number, numeral, figure, ~value, ~constant, ~literal, ~integer",
    "operator": "operator",
    "string": """string, message, quoted text, quoted string, quoted message, text string,
        string literal, prompt, quotes, text in quotes, speech marks, quotation marks,
        inverted commas, prompt string, character literal, sentence, text, ~literal, ~value,
        ~constant, ~quote""",
    "comment": """comment, remark, note, commented out code, commented code, comment block,
        exercise statement, exercise text, problem statement, task description, ~description,
        ~text""",
    "keyword": "keyword, reserved word, key word",
    "identifier": "identifier, name, ~variable",
    "code": "code",
    "all": "region",
    "point": "place, point, spot, position",
    "semicolon": "semicolon, semi colon, semi",
    "comma": "comma",
    "colon": "colon",
    "full_stop": "full stop, period, dot, fullstop, ~point, ~stop",
    "opening_parenthesis": f"{_sided(_OPENING, _ROUND)}, {_sided(_OPENING, 'bracket')}",
    "closing_parenthesis": f"{_sided(_CLOSING, _ROUND)}, {_sided(_CLOSING, 'bracket')}",
    "opening_square_bracket": _sided(_OPENING, "square bracket"),
    "closing_square_bracket": _sided(_CLOSING, "square bracket"),
    "opening_brace": _sided(_OPENING, _CURLY),
    "closing_brace": _sided(_CLOSING, _CURLY),
    "opening_quote": _sided(_OPENING, _QUOTES),
    "closing_quote": _sided(_CLOSING, _QUOTES),
    "apostrophe": "apostrophe, single quote",
    "double_quote": "double quote",
    "exclamation_mark": "exclamation mark, exclamation point",
    "question_mark": "question mark",
    "parentheses": "pair of parentheses, parentheses, round brackets, parens",
    "argument": "argument, ~parameter, ~param, arg",
    "statement": """statement, instruction, command, ~block, ~structure, ~construct, ~clause""",
    "block": "block, begin end block, begin end, compound statement",
    "loop": "loop, cycle",
    "procedure": "procedure, proc, ~function",
    "function": "function, func, ~procedure",
    "method": "method, ~function",
    "class": "class",
    "record": "record, struct, record type, record definition",
    "main_program": """main program, main, main block, main body, main part, main code,
        main routine, main section, program body""",
    "heading": "heading, header, head, signature, header line, heading line, prototype",
    "condition": "condition, test, check, ~comparison",
    "declaration": """declaration, definition, type definition, type declaration, ~variable list,
        declaration list, ~array, ~array type""",
    "type": "type, data type, return type, result type, ~value",
    "case_branch": "case branch, case, branch, option, choice",
    "indentation": "indentation, indent",
    # These are only read.
    "bracket": "bracket, ~paren, ~parenthesis",
    "parenthesis": "parenthesis, paren, round bracket, bracket",
    "square_bracket": "square bracket",
    "brace": f"{_CURLY}, ~bracket",
    "opening_bracket": ", ".join(
        [
            _sided(_OPENING, "bracket"),
            "opening one",
            *(f"~{side} paren" for side in _OPENING.split()),
        ]
    ),
    "closing_bracket": ", ".join(
        [
            _sided(_CLOSING, "bracket"),
            "closing one",
            *(f"~{side} paren" for side in _CLOSING.split()),
        ]
    ),
    "braced_comment": """comment in braces, comment in curly braces, comment in curly brackets,
        ~curly braces, ~braces, ~curly brackets""",
    "quote_mark": f"{_QUOTES}, speech mark, inverted comma",
    "letter": "letter, letters",
    "digit": "digit",
    "variable": "variable, variable name, field, field name, constant, pointer, array name",
    "token": """token, ~thing, item, element, term, ~bit, ~part, ~piece, ~expression, ~phrase,
        ~label, ~case label, ~value""",
    "sign": "sign, symbol, mark, punctuation, punctuation mark",
    "index": "index, subscript, array index, string length, ~size, ~length",
    "argument_list": "argument list, arguments, args, list of arguments, ~parameters",
    "parameter_list": "parameter list, parameters, params, list of parameters, ~arguments",
    "left_side": "left side, left hand side, target, left part, ~left",
    "right_side": "right side, right hand side, right part, assigned value, ~right, ~value",
    "lower_limit": "lower limit, lower bound, low bound, lower end",
    "upper_limit": "upper limit, upper bound, high bound, upper end, ~limit",
    "routine": "routine, subroutine, subprogram, module",
    "pair": "brackets, pair of brackets, ~parenthesis",
    "brackets": "square brackets",
    "call": "call, function call, procedure call, invocation",
    "assignment": "assignment, assignment statement",
    "section": "section, declarations, declaration section, clause, ~block, ~part",
    "variable_section": """variable list, var list, variables, list of variables,
        variable declarations, variable section, var declaration, var declarations""",
    "declared_name": "~field",
    "parameter": "parameter, param, formal parameter, ~argument",
    "body": "body",
    "then_branch": "then branch, then part, then block, then clause, if branch, if block",
    "else_branch": "else branch, else part, else block, else clause",
    "statement_head": "loop header, loop heading, loop head, ~header, ~heading, ~head",
    "subcondition": "~condition, ~comparison, ~test",
    "element_type": "element type, base type, item type, component type",
    "leading_blanks": """leading spaces, leading blanks, leading whitespace, ~indentation,
        ~indent""",
    "range": "range, subrange, array range, bounds, array bounds, limits, index range",
    "loop_variable": "loop variable, loop counter, counter, control variable, loop index",
    "first_value": "start value, starting value, initial value",
    "last_value": "end value, final value",
}
# "The first word of line 3", but "the first comma in line 3".
COUNTED_WITH_OF = frozenset({"word", "line", "character", "nonblank", "blank"})
MARKED_WITH_OF = frozenset({"word"})
OWNED_WITH_OF = frozenset({"heading"})

SYMBOL_WORDS = {
    ";": "semicolon, semi colon",
    ",": "comma",
    ":": "colon",
    ".": "dot, full stop, period, point",
    "(": f"{_sided(_OPENING, _ROUND)}, {_sided(_OPENING, 'bracket')}",
    ")": f"{_sided(_CLOSING, _ROUND)}, {_sided(_CLOSING, 'bracket')}",
    "[": f"{_sided(_OPENING, 'square bracket')}, {_sided(_OPENING, 'bracket')}",
    "]": f"{_sided(_CLOSING, 'square bracket')}, {_sided(_CLOSING, 'bracket')}",
    "{": _sided(_OPENING, _CURLY),
    "}": _sided(_CLOSING, _CURLY),
    "'": "apostrophe, quote, single quote",
    '"': "double quote, quote",
    "!": "exclamation mark, bang",
    "?": "question mark",
    ":=": """colon equals, colon equal, assignment sign, assignment operator, assignment symbol,
        becomes, gets, assign, walrus""",
    "=": "equals, equal, equal to, equality",
    "==": "double equals, equals equals",
    "<>": "not equal, not equals, not equal to, inequality, different from",
    "!=": "not equal, not equals, not equal to, inequality",
    "<": "less than, smaller than, left angle bracket",
    ">": "greater than, bigger than, more than, larger than, right angle bracket",
    "<=": "less than or equal to, less than or equal, less or equal, less than or equals",
    ">=": """greater than or equal to, greater than or equal, greater or equal,
        greater than or equals""",
    "+": "plus, addition",
    "-": "minus, dash, hyphen, subtraction, negative",
    "*": "star, times, asterisk, multiplication, multiply",
    "/": "slash, divide, division, divided by, forward slash",
    "+=": "plus equals, plus equal",
    "-=": "minus equals, minus equal",
    "..": "dot dot, two dots, double dot, double dots, dots, range operator",
    "//": "double slash, two slashes, slashes",
    "\\": "backslash",
    "^": "caret, hat, circumflex, up arrow, carat, carrot, pointer symbol, pointer sign",
    "@": "at sign, at symbol",
    "#": "hash, number sign",
    "$": "dollar",
    "%": "percent",
    "&": "ampersand",
    "|": "bar, pipe",
    "_": "underscore",
}

# Words with a value, which a construction takes as a slot of the same name.
VALUED_WORDS = {
    "side": {
        "after": """after, following, behind, past, below, under, underneath, beneath, follows,
            to right of, on right of, right of, succeeding""",
        "before": """before, in front of, preceding, above, ahead of, precedes, to left of,
            on left of, left of, prior to""",
    },
    "edge": {
        "start": "start, beginning, front, top, very start, very beginning, very top",
        "end": "end, bottom, very end, very bottom, tail end",
    },
    "marked": {
        "highlight": "highlighted, coloured, colored, yellow",
        "blink": "blinking, flashing",
    },
    "memory": {
        "same": "same, current, this, that",
        "next": "next, following",
        "previous": "previous, preceding",
    },
    "depth": {
        "inner": "inner, innermost, nested, inside",
        "outer": "outer, outermost, outside, enclosing, main",
    },
    "casing": {
        "upper": "capital, uppercase, upper case, capitalised, capitalized",
        "lower": "lowercase, lower case",
    },
    "usage": {
        "declared": "declared, defined, introduced, listed",
        "assigned": """assigned, set, initialised, initialized, given a value, updated, changed,
            reset, zeroed, increased, incremented, decreased, decremented, calculated, computed,
            worked out, increased by one, incremented by one""",
        "called": "called, invoked",
        "read": "read, read in, input, entered",
        "printed": "printed, written, output, displayed, shown, written out, printed out",
        "used": "used, mentioned",
    },
    # What a piece of code does with a thing in it: any of the usages above, or nothing special.
    "verb": {
        "printed": """prints, writes, shows, outputs, displays, prints out, asks for, prompts for,
            asks, printing, showing, writing, displaying, asking for, print, write, printed""",
        "read": "reads, reads in, reading, read, inputs",
        "declared": "declares, defines, declaring, defining, declare, define",
        "assigned": """sets, assigns, increments, updates, initialises, initializes, resets,
            adds to, adds one to, adds 1 to, increases, calculates, computes, setting, assigning,
            updating, incrementing, calculating, set, assign, calculate""",
        "called": "calls, calling, call, when calling",
        "": """has, have, contains, says, holds, uses, mentions, includes, checks, tests, takes,
            goes, compares, adds, containing, having, saying, holding, mentioning, using, checking,
            testing, comparing, check, use, starts from, starts at, counts from, counts to,
            goes up to, runs to, gets, returns, passes, pass""",
    },
    "reach": {"global": "global, main, main program 's", "local": "local"},
    "operation": {
        ":= = += -=": """assigned to, given to, stored in, stored into, put into, put in, assigned,
            set to, initialised to, initialized to, reset to, initialised with, initialized with,
            given""",
        "= == <> != < > <= >=": """compared with, compared to, compared against, tested against,
            checked against""",
        "+ +=": "added to, increased by, incremented by",
        "- -=": "subtracted from, taken from",
        "* *=": "multiplied by, multiplied with",
        "/ /= div": "divided by",
    },
}
FEW_WORDS = {2: "two, both", 3: "three", 4: "four"}
LAST_WORDS = {
    1: "very first, top, topmost, leftmost, initial",
    -1: "last, final, very last, bottom, rightmost, trailing",
    -2: "penultimate, next to last, last but one, one before last",
}

# Groups of words that mean the same in any construction, which names them as <in> and so on.
WORD_CLASSES = {
    "in": """in, on, of, inside, within, inside of, at, part of, up in, down in, up on, down on,
        over on""",
    "that": "that, which, who",
    "is": "is, 's, are, was, gets, got, is being, has been",
    "that_is": """that is, that 's, which is, that was, that gets, which gets, being, sitting,
        that 's being, that is being""",
    "it_is": "it is, it 's, its, it gets, it was, is",
    "comes": """that comes, which comes, that is, that 's, which is, that, which, coming,
        that stands, that appears, that goes, that sits, that closes, that opens""",
    "just": "just, right, immediately, directly, straight, exactly, still",
    "its": "its, their, all its, all of its, both, both its, both of its, its own",
    "whole": "whole, entire, full, complete, all of, whole of, all",
    "only": "just, only, but only, but just",
    "we": "it, we, you, i, they, program",
    "starts": "starts, begins, opens",
    "starting": "starting, beginning, that starts, that begins, which starts, which begins",
    "ending": "ending, that ends, which ends, finishing, that finishes, terminating",
    "closing": """that closes, which closes, closing, that ends, which ends, ending, that finishes,
        finishing, terminating, that terminates""",
    "opening": "that opens, which opens, opening, that starts, which starts, starting, that begins",
    "to": """to, through, thru, up to, down to, until, till, up until, through to, all way to,
        down through, all way through, all way down to,
        up to and including, through and including, to and including, -, –, . .""",
    "short_of": """up to but not including, to but not including, up to just before, to just before,
        until just before, stopping before, up to but excluding, stopping just before""",
    "including": """with, so with, so including, including, together with, along with, plus, and,
        incl, and also, complete with, and including, followed by""",
    "without": """without, w / o, excl, minus, except, excluding, leave out, leaving out, but no,
        no, not including, except for, not counting, but without, apart from, stopping before,
        stop before, but not including, up to but not including, skip, ignoring, ignore,
        leaving off""",
    "not": "not, but not, and not, rather than",
    "region": """text, everything, code, part, bit, stuff, region, section, piece, all, portion,
        stretch, fragment, chunk, whatever is, what 's, what is, whole thing, expression""",
    "point": """place, point, spot, position, gap, cursor, insertion point, space, caret position,
        caret, put cursor, place cursor, move cursor, set cursor, put caret, put me, go, move""",
    "a_word": "word, name, keyword, identifier",
    "after_it": "after it, that follows it, which follows it, following it, next to it, behind it",
    "all_of_it": """whole thing, all of it, entire thing, in full, whole, completely, entirely,
        in its entirety, both lines, all lines, all its lines, from start to end""",
    "declared": "variable, parameter, field, constant, type, array",
    "program": """program, programme, whole program, entire program, code, source, my program,
        my code, this program, your program""",
    "file": "file, whole file, entire file",
    "it": "it, that, this, that one, this one, there, here",
    "called": "called, named, that says, saying, reading, which says",
    # These narrow nothing that can be checked. If several places fit, all are candidates.
    "adjective": """little, small, tiny, big, long, large, short, misspelled, misspelt, extra,
        stray, wrong, lone, single, actual, plain, weird, strange,
        funny, two line, multi line, one line, literal, built in, empty, own, lonely,
        really long, very long""",
}

# What may stand before or after a phrase, or anywhere in it, and adds nothing to its meaning.
LEAD_INS = """
    you mean, do you mean, did you mean, i mean, i meant, you meant, is it, is that, is it about,
    it is, it 's, its, that is, that 's, i think, i think that, i guess, i believe, maybe, perhaps,
    probably, oh, ah, so, well, ok, okay, yes, yeah, yep, sorry, hey, and, or, actually, wait, like,
    please, take, look at, see, go to, jump to, move to, take me to, select, highlight, mark,
    show me, show, find, point at, point to, put cursor, put cursor at, place cursor, click,
    move cursor to, click on, what about, how about, where is, where 's, what is, what 's,
    are you talking about, i 'm talking about,
    talking about, i 'm at, i 'm looking at, i am at, i see, i found, found,
    i 'm on, can you show me, just, only, exactly, would it be, could it be, must be, you said,
    what 's wrong with, what is wrong with
"""
SIGN_OFFS = """
    please, pls, plz, thanks, right, yes, yeah, correct, there, here, i think, i guess, i mean,
    maybe, you mean, is it, isn 't it, ok, okay, itself, themselves, only, alone, then, exactly,
    by itself, on its own, that one, this one, i believe, then right, is that it, is that right
"""
HESITATIONS = frozenset({"um", "uh", "er", "erm", "hmm", "hm", "umm", "uhm", "eh", "pls", "plz"})


def alternatives(words: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in words.split(",")]


def first_of(words: str) -> str:
    return alternatives(words)[0]
