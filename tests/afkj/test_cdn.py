"""The CDN against a real HTTP server on loopback, with each fault that a network brings."""

import os
import random
import socket
import ssl
import threading
import time
from dataclasses import replace
from email.utils import formatdate
from itertools import product

import pytest
import trustme
import xxhash

from gamelode.afkj.formats.mystical import ANNOUNCEMENT_PATH
from gamelode.afkj.sources import mirrors, route
from gamelode.afkj.sources.cdn import DEFAULT_BASES, Cdn, choose_bases
from gamelode.afkj.sources.local import open_folder
from gamelode.afkj.sources.version import Version
from gamelode.demo.afkj.cdn import write_cdn, write_script
from gamelode.demo.afkj.containers import write_file_table
from gamelode.demo.afkj.install import write_tree
from gamelode.engine.console import progress
from gamelode.engine.publish import OutFolder
from gamelode.errors import GamelodeError, NoSource
from tests.afkj.loopback import Server

ENGLISH, FRENCH = (f"Config/AutoGenConfigBytes/LanguageDb{code}.bytes" for code in ("EN", "FR"))
FILES = {ENGLISH: random.Random(0).randbytes(4000), FRENCH: b"bonjour", "ui/a.png": b"", "aa/a.lpak": b"pack"}


class Site:
    """A served build, and a client's out folder."""

    def __init__(self, folder, server):
        self.folder, self.server = folder, server
        self.cache = folder / "out/raw/cdn"
        self.publish(FILES)

    def publish(self, files, build=7):
        write_cdn(files, self.server.root, build)

    def client(self, *bases):
        return Cdn(bases or [self.server.base], "iOS", OutFolder(self.folder / "out"), progress)

    def install(self, files=FILES):
        write_tree(self.folder / "install", {**files, "afk.bin": write_file_table(files)})
        return open_folder(self.folder / "install")

    def cached(self):
        return sorted(path.read_bytes() for path in self.cache.iterdir() if not path.name.startswith("afk."))


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setattr(mirrors, "FIRST_PAUSE_SECONDS", 0)
    for name in [*os.environ]:
        if name.lower().endswith("_proxy") or name.startswith("SSL_CERT_"):
            monkeypatch.delenv(name)
    with Server(tmp_path / "www") as server:
        yield Site(tmp_path, server)


def download(source, *names):
    files = [source.files.find(name) for name in names]
    source.files.fetch(files)
    return [file.read() for file in files]


def test_a_base_from_the_user_is_the_only_one():
    listed = ["http://plain.invalid/", "https://listed.invalid"]
    assert choose_bases("https://mine.invalid/cdn", listed) == ["https://mine.invalid/cdn/"]
    assert choose_bases(None, listed) == ["https://listed.invalid/"]
    assert choose_bases(None) == list(DEFAULT_BASES)


@pytest.mark.parametrize(
    "base",
    [
        "a.invalid",
        "ftp://a.invalid/",
        "http:///",
        "http://[a",
        "http://a.invalid:99999",
        "http://me:pw@a.invalid",
    ],
)
def test_what_is_not_a_base_is_refused(base):
    with pytest.raises(GamelodeError, match="not a CDN base URL"):
        choose_bases(base)


@pytest.mark.parametrize(
    ("name", "value"), [("all_proxy", "gopher://proxy.invalid"), ("SSL_CERT_FILE", "gone")]
)
def test_a_network_setting_that_cannot_work_is_named(site, monkeypatch, name, value):
    monkeypatch.setenv(name, value)

    with pytest.raises(GamelodeError, match=name.upper()):
        mirrors.Mirrors([site.server.base.replace("http", "https")])


def test_a_proxy_that_wants_a_login_is_blamed_and_plain_http_never_uses_one(site, monkeypatch):
    with Server(site.server.root) as proxy:
        monkeypatch.setenv("all_proxy", proxy.base.replace("//", "//me:secret@"))
        with pytest.raises(GamelodeError, match=f"the proxy {proxy.base} answered 407") as failure:
            site.client(site.server.base.replace("http", "https")).open()
        assert "secret" not in str(failure.value)
        assert "NO_PROXY" in failure.value.hint

        assert site.client().open().data_build == 7
        assert proxy.requests == []


def test_a_dead_proxy_is_blamed_unless_the_systems_list_bypasses_it(site, monkeypatch):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(site.folder / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(site.folder / "authority.pem"))
    with socket.socket() as dead, Server(site.server.root, tls) as secure:
        dead.bind(("127.0.0.1", 0))
        monkeypatch.setattr(route, "getproxies", lambda: {"https": f"127.0.0.1:{dead.getsockname()[1]}"})
        with pytest.raises(GamelodeError, match=r"the proxy http://127.* cannot be reached"):
            site.client(secure.base).open()

        monkeypatch.setattr(route, "proxy_bypass", lambda host: host in secure.base)
        assert site.client(secure.base).open().data_build == 7


