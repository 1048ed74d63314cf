"""`ro_files` and `ro_list`, through real doit runs."""

import pytest
import xxhash

from gamelode.demo.ragnarok.archives import GrfWriter, write_grf, write_thor
from gamelode.ragnarok.client import extract
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.client.model import FileList
from gamelode.ragnarok.formats import grf

FILES = {
    "data/sprite/몬스터/Poring.spr": b"pink" * 99,
    "data/sprite/몬스터/drops.spr": b"orange" * 99,
    "data/wav/hit.wav": b"thud",
    "data/notes": b"a file",
}


@pytest.fixture
def client(tmp_path):
    folder = tmp_path / "client"
    folder.mkdir()
    (folder / "data.grf").write_bytes(write_grf(FILES))
    return folder


def extracted(project):
    return {name.removeprefix(extract.FILES): data for name, data in project.files(extract.FILES).items()}


def written_at(project):
    return {name: (project.out / extract.FILES / name).stat().st_ctime_ns for name in extracted(project)}


def test_a_patch_writes_only_what_changed_and_ends_as_a_clean_build(project, client, tmp_path):
    project.doit("ro_files", client=client)
    assert extracted(project) == FILES
    before = written_at(project)

    (client / "data.grf").write_bytes(write_grf(dict(reversed(FILES.items()))))
    assert project.doit("ro_files", client=client).executed == []

    patch = tmp_path / "1.thor"
    changes = {"DATA/SPRITE/몬스터/PORING.SPR": b"blue", "data/notes/1.txt": b"now a folder"}
    patch.write_bytes(write_thor(changes, deleted=["data/wav/hit.wav", "data/notes"]))
    run = project.doit("ro_files", client=client, patches=patch)

    assert run.executed == ["ro_files:data/notes/", "ro_files:data/sprite/몬스터/", "ro_files_list"]
    drops = "data/sprite/몬스터/drops.spr"
    assert extracted(project) == {
        "data/notes/1.txt": b"now a folder",
        "data/sprite/몬스터/Poring.spr": b"blue",
        drops: FILES[drops],
    }
    assert written_at(project)[drops] == before[drops]
    assert not (project.out / extract.FILES / "data/wav").exists()
    assert project.files() == project.clean_build("ro_files", client=client, patches=patch)


def test_a_file_makes_way_for_a_folder_of_its_name(project, client):
    project.doit("ro_files", client=client)
    (client / "data.grf").write_bytes(write_grf(FILES | {"data/notes/1.txt": b"inside"}))
    project.doit("ro_files", client=client)
    assert {b"a file", b"inside"} < set(extracted(project).values())


def test_a_filtered_run_leaves_other_outputs_alone(project, client):
    project.doit("ro_files", client=client, only="PORING.*")
    assert list(extracted(project)) == ["data/sprite/몬스터/Poring.spr"]
    project.doit("ro_files", client=client)
    assert project.doit("ro_files", client=client, limit=2).executed == []

    patched = {name: b"new" for name in FILES if "wav" not in name}
    (client / "data.grf").write_bytes(write_grf(patched))
    project.doit("ro_files", client=client, only="drops")
    assert extracted(project) == FILES | {"data/sprite/몬스터/drops.spr": b"new"}

    (project.out / extract.FILES / "data/sprite/몬스터/drops.spr").write_bytes(b"damaged")
    project.doit("ro_files", client=client)
    assert extracted(project) == patched


def test_awkward_names_stay_under_out_and_are_listed(project, client, tmp_path):
    names = [
        b"..\\..\\..\\..\\up",
        b"\\root",
        b"C:\\drive",
        b"aux.txt",
        b"\xfb",
        b"a",
        b"A",
        b"x" * 999,
        b"\\",
    ]
    (client / "data.grf").write_bytes(write_grf({name: name for name in names}))

    project.doit("ro_files", client=client)

    files = extracted(project)
    assert sorted(files.values()) == sorted(names)
    assert {path.name for path in tmp_path.iterdir()} == {"client", "project"}
    listed = FileList.model_validate(project.json(extract.FILE_LIST)).files
    assert {file.path: (file.size, file.hash, file.archive) for file in listed} == {
        path: (len(data), xxhash.xxh3_64_hexdigest(data), "data.grf") for path, data in files.items()
    }
    assert {file.name: file.path for file in listed}["aux.txt"] == "%61ux.txt"


def test_a_bad_entry_and_a_bad_archive_are_named_and_the_rest_are_written(project, client):
    damaged = bytearray(write_grf({"data/wav/bad.wav": b"x" * 99, "data/wav/good.wav": b"ok"}))
    damaged[50] ^= 0xFF
    (client / "rdata.grf").write_bytes(damaged)

    run = project.doit("ro_files", client=client, ok=False)

    assert "rdata.grf > data/wav/bad.wav: its 12 bytes do not unpack" in run.output
    assert extracted(project) == FILES | {"data/wav/good.wav": b"ok"}
    assert [file["path"] for file in project.json(extract.FILE_LIST)["files"] if not file["hash"]] == [
        "data/wav/bad.wav"
    ]

    (client / "rdata.grf").write_bytes(write_grf({"data/wav/bad.wav": b"mended"}))
    (client / "data.grf").write_bytes(write_grf(FILES)[:-9])
    run = project.doit("ro_files", client=client, ok=False)

    assert "data.grf: the file table ends at" in run.output
    assert extracted(project).items() >= (FILES | {"data/wav/bad.wav": b"mended"}).items()


def test_a_wholly_locked_archive_does_not_flood_the_screen(project, client):
    with open(client / "data.grf", "wb") as file:
        writer = GrfWriter(file)
        for number in range(100):
            writer.add_row(f"{number}.txt", 8, 8, 9, grf.FILE | grf.PROTECTED)
        writer.finish()

    run = project.doit("ro_files", client=client, ok=False)

    assert run.output.count("newer protection") == 25
    assert "75 more files cannot be read" in run.output
    assert [file["hash"] for file in project.json(extract.FILE_LIST)["files"]] == [None] * 100


def test_listing_extracts_nothing(project, client):
    run = project.doit("ro_list", client=client, only="*.spr")
    assert [line.split() for line in run.output.splitlines()[:-1]] == [
        ["594", "data.grf", "data/sprite/몬스터/drops.spr"],
        ["396", "data.grf", "data/sprite/몬스터/Poring.spr"],
    ]
    assert not project.out.exists()


def test_a_large_folder_is_split_and_its_batches_outlive_a_shrinking(client):
    (client / "data.grf").write_bytes(write_grf({f"item/{number}": b"" for number in range(3000)}))
    entries = list(Client.open(client))

    plan = extract.batches(entries, [])

    assert sorted(place for places in plan.values() for place in places) == list(range(3000))
    assert max(map(len, plan.values())) < 1000
    shrunk = extract.batches(entries[:10], plan)
    assert shrunk == {name: [place for place in places if place < 10] for name, places in plan.items()}


def test_a_client_with_a_data_ini_is_listed(project, shared):
    run = project.doit("ro_list", client=shared / "ragnarok/reports/txt-items/client")

    assert "data.grf  data/idnum2itemdisplaynametable.txt" in run.output
