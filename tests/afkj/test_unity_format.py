import hashlib
import io
import json
import struct
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from UnityPy.enums import ClassIDType

from gamelode.afkj.bundles.index import list_objects
from gamelode.afkj.formats import serialized
from gamelode.afkj.formats.serialized import read_objects
from gamelode.afkj.formats.unity import LoadedBundle
from gamelode.afkj.formats.unityfs import Span, read_bundle, split_pack
from gamelode.demo.afkj import packs
from gamelode.errors import FormatError

ENGINE = "2021.3.30f1"
REAL = ["atlas_test", "banner_1", "xinzexi_2_n_tex", "assetbundle_2021.3", "scenes_2022.1"]


def unpack(data):
    pack = io.BytesIO(data)
    return [read_bundle(pack, span, "test.lpak", resources=True) for span in list(split_pack(pack))]


def check_against(expected, files):
    loaded = LoadedBundle(files, "test", ENGINE)
    found = {
        (name, item.path_id): item
        for name, data in files.items()
        if not name.endswith((".resS", ".resource"))
        for item in read_objects(data, name)
    }
    assert Counter(ClassIDType(item.class_id).name for item in found.values()) == expected["objectCounts"]
    for wanted in expected["objects"]:
        file, path_id = next(
            key
            for key, item in found.items()
            if (str(key[1]), item.name) == (wanted["pathId"], wanted["name"])
        )
        if "rgbaSha256" in wanted:
            pixels = loaded.picture(file, path_id, wanted["name"]).pixels
            assert hashlib.sha256(pixels.tobytes()).hexdigest() == wanted["rgbaSha256"]
    for file in {file for file, _ in found}:
        assert loaded.objects(file) == read_objects(files[file], file)


@pytest.fixture(scope="module")
def expected(shared):
    return json.loads((shared / "afkj/unity/expected.json").read_bytes())["files"]


@pytest.mark.parametrize("name", REAL)
def test_real_bundles(shared, expected, name):
    (files,) = unpack((shared / f"afkj/unity/{name}.bundle").read_bytes())

    check_against(expected[f"{name}.bundle"], files)


def test_a_pack_with_no_engine_version_gives_all_its_bundles(shared, expected):
    bundles = unpack((shared / "afkj/unity/stripped.lpak").read_bytes())

    for files, wanted in zip(bundles, expected["stripped.lpak"]["bundles"], strict=True):
        check_against(expected[wanted["sameObjectsAs"]], files)


@given(st.lists(st.tuples(st.binary(max_size=40), st.binary(min_size=1, max_size=300)), max_size=4))
def test_bundles_read_back_whatever_lies_between_them(parts):
    pack = b"".join(padding + packs.wrap_serialized("CAB-a", content) for padding, content in parts)

    assert [bytes(files["CAB-a"]) for files in unpack(pack)] == [content for _, content in parts]


@given(
    st.lists(
        st.tuples(st.sampled_from([1, 28, 49, 114, 213]), st.text(st.characters(codec="utf-8"))), max_size=4
    )
)
def test_names_read_back(named):
    data = packs.write_serialized([(class_id, {"m_Name": name}) for class_id, name in named])

    assert [(item.class_id, item.name) for item in read_objects(data, "test")] == named


@pytest.mark.parametrize("size", [0, 7, 150, 1 << 60])
def test_a_wrong_size_loses_only_its_own_bundle(size):
    bundle = packs.wrap_serialized("CAB-a", b"content")
    pack = io.BytesIO(bundle[:24] + struct.pack(">Q", size) + bundle[32:] + bundle * 2)

    first, *rest = split_pack(pack)

    assert rest == [Span(len(bundle), len(bundle)), Span(2 * len(bundle), len(bundle))]
    with pytest.raises(FormatError):
        read_bundle(pack, first, "test.lpak", resources=False)


def test_a_bundle_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("gamelode.afkj.formats.unityfs.MAX_BUNDLE_BYTES", 1000)

    with pytest.raises(FormatError, match="1,001 decoded bytes pass the limit of 1,000"):
        unpack(packs.wrap_serialized("CAB-a", bytes(1001)))


def test_unitypy_lists_a_version_that_the_quick_reader_does_not_know(monkeypatch):
    files = {"CAB-a": memoryview(packs.write_serialized([packs.text_asset("note", "hello")]))}
    quick = list_objects(files, "test", ENGINE)
    monkeypatch.setattr(serialized, "_VERSIONS", ())

    assert list_objects(files, "test", ENGINE) == quick


def test_a_texture_of_absurd_size_is_refused():
    class_id, fields = packs.texture("wall", np.zeros((6, 6, 4), np.uint8))
    (files,) = unpack(packs.write_bundle("a", [(class_id, fields | {"m_Width": 90_000, "m_Height": 90_000})]))

    with pytest.raises(FormatError, match="found 90000x90000"):
        LoadedBundle(files, "test", ENGINE).picture("CAB-a", 1, "wall")


def test_a_damaged_type_tree_never_reaches_unitypy():
    data = packs.write_serialized([packs.text_asset("note", "hello"), (114, {})]).replace(
        b"m_PathID", b"m_Path\xffD"
    )

    with pytest.raises(FormatError, match="names are not UTF-8"):
        list_objects({"CAB-a": memoryview(data)}, "test", ENGINE)
