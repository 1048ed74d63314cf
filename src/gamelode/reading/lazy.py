"""A list whose items are made when they are first asked for."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

T = TypeVar("T")


class Lazy(Sequence[T]):
    """One frame of a character needs a few of its hundreds of images, and one of its 104 actions.

    Threads may share it. At worst, two of them both make an item.
    """

    def __init__(self, count: int, make: Callable[[int], T]) -> None:
        self._numbers = range(count)
        self._make = make
        self._made: dict[int, T] = {}

    def __len__(self) -> int:
        return len(self._numbers)

    def __iter__(self) -> Iterator[T]:
        return map(self.__getitem__, self._numbers)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and [*self] == [*other]

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return [self[number] for number in self._numbers[place]]
        if place not in self._made:
            self._made[place] = self._make(self._numbers[place])
        return self._made[place]
