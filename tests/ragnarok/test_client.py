"""A client folder as one file system."""

import sys

import pytest

from gamelode.demo.ragnarok.archives import write_client, write_grf, write_rgz, write_thor
from gamelode.errors import FormatError, GamelodeError
from gamelode.ragnarok.client import entry as entry_module
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.formats.data_ini import read_data_ini
from gamelode.reading.fingerprint import ABSENT, digest


def lay_out(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
    return root


def contents(client):
    return {entry.path: entry.read() for entry in client}


CLEAN = "[Data]\n0=my 서버.grf\n1=rdata.grf\n2=data.grf\n"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.encode("cp949"),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r").rstrip().encode(),
        'notes\n[ DATA ] ; ours\n\n  10 = data.grf \n\t2= rdata.grf\n1="my 서버.grf"\n11=\n'.encode(),
        "[data]\n;0=a.grf\n//0=a.grf\n#0=a.grf\n1=.\\my 서버.grf ; new\n2=rdata.grf\n2=data.grf\n".encode(),
        f"[Other]\n0=no.grf\n{CLEAN}[More]\n3=no.grf\n".encode(),
        f"{CLEAN}\x1a".encode(),
    ],
)
def test_data_ini_as_people_save_it(saved):
    assert read_data_ini(saved, "DATA.INI") == ["my 서버.grf", "rdata.grf", "data.grf"]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [(b"", "lists no archive"), (b"0=data.grf", "lists no archive"), (b"[Data]\n0=a.grf\nb.grf", "line 3")],
)
def test_a_data_ini_that_leaves_the_order_open_is_refused(saved, cause):
    with pytest.raises(FormatError, match=cause):
        read_data_ini(saved, "DATA.INI")


@pytest.fixture
def layered(tmp_path):
    return lay_out(
        tmp_path / "client",
        {
            "Data.ini": b"[Data]\n1=Custom.GRF\n2=gone.grf\n3=data.grf\n",
            "data.grf": write_grf(dict.fromkeys(["data/base", "data/custom", "data/몸/loose"], b"base")),
            "custom.grf": write_grf({"DATA/CUSTOM": b"custom"}, 0x103),
            "unlisted.grf": write_grf({"data/base": b"unlisted"}),
            "data/¸ö/Loose": b"loose",
            "system/itemInfo.lub": b"items",
            "Ragexe.exe": b"MZ",
        },
    )


def test_the_lowest_number_wins_and_loose_files_beat_the_archives(layered):
    client = Client.open(layered)
    assert contents(client) == {
        "data/base": b"base",
        "data/custom": b"custom",
        "data/몸/loose": b"loose",
        "system/itemInfo.lub": b"items",
    }
    assert "lists gone.grf" in client.listing.warnings[0]


def test_an_archive_is_found_under_a_garbled_name(tmp_path):
    lay_out(tmp_path, {"DATA.INI": "[Data]\n0=몸.grf".encode("cp949"), "¸ö.grf": write_grf({"a": b"1"})})
    assert contents(Client.open(tmp_path)) == {"a": b"1"}


def test_the_archives_can_be_made_to_win(layered):
    client = Client.open(layered, loose=False)
    assert client.find("data/몸/loose").read() == b"base"
    assert client.find("System/itemInfo.lub").read() == b"items"


def test_patches_apply_in_order_with_their_deletions(layered, tmp_path):
    patches = {
        "1.thor": write_thor({"data/new": b"1"}, deleted=["DATA/BASE", "data/custom", "data/never"]),
        "2.rgz": write_rgz({"/data/new": b"2"}),
        "3.gpf": write_grf({"data/custom": b"3"}),
    }
    lay_out(tmp_path, patches)
    client = Client.open(layered, [tmp_path / name for name in patches])
    found = {entry.name: entry.read() for entry in client.entries("data")}
    assert found == {"data/custom": b"3", "data/new": b"2", "data/몸/Loose": b"loose"}


def test_without_data_ini_rdata_goes_before_data(tmp_path):
    archives = {name: write_grf({"a": name.encode()}) for name in ("Data.grf", "rdata.grf", "event.grf")}
    client = Client.open(lay_out(tmp_path, archives))
    assert contents(client) == {"a": b"rdata.grf"}
    assert "Not read: event.grf" in client.listing.warnings[0]


def test_a_collection_of_maps_is_not_taken_for_a_misnamed_folder(tmp_path):
    lay_out(tmp_path, {"one/data/a.gat": b"", "two/data/b.gat": b""})

    assert not Client.open(tmp_path).listing.warnings


def test_a_folder_that_only_holds_the_games_is_read_as_that_one(tmp_path):
    write_client(tmp_path / "game/Ragnarok", {"data/a.txt": b"packed"})
    lay_out(tmp_path, {"README.md": b"", "Docs/old/notes/data/a.txt": b"old"})

    client = Client.open(tmp_path)
    assert client.find("data/a.txt").read() == b"packed"
    assert client.listing.warnings[-1].endswith("are not read: Docs/old/notes/data/a.txt and 1 more.")


@pytest.mark.parametrize("name", ["texture/a.BMP", "texture/a.tga", "wav/a.wav", "BGM/01.mp3", "a.thor"])
def test_art_beside_a_folder_that_looks_like_a_client_is_still_read(tmp_path, name):
    lay_out(tmp_path, {name: b"art", "docs/data/notes.txt": b""})

    assert Client.open(tmp_path).find(name).read() == b"art"


