"""The game's Lua gives the same text whatever the computer's locale."""

import locale
import shutil
import subprocess
import sys

import pytest

from gamelode.afkj.formats.modules.runtime import Runtime


@pytest.fixture
def western(tmp_path, monkeypatch):
    """The code page 1252, in which the first byte of "É" in UTF-8 is a capital letter."""
    name = ".1252" if sys.platform == "win32" else "en_US.CP1252"
    if shutil.which("localedef"):
        subprocess.run(["localedef", "-i", "C", "-f", "CP1252", tmp_path / name], capture_output=True)
        monkeypatch.setenv("LOCPATH", str(tmp_path))
    usual = locale.setlocale(locale.LC_CTYPE)
    try:
        yield locale.setlocale(locale.LC_CTYPE, name)
    except locale.Error:
        pytest.skip("needs a locale with the code page 1252")
    finally:
        locale.setlocale(locale.LC_CTYPE, usual)


def test_only_ascii_has_letter_case(western):
    chunk = 'return string.lower("ÉA") .. ("中b"):upper() .. ("à1"):gsub("%a", "")'.encode()

    assert Runtime().call("sandbox.run", chunk, None)[2].decode() == "Éa中Bà1"
    assert locale.setlocale(locale.LC_CTYPE) == western
