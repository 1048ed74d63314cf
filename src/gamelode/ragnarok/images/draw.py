"""From a subject to its file. Of a sprite, only the frames that the picture shows are decoded."""

from gamelode.pictures.png import encode_png
from gamelode.ragnarok.characters.dress import wear
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.formats.bitmap import read_bitmap
from gamelode.ragnarok.images.subjects import Dressed
from gamelode.ragnarok.sprites.catalogue import SpriteFiles
from gamelode.ragnarok.sprites.drawing import Drawing
from gamelode.ragnarok.sprites.loading import load_sprite
from gamelode.ragnarok.sprites.sprite import png


def draw(subject: Entry | SpriteFiles | Dressed) -> bytes | None:
    """None if it shows nothing."""
    if isinstance(subject, Entry):
        return encode_png(read_bitmap(subject.read(), subject.source))
    if isinstance(subject, SpriteFiles):
        return Drawing(load_sprite(subject)).animation(0, "gif")
    if subject.still is None:
        return Drawing(wear(subject.outfit)).animation(0, "gif")
    still = Drawing(wear(subject.outfit)).still(subject.still)
    return None if still is None else png(still)
