"""Whose each row of `Skill` is, and what players call it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from gamelode.afkj.formats.table import RawRow
from gamelode.afkj.notes.patch import Patch
from gamelode.afkj.notes.told import Path
from gamelode.afkj.notes.units import artifact_owner, unit_owner
from gamelode.afkj.rules.slots import ENEMY_LABELS, SLOTS
from gamelode.afkj.rules.tables import Tables, Unreadable
from gamelode.afkj.rules.units import BASIC_ATTACK, LEVELS_BEFORE_REFINING, has_skills, scaling_rows
from gamelode.notes.changes import Change

_REFINEMENT = "Refinement"
_HERO_LABELS = {number: slot.label for number, slot in SLOTS.items()}


@dataclass(frozen=True)
class Place:
    owner: Change
    """With the skill's name as its title."""
    skill: str
    """Such as "Ultimate". The levels of one skill share it."""
    level: int | None = None
    unit: str = "Lv"
    """What stands before the level."""
    scales: tuple[RawRow, ...] = ()
    """For a row of Power scaling, the levels that it adds to."""
    skill_path: Path | None = None
    """Where the owner's record in the feed has the skill, if it has."""
    sub_skill: int | None = None
    """The `SkillID` of a hidden row that carries out part of a shown skill."""

    def level_path(self, *more: str) -> Path | None:
        """Where that record has this level. A charm's tier is a bare text."""
        if self.skill_path is None or self.level is None:
            return None
        if self.owner.subject == "charm":
            return "tiers", self.level
        return *self.skill_path, "refinements" if self.skill == _REFINEMENT else "levels", self.level, *more

    def numbers_path(self, *more: str) -> Path | None:
        """Where it has this level's entry of `skillNumbers.json`."""
        if self.owner.subject != "hero" or self.skill == _REFINEMENT or not (self.skill_path and self.level):
            return None
        return "numbers", *self.skill_path, self.level, *more

    def part(self, levels: object = None) -> str:
        return self.skill if self.level is None else f"{self.skill} {self.unit}{levels or self.level}".strip()


