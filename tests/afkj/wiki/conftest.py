"""Each module of the push's tests gets a wiki of its own."""

import pytest

from tests.afkj.wiki.mediawiki import BOT
from tests.afkj.wiki.pushing import Site


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("push"))
    try:
        site.build()
        yield site
    finally:
        site.wiki.stop()


@pytest.fixture
def site(installed, monkeypatch):
    for name, value in BOT.items():
        monkeypatch.setenv(name, value)
    installed.wiki.configure()
    return installed
