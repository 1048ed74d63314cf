"""Writes the document root of a CDN that serves a made-up build."""

from collections.abc import Mapping
from pathlib import Path

import xxhash

from gamelode.afkj.formats.filetable import read_file_table
from gamelode.afkj.formats.mystical import ANNOUNCEMENT_PATH, package_path
from gamelode.demo.afkj.containers import write_file_table, write_frame
from gamelode.demo.afkj.modules import compile_lua


def write_cdn_of(install: Path, root: Path, build: int, version: str = "1.0.0") -> None:
    """Serve what `write_install` wrote. The file table comes out the same, so the two are one build."""
    records = read_file_table((install / "afk.bin").read_bytes(), "afk.bin").records
    files = {record.name: (install / "data" / record.name).read_bytes() for record in records}
    write_cdn(files, root, build, version)


def write_cdn(
    files: Mapping[str, bytes], root: Path, build: int, version: str = "1.0.0", platform: str = "iOS"
) -> None:
    """Add a build's package, and announce it as the current one."""
    table = write_file_table(files)
    package, announcement = root / package_path(build, platform), root / ANNOUNCEMENT_PATH
    script = f"""
        ed.packageInfo = {{
            latest_version = "{version}",
            latest_pkgs = {{ {platform} = "{package.name}" }},
            headers_info = {{ {platform} = {{
                files_info_offset = {sum(map(len, files.values()))},
                files_info_size = {len(table)},
                header_info_hash = 0x{xxhash.xxh64_hexdigest(table)},
            }} }},
        }}
    """
    for path, parts in ((package, [*files.values(), table]), (announcement, [write_script(script)])):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            file.writelines(parts)


def write_script(lua: str) -> bytes:
    """Lua source as a frame of stripped bytecode."""
    return write_frame(compile_lua(lua))
