"""Finding the installed game. On a Mac it is an iOS app: a sandbox container over an older app bundle."""

import os
import re
from contextlib import suppress
from pathlib import Path

from gamelode.afkj.sources.guard import Guard, containers_folder
from gamelode.errors import GamelodeError, NoSource

METADATA = ".com.apple.containermanagerd.metadata.plist"
WINDOWS_FOLDER = "Farlight Launcher/AFK Journey/game"
"""Where users report it, with the data in `AFK Journey_Data/Cache/data`."""

_BUNDLE_ID = re.compile(r"com\.(farlightgames|lilithgame)\.igame\.ios(\.\w+)?")
_PASS_SOURCE = "Pass source= the game's folder, a copy of it, an AFKJourneyData checkout, or `cdn`."


def discover_install(guard: Guard) -> Path:
    drive = os.environ.get("SYSTEMDRIVE")
    if drive and (windows := Path(f"{drive}/{WINDOWS_FOLDER}")).is_dir():
        return windows
    return _discover_container(guard)


def _discover_container(guard: Guard) -> Path:
    containers = containers_folder().resolve()
    if containers.parent.is_dir():
        guard.admit(containers)
    found, denied = [], False
    try:
        folders = sorted(containers.iterdir())
    except (FileNotFoundError, NotADirectoryError):
        folders = []
    except PermissionError:
        folders, denied = [], True
    for folder in folders:
        try:
            if _bundle_id(folder):
                found.append(folder)
        except PermissionError:
            denied = True
    if len(found) > 1:
        choices = (f"source={folder}  ({_bundle_id(folder)})" for folder in found)
        raise GamelodeError(
            "\n  ".join(["AFK Journey is installed more than once.", *choices]), "Pass one of these."
        )
    if found:
        return found[0]
    if denied:
        raise GamelodeError(f"The search for AFK Journey in {containers} was denied.", _PASS_SOURCE)
    raise NoSource("No install of AFK Journey was found.", _PASS_SOURCE)


def app_beneath(folder: Path, guard: Guard) -> Path | None:
    """The app bundle of the live container that `folder` lies in. A copy of a container has none."""
    containers = containers_folder().resolve()
    container = next((path for path in (folder, *folder.parents) if path.parent == containers), None)
    with suppress(PermissionError):  # an explicit path must work even where the scan is denied
        if container and (bundle_id := _bundle_id(container)):
            for applications in (Path.home() / "Applications", Path("/Applications")):
                for app in sorted(applications.glob("*.app/Wrapper/*.app")):
                    guard.admit(app.resolve())
                    if _property(app / "Info.plist", "CFBundleIdentifier") == bundle_id:
                        return app.resolve()
    return None


def _bundle_id(container: Path) -> str | None:
    """The container's bundle id, if it is one of the game's."""
    name = _property(container / METADATA, "MCMMetadataIdentifier") or container.name
    return name if _BUNDLE_ID.fullmatch(name) else None


def _property(plist: Path, key: str) -> str | None:
    """Other apps' files pass through here, so one that is missing or damaged is no error."""
    import plistlib
    from xml.parsers.expat import ExpatError

    try:
        properties = plistlib.loads(plist.read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValueError, ExpatError):
        return None
    value = properties.get(key) if isinstance(properties, dict) else None
    return value if isinstance(value, str) else None
