"""The `math` library, less `random`: the same script must always give the same table."""

import math
from collections.abc import Callable

from gamelode.ragnarok.lua.library.arguments import Module, Native, as_number
from gamelode.ragnarok.lua.machine import Machine
from gamelode.ragnarok.lua.values import Value, floor, power

MATH = Module({b"pi": math.pi, b"huge": math.inf})


def _wrap(calculate: Callable[..., float], arity: int) -> Native:
    def native(machine: Machine, *values: Value) -> list[Value]:
        numbers = [as_number(value) for value in (*values, None, None)[:arity]]
        try:
            return [calculate(*numbers)]
        except OverflowError:
            return [math.copysign(math.inf, numbers[0]) if calculate in _ODD else math.inf]
        except ValueError:
            return [-math.inf if numbers == [0] else math.nan]  # only a logarithm refuses zero

    return native


_UNARY: dict[bytes, Callable[[float], float]] = {
    b"abs": math.fabs,
    b"acos": math.acos,
    b"asin": math.asin,
    b"atan": math.atan,
    b"ceil": lambda x: 0 - floor(-x),
    b"cos": math.cos,
    b"cosh": math.cosh,
    b"deg": math.degrees,
    b"exp": math.exp,
    b"floor": floor,
    b"log": math.log,
    b"log10": math.log10,
    b"rad": math.radians,
    b"sin": math.sin,
    b"sinh": math.sinh,
    b"sqrt": math.sqrt,
    b"tan": math.tan,
    b"tanh": math.tanh,
}
_BINARY: dict[bytes, Callable[[float, float], float]] = {
    b"atan2": math.atan2,
    b"fmod": math.fmod,
    b"ldexp": lambda x, exponent: math.ldexp(x, int(exponent)),
    b"mod": math.fmod,
    b"pow": power,
}
_ODD = (math.sinh, _BINARY[b"ldexp"])
"""These overflow with the sign of their argument."""
MATH.update((name, _wrap(calculate, 1)) for name, calculate in _UNARY.items())
MATH.update((name, _wrap(calculate, 2)) for name, calculate in _BINARY.items())


@MATH.export("min")
def _min(machine: Machine, first: Value = None, *rest: Value) -> list[Value]:
    return [min(map(as_number, (first, *rest)))]


@MATH.export("max")
def _max(machine: Machine, first: Value = None, *rest: Value) -> list[Value]:
    return [max(map(as_number, (first, *rest)))]


@MATH.export("modf")
def _modf(machine: Machine, number: Value = None, *_: Value) -> list[Value]:
    fraction, whole = math.modf(as_number(number))
    return [whole, fraction]


@MATH.export("frexp")
def _frexp(machine: Machine, number: Value = None, *_: Value) -> list[Value]:
    mantissa, exponent = math.frexp(as_number(number))
    return [mantissa, float(exponent)]
