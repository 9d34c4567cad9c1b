"""Write the checker's tables of what Free Pascal's units declare.

python scripts/list_fpc_units.py

It needs Debian's fp-compiler, fp-utils and fpc-source, and reads the compiled units with ppudump.
"""

import json
import re
import subprocess
import tempfile
import textwrap
from functools import cache
from pathlib import Path

TABLES = Path(__file__).parent.parent / "tutor_demo/checker/meaning/library"
COMPILED = next(Path("/usr/lib").glob("*/fpc/3.2.2/units"))
SOURCE = Path("/usr/share/fpcsrc/3.2.2")
UNITS = """system objpas iso7185 crt dos graph math sysutils strutils dateutils strings classes
    types printer keyboard mouse video cthreads cwstring heaptrc""".split()  # noqa: SIM905
# Their units serve one rare machine or one web service, and would triple the list of names.
RARE_PACKAGES = re.compile(
    "amunits|arosunits|morphunits|os[24]units|palmunits|tosunits|univint|googleapi|jedi|wince"
    "|libnds|libgba|libogc|cocoaint|odata|/ide/|/examples?/|/tests?/"
)
NAMED_TYPES = {
    "byte", "shortint", "word", "smallint", "longword", "longint", "qword", "int64", "boolean",
    "char", "widechar", "single", "double", "extended", "currency", "shortstring", "ansistring",
    "unicodestring", "text", "pointer", "pchar",
}  # fmt: skip


@cache
def dump(path: Path) -> dict:
    done = subprocess.run(["ppudump", "-Fj", "-VSD", path], capture_output=True, check=False)
    text = re.sub(
        r'(?i)"Value": *[-+]?(?:nan|inf)\w*', '"Value": null', done.stdout.decode("latin-1")
    )
    unit = json.loads(text, strict=False)[0]
    unit["Definitions"] = {}
    waiting = list(unit["Interface"])
    while waiting:
        entry = waiting.pop()
        if "Id" in entry:
            unit["Definitions"][entry["Id"]] = entry
        waiting += entry.get("Params", [])
    return unit


def compiled(name: str) -> Path:
    return next(COMPILED.rglob(f"{name.lower()}.ppu"))


def type_name(unit: dict, reference: dict | None) -> str:
    """The checker's name for a type: "any" for one that it does not tell from others."""
    if reference and "Unit" in reference:
        unit = dump(compiled(unit["Units"][reference["Unit"]]))
    entry = unit["Definitions"].get((reference or {}).get("Id"), {})
    kind, name = entry.get("Type"), entry.get("Name", "").lower()
    if name in NAMED_TYPES:
        return name
    if kind == "ord" and entry["OrdType"] in ("sint", "uint"):
        return f"{entry['Low']}..{entry['High']}"
    if kind == "string":
        return {"short": "shortstring", "ansi": "ansistring"}.get(entry["StrType"], "unicodestring")
    if kind == "file":
        return {"typed": "typedfile", "untyped": "file", "text": "text"}[entry["FileType"]]
    if kind == "float":
        return entry["FloatType"] if entry["FloatType"] in ("single", "double") else "comp"
    return "any"


def signature(unit: dict, routine: dict) -> str:
    parameters = []
    for parameter in routine.get("Params", []):
        if parameter["Type"] == "param" and parameter.get("Spez") != "hidden":
            passing = "var " if parameter.get("Spez") in ("var", "out") else ""
            optional = "?" if "Default" in parameter else ""
            type_ = type_name(unit, parameter["VarType"])
            parameters.append(f"{passing}{parameter['Name']}{optional}: {type_}")
    result = f": {type_name(unit, routine['RetType'])}" if "function" in routine["Options"] else ""
    return f"({'; '.join(parameters)}){result}"


def table(unit: dict) -> str:
    sections: dict[str, dict] = {"types": {}, "constants": {}, "variables": {}, "routines": {}}
    others = set()
    for entry in unit["Interface"]:
        kind, name = entry["Type"], entry.get("Name", "$").lower()
        others |= {element["Name"].lower() for element in entry.get("Elements", [])}
        if "$" in name or name.startswith(("fpc_", "_")):
            continue
        if kind == "proc" and "operator" not in entry["Options"]:
            listed = sections["routines"].setdefault(name, [])
            if (text := signature(unit, entry)) not in listed:
                listed.append(text)
        elif kind == "var":
            sections["variables"][name] = type_name(unit, entry["VarType"])
        elif kind == "const" and entry["ValType"] == "int":
            type_ = type_name(unit, entry["TypeRef"])
            sections["constants"][name] = f"{type_} = {entry['Value']}"
        elif kind == "const":
            known = {"string": "shortstring", "float": "extended"}
            sections["constants"][name] = known.get(entry["ValType"], "any")
        elif kind == "type" or "Id" in entry:
            sections["types"][name] = type_name(unit, entry.get("Ref") or {"Id": entry.get("Id")})
        else:
            others.add(name)
    others -= {name for section in sections.values() for name in section}
    lines = ["# Written by scripts/list_fpc_units.py from Free Pascal 3.2.2.", word_list(others)]
    for title, section in sections.items():
        lines += [f"\n[{title}]", *(f"{n} = {json.dumps(section[n])}" for n in sorted(section))]
    return "\n".join(lines) + "\n"


def word_list(names: set[str]) -> str:
    return f'names = """\n{textwrap.fill(" ".join(sorted(names)), 100)}\n"""'


def unit_names() -> set[str]:
    return {
        path.stem.lower()
        for folder in ("rtl", "packages")
        for path in (SOURCE / folder).rglob("*.p*")
        if path.suffix in (".pp", ".pas")
        and not RARE_PACKAGES.search(str(path))
        and re.search(rb"(?im)^\s*unit\s+[\w.]+", path.read_bytes())
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        graph = SOURCE / "packages/graph/src"
        command = ["fpc", "-s", f"-FE{folder}", f"-Fi{graph / 'inc'}", graph / "unix/graph.pp"]
        subprocess.run(command, capture_output=True, check=True)
        for name in UNITS:
            path = Path(folder, "graph.ppu") if name == "graph" else compiled(name)
            (TABLES / f"{name}.toml").write_text(table(dump(path)), "utf-8")
    heading = "# The units that come with Free Pascal 3.2.2. Written by scripts/list_fpc_units.py."
    (TABLES / "all-units.toml").write_text(f"{heading}\n{word_list(unit_names())}\n", "utf-8")


if __name__ == "__main__":
    main()
