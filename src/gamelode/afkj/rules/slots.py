"""A hero's skill slots: their keys in the feed, and the words that players know them by."""

from typing import Literal, NamedTuple

SlotKey = Literal["ultimate", "skill2", "skill3", "mastery", "ex", "awakening"]


class Slot(NamedTuple):
    key: SlotKey
    label: str
    """As the community's wiki has it. No table does."""
    ascension: str | None
    """The tier that opens the slot."""
    unlock: str
    """What its levels are unlocked by."""
    unlock_column: str


SLOTS = {
    1: Slot("ultimate", "Ultimate", None, "unitLevel", "UnlockLevel"),
    2: Slot("skill2", "Skill I", None, "unitLevel", "UnlockLevel"),
    3: Slot("skill3", "Skill II", None, "unitLevel", "UnlockLevel"),
    4: Slot("mastery", "Hero Focus", "Legendary+", "focusLevel", "UnlockMastery"),
    5: Slot("ex", "Exclusive Skill", "Mythic+", "exclusiveLevel", "UnlockExclusive"),
    6: Slot("awakening", "Enhance Force", "Supreme+", "enhanceLevel", "UnlockAwakenLevel"),
}
"""By `DisplaySlot`. The column `Slot` is another numbering, which players never see."""

LABELS: dict[str, str] = {slot.key: slot.label for slot in SLOTS.values()}

ENEMY_LABELS = {1: "Ultimate", 2: "Skill I", 3: "Skill II", 4: "Skill III", 5: "Skill IV", 6: "Skill V"}
"""A boss's slots, by `DisplaySlot`."""
