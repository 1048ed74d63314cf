"""Frames, packages and the file table: independent vectors, round trips and damage."""

import hashlib
import json
import struct
import zipfile

import pytest
import xxhash
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from gamelode.afkj.formats import jsone, package, zippackage
from gamelode.afkj.formats.filetable import read_file_table
from gamelode.afkj.formats.lz4block import MAX_DECODED_BYTES, decompress
from gamelode.demo.afkj import containers
from gamelode.errors import FormatError

contents = st.binary(min_size=1, max_size=80)
names = st.lists(st.text("abXY_英", min_size=1, max_size=6), min_size=1, max_size=3).map("/".join)
folders = st.dictionaries(names, contents, min_size=1, max_size=5)
wrappings = st.sampled_from(["sized", "bare", "frame", "plain"])
headers = st.sampled_from([0, 4, 8, 12, 16])

ENTRIES = {f"Config/T{number}.luae": bytes(range(number + 20)) for number in range(8)}


def unpack(data, index):
    spans = package.read_layout(data, index, "igame.pkg").spans
    return {name: package.read_entry(data[offset : offset + size], name) for name, offset, size in spans}


def unzip(data):
    spans = zippackage.read_zip_layout(data, "igame.pkg").spans
    return {
        name: zippackage.read_zip_entry(data[offset : offset + size], name) for name, offset, size in spans
    }


@pytest.mark.parametrize("name", ["prefix", "no_prefix", "clear_tail"])
def test_frames_from_another_tool_decode(shared, name):
    folder = shared / "afkj/vectors/jsone"

    assert (
        jsone.read_frame((folder / f"{name}.jsone").read_bytes(), name)
        == (folder / "plain.json").read_bytes()
    )


def test_a_package_and_file_table_from_other_tools_decode(shared):
    mini = shared / "afkj/vectors/mini"
    expected = json.loads((mini / "expected.json").read_bytes())

    entries = unpack((mini / "igame.pkg").read_bytes(), (mini / "igame.pkg.bin").read_bytes())
    table = read_file_table((mini / "afk.bin").read_bytes(), "afk.bin")

    assert {name: hashlib.sha256(data).hexdigest() for name, data in entries.items()} == {
        name: entry["decodedSha256"] for name, entry in expected["pkgEntries"].items()
    }
    assert {
        record.name: {"size": record.size, "offset": record.offset, "xxh64": str(record.xxh64)}
        for record in table.records
    } == expected["afkBin"]["records"]


@given(contents, st.binary(max_size=12), st.booleans())
def test_a_frame_reads_back(data, prefix, pad):
    assert jsone.read_frame(containers.write_frame(data, prefix=prefix, pad=pad), "x") == data


def test_settings_may_have_a_bom_and_trailing_nuls():
    assert jsone.read_jsone(containers.write_frame(b'\xef\xbb\xbf{"a": 1}\0\0'), "x") == {"a": 1}


@given(folders, st.booleans(), wrappings, headers)
def test_a_package_reads_back_under_every_reading(entries, pad, wrapping, header):
    assert unpack(*containers.write_package(entries, pad=pad, wrapping=wrapping, header=header)) == entries


@pytest.mark.parametrize("pad", [True, False])
def test_an_index_whose_size_is_the_decoded_one_reads_too(pad):
    data, index = containers.write_package(ENTRIES, pad=pad)
    spans = package.read_layout(data, index, "x").spans
    index = containers.write_records(
        [(name, package.FIELDS.pack(len(ENTRIES[name]), offset)) for name, offset, _ in spans]
    )

    assert unpack(data, index) == ENTRIES
    assert package.read_layout(data, index, "x").readings["index size field"] == "not the stored length (8)"


def test_a_decoded_size_that_happens_to_equal_its_frames_does_not_cut_the_padding():
    data, index = containers.write_package(ENTRIES)
    spans = package.read_layout(data, index, "x").spans
    lengths = {name: 8 + int.from_bytes(data[at + 4 : at + 8], "little") for name, at, _ in spans}
    unlucky = next(name for name, length in lengths.items() if length % 8)
    sizes = {name: len(content) for name, content in ENTRIES.items()} | {unlucky: lengths[unlucky]}
    index = containers.write_records([(name, package.FIELDS.pack(sizes[name], at)) for name, at, _ in spans])

    assert unpack(data, index) == ENTRIES


