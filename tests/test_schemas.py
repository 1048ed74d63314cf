from gamelode_tasks.schemas import schema_files
from tests.project import ROOT


def test_the_schemas_are_up_to_date():
    stored = {path.name: path.read_bytes() for path in (ROOT / "schemas").iterdir()}
    assert stored == schema_files(), "run `doit schemas`"
