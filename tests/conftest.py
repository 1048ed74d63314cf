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


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that skips for want of something")


def _fail_if_skipped(report, config):
    """A test for another system may skip. Its reason starts with "only Windows" or "only macOS"."""
    if config.getoption("--no-skips") and report.skipped and not hasattr(report, "wasxfail"):
        reason = report.longrepr[2].removeprefix("Skipped: ")
        if not reason.startswith(("only Windows", "only macOS")):
            report.outcome, report.longrepr = "failed", f"Skipped under --no-skips: {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    return _fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report(collector):
    return _fail_if_skipped((yield), collector.config)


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
