"""`Game`: all that the build needs to know of a game."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from gamelode.engine.settings import Settings

if TYPE_CHECKING:
    from gamelode.engine.context import Build
    from gamelode.notes.baseline import Accepted
    from gamelode.notes.changes import Comparison
    from gamelode.notes.question import Question


@dataclass(frozen=True)
class Game:
    title: str
    variables: str
    """Those that all of its tasks read. The first names its source."""
    folders: Callable[[Settings], Iterable[Path]]
    """The files and folders that those name. No command may write in them, whichever game it is about."""
    identify: Callable[["Build"], tuple[str, str]]
    """Open the source, and return its path or URL and the identity of the build that it holds."""
    accept: Callable[["Build"], "Accepted | None"] = lambda build: None
    """Its share of the baseline, if the variables are about this game."""
    compare: Callable[["Build", "Question"], "Comparison | None"] = lambda build, asked: None
    """Its share of the patch notes."""
    before_pruning: Callable[["Build"], None] = lambda build: None
    """Raises if the source is probably not the one that was meant, so that outputs are not deleted for it."""
    before_publishing: Callable[["Build"], Callable[[], None] | None] = lambda build: None
    """A check for a worker to make at the last moment, such as that the game has not been started."""

    def __str__(self) -> str:
        return self.title
