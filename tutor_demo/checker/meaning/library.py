"""The names that Free Pascal's units bring, with types for those that first courses use."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from tutor_demo.checker.meaning import kinds
from tutor_demo.checker.meaning.kinds import Parameter, Signature, Symbol

_LETTERS = {
    "i": kinds.INTEGER,
    "r": kinds.REAL,
    "b": kinds.BOOLEAN,
    "c": kinds.CHAR,
    "s": kinds.STRING,
    "f": kinds.TEXT_FILE,
    "p": kinds.POINTER,
    "o": kinds.ORDINAL,
    "q": kinds.SEQUENCE,
    "w": kinds.WRITABLE,
    "v": kinds.READABLE,
    "*": kinds.UNKNOWN,
    "=": kinds.UNKNOWN,
}
# `name=i` is a type, `name:i` a constant, `name&i` a variable and `name(i,r):s` a routine.
# A parameter with `&` is a variable, one with `?` is optional and one with `+` repeats.
# A result `=` has the type of the arguments. The commonest come first, to win among misspellings.
_TYPED = {
    "system": """
        writeln(w?+) write(w?+) readln(&v?+) read(&v?+) integer=i real=r boolean=b char=c text=f
        true:b false:b maxint:i maxlongint:i pi():r input&f output&f stderr&f randseed&i
        longint=i int64=i byte=i word=i shortint=i smallint=i cardinal=i longword=i qword=i
        double=r single=r extended=r ansistring=s shortstring=s textfile=f pointer=p
        length(q):i inc(&o,i?) dec(&o,i?) abs(r):= sqr(r):= sqrt(r):r round(r):i trunc(r):i
        sin(r):r cos(r):r arctan(r):r exp(r):r ln(r):r int(r):r frac(r):r odd(i):b ord(o):i
        chr(i):c succ(o):= pred(o):= random():r random(i):i randomize() upcase(s):=
        lowercase(s):= copy(q,i?,i?):= pos(s,s,i?):i delete(&q,i,i) insert(*,&q,i) concat(*+):*
        str(w,&s) val(s,&*,&i?) setlength(&q,i+) stringofchar(c,i):s low(*):* high(*):*
        sizeof(*):i new(*+):* dispose(p,*?+) assigned(*):b include(&*,o) exclude(&*,o)
        assign(f,s) assignfile(f,s) reset(f,*?,*?) rewrite(f,*?,*?) append(f) close(f)
        closefile(f) eof(f?):b eoln(f?):b seek(f,i) filesize(f):i filepos(f):i flush(f) erase(f)
        ioresult():i halt(i?) exit(*?) break() continue() fillchar(&*,i,*) paramcount():i
        paramstr(i):s get(f?) put(f?) page(f?)""",
    "crt": """
        clrscr() readkey():c keypressed():b gotoxy(i,i) textcolor(i) textbackground(i) delay(i)
        clreol() wherex():i wherey():i window(i,i,i,i) sound(i) nosound() black:i blue:i green:i
        cyan:i red:i magenta:i brown:i lightgray:i darkgray:i lightblue:i lightgreen:i
        lightcyan:i lightred:i lightmagenta:i yellow:i white:i blink:i""",
    "math": """
        power(r,r):r intpower(r,i):r max(r,r):= min(r,r):= floor(r):i ceil(r):i tan(r):r
        log10(r):r log2(r):r logn(r,r):r hypot(r,r):r arcsin(r):r arccos(r):r arctan2(r,r):r
        degtorad(r):r radtodeg(r):r sign(r):i randomrange(i,i):i float=r""",
    "sysutils": """
        inttostr(i):s strtoint(s):i strtointdef(s,i):i floattostr(r,*?):s strtofloat(s,*?):r
        trystrtoint(s,&i):b uppercase(s,*?):s trim(s):s trimleft(s):s trimright(s):s
        format(s,*,*?):s formatfloat(s,r,*?):s fileexists(s,b?):b sleep(i) now():r""",
}
_ENTRY = re.compile(r"(\w+)(?:([=:&])(.)|\((.*)\)(?::(.))?)")
_ROLES = {"=": "type", ":": "constant", "&": "variable"}


@cache
def units() -> Mapping[str, Mapping[str, Symbol]]:
    """Each known unit's symbols, by their names in lower case. Nothing may change them."""
    listing = files("tutor_demo.checker.meaning").joinpath("units.toml").read_text(encoding="utf-8")
    return {unit: _symbols(unit, names) for unit, names in tomllib.loads(listing).items()}


def _symbols(unit: str, names: str) -> dict[str, Symbol]:
    symbols: dict[str, Symbol] = {}
    for name, mark, letter, parameters, result in _ENTRY.findall(
        "\n".join(_TYPED.get(unit, "").split())
    ):
        if mark:
            symbols[name] = Symbol(_ROLES[mark], name, _LETTERS[letter])
            continue
        listed = tuple(
            Parameter(_LETTERS[code.strip("&?+")], "&" in code, "?" in code)
            for code in parameters.split(",")
            if code
        )
        signature = Signature(listed, _LETTERS.get(result), "+" in parameters, result == "=")
        symbols.setdefault(name, Symbol("routine", name)).signatures += (signature,)
    return symbols | {name: Symbol("opaque", name) for name in names.split() if name not in symbols}
