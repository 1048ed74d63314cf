"""Pausing Python's garbage collector."""

import gc


class CollectorPaused:
    """For work that makes many small objects and keeps them all, so that each search for garbage is wasted.

    It is a class because leaving a generator allocates, which would start a search while they are all alive.
    """

    def __enter__(self) -> None:
        self._was_on = gc.isenabled()
        gc.disable()

    def __exit__(self, *_: object) -> None:
        if self._was_on:
            gc.enable()
