"""The feed's skills laid flat, so that two builds can be compared level by level."""

from gamelode.afkj.rules.slots import LABELS
from gamelode.kinds.kind import Flat, Json, words

_FIELDS = {"description": "", "cd": "cooldown", "initCd": "initial cooldown", "startMp": "initial energy"}
NO_TIMER = 9999


def flat_skills(skills: dict[str, Json]) -> Flat:
    for slot, skill in skills.items():
        yield from flat_skill(LABELS.get(slot, slot), skill)


def flat_skill(title: str, skill: Json) -> Flat:
    yield from _others(title, skill, "levels", "refinements")
    yield from flat_levels(skill.get("levels", []), title)
    for tier in skill.get("refinements", ()):
        yield from _others(f"Refinement {tier['tier']}", tier, "tier")


def flat_levels(levels: list[Json], title: str = "") -> Flat:
    for level in levels:
        yield from _others(f"{title} Lv{level['level']}".strip(), level, "level")


def flat_numbers(numbers: Json) -> Flat:
    yield from _others("", numbers, "slug", "skills")
    for slot, levels in numbers["skills"].items():
        timed = [
            level | {key: None for key in ("cd", "initCd") if level[key] >= NO_TIMER} for level in levels
        ]
        yield from flat_levels(timed, LABELS.get(slot, slot))


def _others(part: str, fields: Json, *known: str) -> Flat:
    return (((part, _FIELDS.get(key, words(key))), fields[key]) for key in fields if key not in known)
