"""Scripts that load other scripts. The host decides what a path means, and knows only the client's files."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gamelode.ragnarok.lua.library.arguments import Module, as_string
from gamelode.ragnarok.lua.values import TRUE, Closure, LuaError, Table, Value, show

if TYPE_CHECKING:
    from gamelode.ragnarok.lua.machine import Machine

LOADERS = Module()
IO = Module()

_LOOKUP_COST = 1000


def _find(machine: Machine, *paths: bytes) -> str | None:
    machine.budget.spend(_LOOKUP_COST)
    return next(filter(None, map(machine.host.find, paths)), None)


def _load(machine: Machine, *paths: bytes) -> Closure:
    name = _find(machine, *paths)
    if name is None:
        raise LuaError(
            f"cannot open '{show(paths[-1])}': the client has no such script",
            "Paths count from the client's folder, and cannot leave it.",
        )
    main = machine.host.load(name)
    machine.budget.admit(main)
    return Closure(main, [], machine.globals, name)


@LOADERS.export("dofile")
def _dofile(machine: Machine, path: Value = None, *_: Value) -> list[Value]:
    return machine.call(_load(machine, as_string(path)), [])


@LOADERS.export("loadfile")
def _loadfile(machine: Machine, path: Value = None, *_: Value) -> list[Value]:
    found = _find(machine, as_string(path))
    return [_load(machine, as_string(path))] if found else [None, b"cannot open the file"]


@LOADERS.export("require")
def _require(machine: Machine, module: Value = None, *_: Value) -> list[Value]:
    name = as_string(module)
    stem = name.replace(b".", b"/")
    script = _load(machine, stem + b".lub", stem + b".lua", name)
    if script.script not in machine.required:
        machine.required[script.script] = TRUE  # first, so that two scripts may require each other
        result = machine.evaluate(script, name)
        machine.required[script.script] = TRUE if result is None else result
    return [machine.required[script.script]]


@IO.export("close")
def _close(machine: Machine, *_: Value) -> list[Value]:
    return [TRUE]


@IO.export("open")
def _open(machine: Machine, path: Value = None, mode: Value = None, *_: Value) -> list[Value]:
    """Translations open a script just to learn whether it is there. The handle can only be closed."""
    if mode not in (None, b"r", b"rb"):
        raise LuaError("the script tries to write a file", "No table needs to. Check where the file is from.")
    return [Table(IO)] if _find(machine, as_string(path)) else [None, b"cannot open the file"]
