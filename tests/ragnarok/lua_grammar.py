"""Random Lua that only has to compile, so it can use every construct in every place."""

import random


class Grammar:
    def __init__(self, seed, lua50=False):
        self.random, self.lua50, self.serial = random.Random(seed), lua50, 0

    def text(self, depth=2):
        return f"local p, q = P, Q\n{self.block(['p', 'q'], depth, in_loop=False)}".encode()

    def pick(self, *makers):
        return self.random.choice(makers)()

    def several(self, make, least=1, most=3):
        return ", ".join(make() for _ in range(self.random.randint(least, most)))

    def new_name(self):
        self.serial += 1
        return f"n{self.serial}"

    def variable(self, names, depth=1):
        if depth <= 0 or self.random.random() < 0.6:
            return self.random.choice([*names, "G", "H"])
        table = self.variable(names, depth - 1)
        return self.pick(lambda: f"{table}.key", lambda: f"{table}[{self.value(names, depth - 1)}]")

    def call(self, names, depth):
        arguments = self.several(lambda: self.value(names, depth - 1), 0, 2)
        return f"{self.variable(names, depth - 1)}{self.random.choice(['', '', ':method'])}({arguments})"

    def value(self, names, depth=2):
        if self.random.random() < 0.25:
            return self.random.choice(["1", "-2.5", '"text"', "true", "false", "nil"])
        return self.unknown(names, depth)

    def unknown(self, names, depth):
        """A value that the compiler cannot fold."""
        if depth <= 0:
            return self.variable(names, 0)

        def inner():
            return self.unknown(names, self.random.randrange(depth))

        def field():
            return self.random.choice(["", "", "key = ", f"[{inner()}] = "]) + self.value(names, depth - 1)

        operators = ["+", "-", "*", "^", "..", "==", "~=", "<", ">=", *([] if self.lua50 else ["%"])]
        return self.pick(
            lambda: self.variable(names, depth),
            lambda: self.call(names, depth),
            lambda: f"({self.call(names, depth)})",
            lambda: f"({inner()} {self.random.choice(operators)} {self.value(names, depth - 1)})",
            lambda: f"({inner()} and {self.value(names, depth - 1)})",
            lambda: f"({inner()} or {self.value(names, depth - 1)})",
            lambda: f"({inner()} and {self.random.choice(['1', inner()])} or {inner()})",
            lambda: f"({self.random.choice(['not', '-'])} {inner()})",
            lambda: f"{{ {self.several(field, 0)} }}",
        )

    def block(self, names, depth, in_loop):
        names = list(names)
        lines = [self.statement(names, depth, in_loop) for _ in range(self.random.randint(1, 3))]
        if self.random.random() < 0.2:
            leaves = in_loop and self.random.random() < 0.6
            lines.append("break" if leaves else f"return {self.several(lambda: self.value(names), 0, 2)}")
        return ";\n".join(lines)

    def statement(self, names, depth, in_loop):
        def values():
            return self.several(lambda: self.value(names), 1, 2)

        def declare():
            new = [self.new_name() for _ in range(self.random.randint(1, 2))]
            text = f"local {', '.join(new)}{self.random.choice(['', *[f' = {values()}'] * 3])}"
            names.extend(new)
            return text

        def two(make):
            return f"{make(names)}, {make(names)}"

        def test():
            return self.unknown(names, 2)

        def body(*more, loop=in_loop):
            return f"\n{self.block([*names, *more], depth - 1, loop)}\n"

        new = self.new_name()
        simple = [
            declare,
            declare,
            lambda: f"{self.variable(names)} = {self.value(names)}",
            lambda: f"{two(self.variable)} = {two(self.value)}",
            lambda: f"{two(self.variable)} = {self.call(names, 1)}",
            lambda: self.call(names, 2),
        ]
        nested = [
            lambda: f"if {test()} then{body()}end",
            lambda: f"if {test()} then{body()}else{body()}end",
            lambda: f"if {test()} then{body()}elseif {test()} then{body()}end",
            lambda: f"while {self.random.choice(['true', test(), test()])} do{body(loop=True)}end",
            lambda: f"repeat{body(loop=True)}until {test()}",
            lambda: f"for {new} = {self.value(names)}, {values()} do{body(new, loop=True)}end",
            lambda: f"for {new} in {test()} do{body(new, loop=True)}end",
            lambda: f"do{body()}end",
            lambda: (
                f"function {self.random.choice(['G', 'G.key', 'G:key'])}({new}){body(new, loop=False)}end"
            ),
        ]
        return self.pick(*simple, *(nested if depth else []))
