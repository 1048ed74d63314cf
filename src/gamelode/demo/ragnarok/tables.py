"""The made-up client's scripts and icons. Like a real client's, they mix Lua 5.1, Lua 5.0 and text."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from gamelode.demo.ragnarok import world_tables
from gamelode.demo.ragnarok.luac import lua50, lua51
from gamelode.ragnarok.tables.links import CARDS, ICONS, MINIMAPS, PICTURES, STATUS_ICONS

_NEWER = world_tables.SCRIPTS
_OLDER = "data/lua files"

_INK, _MAGENTA = "#2b2333", "#ff00ff"
# Outlines on a 24 by 24 icon.
_FLASK = (9, 2, 14, 2, 14, 8, 19, 13, 19, 19, 16, 22, 7, 22, 4, 19, 4, 13, 9, 8)
_HAT = (1, 17, 6, 13, 8, 6, 15, 6, 17, 13, 22, 17, 17, 20, 6, 20)
_GEM = (7, 4, 16, 4, 21, 10, 12, 21, 2, 10)
_DROP = (12, 2, 18, 12, 19, 17, 15, 22, 8, 22, 4, 17, 5, 12)
_STAR = (12, 1, 15, 9, 22, 12, 15, 15, 12, 22, 9, 15, 1, 12, 9, 9)
_BLADE = (21, 2, 20, 8, 11, 16, 13, 19, 8, 18, 4, 22, 1, 19, 5, 15, 4, 10, 7, 12, 15, 3)
_CARD = (5, 2, 18, 2, 18, 21, 5, 21)
_PACK = (8, 3, 15, 3, 19, 8, 19, 21, 4, 21, 4, 8)

_MAIN = """function main()
    for id, item in pairs(tbl) do
        AddItem(id, item.unidentifiedDisplayName, item.unidentifiedResourceName,
            item.identifiedDisplayName, item.identifiedResourceName, item.slotCount, item.ClassNum)
        for _, line in pairs(item.unidentifiedDescriptionName) do AddItemUnidentifiedDesc(id, line) end
        for _, line in pairs(item.identifiedDescriptionName) do AddItemIdentifiedDesc(id, line) end
    end
    return true, "good"
