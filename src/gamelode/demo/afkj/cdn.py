"""Turn a made-up install into the document root of a CDN that serves its build."""

from pathlib import Path

import xxhash
from lupa.lua54 import LuaRuntime

from gamelode.afkj.formats.filetable import read_file_table
from gamelode.afkj.formats.mystical import ANNOUNCEMENT_PATH, package_path
from gamelode.demo.afkj.containers import write_file_table, write_frame


def write_cdn(data_root: Path, root: Path, build: int, version: str = "1.0.0", platform: str = "iOS") -> None:
    """The `afk.bin` beside `data_root` is served as it is, so that the two count as one build."""
    beside = data_root.parent / "afk.bin"
    if beside.exists():
        table = beside.read_bytes()
    else:
        paths = sorted(path for path in data_root.rglob("*") if path.is_file())
        table = write_file_table(
            (path.relative_to(data_root).as_posix(), path.read_bytes()) for path in paths
        )

    package = root / package_path(build, platform)
    package.parent.mkdir(parents=True, exist_ok=True)
    with package.open("wb") as file:
        for record in read_file_table(table, "afk.bin").records:
            file.write((data_root / record.name).read_bytes())
        offset = file.tell()
        file.write(table)

    announcement = root / ANNOUNCEMENT_PATH
    announcement.parent.mkdir(parents=True, exist_ok=True)
    announcement.write_bytes(
        write_script(f"""
            ed.packageInfo = {{
                latest_version = "{version}",
                latest_pkgs = {{ {platform} = "{package.name}" }},
                headers_info = {{ {platform} = {{
                    files_info_offset = {offset},
                    files_info_size = {len(table)},
                    header_info_hash = 0x{xxhash.xxh64_hexdigest(table)},
                }} }},
            }}
        """)
    )


def write_script(lua: str) -> bytes:
    """Lua source as a frame of stripped bytecode."""
    dump = LuaRuntime(encoding=None).eval(
        "function(source) return string.dump(assert(load(source)), true) end"
    )
    return write_frame(dump(lua.encode()))
