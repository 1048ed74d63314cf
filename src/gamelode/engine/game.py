"""`Game`: all that the engine needs to know of a game. Its functions take the `Build`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gamelode.engine.settings import Settings


@dataclass(frozen=True)
class Game:
    title: str
    variables: str
    """Those that all of its stages read. The first names its source."""
    folders: Callable[[Settings], Iterable[Path]]
    """The files and folders that those name. No command may write in them, whichever game it is about."""
    identify: Callable[[Any], tuple[str, str]]
    """Open the source, and return its path or URL and the identity of the build that it holds."""
    is_readable: Callable[[Any], bool] = lambda build: True
    """False if part of the source cannot be read. A file that seems to have left may then only be hidden."""
    before_pruning: Callable[[Any], None] = lambda build: None
    """Raises if the source is probably not the one that was meant, so that outputs are not deleted for it."""

    def __str__(self) -> str:
        return self.title