end"""


class Item(NamedTuple):
    id: int
    name: str
    resource: str
    description: Sequence[str]
    outline: Sequence[int] = _GEM
    colour: str = "#b98cf2"
    slots: int = 0
    view: int = 0


def _items(patched: bool) -> list[Item]:
    heals = f"Restores ^000088{60 if patched else 45} HP^000000."
    tonic = ["Still warm.", "Cures ^0000FFFreezing^000000."]
    knife = ["Attack: ^77777717^000000"]
    hat = ["Keeps the sun of the Downs off your neck.", "Defense: ^7777772^000000"]
    items = [
        Item(501, "Dew Potion", "이슬물약", ["Morning dew, bottled.", heals], _FLASK, "#58b7f0"),
        Item(502, "Ember Tonic", "불씨물약", tonic, _FLASK, "#f0794a"),
        Item(701, "Lode Crystal", "광맥수정", ["It hums near the old mine.", "Weight: ^7777772^000000"]),
        Item(1201, "Miner's Knife", "광부의칼", knife, _BLADE, "#c5ced9", slots=3, view=1),
        Item(2201, "Straw Hat", "밀짚모자", hat, _HAT, "#e8c468", slots=1 if patched else 0, view=1),
        Item(2501, "Miner's Pack", "광부배낭", ["Room for one more crystal."], _PACK, "#a9784a", view=2),
        Item(4001, "Dewdrop Card", "이름없는카드", ["Luck ^000088+2^000000."], _CARD, "#f3ead7"),
    ]
    shard = Item(702, "Frost Shard", "서리조각", ["Left behind by a Frostdrop."], _STAR, "#bfeaff")
    return [*items, shard] if patched else items


def item_info(items: Sequence[Item]) -> bytes:
    """The text of an itemInfo, with the `main` by which the game takes it in."""
    rows = []
    for item in items:
        lines = ", ".join(f'"{line}"' for line in item.description)
        looks = "".join(
            f'{state}DisplayName = "{item.name}", {state}ResourceName = "{item.resource}",\n'
            f"{state}DescriptionName = {{ {lines} }},\n"
            for state in ("unidentified", "identified")
        )
        rows.append(f"[{item.id}] = {{\n{looks}slotCount = {item.slots}, ClassNum = {item.view} }},\n")
    return f"tbl = {{\n{''.join(rows)}}}\n{_MAIN}\n".encode("cp949")


_SKILLS = {"LD_DEW_SPLASH": (_DROP, "#58b7f0"), "LD_LANTERN": (_STAR, "#ffd95e")}
_SKILL_IDS = "SKID = { LD_DEW_SPLASH = 1, LD_LANTERN = 2 }"
_SKILL_INFO = """SKILL_INFO_LIST = {
    [SKID.LD_DEW_SPLASH] = { "LD_DEW_SPLASH", SkillName = "Dew Splash", MaxLv = 3,
        SpAmount = { 8, 10, %d }, AttackRange = { 5, 7, 9 } },
    [SKID.LD_LANTERN] = { "LD_LANTERN", SkillName = "Lantern Light", MaxLv = 1,
        SpAmount = { 20 }, AttackRange = { 1 }, _NeedSkillList = { { SKID.LD_DEW_SPLASH, 2 } },
        NeedSkillList = { [JOBID.JT_MAGICIAN] = { { SKID.LD_DEW_SPLASH, 1 } } } },
}"""
_SKILL_TEXT = """SKILL_DESCRIPT = {
    [SKID.LD_DEW_SPLASH] = { "Dew Splash", "Soaks one enemy for ^000088Water^000000 damage." },
    [SKID.LD_LANTERN] = { "Lantern Light", "Shows what hides within 3 cells." },
}"""
_GARMENT_IDS = "SPRITE_ROBE_IDs = { ROBE_MINERS_PACK = 2 }"
_GARMENTS = """RobeNameTable = { [SPRITE_ROBE_IDs.ROBE_MINERS_PACK] = "광부배낭" }
RobeNameTable_Eng = { [SPRITE_ROBE_IDs.ROBE_MINERS_PACK] = "Miners_Pack" }"""
_MINIMAPS = {"lodehaven": "#c9b68a", "lode_fild01": "#7fb069", "lode_dun01": "#6b625a"}


def _job_scripts(jobs: dict[str, int]) -> tuple[bytes, bytes]:
    ids = ", ".join(f"JT_{name.upper()} = {number}" for name, number in jobs.items())
    names = ", ".join(f'[jobtbl.JT_{name.upper()}] = "{name}"' for name in jobs)
    return f"jobtbl = {{ {ids} }}".encode(), f"JobNameTable = {{ {names} }}".encode()


def _bitmap(outline: Sequence[int], colour: str, size: tuple[int, int] = (24, 24)) -> bytes:
    icon = Image.new("RGB", (24, 24), _MAGENTA)
    pen = ImageDraw.Draw(icon)
    pen.polygon(outline, colour, _INK)
    pen.line((10, 12, 11, 11), "white")
    side = 24 * (size[0] // 24)
    picture = Image.new("RGB", size, _MAGENTA)
    picture.paste(
        icon.resize((side, side), Image.Resampling.NEAREST), ((size[0] - side) // 2, (size[1] - side) // 2)
    )
    file = io.BytesIO()
    picture.save(file, "BMP")
    return file.getvalue()


def _status_icon() -> bytes:
    icon, file = Image.new("RGBA", (32, 32)), io.BytesIO()
    ImageDraw.Draw(icon).polygon([4 + side for side in _STAR], "#ffd95e", _INK)
    icon.save(file, "TGA")
    return file.getvalue()


def files(patched: bool = False) -> dict[str, bytes]:
    """The patch adds a monster and its drop, and changes a potion, a hat and a skill."""
    jobs = {"4_Lantern_Keeper": 101, "Dewdrop": 1001, "Capling": 1002}
    old_ids, old_names = _job_scripts(jobs)
    job_ids, job_names = _job_scripts(jobs | {"Emberwisp": 1003} | ({"Frostdrop": 1004} if patched else {}))
    hat = 'AccNameTable = { [ACCESSORY_IDs.ACCESSORY_STRAW_HAT] = "_밀짚모자" }'
    items = _items(patched)
    return {
        "System/itemInfo.lub": lua51(item_info(items)),
        **world_tables.files(patched),
        "data/msgstringtable.txt": b"The gate is shut.#\r\nYour bag is full.#\r\n",
        "data/num2cardillustnametable.txt": "4001#이슬방울카드#\r\n".encode("cp949"),
        f"{CARDS}/이슬방울카드.bmp": _bitmap(_DROP, "#58b7f0", (300, 400)),
        f"{STATUS_ICONS}/lantern.tga": _status_icon(),
        **{f"{MINIMAPS}/{name}.bmp": _bitmap(_PACK, colour, (96, 96)) for name, colour in _MINIMAPS.items()},
        f"{_NEWER}/datainfo/spriterobeid.lub": lua51(_GARMENT_IDS.encode()),
        f"{_NEWER}/datainfo/spriterobename.lub": _GARMENTS.encode("cp949"),
        f"{_NEWER}/datainfo/npcidentity.lub": lua51(job_ids),
        f"{_NEWER}/datainfo/jobname.lub": lua51(job_names),
        f"{_NEWER}/datainfo/accessoryid.lub": lua51(b"ACCESSORY_IDs = { ACCESSORY_STRAW_HAT = 1 }"),
        f"{_NEWER}/datainfo/accname.lub": hat.encode("cp949"),
        f"{_NEWER}/skillinfoz/skillid.lub": lua51(_SKILL_IDS.encode()),
        f"{_NEWER}/skillinfoz/skillinfolist.lub": lua51(_SKILL_INFO.encode() % (11 if patched else 12)),
        f"{_NEWER}/skillinfoz/skilldescript.lub": _SKILL_TEXT.encode(),
        f"{_OLDER}/datainfo/npcidentity.lub": lua50(old_ids),
        f"{_OLDER}/datainfo/jobname.lub": lua50(old_names),
        **{f"{ICONS}/{name.lower()}.bmp": _bitmap(*art) for name, art in _SKILLS.items()},
        **{f"{ICONS}/{item.resource}.bmp": _bitmap(item.outline, item.colour) for item in items},
        **{
            f"{PICTURES}/{item.resource}.bmp": _bitmap(item.outline, item.colour, (75, 100)) for item in items
        },
    }
