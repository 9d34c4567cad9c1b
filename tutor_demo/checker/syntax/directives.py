"""Compiler directives: the mode, the switches, and which tokens `{$ifdef}` leaves in."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from msggen import Token
from tutor_demo.checker.report import BeyondCheckerError, Finding, quoted
from tutor_demo.locales import tr

_DIRECTIVE = re.compile(r"(?:\{|\(\*)\$(\w+)\s*([^\s}*]*)")
_SWITCH = re.compile(r"[$,]([a-z])([-+])")
_LONG_SWITCHES = {"longstrings": "h", "rangechecks": "r", "writeableconst": "j"}
_MODES = frozenset(["default", "fpc", "objfpc", "delphi", "tp", "iso"])
TURBO_MODES = frozenset(["tp", "delphi", "iso"])
_OTHER_MODES = frozenset(["macpas", "extendedpascal", "delphiunicode"])
_UNSUPPORTED = frozenset(
    ["if", "ifc", "ifopt", "elseif", "include", "macro", "modeswitch", "scopedenums", "unitpath"]
)
# What Free Pascal defines on Linux. Any other symbol is undefined, unless it describes a compiler.
_DEFINED = frozenset(["fpc", "unix", "linux", "console"])
_DESCRIBES_COMPILER = re.compile(r"fpc\w|cpu|ver\d|endian|has|fpu|regcall|str_|intern")
_HEADING_WORDS = frozenset(["program", "unit", "interface"])


@dataclass
class Settings:
    """What the directives of a program ask of the compiler."""

    mode: str | None = None
    switches: dict[str, set[str]] = field(default_factory=dict)
    """For the letter of each switch, the signs that the program gives it anywhere."""
    names_code_page: bool = False

    @property
    def follows_turbo(self) -> bool:
        """Whether the mode keeps Turbo Pascal's rules for a routine's name and for overloading."""
        return self.mode in TURBO_MODES

    @property
    def has_classes(self) -> bool:
        return self.mode in ("objfpc", "delphi")

    @property
    def long_strings(self) -> bool:
        return self.switches.get("h", {"+" if self.mode == "delphi" else "-"}) == {"+"}

    @property
    def range_checks(self) -> bool:
        return self.switches.get("r") == {"+"}

    @property
    def typed_constants_are_fixed(self) -> bool:
        return self.switches.get("j") == {"-"}


@dataclass
class _Condition:
    directive: Token
    skips: bool


class CompiledTokens:
    """The tokens that a compiler would read. Of the comments, only open ones remain."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self.tokens: list[Token] = []
        self.settings = Settings()
        self.findings: list[Finding] = []
        """The mistakes in comments and directives, which the parser never sees."""
        self._defined = set(_DEFINED)
        self._conditions: list[_Condition] = []
        self._skipping = False
        for token in tokens:
            if token.kind == "comment" and token.closed:
                self._read_comment(token)
            elif not self._skipping:
                self.tokens.append(token)
        for condition in self._conditions[:1]:
            explanation = tr("This directive starts a part of the program that is never ended.")
            repair = tr('Put "{$endif}" where that part ends.')
            self._report(condition.directive, explanation, repair)

    def _report(self, place: Token, explanation: str, repair: str, text: str | None = None) -> None:
        self.findings.append(Finding("wrong_directive", place, explanation, repair, text))

    def _read_comment(self, comment: Token) -> None:
        if not (directive := _DIRECTIVE.match(comment.text.lower())):
            if self.settings.mode in (None, "fpc", "objfpc"):
                self._check_nesting(comment)
        elif directive[1] in ("ifdef", "ifndef", "else", "endif"):
            self._follow_condition(comment, *directive.groups())
            self._skipping = any(condition.skips for condition in self._conditions)
        elif _is_unsupported(*directive.groups()) and not (
            self._skipping and "if" not in directive[1]
        ):
            raise _not_understood(comment)
        elif not self._skipping:
            self._obey(comment, *directive.groups())

    def _check_nesting(self, comment: Token) -> None:
        """The lexer ends `{ a { b }` at its brace, but here a compiler waits for a second one."""
        text = comment.text
        opener, closer = ("{", "}") if text[0] == "{" else ("(*", "*)")
        inner = text.find(opener, len(opener), len(text) - len(closer))
        if text.startswith(opener) and inner > 0 and text.count(opener) > text.count(closer):
            start = comment.start + inner
            span = comment.program.span(start, start + len(opener))
            explanation = tr(
                'This "{opener}" opens a second comment inside the first, '
                "and only one of them is closed.",
                opener=opener,
            )
            self.findings.append(
                Finding("unclosed_comment", span, explanation, tr("Remove it."), "")
            )

    def _follow_condition(self, directive: Token, name: str, symbol: str) -> None:
        if name in ("ifdef", "ifndef"):
            if symbol not in self._defined and _DESCRIBES_COMPILER.match(symbol):
                raise _not_understood(directive)
            skips = (symbol in self._defined) != (name == "ifdef")
            self._conditions.append(_Condition(directive, skips))
        elif not self._conditions:
            explanation = tr('There is no "{$ifdef}" before this directive.')
            self._report(directive, explanation, tr("Remove it."), "")
        elif name == "else":
            self._conditions[-1].skips = not self._conditions[-1].skips
        else:
            self._conditions.pop()

    def _obey(self, directive: Token, name: str, value: str) -> None:
        settings = self.settings
        if name == "define":
            self._defined.add(value)
        elif name == "undef":
            self._defined.discard(value)
        elif name == "codepage":
            settings.names_code_page = True
        elif name in _LONG_SWITCHES:
            sign = "+" if value in ("on", "+") else "-"
            settings.switches.setdefault(_LONG_SWITCHES[name], set()).add(sign)
        elif name != "mode":
            for letter, sign in _SWITCH.findall(directive.text.lower()):
                settings.switches.setdefault(letter, set()).add(sign)
        elif value in _MODES and self._is_in_heading():
            if settings.mode:
                explanation = tr("A program can set its mode only once.")
                self._report(directive, explanation, tr("Remove this directive."), "")
            else:
                settings.mode = "fpc" if value == "default" else value
                settings.switches.pop("h", None)  # each mode has its own kind of string

    def _is_in_heading(self) -> bool:
        """Free Pascal ignores a mode that is named any later."""
        keywords = (token.text.lower() for token in self.tokens if token.kind == "keyword")
        return all(keyword in _HEADING_WORDS for keyword in keywords)


def _not_understood(directive: Token) -> BeyondCheckerError:
    said = quoted(directive.text)
    return BeyondCheckerError(tr("The checker does not understand {text}.", text=said))


def _is_unsupported(name: str, value: str) -> bool:
    if name == "mode":
        return value in _OTHER_MODES
    if name == "i":  # {$I-} is a switch, and {$I name} includes a file
        return not value.startswith(("+", "-"))
    return name in _UNSUPPORTED
