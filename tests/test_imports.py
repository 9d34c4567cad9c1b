"""The layout: imports run one way, folders stay small, and every package ships."""

import ast
import tomllib
from pathlib import Path

import pytest

import msggen
import msggen.analysis
import msggen.toolkit

ROOT = Path(__file__).parent.parent
MOST_MODULES = 16
# In each package, a part imports only from itself and from the parts before it.
LAYERS = {
    "msggen": [
        "plurals",
        "errors",
        "learners",
        "source",
        "languages",
        "operators",
        "search",
        "locales",
        "wording",
        "reference",
        "output",
        "adapting",
        "logs",
        "store",
        "agent",
        "analysis",
        "diagnostics",
        "service",
        "web",
        "cli",
        "toolkit",
        "__main__",
    ],
    "tutor_demo": [
        "locales",
        "editor",
        "checker",
        "tracing",
        "compiler",
        "speech",
        "dialogs",
        "memory",
        "pointing",
        "session",
        "course",
        "study",
        "questions",
        "talk",
        "frontends",
        "cli",
        "__main__",
    ],
}
FOLDERS = sorted(path.parent for name in LAYERS for path in (ROOT / name).rglob("__init__.py"))


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("package", LAYERS)
def test_a_layer_imports_only_from_those_before_it(package):
    layers = LAYERS[package]
    for path in (ROOT / package).rglob("*.py"):
        layer = path.relative_to(ROOT / package).parts[0].removesuffix(".py")
        allowed = [] if layer == "__init__" else layers[: layers.index(layer) + 1]
        for name in imported_by(path):
            top, *parts = name.split(".")
            is_annotation = (layer, name) == ("errors", "msggen.source.Span")
            assert top != package or parts[0] in allowed or is_annotation, f"{path} imports {name}"


def test_the_library_does_not_import_the_tutor():
    names = {name for path in ROOT.glob("msggen/**/*.py") for name in imported_by(path)}
    assert not any(name.startswith("tutor_demo") for name in names)


def test_the_tutor_uses_only_the_names_that_msggen_and_its_toolkit_export():
    names = {name for path in ROOT.glob("tutor_demo/**/*.py") for name in imported_by(path)}
    used = {name.removeprefix("msggen.") for name in names if name.startswith("msggen.")}
    tools = {f"toolkit.{name}" for name in msggen.toolkit.__all__}
    assert used - set(msggen.__all__) == tools


def test_the_toolkit_is_not_in_the_top_level():
    assert set(msggen.toolkit.__all__).isdisjoint(msggen.__all__)


@pytest.mark.parametrize("package", [msggen, msggen.analysis, msggen.toolkit])
def test_every_exported_name_loads(package):
    assert package.__all__
    for name in package.__all__:
        assert getattr(package, name) is not None


def test_no_folder_is_a_heap():
    sizes = {folder: len(list(folder.glob("[!_]*.py"))) for folder in FOLDERS}
    assert {folder: size for folder, size in sizes.items() if size > MOST_MODULES} == {}


def test_every_package_is_in_the_wheel():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    found = {".".join(folder.relative_to(ROOT).parts) for folder in FOLDERS}
    assert set(project["tool"]["setuptools"]["packages"]) == found | {"msggen.grammar"}
