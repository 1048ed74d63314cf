"""What the skill slots and the stats are called in each language."""

from collections.abc import Mapping

from gamelode.afkj.rules.slots import ENEMY_LABELS, LABELS

_SKILL = {
    "zh": "技能", "tw": "技能", "kr": "스킬", "jp": "スキル", "fr": "Compétence", "ge": "Fähigkeit",
    "sp": "Habilidad", "po": "Habilidade", "it": "Abilità", "ru": "Навык", "th": "สกิล", "vn": "Kỹ năng",
    "id": "Keahlian", "tr": "Yetenek", "pl": "Umiejętność",
}  # fmt: skip
"""The ordinary word. No table names a text for it."""


def slot_labels(language: str, terms: Mapping[str, str]) -> dict[str, str]:
    """By a hero's slot key, and by a boss's slot number.

    Hero Focus and Enhance Force need none: the game gives their skills the slot's own name.
    """
    bosses = {str(slot): label for slot, label in ENEMY_LABELS.items()}
    if language not in _SKILL:
        return LABELS | bosses
    return {slot: label.replace("Skill", _SKILL[language]) for slot, label in bosses.items()} | {
        "1": terms["ultimate"],
        "ultimate": terms["ultimate"],
        "skill2": f"{_SKILL[language]} I",
        "skill3": f"{_SKILL[language]} II",
        "ex": terms["exclusiveEquipment"],
    }
