import pytest

from tests.forked import ForkedProject


@pytest.fixture
def project(tmp_path):
    return ForkedProject(tmp_path / "project")