@given(folders, st.booleans(), st.booleans())
def test_a_zip_package_reads_back(entries, framed, compressed):
    entries = {name: b"\x1b" + data for name, data in entries.items()}

    assert unzip(containers.write_zip_package(entries, framed=framed, compressed=compressed)) == entries


def test_a_zip_from_the_standard_library_reads(tmp_path):
    with zipfile.ZipFile(tmp_path / "igame.pkg", "w") as archive:
        archive.mkdir("Config")
        for name, data in ENTRIES.items():
            archive.writestr(name, data)

    assert unzip((tmp_path / "igame.pkg").read_bytes()) == ENTRIES


@given(folders, wrappings, headers)
def test_a_file_table_reads_back(files, wrapping, header):
    table = read_file_table(containers.write_file_table(files, wrapping=wrapping, header=header), "afk.bin")

    package_bytes = b"".join(files.values())
    assert {record.name: package_bytes[record.offset :][: record.size] for record in table.records} == files
    assert [record.xxh64 for record in table.records] == list(map(xxhash.xxh64_intdigest, files.values()))


def test_the_winning_reading_is_reported():
    table = read_file_table(containers.write_file_table(ENTRIES, wrapping="bare", header=4), "afk.bin")

    assert table.readings == {"wrapping": "bare LZ4", "header": "4 bytes"}


def test_a_truncated_package_says_so():
    data, index = containers.write_package(ENTRIES)

    with pytest.raises(FormatError, match=r"igame.pkg, byte .*truncated. Config/T7.luae would end"):
        unpack(data[:-12], index)


def test_the_index_of_another_build_is_called_a_mismatch():
    _, index = containers.write_package(ENTRIES)
    data, _ = containers.write_package({"Config/New.luae": bytes(range(99)), **ENTRIES})

    with pytest.raises(FormatError, match=r"(?s)not where the index says.*different builds"):
        unpack(data, index)


def test_one_damaged_frame_fails_alone():
    data, index = containers.write_package(ENTRIES)
    data = b"\0" + data[1:]

    *sound, (name, offset, size) = package.read_layout(data, index, "igame.pkg").spans

    assert len(sound) == len(ENTRIES) - 1
    with pytest.raises(FormatError, match=r"Config/T0.luae: expected a frame"):
        package.read_entry(data[offset : offset + size], name)


@pytest.mark.parametrize("name", ["../up.luae", "Config/../../up", "/etc/x", "C:\\x", "a\\..\\..\\b"])
def test_names_that_leave_the_package_are_refused(name):
    with pytest.raises(FormatError, match="absolute or climbs"):
        unpack(*containers.write_package({name: b"x"}))
    with pytest.raises(FormatError, match="absolute or climbs"):
        unzip(containers.write_zip_package({name: b"x"}))


@pytest.mark.parametrize("size", [-1, 0, 4, 6, 10**6, MAX_DECODED_BYTES + 1])
def test_a_block_of_another_size_than_stated_is_refused(size):
    with pytest.raises(FormatError):
        decompress(containers.lz4_block(b"12345"), size, "x")


def test_a_zstandard_bomb_stops_at_the_stated_size():
    bomb = zstandard.compress(bytes(1 << 24))
    header = zippackage.HEADER.pack(zippackage.ZSTANDARD, 0, len(bomb), 10, 1, 0)

    with pytest.raises(FormatError, match="does not decode to the 10 bytes"):
        unzip(zippackage.MAGIC + header + b"a" + bomb)


def test_a_zip_entry_is_checked_by_its_crc_and_method():
    data = containers.write_zip_package({"a": b"hello"}, framed=False, compressed=False)

    with pytest.raises(FormatError, match="CRC-32"):
        unzip(data[:-1] + b"!")
    with pytest.raises(FormatError, match="found 12"):
        unzip(data[:8] + struct.pack("<H", 12) + data[10:])