def test_a_certificate_is_blamed_until_it_is_trusted(site, monkeypatch):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    with Server(site.server.root, tls) as secure, authority.cert_pem.tempfile() as certificate:
        with pytest.raises(GamelodeError, match=r"(?s)does not trust the certificate.*SSL_CERT_FILE"):
            site.client(secure.base).open()

        monkeypatch.setenv("SSL_CERT_FILE", certificate)
        assert site.client(secure.base).open().data_build == 7


@pytest.mark.parametrize("habit", ["first part", "gzip"])
def test_what_http_allows_is_no_fault(site, monkeypatch, habit):
    monkeypatch.setattr(mirrors, "ATTEMPTS", 1)
    site.server.fault = lambda _: habit

    assert download(site.client().open(), ENGLISH) == [FILES[ENGLISH]]


def test_an_unchanged_build_costs_one_request_and_a_patch_only_what_changed(site):
    assert download(site.client().open(), ENGLISH, FRENCH, "UI/A.PNG") == [FILES[ENGLISH], b"bonjour", b""]
    site.server.requests.clear()

    download(site.client().open(), ENGLISH, FRENCH)
    assert [request.path for request in site.server.requests] == [f"/{ANNOUNCEMENT_PATH}"]

    patched = FILES | {FRENCH: b"salut"}
    site.publish(patched, build=8)
    source = site.client().open()
    assert download(source, ENGLISH, FRENCH) == [FILES[ENGLISH], b"salut"]
    assert [size for _, size in site.server.ranges()] == [len(write_file_table(patched)), len(b"salut")]
    assert source.notes == ("There is a new build: 8, after 7.",)
    assert site.cached() == sorted([b"", FILES[ENGLISH], b"salut"])
    assert [path.name for path in site.cache.glob("afk.*")] == ["afk.8.bin"]


def test_planning_writes_and_downloads_nothing(site):
    source = replace(site.client(), progress=None).open()

    with pytest.raises(NoSource, match="next run will download"):
        download(source, ENGLISH)
    assert not (site.folder / "out").exists()


def test_packs_are_offered_only_on_request(site):
    assert site.client().open().files.under(suffix=".lpak") == []
    assert download(replace(site.client(), packs=True).open(), "aa/a.lpak") == [b"pack"]


@pytest.mark.parametrize("prefix", ["data/", "/res/iOS/"])
def test_a_prefix_on_the_names_is_dropped(site, prefix):
    site.publish({prefix + name: data for name, data in (FILES | {"spine/ui/b.png": b""}).items()})

    assert site.client().open().files.names() == [ENGLISH, FRENCH, "spine/ui/b.png", "ui/a.png"]


def test_names_that_climb_are_ignored_with_a_warning(site):
    site.publish(FILES | {"ui/../../../up.png": b"x", "/tmp/absolute.png": b"y"})

    source = site.client().open()

    assert source.files.names() == [ENGLISH, FRENCH, "ui/a.png"]
    assert "2 in all, such as 'ui/../../../up.png'" in source.warnings[0]


@pytest.mark.parametrize(
    ("nth", "fault"),
    [
        *product([0, 1, 2], ["drop", "corrupt", (429, {}), (503, {})]),
        *product([1, 2], ["wrong range", "whole package"]),
    ],
)
def test_one_fault_is_recovered_from(site, nth, fault):
    """The requests are for the announcement, the file table and the file."""
    site.server.fail(*[None] * nth, fault, when=lambda _: True)

    assert download(site.client().open(), ENGLISH) == [FILES[ENGLISH]]
    assert len(site.server.requests) == 4


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("corrupt", r"expected the xxHash64 .* flags are 0x0000"),
        ("wrong range", "expected the Content-Range"),
        ("false gzip", "compressed answer is damaged"),
        ("too long", "more than the 4,000 bytes"),
        ("whole package", "200 OK to a range request, not 206"),
        ((503, {}), "503 Service Unavailable"),
        ((404, {}), "404 Not Found"),
        ((429, {"Retry-After": 3600}), "asks us to wait 3,600 seconds"),
        ((302, {"Location": "/elsewhere"}), "pointing to '/elsewhere'"),
    ],
)
def test_a_lasting_fault_fails_clearly_and_caches_nothing(site, fault, message):
    source = site.client().open()
    site.server.fault = lambda _: fault

    with pytest.raises(GamelodeError, match=rf"(?s)Could not download {ENGLISH}.*{message}"):
        download(source, ENGLISH)
    assert site.cached() == []
    assert max(request.sent for request in site.server.requests) < 64 << 20  # what socket buffers may hold


