import json
from dataclasses import dataclass, field
from pathlib import Path


class CycleError(RuntimeError):
    """Raised when packages depend on each other."""


@dataclass
class Package:
    name: str
    version: tuple = (0, 0, 1)
    requires: list = field(default_factory=list)


def load(folder: Path) -> dict:
    packages = {}
    for path in sorted(folder.glob("*.json")):
        raw = json.loads(path.read_text())
        version = tuple(int(part) for part in raw["version"].split("."))
        packages[path.stem] = Package(path.stem, version, raw.get("requires", []))
    return packages


def install_order(packages, roots):
    done, order = set(), []

    def visit(name, trail):
        if name in done:
            return
        if name in trail:
            raise CycleError(" -> ".join(trail + [name]))
        elif name not in packages:
            raise KeyError(name)
        for dep in packages[name].requires:
            visit(dep, trail + [name])
        done.add(name)
        order.append(name)

    for root in roots:
        visit(root, [])
    return order


def newest(packages, limit=3):
    ranked = sorted(packages.values(), key=lambda p: p.version, reverse=True)
    return {p.name: p.version for p in ranked[:limit]}


def unused(packages):
    # nothing else asks for these
    needed = {dep for p in packages.values() for dep in p.requires}
    assert needed <= set(packages), "unknown dependency"
    return set(packages) - needed
