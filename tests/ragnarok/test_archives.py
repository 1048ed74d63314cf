"""GRF, THOR and RGZ files, read as a script reads them."""

import gzip
import hashlib
import json
import random
import struct
import sys
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelode.demo.ragnarok.archives import GrfWriter, write_grf, write_rgz, write_thor
from gamelode.errors import FormatError, GamelodeError
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.formats import des, grf, rgz

TEXT = b"a poring bounces " * 40
NOISE = random.Random(0).randbytes(3000)


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    folder = tmp_path_factory.mktemp("archives")

    def open_bytes(data):
        path = folder / f"{hashlib.sha256(data).hexdigest()[:8]}.grf"
        path.write_bytes(data)
        return Client.open(path)

    return open_bytes


def contents(client):
    return {entry.name: entry.read() for entry in client}


def built(path, fill, *header):
    with open(path, "wb") as file:
        writer = GrfWriter(file, *header)
        fill(writer)
        writer.finish()
    return Client.open(path)


def test_every_real_archive_gives_what_other_programs_read(shared):
    cases = json.loads((shared / "ragnarok/grf/expected.json").read_bytes())
    assert len(cases) >= 15
    for archive, case in cases.items():
        client = Client.open(shared / "ragnarok/grf" / archive)
        names = [(expected["name"] or "data/%FB").replace("\\", "/") for expected in case["entries"]]
        assert sorted(entry.name for entry in client) == sorted(names), archive
        for name, expected in zip(names, case["entries"], strict=True):
            entry = client.find(name)
            if expected.get("error"):
                with pytest.raises(FormatError, match=f"{archive} > {name}: "):
                    entry.read()
            else:
                found = (entry.size, hashlib.sha256(entry.read()).hexdigest())
                assert found == (expected["size"], expected["sha256"]), entry.source


def test_the_des_round_gives_the_known_answers():
    blocks = np.frombuffer(bytes.fromhex("0000000000000000 0123456789abcdef"), np.uint64)
    assert des.des_round(blocks).tobytes().hex(" ", 8) == "0404015555015455 5176057698ead9eb"


def test_the_cycle_follows_the_digits_of_the_packed_size():
    assert [des.mixed_cycle(10**power) for power in range(9)] == [1, 1, 4, 5, 14, 15, 22, 23, 24]


@given(st.lists(st.tuples(st.integers(0, 400), st.sampled_from([0, 1, 4, 5, 14, 15, 22, 23])), min_size=1))
def test_the_touched_blocks_are_those_of_a_walk_block_by_block(entries):
    enciphered, shuffled, start = [], [], 0
    for count, cycle in entries:
        others = []
        for block in range(count):
            if block < 20 or (cycle and block % cycle == 0):
                enciphered.append(start + block)
            elif cycle:
                others.append(start + block)
        shuffled += others[7::7]
        start += count
    found = des.touched_blocks(*zip(*entries, strict=True))
    assert [sorted(blocks) for blocks in found] == [enciphered, shuffled]


FILES = st.dictionaries(
    st.from_regex(r"data/[a-z몸똠책]{1,9}\.(gat|bmp)", fullmatch=True),
    st.binary(max_size=40) | st.integers(0, len(NOISE)).map(lambda size: NOISE[:size]),
    max_size=4,
)


@given(
    FILES,
    st.sampled_from([0x102, 0x103, 0x200, 0x300]),
    st.sampled_from(["zlib", "lzma", "stored"]),
    st.sampled_from(["none", "header", "mixed"]),
)
def test_a_grf_reads_back_in_every_version_and_mode(opened, files, version, packing, cipher):
    assert contents(opened(write_grf(files, version, packing, cipher))) == files


@given(FILES, st.sampled_from([write_rgz, write_thor]))
def test_a_patch_reads_back(opened, files, write):
    assert contents(opened(write(files))) == files


@pytest.mark.skipif(sys.platform == "win32", reason="NTFS would fill the hole")
@pytest.mark.parametrize(("version", "hole"), [(0x103, 3 << 30), (0x200, 3 << 30), (0x300, 9 << 30)])
def test_offsets_past_2_and_4_gigabytes(tmp_path, version, hole):
    def fill(writer):
        writer.add("near", TEXT)
        writer.file.seek(hole)
        writer.add("far", NOISE, cipher="mixed")

    assert contents(built(tmp_path / "data.grf", fill, version)) == {"near": TEXT, "far": NOISE}


@pytest.mark.parametrize(
    ("version", "signature"), [(0x300, b"Event Horizon\0RL"), (0x200, b"Our own server")]
)
def test_the_signature_may_be_anything(tmp_path, version, signature):
    client = built(tmp_path / "data.gpf", lambda writer: writer.add("a", TEXT), version, signature)
    assert contents(client) == {"a": TEXT}


def test_version_0x300_with_the_old_header_and_its_bias(opened):
    archive = bytearray(write_grf({"a": TEXT}, 0x300))
    struct.pack_into("<II", archive, 34, 0x12345, 0x12345 + 8)
    assert contents(opened(archive)) == {"a": TEXT}


def test_a_name_longer_than_any_fixed_buffer(opened):
    name = "data/" + "몸" * 3000
    assert opened(write_grf({name: TEXT})).find(name).read() == TEXT


