"""Both made-up games, whole."""

from pathlib import Path

from gamelode.demo.afkj.art import add_art, add_pack, repaint
from gamelode.demo.afkj.content import made_up_game, patch
from gamelode.demo.afkj.install import write_install
from gamelode.demo.ragnarok import loot, maps, sprites, tables
from gamelode.demo.ragnarok.archives import write_client
from gamelode.demo.ragnarok.server import write_server


def write_games(install: Path, client: Path, server: Path, *, patched: bool = False) -> list[str]:
    """Write both, before or after a made-up update. Returns the languages that the feed can have."""
    game = made_up_game()
    if patched:
        patch(game)
    add_art(game)
    add_pack(game)
    if patched:
        repaint(game, hero_id=2)
    write_install(game, install)
    files = sprites.files(patched) | maps.files(patched) | tables.files(patched)
    write_client(client, files | loot.files(files))
    write_server(server, files, patched=patched)
    return sorted(game.text.keys() - {"cn"})
