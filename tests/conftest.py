import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.forked import ForkedProject
from tests.project import ROOT

# The tests start hundreds of processes, which would each compile the project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared() -> Path:
    """Real game files and known answers from other tools, which cannot be part of this repository."""
    folder = ROOT.parent / "shared"
    if not (folder / "afkj").is_dir():
        pytest.skip("the real test files are not in ../shared")
    return folder


@pytest.fixture
def project(tmp_path) -> ForkedProject:
    return ForkedProject(tmp_path / "project")
