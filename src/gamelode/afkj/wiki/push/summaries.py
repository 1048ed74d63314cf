"""Our edit summaries, which tell editors what changed, and a later push which build did it."""

import re
from typing import NamedTuple

from gamelode.afkj.sources.version import Version
from gamelode.afkj.wiki.index import MARK
from gamelode.afkj.wiki.push.documents import WHOLE, Values
from gamelode.afkj.wiki.push.words import arrow, differences

_FORM = re.compile(rf"{MARK} (?:game ([^\s,]+), )?(?:build ([0-9]+), )?(merged: )?(.*)", re.DOTALL)
_DOUBLED = re.compile(r"\A(\w+) (?=\1 )")
"""The first word of `Skill Skill I`."""
_MOST_WORDS = 6
_LONGEST = 480


class Summary(NamedTuple):
    version: Version
    told: str
    merged: bool = False
    """Whether the edit left an editor's words in a value that the game supplies."""

    def __str__(self) -> str:
        game, build, _ = self.version
        text = f"{MARK} " + f"game {game}, " * bool(game) + f"build {build}, " * (build is not None)
        text += "merged: " * self.merged + self.told
        return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"

    def explains(self, key: str, old: str, new: str) -> bool:
        """Whether it shows that the edit made this whole change."""
        told = describe({key: new}, {key: old})
        return told in self.told.split("; ") and not (self.merged and told.endswith("reworded"))


def read_summary(comment: str) -> Summary | None:
    """None unless it is one of ours."""
    if not (found := _FORM.match(comment)):
        return None
    game, build, merged, told = found.groups()
    return Summary(Version(game, int(build) if build else None), told, bool(merged))


def place(key: str) -> str:
    return "updated" if key == WHOLE else _DOUBLED.sub("", key.replace("|", " "))


def describe(changes: Values, theirs: Values) -> str:
    """`Skill Ultimate full: 70% → 80%; Character Infobox title: added`, numbers first."""
    told = []
    for key, new in changes.items():
        edits = "" if key == WHOLE else _edits(theirs.get(key, ""), new)
        told.append(place(key) + (f": {edits}" if edits else ""))
    return "; ".join(sorted(told, key=lambda part: "→" not in part))


def _edits(old: str, new: str) -> str:
    if not (old and new):
        return "removed" if old else "added"
    pairs = differences(old, new)
    if any(len(side.split()) > _MOST_WORDS for pair in pairs for side in pair):
        return "reworded"
    return ", ".join(arrow(*pair) for pair in pairs)
