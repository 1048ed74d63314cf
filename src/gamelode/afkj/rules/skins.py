"""The skins that a player can wear."""

from gamelode.afkj.rules.tables import Row, Tables


def skins(tables: Tables) -> list[Row]:
    """Their `HeroSkin` rows. The hidden ones dress summons, companions and the story's characters."""
    return [row for row in tables.rows("HeroSkin") if row.flag("IsDisplay")]
