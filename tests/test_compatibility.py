"""What release 0.1.0 promised, held against what it really wrote. The rest is in test_demo.py."""

import json
import shutil

from gamelode.demo.ragnarok.archives import write_client
from gamelode_tasks.cli.config import validate
from tests.project import ROOT

RELEASED = ROOT / "tests/released"


def test_a_config_with_every_key_is_read_as_the_release_read_it():
    stored, then = (
        json.loads((RELEASED / name).read_bytes()) for name in ("config.json", "config-as-read.json")
    )
    assert validate(stored, "config.json") == then


def test_a_mistaken_client_is_refused_in_its_out_folder_too(project):
    shutil.copytree(RELEASED / "out", project.out)
    journal = project.out / ".gamelode/steps/ro_files.jsonl"
    journal.write_text(journal.read_text().replace("gone.txt", "gone.spr"))
    write_client(project.folder / "client", {"data/readme.txt": b"hello"})
    assert "holds no sprite" in project.doit("ro_files", client=project.folder / "client", ok=False).output


def test_its_out_folder_is_taken_over_and_no_file_of_it_is_left_unowned(project):
    shutil.copytree(RELEASED / "out", project.out)
    assert "gone.txt" in project.doit("clean", "--dry-run").output
    client = project.folder / "client"
    write_client(client, {"data/kept.txt": b"kept"})
    project.doit("ro_files", client=client)
    assert project.files() == project.clean_build("ro_files", client=client)
    project.doit("clean")
    assert [path.name for path in project.out.iterdir()] == [".gamelode"]
