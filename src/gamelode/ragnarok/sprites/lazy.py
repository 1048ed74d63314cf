"""A list whose items are made when they are first asked for."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

T = TypeVar("T")


class Lazy(Sequence[T]):
    """One frame of a character needs a few of its hundreds of images, and one of its 104 actions."""

    def __init__(self, count: int, make: Callable[[int], T]) -> None:
        self._numbers = range(count)
        self._make = make
        self._made: dict[int, T] = {}

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, place: Any) -> Any:
        number = self._numbers[place]
        if isinstance(number, range):
            return [self[each] for each in number]
        if number not in self._made:
            self._made[number] = self._make(number)
        return self._made[number]
