"""The checks on the code itself, so that `pytest` is the one command that runs everything."""

import ast
import graphlib
import re
import shutil
import subprocess
import sys
from itertools import takewhile

import pytest

from tests.project import ROOT


@pytest.mark.parametrize("check", ["mypy", "ruff check .", "ruff format --check ."])
def test_checker_finds_nothing(check):
    done = subprocess.run([sys.executable, "-m", *check.split()], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def pytest_in(folder, *options):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


def uncollected(root):
    """The files that define a test, and from which a plain `pytest` takes none."""
    listing = pytest_in(root, "--collect-only")
    collected = {line.partition("::")[0] for line in listing.splitlines()}
    folders = ("tests", "src", "tasks", "bench")
    paths = [*root.glob("*.py"), *(path for folder in folders for path in (root / folder).rglob("*.py"))]
    defines_a_test = re.compile(r"^((async )?def test_|class Test[A-Z])", re.MULTILINE).search
    holding = {path.relative_to(root).as_posix() for path in paths if defines_a_test(path.read_text("utf-8"))}
    return sorted(holding - collected)


def test_every_test_file_is_collected():
    assert uncollected(ROOT) == [], "Name each test_*.py, under tests/, in no folder called build or dist."


def test_a_misplaced_or_misnamed_test_file_is_noticed(tmp_path):
    lost = ["tests/build/test_a.py", "tests/dist/test_b.py", "tests/tset_c.py"]
    for name in (*lost, "tests/test_d.py"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("def test_it(): pass")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    assert uncollected(tmp_path) == lost


def test_no_skips_lets_only_another_systems_tests_skip(tmp_path):
    files = {
        "module": "pytest.importorskip('not_installed')",
        "body": "def test_it(): pytest.skip('needs a program')",
        "mark": "@pytest.mark.skipif(True, reason='git is not on PATH')\ndef test_it(): pass",
        "system": "@pytest.mark.skipif(True, reason='only Windows has it')\ndef test_it(): pass",
    }
    for name, text in files.items():
        (tmp_path / f"test_{name}.py").write_text(f"import pytest\n{text}")
    options = ("-o", f"pythonpath={ROOT.as_posix()!r}", "-p", "tests.conftest", "--no-skips", "-n", "1")
    assert "1 failed, 1 skipped, 2 errors" in pytest_in(tmp_path, *options, f"--basetemp={tmp_path}/temp")


def imports(root=ROOT / "src", package="gamelode"):
    """Each (module, what it imports) in a package, also inside a function or under `TYPE_CHECKING`."""
    for path in (root / package).rglob("*.py"):
        parts = path.relative_to(root).with_suffix("").parts
        module = ".".join(parts)
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                assert node.level == 0 or package != "gamelode", f"{module} has a relative import"
                source = ".".join(filter(None, (*parts[: -node.level], node.module)))
                yield from ((module, f"{source}.{name.name}") for name in node.names)
            elif isinstance(node, ast.Import):
                yield from ((module, name.name) for name in node.names)


def allowed(module, imported):
    if imported.startswith(("gamelode_tasks", "gamelode_bench", "tasks", "bench", "tests")):
        return False
    if imported.startswith("doit"):
        return module.startswith("gamelode.engine.")
    if ".formats." in module and imported.startswith(
        ("pathlib", "gamelode.engine", "gamelode.reading.files")
    ):
        return False
    area, other = module.split(".")[1], imported.split(".")[1] if imported.startswith("gamelode.") else None
    if other in ("afkj", "ragnarok"):
        return area in (other, "built", "site", "database", "demo", "api")
    return other not in ("site", "database", "demo", "api") or area == other


def test_imports_point_one_way():
    found = list(imports())
    assert len(found) > 100
    assert [pair for pair in found if not allowed(*pair)] == []


def circle(pairs):
    """Modules or packages of one folder that import each other in a ring, or None."""
    graph = graphlib.TopologicalSorter()
    for module, imported in pairs:
        ours, theirs = module.split("."), imported.split(".")
        depth = len([*takewhile(bool, map(str.__eq__, ours, theirs))]) + 1
        if depth <= len(ours):
            graph.add(".".join(ours[:depth]), ".".join(theirs[:depth]))
    try:
        graph.prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


def test_no_imports_form_a_circle():
    assert circle([*imports(), *imports(ROOT, "tasks")]) is None


@pytest.mark.parametrize("within", ["def f():", "if TYPE_CHECKING:"])
def test_a_circle_through_packages_and_a_nested_import_is_noticed(tmp_path, within):
    files = {"a/x": "from top.b.y import f", "b/y": "", "b/z": f"{within}\n    from ..a import w"}
    for name, text in files.items():
        (tmp_path / "top" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / f"top/{name}.py").write_text(text)
    assert set(circle(imports(tmp_path, "top"))) == {"top.a", "top.b"}