def test_files_are_told_from_directories_by_more_than_their_flags_or_sizes(tmp_path):
    fillers = {f"{size}.bin": NOISE[:size] for size in (0x449, 0x714, 0x55C)}

    def fill(writer):
        writer.add_row("data", 0, 0, 0, 0)
        writer.add_row("data/v1.0", 0x449, 0x714, 0x55C, 0)
        writer.add_row("empty.txt", 0, 0, 0, grf.FILE)
        writer.add("raw.png", NOISE, "flagless")
        for name, content in fillers.items():
            writer.add(name, content, "stored")

    assert contents(built(tmp_path / "a.grf", fill)) == {"empty.txt": b"", "raw.png": NOISE, **fillers}


def test_stored_and_packed_entries_of_equal_length_are_told_apart(opened):
    unshrunk = next(
        content
        for size in range(99)
        if len(zlib.compress(content := NOISE[:50] + bytes(size))) == len(content)
    )
    assert contents(opened(write_grf({"a": unshrunk}))) == {"a": unshrunk}
    lookalikes = {"tga": b"\0\0\2" + bytes(500), "zlib": zlib.compress(TEXT)}
    assert contents(opened(write_grf(lookalikes, packing="stored"))) == lookalikes


def test_of_two_entries_with_one_name_the_first_counts(opened):
    client = opened(write_grf({b"data\\a": b"first", b"data/a": b"second"}))
    assert contents(client) == {"data/a": b"first"}
    assert "holds data/a twice" in client.listing.warnings[0]


@pytest.mark.parametrize(
    ("row", "stored", "cause"),
    [
        ((3000, 3000, 5000, grf.FILE), NOISE, "do not unpack to 5,000"),
        ((3000, 3000, 3000, grf.FILE | grf.PROTECTED), NOISE, "newer protection"),
        ((3000, 3000, 4_000_000_000, grf.FILE), NOISE, "over the limit"),
        ((99_999, 99_999, 5000, grf.FILE), NOISE, "the archive has only"),
        ((990, 990, 100, grf.FILE), zlib.compress(bytes(1_000_000)).ljust(990), "do not unpack to 100"),
        ((40, 40, 5000, grf.FILE), b"\0\x5d\xff\xff\xff\xff" + NOISE, "do not unpack to 5,000"),
    ],
    ids=["password", "protected", "oversized", "past the end", "bomb", "wild LZMA dictionary"],
)
def test_a_bad_entry_names_its_archive_and_cause_and_spoils_no_other(tmp_path, row, stored, cause):
    def fill(writer):
        writer.add_row("data/bad", *row)
        writer.file.write(stored)
        writer.add("data/good", TEXT)

    client = built(tmp_path / "data.grf", fill)
    assert client.find("data/good").read() == TEXT
    with pytest.raises(FormatError, match=f"data.grf > data/bad: .*{cause}"):
        client.find("data/bad").read()


@pytest.mark.parametrize(
    ("archive", "cause"),
    [
        (b"", "a GRF header ends at byte 46"),
        (b"<html>" * 20, "expected GRF version"),
        (write_grf({"a": TEXT})[:-5], "the file table ends at"),
        (write_grf({"a": TEXT})[:-5] + NOISE[:5], "locked with a GRF Editor password"),
        (write_grf({"a": TEXT}, 0x103)[:-5], "an entry's sizes"),
        (grf.HEADER.pack(b"", 0, 0, 2**32 - 1, 0x103), "over the limit"),
        (grf.HEADER.pack(b"", 0, 0, 7, 0x200) + struct.pack("<II", 0, 2**31), "over the limit"),
        (write_thor({"a": TEXT, "b": TEXT})[:-5], "the file table ends at"),
        (write_rgz({"a": TEXT})[:-5], "gzip stream does not unpack"),
        (gzip.compress(b"f\2a\0\xff\xff\xff\xff"), "bytes are needed for a file"),
    ],
    ids=range(10),
)
def test_a_damaged_archive_is_refused_with_its_cause(opened, archive, cause):
    with pytest.raises(FormatError, match=cause):
        opened(archive)


def test_an_rgz_that_unpacks_past_the_limit_is_refused(opened, monkeypatch):
    monkeypatch.setattr(rgz, "MAX_RGZ_BYTES", 1000)
    with pytest.raises(FormatError, match="more than the limit"):
        opened(write_rgz({"bomb": bytes(1001)}))


@pytest.mark.parametrize(("step", "cause"), [(1, "overlap"), (0, "unpacked bytes are over the limit")])
def test_a_small_archive_cannot_claim_endless_work(tmp_path, step, cause):
    def fill(writer):
        for number in range(1000):
            writer.add_row(str(number), 2000 + number * step, 3000, 150_000_000, grf.FILE)
        writer.file.write(NOISE)

    with pytest.raises(FormatError, match=cause):
        built(tmp_path / "data.grf", fill)


def test_an_archive_patched_after_it_was_listed_gives_an_error_and_not_other_bytes(tmp_path):
    (tmp_path / "data.grf").write_bytes(write_grf({"a": b"old"}, packing="stored"))
    entry = Client.open(tmp_path).find("a")
    (tmp_path / "data.grf").write_bytes(write_grf({"a": b"new"}, packing="stored"))
    with pytest.raises(GamelodeError, match="changed while"):
        entry.read()
