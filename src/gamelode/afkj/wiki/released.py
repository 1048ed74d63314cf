"""What is unreleased, and the last `diff`'s notes without it, for the wiki and the site."""

from typing import Any

from gamelode.afkj.images.subjects import is_unreleased_image
from gamelode.afkj.rules.release import RELEASE, Unreleased
from gamelode.afkj.rules.slots import LABELS
from gamelode.engine.job import Job
from gamelode.kinds.kind import Json


def read_unreleased(job: Job) -> Unreleased:
    stored = job.read(RELEASE)
    return Unreleased.from_json(stored) if stored else Unreleased()


def public_notes(notes: Json | None, job: Job) -> Json | None:
    """`diff.json` less the changes that it marks as unreleased.

    None if it tells of a hero or level that has been withheld since it was written.
    """
    if not notes:
        return None
    unreleased = read_unreleased(job)
    changes = [change for change in notes["changes"] if not change.get("unreleased")]
    if any(is_withheld(change, unreleased) for change in changes):
        job.warn("The patch notes are left out, as they tell of what is now withheld. Run `gamelode diff`.")
        return None
    return notes | {"changes": changes}


def without_withheld(node: Any, unreleased: Unreleased) -> Any:
    """Some of the wiki's data, less each object in it that is about an unreleased hero or item."""

    def is_public(value: object) -> bool:
        if not isinstance(value, dict):
            return True
        heroes = (value.get("hero"), value.get("featuredHero"))
        is_theirs = any(isinstance(slug, str) and slug in unreleased.slugs for slug in heroes)
        return not (is_theirs or ("amount" in value and value.get("item") in unreleased.items))

    if isinstance(node, dict):
        return {key: without_withheld(each, unreleased) for key, each in node.items() if is_public(each)}
    if isinstance(node, list):
        return [without_withheld(each, unreleased) for each in node if is_public(each)]
    return node


def is_withheld(change: Json, unreleased: Unreleased) -> bool:
    """Whether a change of some earlier notes tells of what is unreleased now."""
    if change["subject"] == "picture":
        return is_unreleased_image(change["id"], unreleased)
    cells = change.get("cells", ())
    for cell in cells:
        match cell["table"], cell["row"]:
            case "Skill", [caster, skill_id] if unreleased.has_skill(caster, skill_id):
                return True
    levels = {(slug, f"{LABELS[slot]} Lv{level}") for slug, slot, level in unreleased.feed_levels}
    if change["subject"] == "hero" and (change.get("id"), change.get("part")) in levels:
        return True
    is_afk_journeys = bool(cells) or change["subject"] in ("hero", "boss", "artifact")
    words = " ".join(change.get(field, "") for field in ("name", "title", "summary"))
    return is_afk_journeys and unreleased.is_named_in(words)
