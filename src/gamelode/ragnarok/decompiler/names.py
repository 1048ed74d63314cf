"""The names of a function's locals: the author's if the chunk has them, and otherwise made up."""

from collections import defaultdict, deque
from collections.abc import Container, Iterable
from itertools import count

from gamelode.ragnarok.decompiler.literals import is_name
from gamelode.ragnarok.decompiler.syntax import Local
from gamelode.ragnarok.formats.lub import Function, LocalName


class Names:
    def __init__(self, function: Function, globals_used: Container[bytes], upvalues: Iterable[bytes]) -> None:
        self._taken = globals_used, set(upvalues)
        self._serials: dict[bytes, count[int]] = defaultdict(lambda: count(1))
        self._by_register: dict[int, deque[LocalName]] = defaultdict(deque)
        self.starts: dict[int, int] = {}
        """Where named locals come into scope, how many locals there are from then on."""
        self.ends: dict[int, int] = {}
        """Where locals go out of scope, how many are left."""
        scope: list[LocalName] = []
        for local in function.names:
            while scope and scope[-1].end <= local.start and scope[-1].start < local.start:
                scope.pop()
            register = len(scope)
            scope.append(local)
            self.ends[local.end] = min(register, self.ends.get(local.end, register))
            if is_name(local.name):  # a `for` has hidden ones, such as "(for index)"
                self._by_register[register].append(local)
                self.starts[local.start] = register + 1

    def choose(self, register: int, pc: int, stem: bytes) -> Local:
        """The local that comes into scope at `pc`. A made-up name hides no global or upvalue."""
        known = self._by_register[register]
        while known and known[0].start < pc:
            known.popleft()
        if known and known[0].start == pc:
            return Local(known.popleft().name, lasting=True)
        names = (b"%s%d" % (stem, serial) for serial in self._serials[stem])
        return Local(next(name for name in names if not any(name in taken for taken in self._taken)))
