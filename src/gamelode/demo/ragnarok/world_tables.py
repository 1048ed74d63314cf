"""What the made-up client tells of its world: navigation, quests, achievements, classes and statuses."""

from gamelode.demo.ragnarok.luac import lua51

SCRIPTS = "data/luafiles514/lua files"

_CLIENT_INFO = """<?xml version="1.0" encoding="euc-kr" ?>
<clientinfo>
    <servicetype>korea</servicetype>
    <servertype>primary</servertype>
    <connection><display>Lodehaven</display><langtype>1</langtype></connection>
</clientinfo>"""

_MAP_INFO = """mapTbl = {
    ["lodehaven.rsw"] = { displayName = "Lodehaven", notifyEnter = true },
    ["lode_fild01.rsw"] = { displayName = "Whispering Downs", notifyEnter = true },
}
function main()
    for file, map in pairs(mapTbl) do AddMapDisplayName(file, map.displayName, map.notifyEnter) end
end"""
_MAP_NAMES = """// Older maps
lodehaven.rsw#Harbour#
lode_dun01.rsw#Old Lode Mine#
lode_dun02.rsw#Flooded Gallery#"""
_MUSIC = r"""lodehaven.rsw#bgm\\01.mp3#
lode_fild01.rsw#bgm\\02.mp3#
lode_dun01.rsw#bgm\\03.mp3#
lode_dun02.rsw#bgm\\03.mp3#"""
_CLONES = r"""lode_dun02.gnd#lode_dun01.gnd#
lode_dun02.gat#lode_dun01.gat#
lode_dun02.rsw#lode_dun01.rsw#
유저인터페이스\map\lode_dun02.bmp#유저인터페이스\map\lode_dun01.bmp#"""

_CHARTS = """Navi_Map = {
    { "lodehaven", "Lodehaven", 5001, 112, 112 },
    { "lode_fild01", "Whispering Downs", 5001, 160, 160 },
    { "lode_dun01", "Old Lode Mine", 5003, 80, 80 },
    { "lode_dun02", "Flooded Gallery", 5003, 80, 80 },
    { "NULL", "", 0, 0, 0 },
}"""
_WARPS = """Navi_Link = {
    { "lodehaven", 11, 200, 99999, "West gate", "", 2, 64, "lode_fild01", 154, 84 },
    { "lode_fild01", 12, 200, 99999, "Town road", "", 157, 84, "lodehaven", 5, 64 },
    { "lode_fild01", 13, 200, 99999, "Mine mouth", "", 2, 84, "lode_dun01", 18, 5 },
    { "lode_dun01", 14, 200, 99999, "Daylight", "", 18, 2, "lode_fild01", 5, 84 },
    { "lode_dun01", 15, 201, 101, "Lantern Keeper", "mine", 60, 60, "lode_dun02", 18, 5 },
    { "lode_dun02", 16, 200, 99999, "Ladder", "", 18, 2, "lode_dun01", 58, 58 },
    { "NULL", 0, 0, 0, "", "", 0, 0, "0", 0, 0 },
}"""
_NPCS = """Navi_Npc = {
    { "lodehaven", 21, 102, 101, "Lantern Keeper", "café", 50, 70 },
    { "lode_dun01", 22, 101, 101, "Lantern Keeper", "mine", 60, 60 },
    { "NULL", 0, 0, 0, "", "", 0, 0 },
}"""
_SPAWN = '    {{ "{}", {}, {}, {}, "{}", "{}", {}, {} }},\n'

_QUESTS = """QuestInfoList = {
    [1000] = { Title = "Morning Dew", Summary = "Bring %d Lode Crystals.",
        Description = { "The ^0000FFLantern Keeper^000000 has run out of crystals for the café's lamps." },
        NpcSpr = "4_Lantern_Keeper", NpcNavi = "lodehaven", NpcPosX = 50, NpcPosY = 70,
        RewardEXP = "120", RewardJEXP = "60", RewardItemList = { { ItemID = 501, ItemNum = 3 } } },
    [1001] = { Title = "Lights Below", Summary = "", Description = { "Find what glows in the mine." } },
}"""
_ACHIEVEMENTS = """achievement_tbl = {
    [110000] = { UI_Type = 1, group = "BATTLE", title = "Dew Collector", score = 10,
        content = { summary = "Defeat Dewdrops", details = "They gather on the Downs at dawn." },
        resource = { { text = "Dewdrops defeated", count = 100 } }, reward = { item = 2201 } },
}
function main()
    for id, it in pairs(achievement_tbl) do
        InsertAchieveInfo(id, it.title, it.content.summary, it.content.details, it.score)
        for _, goal in ipairs(it.resource) do InsertAchieveResource(id, goal.text, goal.count, -1) end
        InsertAchieveRewardItem(id, it.reward.item)
    end
    return true, "good"
end"""