@pytest.mark.parametrize("mark", ["data/idnum2itemdisplaynametable.txt", "DATA.INI", "data.grf"])
def test_with_game_files_beside_it_the_games_folder_is_only_named(tmp_path, mark):
    lay_out(tmp_path, {f"Ragnarok/{mark}": b"", "extra/a.SPR": b"", "Docs/old/data/a.txt": b""})

    (warning,) = Client.open(tmp_path).listing.warnings
    assert f"seems to be {tmp_path / 'Ragnarok'}." in warning
    lay_out(tmp_path, {"Data/a.txt": b""})
    assert not Client.open(tmp_path).listing.warnings


def test_look_ups_ignore_case_slashes_and_garble(tmp_path):
    files = {"data/sprite/몸/A.spr": b"1", "data/sprite/몸/a.act": b"2", "data/sprites.txt": b"3"}
    write_client(tmp_path, files)
    client = Client.open(tmp_path)
    assert client.find("DATA\\Sprite\\¸ö\\a.SPR").read() == b"1"
    assert client.lookup("data/sprite/몸") == ABSENT
    assert [entry.read() for entry in client.entries("Data/Sprite/")] == [b"2", b"1"]
    assert [entry.read() for entry in client.entries(extensions=[".SPR", ".txt"])] == [b"1", b"3"]


def test_names_equal_but_for_case_are_both_kept_and_the_first_is_found(tmp_path):
    (tmp_path / "data.grf").write_bytes(write_grf({"b.txt": b"first", "B.txt": b"second"}))
    client = Client.open(tmp_path)
    assert contents(client) == {"b.txt": b"first", "B~ae669efe.txt": b"second"}
    assert [entry.read() for entry in client.entries()] == [client.find("B.TXT").read()] == [b"first"]


def test_a_loose_folder_needs_no_data_level(tmp_path):
    chinese = "몸".encode("cp949").decode("gbk")
    lay_out(tmp_path, {"data/texture/a.bmp": b"1", f"data/texture/{chinese}.bmp": b"2", "data/.git/x": b""})
    assert contents(Client.open(tmp_path)) == contents(Client.open(tmp_path / "data"))
    assert len(contents(Client.open(tmp_path))) == 2
    client = Client.open((tmp_path / "data").rename(tmp_path / "dump"))
    assert client.find("data/texture/a.bmp").name == "texture/a.bmp"
    assert client.find("data/texture/몸.bmp").read() == b"2"


def test_a_lone_file_brings_its_companions(tmp_path):
    lay_out(tmp_path, {"poring.spr": b"1", "Poring.act": b"2", "other.spr": b"3"})
    assert contents(Client.open(tmp_path / "poring.spr")) == {"poring.spr": b"1", "Poring.act": b"2"}


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_nothing_outside_the_client_is_read(tmp_path):
    lay_out(tmp_path, {"private.grf": write_grf({"a": b"1"}), "client/data/a": b"1"})
    (tmp_path / "client/data/link").symlink_to(tmp_path / "private.grf")
    with pytest.raises(GamelodeError, match="outside the source"):
        Client.open(tmp_path / "client").find("data/link").read()
    for listed in ("..\\private.grf", "D:\\Games\\data.grf"):
        (tmp_path / "client/DATA.INI").write_text(f"[Data]\n0={listed}")
        with pytest.raises(GamelodeError, match=r"DATA\.INI lists \S+\.grf, which is outside the source"):
            Client.open(tmp_path / "client")


def test_a_wrong_path_is_named(tmp_path, layered):
    (tmp_path / "empty").mkdir()
    with pytest.raises(GamelodeError, match="holds no game files"):
        Client.open(tmp_path / "empty")
    with pytest.raises(GamelodeError, match="typo does not exist"):
        Client.open(tmp_path / "typo")
    with pytest.raises(GamelodeError, match=r"typo\.thor is not a file"):
        Client.open(layered, [tmp_path / "typo.thor"])


def test_art_unpacked_on_chinese_windows_is_listed_in_hangul(tmp_path):
    for name in ("data/sprite/阁胶磐/poring.spr", "data/texture/说明.bmp"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_bytes(b"x")
    client = Client.open(tmp_path)

    assert [entry.path for entry in client] == ["data/sprite/몬스터/poring.spr", "data/texture/说明.bmp"]
    assert client.find(f"data/texture/{'说明'.encode('gbk').decode('cp949')}.bmp")


def test_a_loose_file_is_hashed_only_when_it_is_used(tmp_path, monkeypatch):
    for name in ("used.txt", "unused.txt"):
        (tmp_path / name).write_bytes(b"text")
    hashed = []
    monkeypatch.setattr(entry_module, "digest_file", lambda path: hashed.append(path) or digest(b"text"))

    client = Client.open(tmp_path)

    assert (len(client.entries()), hashed) == (2, [])
    assert (client.find("used.txt").read(), client.find("used.txt").digest) == (b"text", digest(b"text"))
    assert hashed == [str(tmp_path.resolve() / "used.txt")]


def test_a_loose_file_that_has_grown_since_it_was_listed_is_not_read_in_part(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"old")
    client = Client.open(tmp_path)
    (tmp_path / "a.txt").write_bytes(b"old and new")

    with pytest.raises(GamelodeError, match="changed while"):
        client.find("a.txt").read()
