"""Decides which of a page's values to set, and which are an editor's to keep.

A value's base is the game's wording from which the wiki's text descends. Where the wiki differs from the
base, an editor has been at work. Where the game does, there has been a patch.
"""

from dataclasses import dataclass, field

from gamelode.afkj.wiki.push.documents import WHOLE, Values, label_of
from gamelode.afkj.wiki.push.summaries import place
from gamelode.afkj.wiki.push.wikitext import uncommented
from gamelode.afkj.wiki.push.words import differences, merge_words


@dataclass
class Merge:
    bases: dict[str, str]
    """For the next merge."""
    changes: dict[str, str] = field(default_factory=dict)
    clashes: list[str] = field(default_factory=list)
    """The game's changes that an editor's stand in the way of."""
    kept: list[str] = field(default_factory=list)
    """Where else an editor has replaced what the game says."""


def merge(ours: Values, theirs: Values, bases: Values, *, takeover: bool = False) -> Merge:
    merged = Merge(dict(bases))
    removed_calls = {label_of(key) for key in bases} - {label_of(key) for key in theirs}
    for key, new in ours.items():
        old, base = theirs.get(key, ""), bases.get(key)
        if old == new:
            if new or base:
                merged.bases[key] = new
        elif label_of(key) in removed_calls and not takeover:
            if base and new != base:
                merged.clashes.append(f"{place(label_of(key))}: not updated, since an editor removed it")
        elif old == (base or "") or (takeover and new):
            merged.changes[key] = merged.bases[key] = new
        elif key == WHOLE:
            merged.kept.append("an editor's version of the whole page")
        elif new and not base and not uncommented(old):  # a blank with a hint, such as `<!-- S or A -->`
            merged.changes[key], merged.bases[key] = f"{new} {old}", new
        elif base is None:
            _keep(merged, key, old, new, first_sight=True)
        else:
            _merge_value(merged, key, base, old, new)
    merged.clashes = list(dict.fromkeys(merged.clashes))
    return merged


def _merge_value(merged: Merge, key: str, base: str, old: str, new: str) -> None:
    text, merged.bases[key], clashes = merge_words(base, old, new)
    if text.strip() != old:
        merged.changes[key] = text.strip()
    if clashes:
        merged.clashes.append(f"{place(key)}: {', '.join(dict.fromkeys(clashes))} not applied")
    else:
        _keep(merged, key, text, new, first_sight=False)


def _keep(merged: Merge, key: str, old: str, new: str, *, first_sight: bool) -> None:
    """What an editor has only added, such as a link, is reported just once."""
    if not new:
        return
    merged.bases[key] = new
    told = [
        f"{_quoted(wiki)} where the game has {_quoted(game)}"
        for game, wiki in differences(new, old)
        if first_sight or (game and f" {game} " not in f" {wiki} ")
    ]
    if told or first_sight:
        shown = "; ".join(told[:3]) + f"; and {len(told) - 3} more" * (len(told) > 3)
        merged.kept.append(f"{place(key)}: {shown or 'other markup than the game has'}")


def _quoted(words: str) -> str:
    return f"“{words}”" if words else "nothing"
