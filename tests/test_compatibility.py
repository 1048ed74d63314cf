"""What release 0.1.0 promised, held against what it really wrote. The rest is in test_demo.py."""

import json

from gamelode_tasks.cli.config import validate
from tests.project import ROOT

RELEASED = ROOT / "tests/released"


def test_a_config_with_every_key_is_read_as_the_release_read_it():
    stored, then = (
        json.loads((RELEASED / name).read_bytes()) for name in ("config.json", "config-as-read.json")
    )
    assert validate(stored, "config.json") == then
