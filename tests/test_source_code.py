"""The checks on the code itself, so that `pytest` is the one command that runs everything."""

import ast
import subprocess
import sys

import pytest

from tests.project import ROOT


@pytest.mark.parametrize("check", ["mypy", "ruff check .", "ruff format --check ."])
def test_checker_finds_nothing(check):
    done = subprocess.run([sys.executable, "-m", *check.split()], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def imports():
    """Each (module, module that it imports) under src/."""
    for path in (ROOT / "src").rglob("*.py"):
        module = ".".join(path.relative_to(ROOT / "src").with_suffix("").parts)
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{module} has a relative import"
                yield from ((module, f"{node.module}.{name.name}") for name in node.names)
            elif isinstance(node, ast.Import):
                yield from ((module, name.name) for name in node.names)


def allowed(module, imported):
    if imported.startswith(("gamelode_tasks", "gamelode_bench", "tasks", "bench", "tests")):
        return False
    if imported.startswith("doit"):
        return module.startswith("gamelode.engine.")
    if ".formats." in module and imported.startswith(
        ("pathlib", "gamelode.engine", "gamelode.settings", "gamelode.files")
    ):
        return False
    area, other = module.split(".")[1], imported.split(".")[1] if imported.startswith("gamelode.") else None
    if other in ("afkj", "ragnarok"):
        return area in (other, "site", "demo", "api")
    return other not in ("site", "demo", "api") or area == other


def test_imports_point_one_way():
    found = list(imports())
    assert len(found) > 100
    assert [pair for pair in found if not allowed(*pair)] == []
