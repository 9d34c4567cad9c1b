"""The languages by name and by file suffix. Each is a plug-in, which loads on first use."""

from functools import cache
from importlib import import_module
from os import PathLike
from pathlib import PurePath

from msggen.errors import UsageError
from msggen.source.language import Language

DEFAULT_LANGUAGE = "pascal"
ENTRY_POINT_GROUP = "msggen.languages"

_SUFFIXES = {
    "pascal": ".pas .pp .inc .p .dpr .lpr .txt",
    "python": ".py .pyi .pyw",
    "c": ".c .h",
    "cpp": ".cpp .cc .cxx .c++ .hpp .hh .hxx .h++ .ipp .tpp .ino",
    "java": ".java",
    "javascript": ".js .mjs .cjs .jsx",
    "typescript": ".ts .mts .cts .tsx",
    "text": """
        .ada .adb .adoc .ads .asm .awk .bash .bat .bib .cbl .cfg .cjsx .clj .cmake .cob .coffee
        .conf .cr .cs .css .csv .cu .d .dart .diff .el .elm .erl .ex .exs .f .f90 .f95 .fs
        .glsl .go .gradle .groovy .hs .htm .html .ini .ipynb .jl .json .jsonl .kt .kts .lark .less
        .lisp .log .lua .m .markdown .md .mk .ml .mli .mm .nim .nix .org .patch .php .pl .pm
        .properties .proto .ps1 .pxd .pyx .r .rb .rkt .rs .rst .s .sass .scala .scm .scss .sh .sol
        .sql .sv .svelte .svg .swift .tcl .tex .text .tf .toml .tsv .v .vb .vhd .vhdl
        .vue .xml .yaml .yml .zig .zsh
    """,
}
LANGUAGES = tuple(_SUFFIXES)
_NAMES_BY_SUFFIX = {suffix: name for name in LANGUAGES for suffix in _SUFFIXES[name].split()}
_added: dict[str, Language] = {}


def add_language(language: Language) -> None:
    """Make a language of your own known to this process, by its name and its suffixes."""
    if not isinstance(language, Language):
        raise UsageError(f"A language is a msggen.Language, not {type(language).__name__}.")
    if language.name in LANGUAGES:
        raise UsageError(f"{language.name!r} is built in. Give your language another name.")
    _added[language.name] = language


def language_named(name: str) -> Language:
    if name in LANGUAGES:
        language: Language = import_module(f"msggen.languages.{name}").LANGUAGE
        return language
    outside = _outside_languages()
    if not isinstance(name, str) or name not in outside:
        known = ", ".join([*LANGUAGES, *outside])
        raise UsageError(f"{name!r:.60} is not a language. They are: {known}.")
    return outside[name]


def language_of_file(path: str | PathLike[str], default: str = DEFAULT_LANGUAGE) -> str:
    """The name of the language that a file's suffix tells, or the default if it tells nothing."""
    suffix = PurePath(path).suffix.lower()
    name = _NAMES_BY_SUFFIX.get(suffix)
    if suffix and name in (None, "text"):
        for language in _outside_languages().values():
            if suffix in language.suffixes:
                return language.name
    return name or default


def _outside_languages() -> dict[str, Language]:
    return _installed_languages() | _added


@cache
def _installed_languages() -> dict[str, Language]:
    from importlib.metadata import entry_points

    languages = [entry.load() for entry in entry_points(group=ENTRY_POINT_GROUP)]
    return {language.name: language for language in languages}
