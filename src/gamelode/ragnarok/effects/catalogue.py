"""Which effects a client has. Planning reads this, so it imports nothing heavy."""

from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.maps.assets import by_short_name

FOLDER = "ragnarok/effects"


def find_effects(client: Client) -> dict[str, Entry]:
    """By name: `data/texture/effect/stormgust.str` is `stormgust`."""
    return by_short_name(client.entries(extensions=(".str",)), "texture/effect/", ".str")
