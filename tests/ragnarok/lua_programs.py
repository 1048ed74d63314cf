"""Random Lua programs that always end, and the means to compare what two interpreters make of them."""

import base64
import random
import zlib

from lupa.lua51 import LuaRuntime, lua_type

from gamelode.ragnarok.lua.compiler import compile_script
from gamelode.ragnarok.lua.interpreter import Interpreter
from gamelode.ragnarok.lua.machine import Host
from gamelode.ragnarok.lua.values import FALSE, TRUE, LuaTable

# Compiled by Lua 5.0 itself, from:
#   local function all(...) return arg.n, unpack(arg) end
#   local sum = 0
#   for i = 7, 1, -2 do sum = sum * 10 + i end
#   for k, v in { 5 } do sum = sum + k * v end
#   local function more() sum = sum + 2 ^ 3 return sum > 0 and sum or -1 end
#   out = { more(), all("a", nil, not sum) }
_PACKED = """
eNqVUz1PAkEQnd374ECJRo0JORKIsZAfIUJhR4yFhY3G05xI+DhyHHbI0ljRaeMfscXOzlj4H2xpbNXZu9njgjHKJrM7997tzLu3e3at7xwy
3dJNK522HtN3V+8fgyqHaOzSCukiTgxDMtofof8jDApzgcjQXjmcVitcCwms12+H+gqkU44GpGjnMiE7l55fbDXajaAUc0tJrhe43Rm1mqTq
bsf1ncDzS7CC2Pp82V7gBO6MUyKaP5DrGDEIaXu+GwIFZTm5GQ5K8hVKpnuKUgg8UbKtkI2Krpzx+gHoqrcTqwA6VJx1k/LfIjber4er0i1r
xaU7oKco7Xe6zkUzTGXp2zKwfbo+OWDcxqq2mMkwojY8m7gbiwTMyZR3wUg4qEyxKvOexlZOJ3LOUpHX8oDV5AZ63oQbuAcR5sfSXcwZdrSx
rfwQ+YNsRSJYFT9khA2Q17OM8SN892UCxlhwlv8a8oxAnoGGR801wbVTEPyAcXM8AnaC2NvnEM6lWULeQabJ83mIWhuMg6kJLbUmwMoBN86w
zzPWkhq+ARgTRqg=
"""
BY_LUA_50 = zlib.decompress(base64.b64decode(_PACKED))


def canonical(value, within=()):
    """One text for equal values, from either interpreter. It is the form that `expected.json` hashes."""
    if isinstance(value, LuaTable) or lua_type(value) == "table":
        if value in within:
            return "cycle"
        inside = (*within, value)
        pairs = (f"{canonical(key, inside)}={canonical(item, inside)}" for key, item in value.items())
        return "{" + ",".join(sorted(pairs)) + "}"
    if isinstance(value, bool) or value in (TRUE, FALSE):
        return "true" if value is True or value is TRUE else "false"
    if isinstance(value, int | float):
        return f"{value + 0.0:.17g}"
    return f"s{value.hex()}" if isinstance(value, bytes) else "f"


def run(script, host=None):
    machine = Interpreter(host or Host())
    machine.run(compile_script(script, "test.lub"), "test.lub")
    return machine


def ours(script, name=b"out"):
    return canonical(run(script).globals.get(name))


def lupas(script, name=b"out"):
    lua = LuaRuntime(encoding=None)
    lua.execute(script)
    return canonical(lua.globals()[name])


_PRELUDE = """
out = {}
local function note(...) out[#out + 1] = { n = select("#", ...), ... } end
local function spread(n) if n > 0 then return n, spread(n - 1) end end
local a, b, c = 1, 2, 3
local later = {}
"""