class Places:
    def __init__(self, patch: Patch) -> None:
        self._patch = patch

    def of(self, row: RawRow, tables: Tables) -> list[Place]:
        """A refinement has many owners. A skill of something new has none."""
        if (key := (row["CasterID"], row["SkillID"])) in self._lent:
            title = self._patch.now.label(row.get("DisplayName")) or ""
            return [
                replace(place, owner=place.owner.but(title="" if title == place.owner.name else title))
                for place in self._lent[key]
            ]
        owner = unit_owner(self._patch, row["CasterID"])
        if owner and self._patch.is_unreleased("Skill", row, gone=tables is self._patch.old):
            owner = owner.but(unreleased=True)
        return [self._in_kit(owner, row, tables)] if owner else []

    def _in_kit(self, owner: Change, row: RawRow, tables: Tables) -> Place:
        kit, scaling = [row], list[int]()
        try:
            if has_skills(tables, row["CasterID"]):
                kit = [each.cells for each in tables.skills(row["CasterID"]).values()]
                scaling = [each["SkillID"] for each in scaling_rows(tables, row["CasterID"]).values()]
        except Unreadable as error:
            remark = f"The slot or Power scaling of some skills could not be read: {error.reason}"
            self._patch.remarks.append(remark)
        is_sub_skill = not row.get("IsShow") and (row.get("FatherSkillSlot") or 0) > 0
        in_sight = [each for each in kit if each.get("IsShow")]
        slot = row.get("DisplaySlot") or 0
        if is_sub_skill and row["SkillID"] not in scaling:  # its father is named in the numbering of `Slot`
            fathers = (each["DisplaySlot"] for each in in_sight if each.get("Slot") == row["FatherSkillSlot"])
            slot = min(fathers, default=0)
        levels = sorted(
            (each for each in in_sight if each["DisplaySlot"] == slot), key=lambda each: each["SkillLevel"]
        )
        label = self._labels(owner, in_sight).get(slot)
        named = (
            owner.but(title=self._patch.now.label(levels[0]["DisplayName"]) or "")
            if levels and label
            else owner
        )

        if row["SkillID"] in scaling:
            named = named.but(posted=owner.posted and bool(label))
            return Place(named, f"{label or f'Skill {slot}'} Power scaling", scales=tuple(levels))
        if row["SkillID"] == BASIC_ATTACK:
            return Place(owner, "Normal attack")
        if label and is_sub_skill:
            return Place(named, f"{label} sub-skill", sub_skill=row["SkillID"])
        if label and row.get("IsShow"):
            return Place(
                named, label, row.get("SkillLevel") or 1, skill_path=_skill_path(owner, slot, in_sight)
            )
        if label and levels:
            return Place(named.but(posted=False), f"{label} (hidden)", row.get("SkillLevel") or 1)
        title = self._patch.now.label(row.get("DisplayName")) or ""
        return Place(
            owner.but(title=title, posted=False),
            f"{'Skill' if row.get('IsShow') else 'Hidden skill'} {row['SkillID']}",
        )

    @staticmethod
    def _labels(owner: Change, in_sight: list[RawRow]) -> Mapping[int, str]:
        if owner.subject == "Phantimal":  # numbered as in the feed
            slots = sorted({row["DisplaySlot"] for row in in_sight})
            return {slot: f"Skill {number}" for number, slot in enumerate(slots, 1)}
        return _HERO_LABELS if owner.subject == "hero" else ENEMY_LABELS

    @cached_property
    def _lent(self) -> dict[tuple[int, int], list[Place]]:
        """Artifacts, charms and refinements keep their skills with casters that are no unit of theirs."""
        lent: dict[tuple[int, int], list[Place]] = defaultdict(list)
        for key, place in (*self._artifacts(), *self._charms(), *self._refinements()):
            lent[key] += [place] if place and place not in lent[key] else []
        return lent

    def _artifacts(self) -> Iterator[tuple[tuple[int, int], Place | None]]:
        skills: dict[int, dict[tuple[int, int], None]] = defaultdict(dict)
        for row in sorted(self._patch.rows("FairySkill").values(), key=lambda row: row["Level"]):
            if row["SkillID"]:
                skills[row["FairyID"]][row["UnitID"], row["SkillID"]] = None
        for id, keys in skills.items():
            owner = artifact_owner(self._patch, id)
            yield from (
                (key, Place(owner, "", level, skill_path=()) if owner else None)
                for level, key in enumerate(keys, 1)
            )

    def _charms(self) -> Iterator[tuple[tuple[int, int], Place | None]]:
        patch = self._patch
        worn, worn_before = (
            {(row["CasterID"], row["SkillID"]) for row in tables.rows("GemSuit") if row["SkillID"]}
            for tables in (patch.new, patch.old)
        )
        for caster in sorted({caster for caster, _ in worn}):
            for id, row in patch.new.skills(caster).items():
                slug = str(row["SkillName"]).removeprefix("gemskill_")
                # The feed has the charms that a published hero wears.
                charm = patch.member("charm", slug, "charms").but(
                    unreleased=("charm", slug) not in patch.names
                )
                place = Place(charm, "Tier", row["SkillLevel"], unit="", skill_path=())
                yield (caster, id), place if (caster, id) in worn & worn_before else None

    def _refinements(self) -> Iterator[tuple[tuple[int, int], Place | None]]:
        for row in self._patch.rows("Exclusive").values():
            if row.get("ExtraSkillID") and row["HeroID"] in self._patch.after.heroes:
                owner = unit_owner(self._patch, row["HeroID"])
                tier = row["ExtraSkillUnlockLevel"] - LEVELS_BEFORE_REFINING
                yield (
                    (row["ExtraSkillCaster"], row["ExtraSkillID"]),
                    Place(owner, _REFINEMENT, tier, "", skill_path=("skills", "ex")) if owner else None,
                )


def _skill_path(owner: Change, slot: int, in_sight: list[RawRow]) -> Path | None:
    """The feed keys a hero's skills by slot, and lists a Phantimal's in the order of their slots."""
    if owner.subject == "Phantimal":
        return "skills", len({row["DisplaySlot"] for row in in_sight if row["DisplaySlot"] <= slot})
    return ("skills", SLOTS[slot].key) if owner.subject == "hero" else None
