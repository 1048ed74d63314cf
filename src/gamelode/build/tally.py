"""What happened to each family in a run, or would happen."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Tally:
    """Steps are by name."""

    steps: set[str] = field(default_factory=set)
    stale: dict[str, str] = field(default_factory=dict)
    """With the reason."""
    built: set[str] = field(default_factory=set)
    failed: dict[str, str] = field(default_factory=dict)
    """With the error."""
    gone: set[str] = field(default_factory=set)
    """Steps whose source has left the game."""

    @property
    def due(self) -> bool:
        return bool(self.stale or self.gone)

    def counts(self) -> dict[str, int]:
        return {
            "built": len(self.built),
            "current": len(self.steps - self.stale.keys()),
            "failed": len(self.failed),
            "removed": len(self.gone),
        }

    def outlook(self) -> str:
        """Such as "412 of 918 stale: 398 array pool changed, 14 new"."""
        reasons = Counter(reason.partition(": ")[0] for reason in self.stale.values())
        because = ", ".join(f"{count:,} {reason}" for reason, count in reasons.most_common())
        gone = f"; {len(self.gone):,} to remove" if self.gone else ""
        return f"{len(self.stale):,} of {len(self.steps):,} stale{': ' * bool(because)}{because}{gone}"
