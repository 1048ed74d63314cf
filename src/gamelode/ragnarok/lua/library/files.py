"""Scripts that load other scripts. The host decides what a path means, and knows only the client's files."""

from gamelode.ragnarok.lua.budget import TABLE_BYTES
from gamelode.ragnarok.lua.library.arguments import Module, as_string, as_table
from gamelode.ragnarok.lua.machine import Machine
from gamelode.ragnarok.lua.values import TRUE, Closure, LuaError, LuaTable, Value, show

LOADERS = Module()
IO = Module()

_LOOKUP_COST = 1000


def _find(machine: Machine, *paths: bytes) -> str | None:
    machine.budget.spend(_LOOKUP_COST)
    return next(filter(None, map(machine.host.find, paths)), None)


def _load(machine: Machine, *paths: bytes) -> Closure | None:
    if (name := _find(machine, *paths)) is None:
        return None
    main = machine.host.load(name)
    machine.budget.admit(main)
    return Closure(main, [], machine.globals, name)


def _run(machine: Machine, script: Closure, *arguments: Value) -> list[Value]:
    outer, machine.chunk = machine.chunk, script
    try:
        return machine.call(script, list(arguments))
    finally:
        machine.chunk = outer


def _missing(machine: Machine, path: bytes) -> list[Value]:
    if machine.protected:
        raise LuaError(f"cannot open '{show(path)}': the client has no such script")
    machine.lapses.skip_file(path)
    return []


@LOADERS.export("dofile")
def _dofile(machine: Machine, path: Value = None, *_: Value) -> list[Value]:
    script = _load(machine, as_string(path))
    return _run(machine, script) if script else _missing(machine, as_string(path))


@LOADERS.export("loadfile")
def _loadfile(machine: Machine, path: Value = None, *_: Value) -> list[Value]:
    script = _load(machine, as_string(path))
    return [script] if script else [None, b"cannot open the file"]


@LOADERS.export("require")
def _require(machine: Machine, module: Value = None, *_: Value) -> list[Value]:
    name = as_string(module)
    stem = name.replace(b".", b"/")
    if (script := _load(machine, stem + b".lub", stem + b".lua", name)) is None:
        return _missing(machine, name)
    if script.script not in machine.required:
        machine.required[script.script] = TRUE  # first, so that two scripts may require each other
        result, *_rest = (*_run(machine, script, name), None)
        machine.required[script.script] = machine.modules.get(name, TRUE) if result is None else result
    return [machine.required[script.script]]


@LOADERS.export("module")
def _module(machine: Machine, module: Value = None, *options: Value) -> list[Value]:
    """The rest of the running file sets its globals in the module's table."""
    name = as_string(module)
    table: LuaTable = machine.globals
    machine.budget.spend(len(name))
    for part in name.split(b"."):
        if part not in table:
            machine.budget.allocate(TABLE_BYTES)
            machine.store_raw(table, part, LuaTable())
        table = as_table(table[part])
    table.update({b"_M": table, b"_NAME": name, b"_PACKAGE": name[: name.rfind(b".") + 1]})
    assert machine.chunk
    machine.modules[name] = machine.chunk.globals = table
    for option in options:
        machine.call(option, [table])
    return []


def see_all(machine: Machine, module: Value = None, *_: Value) -> list[Value]:
    as_table(module).metatable = LuaTable({b"__index": machine.globals})
    return []


@IO.export("close")
def _close(machine: Machine, *_: Value) -> list[Value]:
    return [TRUE]


@IO.export("open")
def _open(machine: Machine, path: Value = None, mode: Value = None, *_: Value) -> list[Value]:
    """Translations open a script just to learn whether it is there. The handle can only be closed."""
    if mode not in (None, b"r", b"rb"):
        raise LuaError("the script tries to write a file", "No table needs to. Check where the file is from.")
    return [LuaTable(IO)] if _find(machine, as_string(path)) else [None, b"cannot open the file"]
