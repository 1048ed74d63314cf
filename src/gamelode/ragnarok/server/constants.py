"""The names that rAthena's YAML gives to the numbers and the bits of the older text tables."""

CERTAIN = 10_000
"""The rate of a drop that always falls."""

ITEM_TYPES = {
    0: "Healing",
    2: "Usable",
    3: "Etc",
    4: "Weapon",
    5: "Armor",
    6: "Card",
    7: "PetEgg",
    8: "PetArmor",
    10: "Ammo",
    11: "DelayConsume",
    12: "ShadowGear",
    18: "Cash",
}
_WEAPONS = (
    *("Fist", "Dagger", "1hSword", "2hSword", "1hSpear", "2hSpear", "1hAxe", "2hAxe", "Mace", "2hMace"),
    *("Staff", "Bow", "Knuckle", "Musical", "Whip", "Book", "Katar", "Revolver", "Rifle", "Gatling"),
    *("Shotgun", "Grenade", "Huuma", "2hStaff"),
)
_AMMO = ("Arrow", "Dagger", "Bullet", "Shell", "Grenade", "Shuriken", "Kunai", "CannonBall", "ThrowWeapon")
SUBTYPES = {"Weapon": dict(enumerate(_WEAPONS)), "Ammo": dict(enumerate(_AMMO, 1))}
GENDERS = {0: "Female", 1: "Male", 2: "Both"}

JOBS = {
    **dict(enumerate(("Novice", "Swordman", "Mage", "Archer", "Acolyte", "Merchant", "Thief"))),
    **dict(enumerate(("Knight", "Priest", "Wizard", "Blacksmith", "Hunter", "Assassin"), 7)),
    **dict(enumerate(("Crusader", "Monk", "Sage", "Rogue", "Alchemist", "BardDancer"), 14)),
    **dict(enumerate(("Taekwon", "StarGladiator", "SoulLinker", "Gunslinger", "Ninja"), 21)),
    **dict(enumerate(("KagerouOboro", "Rebellion", "Summoner"), 29)),
}
"""By bit, as are the classes and the locations."""
FIRST_JOBS = {name for bit, name in JOBS.items() if bit < 29}
"""An item that all of these can use is for everyone, whichever later jobs its server has."""
ALL_JOBS = {*JOBS.values(), "SuperNovice", "Spirit_Handler"}
CLASSES = dict(enumerate(("Normal", "Upper", "Baby", "Third", "Third_Upper", "Third_Baby", "Fourth")))
LOCATIONS = {
    **dict(enumerate(("Head_Low", "Right_Hand", "Garment", "Right_Accessory", "Armor", "Left_Hand"))),
    **dict(enumerate(("Shoes", "Left_Accessory", "Head_Top", "Head_Mid"), 6)),
    **dict(enumerate(("Costume_Head_Top", "Costume_Head_Mid", "Costume_Head_Low", "Costume_Garment"), 10)),
    **dict(enumerate(("Ammo", "Shadow_Armor", "Shadow_Weapon", "Shadow_Shield", "Shadow_Shoes"), 15)),
    **dict(enumerate(("Shadow_Right_Accessory", "Shadow_Left_Accessory"), 20)),
}
GROUPS = {
    "all_upper": {"Upper", "Third_Upper", "Fourth"},
    "all_baby": {"Baby", "Third_Baby"},
    "all_third": {"Third", "Third_Upper", "Third_Baby"},
    "both_hand": {"Right_Hand", "Left_Hand"},
    "both_accessory": {"Right_Accessory", "Left_Accessory"},
}
"""The names that stand for several classes or locations."""

SIZES = dict(enumerate(("small", "medium", "large")))
RACES = {
    **dict(enumerate(("formless", "undead", "brute", "plant", "insect", "fish", "demon", "demihuman"))),
    **dict(enumerate(("angel", "dragon"), 8)),
}
ELEMENTS = {
    **dict(enumerate(("neutral", "water", "earth", "fire", "wind", "poison", "holy", "shadow"))),
    **dict(enumerate(("ghost", "undead"), 8)),
}
"""These three are spelt as in the joined data. The client's navigation tables number them the same way."""


def is_player(look: int) -> bool:
    """Whether a look is a player's job, which the client draws without its table of monsters and NPCs."""
    return 0 <= look < 45 or 4001 <= look < 6000