_CLASSES = """JOBID = { JT_NOVICE = 0, JT_MAGICIAN = 2 }
JOB_INHERIT_LIST = { [JOBID.JT_MAGICIAN] = JOBID.JT_NOVICE }"""
_SKILL_TREES = """SKILL_TREEVIEW_FOR_JOB = {
    [JOBID.JT_NOVICE] = { [0] = SKID.LD_DEW_SPLASH },
    [JOBID.JT_MAGICIAN] = { [7] = SKID.LD_LANTERN },
}"""
_STATUS_IDS = "EFST_IDs = { EFST_SOAKED = 1, EFST_LANTERN = 2 }"
_STATUSES = """COLOR_TITLE_BUFF, COLOR_TIME = { 155, 202, 155 }, { 255, 176, 98 }
StateIconList = {}
StateIconList[EFST_IDs.EFST_SOAKED] = { descript = { { "Soaked" }, { "Takes more Wind damage." } } }
StateIconList[EFST_IDs.EFST_LANTERN] = { haveTimeLimit = 1, posTimeLimitStr = 2,
    descript = { { "Lantern Light", COLOR_TITLE_BUFF }, { "%s", COLOR_TIME }, { "Sees what hides." } } }"""
_STATUS_ICONS = 'StateIconImgList = { [0] = { [EFST_IDs.EFST_LANTERN] = "LANTERN.TGA" } }'


def _spawns(patched: bool) -> str:
    """Each is a map, a monster's id and name, how many, its level, its element and its race."""
    spawns = [
        ("lode_fild01", 1001, "Dewdrop", 40, 2, 1, 3),
        ("lode_fild01", 1002, "Capling", 15, 5, 2, 3),
        ("lode_dun01", 1002, "Capling", 25, 5, 2, 3),
        ("lode_dun02", 1003, "Emberwisp", 1, 18, 3, 0),
        *([("lode_dun01", 1004, "Frostdrop", 10, 9, 1, 3)] if patched else []),
    ]
    rows = (
        _SPAWN.format(
            map,
            id,
            300 + (count == 1),
            count << 16 | monster,
            name,
            name.upper(),
            level,
            20 + element << 16 | race,
        )
        for id, (map, monster, name, count, level, element, race) in enumerate(spawns, 31)
    )
    return f"Navi_Mob = {{\n{''.join(rows)}}}"


def files(patched: bool = False) -> dict[str, bytes]:
    """The patch gives the new monster a home, and makes a quest easier."""
    lists = {"mapnametable": _MAP_NAMES, "mp3nametable": _MUSIC, "resnametable": _CLONES}
    scripts = {
        "navigation/navi_map_krpri": _CHARTS,
        "navigation/navi_link_krpri": _WARPS,
        "navigation/navi_npc_krpri": _NPCS,
        "navigation/navi_mob_krpri": _spawns(patched),
        "skillinfoz/jobinheritlist": _CLASSES,
        "skillinfoz/skilltreeview": _SKILL_TREES,
        "stateicon/efstids": _STATUS_IDS,
        "stateicon/stateiconinfo": _STATUSES,
        "stateicon/stateiconimginfo": _STATUS_ICONS,
    }
    return {
        "data/clientinfo.xml": _CLIENT_INFO.encode(),
        "System/mapInfo.lub": _MAP_INFO.encode(),
        "System/OngoingQuestInfoList_True.lub": (_QUESTS % (3 if patched else 5)).encode("cp1252"),
        "System/achievement_list.lub": lua51(_ACHIEVEMENTS.encode()),
        **{
            f"data/{name}.txt": f"{text}\n".replace("\n", "\r\n").encode("cp949")
            for name, text in lists.items()
        },
        **{f"{SCRIPTS}/{name}.lub": lua51(text.encode("cp1252")) for name, text in scripts.items()},
    }
