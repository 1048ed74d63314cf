"""An index says which partition holds each row. A source may lack some that it names."""

from collections import Counter
from collections.abc import Iterable, Iterator

from gamelode.afkj.formats.table import Table

_NAMED = 8


def is_index(name: str) -> bool:
    """Whether a table may be one, by its name. `Unit_Index` is a look-up by value."""
    return name.endswith("Index") and not name.endswith("_Index")


def missing_partitions(name: str, index: Table, tables: Iterable[str]) -> Iterator[str]:
    """A warning for each table whose partitions are not all among the source's `tables`."""
    if "Partition" not in index.fields:
        return
    # `SkillIndex` is of `Skill/Skill_0`, and `BattleField/SplitIndex` of `BattleField/Split/BattleField_0`.
    own = name.removesuffix("Index").partition("/")[0]
    present = {table.rpartition("/")[2].lower() for table in tables}
    sizes = Counter(
        (row.get("Family", own), row["Partition"])
        for row in index.rows.values()
        if not str(row["Partition"]).endswith("Index")  # the game has indexed a look-up table by mistake
    )
    for base in sorted({base for base, _ in sizes}):
        theirs = {f"{base}{suffix}": count for (each, suffix), count in sizes.items() if each == base}
        lacking = sorted(part for part in theirs if part.lower() not in present)
        if lacking:
            named = ", ".join(lacking[:_NAMED]) + ", …" * (len(lacking) > _NAMED)
            lost, total = sum(theirs[part] for part in lacking), sum(theirs.values())
            yield (
                f"the source lacks {len(lacking):,} of the {len(theirs):,} partitions of {base}, "
                f"which hold {lost:,} of its {total:,} indexed keys: {named}"
            )