class Program:
    """Variables hold small whole numbers, so every statement is valid whatever came before."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.functions = []
        self.serial = 0

    def text(self):
        body = self.block(["a", "b", "c"], depth=3, varargs=False, count=8)
        return f"{_PRELUDE}{body}\nfor _, f in ipairs(later) do note(f(), f()) end\nnote(a, b, c)".encode()

    def pick(self, *makers):
        return self.random.choice(makers)()

    def name(self):
        self.serial += 1
        return f"v{self.serial}"

    def number(self, names, depth=2):
        if not depth:
            return self.random.choice([*names, str(self.random.randint(-4, 9))])
        x, y = self.number(names, depth - 1), self.number(names, depth - 1)
        return self.pick(
            lambda: x,
            lambda: f"(({x} {self.random.choice('+-*')} {y}) % 17)",
            lambda: f"math.floor({x} / 3 + ({y}) ^ 2 % 5)",
            lambda: f"(- {x})",
            lambda: f"#({x} + 1000 .. '' .. {y} + 1000)",
            lambda: f"({self.test(names, depth - 1)} and {x} or {y})",
        )

    def test(self, names, depth=1):
        x, y = self.number(names, depth), self.number(names, depth)
        compared = f"{x} {self.random.choice(['<', '<=', '>', '>=', '==', '~='])} {y}"
        if not depth:
            return f"({compared})"
        other = self.test(names, depth - 1)
        return self.random.choice([f"({compared} and {other})", f"({compared} or not {other})", other])

    def values(self, names, varargs):
        """A list whose members may each give several values, or none."""
        makers = [
            lambda: self.number(names),
            lambda: self.test(names),
            lambda: self.random.choice(["nil", "false", "'text'", "(spread(3))"]),
            lambda: f"spread({self.number(names)} % 4)",
            lambda: f"unpack({{ 1, {self.number(names)}, spread(2) }})",
        ]
        if varargs:
            makers += [lambda: "...", lambda: "select(2, 0, ...)", lambda: "select('#', ...)"]
        if self.functions:
            makers.append(lambda: f"{self.random.choice(self.functions)}({self.number(names)}, 7, spread(2))")
        return ", ".join(self.pick(*makers) for _ in range(self.random.randint(1, 3)))

    def block(self, names, depth, varargs, count=2):
        return "\n".join(self.statement(names, depth, varargs) for _ in range(count))

    def statement(self, names, depth, varargs):
        new, target = self.name(), self.random.choice(["a", "b", "c"])

        iterator = self.random.choice(["pairs", "ipairs"])

        def body(*more):
            return self.block([*names, *more], depth - 1, varargs)

        def leave():
            return f"if {self.test([*names, new])} then break end"

        def function():
            inner = self.block([*names, new], depth - 1, varargs=True)
            text = f"function f{new}({new}, ...) {inner} return {self.values([*names, new], True)} end"
            if depth == 3:  # only then is it sure to be defined
                self.functions.append(f"f{new}")
            return f"{text} note(f{new}(1, {self.values(names, varargs)}))"

        simple = [
            lambda: f"{target} = {self.number(names)}",
            lambda: f"a, b, c = c, {self.number(names)}, a",
            lambda: f"note({self.values(names, varargs)})",
            lambda: f"note({{ k = {self.number(names)}, {self.values(names, varargs)} }})",
            lambda: f"do local x, y, z = {self.values(names, varargs)} note(z, y or x, x and y) end",
            lambda: (
                f"do local n = {self.number(names)} "
                f"later[#later + 1] = function() n = n + 1 return n + {self.number(names)} end end"
            ),
        ]
        nested = [
            lambda: f"if {self.test(names)} then {body()} elseif {self.test(names)} then {body()} end",
            lambda: f"for {new} = 1, {self.number(names)} % 4 do {body(new)} {leave()} end",
            lambda: f"for {new} = 2, -3, -{self.random.randint(2, 3)} do {body(new)} end",
            lambda: f"for _, {new} in {iterator}({{ spread(3) }}) do {body(new)} end",
            lambda: f"do local {new} = 0 while {new} < 3 do {new} = {new} + 1 {body(new)} {leave()} end end",
            lambda: f"do local i = 0 repeat i = i + 1 local {new} = i {body(new)} until {new} >= 2 end",
            function,
        ]
        return self.pick(*simple, *(nested * 2 if depth else []))
