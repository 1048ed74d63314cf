"""The fingerprint of the code behind an action, since doit does not notice an edited one."""

import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from importlib.util import find_spec, resolve_name
from pathlib import Path

from gamelode.reading.fingerprint import digest, digest_file

# Parsing with `ast` would cost a run with nothing to do ten times as much, and ruff keeps imports regular.
_IMPORT = re.compile(rb"^ *(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))", re.MULTILINE)
_DISTRIBUTIONS = {
    "PIL": "pillow",
    "Crypto": "pycryptodome",
    "astc_encoder": "astc_encoder_py",
    "yaml": "pyyaml",
}


def code_digest(function: Callable[..., object]) -> str:
    """Covers the function's module, all of ours that it imports at any depth (inside functions too),
    the data files beside them, and the versions of the libraries they import."""
    return code_digest(function.func) if type(function) is partial else _closure_digest(function.__module__)


@cache
def library_version(package: str) -> str:
    """Empty for the standard library."""
    from importlib.metadata import PackageNotFoundError, version  # a worker never asks

    with suppress(PackageNotFoundError):
        return "" if package in sys.stdlib_module_names else version(_DISTRIBUTIONS.get(package, package))
    return ""


@cache
def _closure_digest(root: str) -> str:
    ours = {"gamelode", root.partition(".")[0]}
    parts, pending = {}, [root]
    while pending:
        module = pending.pop()
        package = module.partition(".")[0]
        if package not in ours:
            parts[package] = library_version(package)
        elif module not in parts and (path := _source_file(module)):
            parts[module], imports = _scan(module, path)
            pending += imports
    return digest(repr(sorted(parts.items())).encode())


@cache
def _scan(module: str, path: str) -> tuple[str, list[str]]:
    source = Path(path).read_bytes()
    package = module if path.endswith("__init__.py") else module.rpartition(".")[0]
    imports = []
    for origin, names, plain in _IMPORT.findall(source):
        base = resolve_name((origin or plain).decode(), package)
        imports += [base, *(f"{base}.{name}" for name in re.findall(r"\b[a-z_]\w*", names.decode()))]
    if module.endswith(".kinds") and package == module:  # no import names the modules that it discovers
        imports += (f"{module}.{each.stem}" for each in Path(path).parent.glob("*.py"))
    return digest(source) + (_data_digest(os.path.dirname(path)) if package else ""), imports


@cache
def _source_file(module: str) -> str | None:
    package, *parts = module.split(".")
    base = os.path.join(_package_base(package), *parts)
    return next(filter(os.path.isfile, (f"{base}.py", os.path.join(base, "__init__.py"))), None)


@cache
def _package_base(package: str) -> str:
    spec = find_spec(package)
    origin = (spec and spec.origin) or ""
    return origin.removesuffix(f"{os.sep}__init__.py").removesuffix(".py")


@cache
def _data_digest(folder: str) -> str:
    """Of the files in a package that are not Python, less its subpackages'."""
    found = {
        entry.name: _data_digest(entry.path) if entry.is_dir() else digest_file(entry.path)
        for entry in os.scandir(folder)
        if not (entry.name.startswith((".", "__")) or entry.name.endswith(".py"))
        and not os.path.exists(os.path.join(entry.path, "__init__.py"))
    }
    return digest(repr(sorted(found.items())).encode())
