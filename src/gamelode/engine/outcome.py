"""`Outcome`: what one command found stale in one stage, and how those tasks fared."""

from collections import Counter
from dataclasses import dataclass, field

from gamelode.engine.action import Action
from gamelode.errors import GamelodeError, NoSource


@dataclass
class Outcome:
    """Tasks are by their short names, such as `Unit`. A stage's only task has the empty name."""

    asked: bool = False
    """Whether the user, or one of the user's own tasks, named the stage."""
    required: bool = False
    """If not, other stages decide whether its failures matter, and they are only warnings."""
    judged: dict[str, str | None] = field(default_factory=dict)
    """Why each wanted task must run, or None if it is current."""
    actions: dict[str, Action] = field(default_factory=dict)
    """Of the stale tasks that have yet to run; for doit's own commands, of the current ones too."""
    built: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)
    """The error of each task that failed."""
    gone: set[str] = field(default_factory=set)
    """The tasks whose source has left the game."""
    error: GamelodeError | None = None
    """What stopped the stage as a whole."""
    flawed: bool = False
    """Whether it reported an error and went on."""
    left_old: bool = False
    """Whether any task kept outputs of an earlier run unchecked."""
    identity_files: list[str] = field(default_factory=list)
    """The game's files that the stage as a whole depends on."""
    remark: str = ""
    """For `list` to add, where the stage has work that is no task's."""

    @property
    def stale(self) -> dict[str, str]:
        return {name: reason for name, reason in self.judged.items() if reason}

    @property
    def due(self) -> bool:
        return any(self.judged.values()) or bool(self.gone)

    @property
    def passed(self) -> bool:
        return not (self.failed or self.error or self.flawed)

    @property
    def lacks_source(self) -> bool:
        """Whether the source has nothing for it, which is no failure unless it was asked for."""
        return isinstance(self.error, NoSource) and not self.asked

    def counts(self) -> dict[str, int]:
        current, built, failed = len(self.judged) - len(self.stale), len(self.built), len(self.failed)
        return {"built": built, "current": current, "failed": failed, "removed": len(self.gone)}

    def outlook(self) -> str:
        """Such as "412 of 918 stale: 398 array pool changed, 14 new"."""
        if self.error:
            return f"unavailable: {self.error.problem}"
        reasons = Counter(reason.partition(": ")[0] for reason in self.stale.values())
        because = ", ".join(f"{count:,} {reason}" for reason, count in reasons.most_common())
        stale = f"{reasons.total():,} of {len(self.judged):,} stale" + (f": {because}" if because else "")
        remark = f"{len(self.gone):,} to remove" if self.gone else self.remark
        return f"{stale}; {remark}" if remark else stale
