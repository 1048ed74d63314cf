"""The actions of `ro_dress`. Planning imports this, so heavy imports wait for a worker."""

from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from gamelode.engine.job import Job
from gamelode.errors import FormatError, GamelodeError
from gamelode.ragnarok.characters.look import KEYS, Look
from gamelode.ragnarok.characters.outfit import Outfit, Part
from gamelode.ragnarok.sprites.actions import write_folder
from gamelode.ragnarok.sprites.catalogue import garment_folder
from gamelode.ragnarok.sprites.motions import ALL, Motions
from gamelode.reading.portable import portable

if TYPE_CHECKING:
    from gamelode.ragnarok.sprites.animation import Format
    from gamelode.ragnarok.sprites.sprite import Sprite

DRESSED = "ragnarok/dressed"
LISTED = "ragnarok/characters"

_USUAL_ANIMATION = Motions(("walk-s",))


def folder_name(look: Look, outfit: Outfit) -> str:
    """`4008+male+head5+headgears17,125`, or with no job the names of the files that were asked for."""
    if look.job is None:
        worn = [part for part in outfit.parts if part.named]
        words = [_file_name(part) for part in worn]
        words += (PurePosixPath(part.files.pal.name).stem for part in worn if part.files.pal)
        keys = KEYS[KEYS.index("headdir") :]
    else:
        words, keys = [str(look.job), str(look.gender)], KEYS[KEYS.index("body") :]
    for key in keys:
        if value := getattr(look, key):
            values = value if isinstance(value, tuple) else () if value is True else (value,)
            words.append(key + ",".join(str(it).replace(":", "").replace("/", "_") for it in values))
    return portable("+".join(words))


def _file_name(part: Part) -> str:
    if part.role == "garment":
        return garment_folder(part.files)
    return PurePosixPath(part.files.namesake.name).stem


def _wear(outfit: Outfit) -> "Sprite":
    """A character whose sprite is damaged keeps its old pictures, which a `FormatError` would delete."""
    from gamelode.ragnarok.characters.dress import wear

    try:
        return wear(outfit)
    except FormatError as error:
        raise GamelodeError(error.problem, error.hint) from None


def write_character(outfit: Outfit, folder: str, animation: "Format", motions: Motions, job: Job) -> None:
    from gamelode.ragnarok.sprites.export import Export

    write_folder(Export(_wear(outfit), animation, motions).folder(), folder, job)


def write_member(outfit: Outfit, name: str, animation: "Format", motions: Motions, job: Job) -> None:
    """A still, and the first animation that `motions` names."""
    from gamelode.ragnarok.sprites.drawing import Drawing
    from gamelode.ragnarok.sprites.sprite import png

    sprite = _wear(outfit)
    drawing = Drawing(sprite)
    if (still := drawing.still()) is not None:
        job.write(f"{LISTED}/{name}.png", png(still))
    else:
        job.warn("It shows nothing, so it has no picture.")
    first = _USUAL_ANIMATION if motions == ALL else Motions(motions.names[:1])
    action = next(iter(first.choose(sprite.labels)), None)
    if action is not None and (file := drawing.animation(action, animation)):
        job.write(f"{LISTED}/{name}.{animation}", file)
    for warning in sprite.warnings + drawing.warnings:
        job.warn(warning)
