"""Language files and text keys."""

import json
import struct

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamelode.afkj.formats import language
from gamelode.afkj.formats.language import read_language
from gamelode.afkj.formats.text import text_key
from gamelode.demo.afkj.install import write_language
from gamelode.errors import FormatError

KEYS = st.integers(0, 2**64 - 1).map(str)


def as_json(data):
    parts = []
    broken = read_language(data, "EN.bytes").write_json(parts.append)
    return b"".join(parts), broken


@settings(max_examples=60)
@given(st.dictionaries(KEYS, st.text() | st.sampled_from(["", '%b"\\\n\0ÿ'])), st.booleans())
def test_any_text_reads_back_under_either_kind_of_pointer(texts, relative):
    data = write_language(texts, relative=relative)

    assert read_language(data, "EN.bytes").texts() == texts
    assert as_json(data) == (orjson.dumps(texts) + b"\n", 0)


@pytest.mark.parametrize(("relative", "kept"), [(False, 0), (True, 0), (False, 1 << 20), (True, 1 << 20)])
def test_a_file_larger_than_the_window_reads_back_wherever_its_strings_lie(monkeypatch, relative, kept):
    monkeypatch.setattr(language, "_WHOLE_BYTES", 9000)
    monkeypatch.setattr(language, "_WINDOW_BYTES", 9000)
    monkeypatch.setattr(language, "_ENTRIES_PER_READ", 1500)
    monkeypatch.setattr(language, "_MOST_SHARED_BYTES", kept)
    texts = {str(key): f"é{key if key % 3 else key % 500}" * (key % 4) for key in range(5000)}

    assert as_json(write_language(texts, relative=relative)) == (orjson.dumps(texts) + b"\n", 0)


def test_repeated_text_outside_the_window_counts_towards_the_limit(monkeypatch):
    monkeypatch.setattr(language, "_WHOLE_BYTES", 100)
    monkeypatch.setattr(language, "_WINDOW_BYTES", 100)
    monkeypatch.setattr(language, "MAX_REPEATED_BYTES", 1000)

    with pytest.raises(FormatError, match="far more than the file"):
        as_json(write_language(dict.fromkeys(map(str, range(3000)), "x" * 200)))


@pytest.mark.parametrize("bad", [b"\xff", b"\xc3"])
def test_text_that_is_not_utf8_is_counted_and_the_rest_kept(bad):
    texts = {str(key): f"text {key}" for key in range(3000)} | {"2000": "a@b"}
    data = write_language(texts).replace(b"a@b", b"a" + bad + b"b")

    written, broken = as_json(data)

    assert (json.loads(written), broken) == (texts | {"2000": "a\ufffdb"}, 1)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (write_language({"1": "whole"})[:-1], "byte 38: the strings run to byte 39"),
        (struct.pack("<4I", 1, 16, 0, 0), "expected version 0"),
        (struct.pack("<4I", 0, 16, 2**32 - 1, 0), "4,294,967,295 entries"),
        (write_language({"7": "a", "07": "b"}), "key 7 is there twice"),
        (write_language(dict.fromkeys(map(str, range(3000)), "x" * 60_000)), "far more than the file"),
    ],
    ids=["truncated", "version", "count", "duplicate", "bomb"],
)
def test_a_damaged_file_is_refused(data, message):
    with pytest.raises(FormatError, match=message):
        as_json(data)


def test_only_ascii_digits_are_a_key_already():
    assert text_key("123") == "123"
    assert len(text_key("１２３")) > 15


def test_real_text_keys(shared):
    pairs = json.loads((shared / "afkj/vectors/text_keys.json").read_bytes())["pairs"]

    assert [text_key(pair["text"]) for pair in pairs] == [pair["key"] for pair in pairs]
