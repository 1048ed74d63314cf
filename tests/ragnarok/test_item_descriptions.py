"""`cp_itemdesc.sql`, imported into a MariaDB that the test starts on loopback."""

import getpass
import html
import os
import shutil
import socket
import subprocess
import time

import pytest

from gamelode.demo.ragnarok.server import write_files
from gamelode.demo.ragnarok.tables import Item, item_info

NASTY = "'); DROP TABLE cp_itemdesc; -- \\ <script>물약 & more</script>"


@pytest.fixture
def mariadb(tmp_path):
    """Runs SQL in a new database, and gives what it prints."""
    if not (daemon := shutil.which("mariadbd", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")):
        pytest.skip("MariaDB is not installed")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (tmp_path / "mariadb/flux").mkdir(parents=True)
    options = [f"--datadir={tmp_path / 'mariadb'}", f"--user={getpass.getuser()}", "--socket=server.sock"]
    options += [
        "--bind-address=127.0.0.1",
        f"--port={port}",
        "--skip-grant-tables",
        "--innodb-log-file-size=4M",
    ]
    client = [
        "mariadb",
        "--no-defaults",
        "--protocol=tcp",
        "--host=127.0.0.1",
        f"--port={port}",
        "-NBr",
        "flux",
    ]

    def run(sql, check=True):
        return subprocess.run(client, input=sql, capture_output=True, check=check)

    with subprocess.Popen([daemon, "--no-defaults", *options], stderr=subprocess.DEVNULL) as server:
        try:
            deadline = time.monotonic() + 120
            while run(b"SELECT 1", check=False).returncode:
                assert server.poll() is None, "MariaDB stopped"
                assert time.monotonic() < deadline, "MariaDB did not answer"
                time.sleep(0.2)
            yield lambda sql: run(sql).stdout.decode()
        finally:
            server.kill()


def test_mariadb_imports_the_descriptions_as_html_in_any_mode(project, tmp_path, mariadb):
    items = [
        Item(
            501, "A", "a", ["Heals ^0000FF45", "HP^000000 at once.", "<NAVI>Shop<INFO>town,1,1</INFO></NAVI>"]
        ),
        Item(502, "B", "b", [NASTY.replace("\\", "\\\\")]),
        Item(503, "C", "c", []),
    ]
    write_files(tmp_path / "client", {"System/itemInfo.lub": item_info(items)})
    project.doit("ro_images", client=tmp_path / "client")
    sql = (project.out / "ragnarok/images/cp_itemdesc.sql").read_bytes()

    latin = b"ALTER TABLE cp_itemdesc CONVERT TO CHARACTER SET latin1; SET sql_mode = 'NO_BACKSLASH_ESCAPES';"
    for before in (b"", latin):
        printed = mariadb(before + sql + b"SELECT * FROM cp_itemdesc ORDER BY itemid")
        rows = dict(line.split("\t") for line in printed.splitlines())
        assert rows.keys() == {"501", "502"}
        assert rows["501"] == 'Heals <span style="color:#0000FF">45<br>HP</span> at once.<br>Shop'
        assert "<" not in rows["502"]
        assert html.unescape(rows["502"]) == NASTY
