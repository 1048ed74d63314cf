"""The build graph: a module for each task that a user can name, with its doit creator `task_<name>`."""

from gamelode.afkj.game import AFK_JOURNEY
from gamelode.ragnarok.game import RAGNAROK

GAMES = (AFK_JOURNEY, RAGNAROK)
BOTH_GAMES, PROJECT = "Both games", "The project"

TASKS = [
    *("feed", "images", "tables", "locales", "textures", "bundles", "search", "trace", "verify"),
    *("wiki", "wiki_push", "upcoming"),
    *("ro", "ro_files", "ro_tables", "ro_sprites", "ro_maps", "ro_dress", "ro_list"),
    *("ro_images", "ro_effects", "ro_models"),
    *("diff", "accept", "site", "db"),
    *("demo", "schemas", "bench"),
]
"""In the order that `gamelode` lists them."""
