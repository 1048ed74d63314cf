"""The rule for `buffs.json`, which has no text."""

from collections import defaultdict
from collections.abc import Mapping

from gamelode.afkj.feed.heroes import Kit
from gamelode.afkj.feed.nodes import Tree
from gamelode.afkj.rules.findings import Findings, listed
from gamelode.afkj.rules.layout import BUFFS
from gamelode.afkj.rules.tables import Tables


def buffs_file(tables: Tables, kits: Mapping[str, Kit], findings: Findings) -> Tree:
    uses: dict[int, list[Tree]] = defaultdict(list)
    for slug, kit in kits.items():
        for slot, rows in kit.items():
            for row in rows:
                if buff_id := row.integer("BuffID"):
                    uses[buff_id].append({"hero": slug, "slot": slot, "level": row.integer("SkillLevel")})

    buffs, absent = {}, []
    for buff_id, used_by in sorted(uses.items()):
        if (buff := tables.find(BUFFS, buff_id)) is None:
            absent.append(f"{buff_id} ({listed(use['hero'] for use in used_by)})")
        else:
            cells = {column: buff.cell(column) for column in buff.cells}
            buffs[str(buff_id)] = {"id": buff_id, "name": cells.get("Name"), "usedBy": used_by, "row": cells}
    if absent:
        message = f"Skills name buffs that have no row: {listed(absent)}."
        findings.warn("S7", BUFFS, message, "They are left out of buffs.json.")
    return {"buffs": buffs}
