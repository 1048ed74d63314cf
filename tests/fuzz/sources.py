"""AFK Journey's containers and bytecode. Where a layer is encrypted, the bytes beneath it are damaged too."""

import struct

from lupa.lua54 import LuaRuntime

from gamelode.afkj.formats import jsone, package, zippackage
from gamelode.afkj.formats.disassembly import disassemble
from gamelode.afkj.formats.filetable import read_file_table
from gamelode.afkj.formats.mystical import read_announcement
from gamelode.afkj.formats.stores import read_stores
from gamelode.demo.afkj import containers
from gamelode.demo.afkj.modules import compile_lua

FILES = {"Config/Unit.luae": b"unit" * 9, "Src/英雄.luae": b"hero", "Pb/igame.pbe": bytes(range(40))}
WRAPPINGS = ("sized", "bare", "frame", "plain")
PACKAGE, INDEX = containers.write_package(FILES, wrapping="plain")
SCRIPT = """
    local M, list = class("x"), { 1, 2.5, "three", true, ... }
    function M:init(n) for i = 1, n do self.cd = n > 2 and 70000 or list[i] end; self[1] = nil end
    for key in pairs(M) do LIMIT = -5 end
"""
ANNOUNCEMENT = """
    ed.packageInfo = {
        latest_version = "1.0", latest_pkgs = { iOS = { "Build7" }, PC = 7 },
        headers_info = {
            iOS = { files_info_offset = 1, files_info_size = 2.0, header_info_hash = "ff" },
            PC = { files_info_offset = "1", files_info_size = 2, header_info_hash = 1e19 },
        },
    }
"""


def with_debug_data(lua):
    return LuaRuntime(encoding=None).eval("function(text) return string.dump(load(text)) end")(lua.encode())


def read_package(data, index):
    for name, offset, size in package.read_layout(data, index, "igame.pkg").spans:
        package.read_entry(data[offset : offset + size], name)


def read_zip(data):
    for name, offset, size in zippackage.read_zip_layout(data, "igame.pkg").spans:
        zippackage.read_zip_entry(data[offset : offset + size], name)


def read_plaintext(plain):
    jsone.read_jsone(containers.encrypt_frame(plain, pad=False), "Game.jsone")


def read_bytecode(data):
    disassemble(data)
    read_stores(data, "script")


def read_releases(bytecode):
    announcement = read_announcement(containers.write_frame(bytecode), "mystical.codee")
    for platform in announcement.platforms:
        announcement.release(platform).announces(255)


TARGETS = {
    "jsone": (
        lambda data: jsone.read_jsone(data, "Game.jsone"),
        lambda: [containers.write_jsone({"a": [1]})],
    ),
    "jsone_plaintext": (
        read_plaintext,
        lambda: [struct.pack("<I2sI", 2, b"hi", 3) + containers.lz4_block(b"[1]")],
    ),
    "igame_pkg": (lambda data: read_package(data, INDEX), lambda: [PACKAGE]),
    "igame_index": (
        lambda index: read_package(PACKAGE, index),
        lambda: [containers.write_package(FILES, wrapping=wrapping, header=4)[1] for wrapping in WRAPPINGS],
    ),
    "igame_zip": (
        read_zip,
        lambda: [containers.write_zip_package(FILES, framed=flag, compressed=flag) for flag in (True, False)],
    ),
    "afk_bin": (
        lambda data: read_file_table(data, "afk.bin"),
        lambda: [containers.write_file_table(FILES, wrapping=wrapping) for wrapping in WRAPPINGS],
    ),
    "lua54": (read_bytecode, lambda: [compile_lua(SCRIPT), with_debug_data(SCRIPT)]),
    "mystical": (read_releases, lambda: [compile_lua(ANNOUNCEMENT)]),
}
