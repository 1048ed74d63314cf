"""The shape of the image folder's `manifest.json`."""

from gamelode.kinds.models import Model


class ListedSet(Model):
    """Paths count from the manifest's folder."""

    name: str
    label: str
    kind: str
    """The file of `ragnarok/data/` whose records have these ids."""
    pattern: str
    """A picture's path, with `{id}` in it."""
    ids: list[str]
    """Those that have a picture."""
    missing: dict[str, str]
    """The others, each with the reason."""
    notes: list[str]
    """What some of the pictures had to be drawn without."""
    sheets: list[str]


class ImagesManifest(Model):
    sets: list[ListedSet]
