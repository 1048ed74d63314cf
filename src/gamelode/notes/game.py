"""`NotedGame`: a game with a share in the baseline and the patch notes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gamelode.engine.game import Game

if TYPE_CHECKING:  # every command imports this module, and few need these
    from gamelode.engine.context import Build
    from gamelode.notes.baseline import Accepted
    from gamelode.notes.changes import Comparison
    from gamelode.notes.question import Question


@dataclass(frozen=True, kw_only=True)
class NotedGame(Game):
    accept: Callable[["Build"], "Accepted | None"]
    """Its share of the baseline, if the variables are about this game."""
    compare: Callable[["Build", "Question"], "Comparison | None"]
    """Its share of the patch notes."""
