"""What a hero's skill slots are called in each language."""

from collections.abc import Mapping

from gamelode.afkj.rules.slots import LABELS

_SKILL = {
    "zh": "技能", "tw": "技能", "kr": "스킬", "jp": "スキル", "fr": "Compétence", "ge": "Fähigkeit",
    "sp": "Habilidad", "po": "Habilidade", "it": "Abilità", "ru": "Навык", "th": "สกิล", "vn": "Kỹ năng",
    "id": "Keahlian", "tr": "Yetenek", "pl": "Umiejętność",
}  # fmt: skip
"""The ordinary word. No table names a text for it."""


def slot_labels(language: str, terms: Mapping[str, str]) -> dict[str, str]:
    """Hero Focus and Enhance Force need none: the game gives their skills the slot's own name."""
    if language not in _SKILL:
        return LABELS
    return {
        "ultimate": terms["ultimate"],
        "skill2": f"{_SKILL[language]} I",
        "skill3": f"{_SKILL[language]} II",
        "ex": terms["exclusiveEquipment"],
    }
