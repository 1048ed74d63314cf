"""What is unreleased, and the last `diff`'s notes without it, for the wiki and the site."""

from gamelode.afkj.images.subjects import is_unreleased_image
from gamelode.afkj.rules.release import RELEASE, Unreleased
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
    if any(_is_withheld(change, unreleased) for change in changes):
        job.warn("The patch notes are left out, as they tell of what is now withheld. Run `gamelode diff`.")
        return None
    return notes | {"changes": changes}


def _is_withheld(change: Json, unreleased: Unreleased) -> bool:
    if change["subject"] == "picture":
        return is_unreleased_image(change["id"], unreleased)
    cells = change.get("cells", ())
    for cell in cells:
        match cell["table"], cell["row"]:
            case "Skill", [caster, skill_id] if unreleased.has_skill(caster, skill_id):
                return True
    is_afk_journeys = bool(cells) or change["subject"] == "hero"
    return is_afk_journeys and unreleased.is_named_in(f"{change['name']} {change['summary']}")