def test_a_broken_download_resumes_even_in_a_later_run(site):
    source = site.client().open()
    site.server.ranges()
    site.server.fail("drop", "drop", (404, {}))
    with pytest.raises(GamelodeError):
        download(source, ENGLISH)

    assert download(site.client().open(), ENGLISH) == [FILES[ENGLISH]]
    assert site.server.ranges() == [(0, 4000), (2000, 2000), (3000, 1000), (3000, 1000)]


def test_a_download_that_keeps_advancing_is_not_given_up(site):
    big = bytes(8 << 20)
    site.publish({ENGLISH: big})
    source = site.client().open()
    site.server.fail(*["drop"] * (mirrors.ATTEMPTS + 1))

    assert download(source, ENGLISH) == [big]


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured(site, as_date):
    until = int(time.time()) + 2 if as_date else time.time() + 0.3
    site.server.fail((429, {"Retry-After": formatdate(until, usegmt=True) if as_date else 0.3}))

    site.client().open()

    assert time.time() > until - 0.05


def test_a_stalled_server_times_out_and_is_asked_again(site, monkeypatch):
    monkeypatch.setattr(mirrors, "TIMEOUT_SECONDS", 0.5)
    site.server.fail("stall")

    assert site.client().open().data_build == 7


def test_downloads_run_in_parallel(site):
    source = site.client().open()
    both_asked = threading.Barrier(2)

    def wait_for_the_other(_):
        both_asked.wait(10)

    site.server.fault = wait_for_the_other

    assert download(source, ENGLISH, FRENCH) == [FILES[ENGLISH], b"bonjour"]


def test_a_dead_mirror_and_a_failing_one_are_passed_over_and_not_asked_again(site):
    with socket.socket() as dead, Server(site.server.root) as failing:
        dead.bind(("127.0.0.1", 0))
        failing.fault = lambda _: (503, {})
        client = site.client(f"http://127.0.0.1:{dead.getsockname()[1]}/", failing.base, site.server.base)

        assert download(client.open(), ENGLISH, FRENCH) == [FILES[ENGLISH], b"bonjour"]
    assert len(failing.requests) == 1


def test_a_damaged_cache_is_downloaded_again(site):
    download(site.client().open(), ENGLISH)
    for path in site.cache.iterdir():
        path.write_bytes(path.read_bytes()[::-1])

    assert download(site.client().open(), ENGLISH) == [FILES[ENGLISH]]


def test_a_table_that_does_not_end_the_package_is_refused(site):
    with next(site.server.root.glob("pkg/*")).open("ab") as package:
        package.write(b"more")

    with pytest.raises(GamelodeError, match="expected the Content-Range"):
        site.client().open()


def test_the_announced_hash_may_be_of_the_decoded_table(site):
    table = write_file_table(FILES)
    info = f"""files_info_offset = {sum(map(len, FILES.values()))}, files_info_size = {len(table)},
        header_info_hash = "{xxhash.xxh64_hexdigest(write_file_table(FILES, wrapping="plain"))}" """
    script = f"ed.packageInfo = {{ latest_pkgs = {{ iOS = 7 }}, headers_info = {{ iOS = {{ {info} }} }} }}"
    (site.server.root / ANNOUNCEMENT_PATH).write_bytes(write_script(script))

    source = site.client().open(beside=site.install())

    assert source.readings()["header_info_hash covers"] == "the decoded bytes"


def test_an_installs_platform_is_told_by_its_hash(site):
    write_cdn(FILES, site.server.root, 7, platform="Android")

    assert download(site.client().open(beside=site.install()), FRENCH) == [b"bonjour"]


@pytest.mark.parametrize(
    ("version", "verdict"),
    [
        (Version("1.0.0", 6), "the install is behind the CDN"),
        (Version("0.9", 8), "the CDN is behind the install"),
        (Version("1.0.10"), "the CDN is behind the install"),
        (Version(), "the install is probably behind"),
    ],
)
def test_text_of_another_build_is_refused_saying_which_side_is_behind(site, version, verdict):
    install = replace(site.install(FILES | {FRENCH: b"other"}), version=version)

    with pytest.raises(GamelodeError, match=verdict):
        site.client().open(beside=install)
    assert not site.cache.exists()


def test_a_dump_is_matched_by_its_data_build(site):
    dump = replace(site.install(), kind="dump", file_table=None)

    assert site.client().open(beside=replace(dump, version=Version("1", 7))).data_build == 7
    with pytest.raises(GamelodeError, match=r"(?s)the dump is behind the CDN.*Pull"):
        site.client().open(beside=replace(dump, version=Version("1", 6)))


def test_text_is_refused_beside_a_source_whose_build_is_unknown(site):
    with pytest.raises(GamelodeError, match=r"has no afk\.bin"):
        site.client().open(beside=replace(site.install(), file_table=None))
