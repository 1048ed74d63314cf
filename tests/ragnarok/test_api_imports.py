"""A script pays only for the part of the API that it uses."""

import subprocess
import sys

import pytest

from gamelode import api

_READS_ITEMS = """
import sys
from gamelode.api import Client
heavy = {"numpy", "PIL", "pydantic", "gamelode.afkj"}
print(len(Client(sys.argv[1]).records("items")), sorted(heavy & {*sys.modules}))
"""


def test_reading_records_loads_no_heavy_library_and_not_the_other_game(tmp_path):
    (tmp_path / "idnum2itemdisplaynametable.txt").write_text("501#Red_Potion#")

    done = subprocess.run([sys.executable, "-c", _READS_ITEMS, tmp_path], capture_output=True, text=True)

    assert done.stdout.strip() == "1 []", done.stderr


def test_every_public_name_is_there_and_no_other():
    assert [getattr(api, name).__name__ for name in dir(api)] == api.__all__
    with pytest.raises(ImportError):
        from gamelode.api import Clients  # noqa: F401
