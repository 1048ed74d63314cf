"""Which models a client has. Planning reads this, so it imports nothing heavy."""

from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.maps.assets import by_short_name

FOLDER = "ragnarok/models"
HOME = "model/"


def find_models(client: Client) -> dict[str, Entry]:
    """By name. It keeps the extension, because clients hold many a model as both RSM and RSM2."""
    return by_short_name(client.entries(extensions=(".rsm", ".rsm2")), HOME)
