from pathlib import PurePosixPath

from gamelode.build.context import Build
from gamelode.build.family import Family, Tasks
from gamelode.errors import GamelodeError, NoSource
from gamelode.portable import portable
from gamelode.ragnarok.client.opening import open_client
from gamelode.ragnarok.game import RAGNAROK
from gamelode.ragnarok.sprites.catalogue import find_named, find_part
from gamelode.ragnarok.sprites.steps import write_character


@Family(RAGNAROK, "animation body head headgears bodydye hairdye", listed=False)
def task_ro_dress(build: Build) -> Tasks:
    """Put a character together

    Its sheets and animations go to ragnarok/dressed/. Give body=, and any of head=, headgears= (back to
    front, with commas), bodydye= and hairdye=. Each is a file of the client, as much of the end of its name
    as tells it apart, or a path on disk.
    """
    settings = build.settings
    if not settings.body:
        raise NoSource("ro_dress needs a body.", "For example: ro_dress body=초보자_남 head=1_남")
    if settings.hairdye and not settings.head:
        raise GamelodeError("hairdye= has no head to dye.", "Add head=, or leave hairdye= out.")

    client = open_client(build)
    body_dye = find_named(client, "bodydye", settings.bodydye, ".pal") if settings.bodydye else None
    hair_dye = find_named(client, "hairdye", settings.hairdye, ".pal") if settings.hairdye else None
    parts = [find_part(client, "body", settings.body, body_dye)]
    if settings.head:
        parts.append(find_part(client, "head", settings.head, hair_dye))
    parts += (find_part(client, "headgears", headgear) for headgear in settings.headgears)

    worn = [*(part.namesake for part in parts), *(part.pal for part in parts if part.pal)]
    name = portable("+".join(PurePosixPath(entry.name).stem for entry in worn))
    folder = f"ragnarok/dressed/{name}"
    yield {
        "name": None,
        "actions": [(_conclude, [build, folder])],
        "meta": {"prune": False},
    }  # other outfits stay
    yield {
        "name": name,
        "actions": [(write_character, [parts, folder, settings.animation])],
        "targets": [folder],
    }


def _conclude(build: Build, folder: str) -> None:
    if not build.failures("ro_dress"):
        build.conclude(f"Dressed in {build.out / folder}")
