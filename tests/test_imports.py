"""Imports run one way: each layer uses only those before it."""

import ast
from pathlib import Path

import pytest

import msggen

ROOT = Path(__file__).parent.parent
LAYERS = [
    "lazy",
    "errors",
    "learners",
    "source",
    "operators",
    "english",
    "reference",
    "output",
    "profile",
    "speaker",
    "records",
    "agent",
    "analysis",
    "cli",
    "__main__",
]


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def layer_of(path):
    return path.relative_to(ROOT / "msggen").parts[0].removesuffix(".py")


@pytest.mark.parametrize(
    "layer", sorted({*map(layer_of, ROOT.glob("msggen/**/*.py"))} - {"__init__"})
)
def test_a_layer_imports_only_from_those_before_it(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    for path in (path for path in ROOT.glob("msggen/**/*.py") if layer_of(path) == layer):
        for name in imported_by(path):
            package, _, rest = name.partition(".")
            assert package != "tutor_demo"
            assert package != "msggen" or rest.split(".")[0] in allowed, f"{path} imports {name}"


def test_the_tutor_uses_only_the_names_that_msggen_exports():
    names = {name for path in ROOT.glob("tutor_demo/**/*.py") for name in imported_by(path)}
    used = {name.removeprefix("msggen.") for name in names if name.startswith("msggen.")}
    assert used and used <= set(msggen.__all__)


def test_every_exported_name_loads_and_is_declared_for_type_checkers():
    declared = {name.split(".")[-1] for name in imported_by(ROOT / "msggen" / "__init__.py")}
    for name in msggen.__all__:
        assert getattr(msggen, name) is not None
        assert name in declared
