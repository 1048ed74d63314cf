"""Settings that would leak something: a lost `config.json`, a login in a URL, and plain HTTP."""

import json

import pytest

from gamelode.demo.afkj.cdn import write_cdn_of
from gamelode.demo.afkj.content import made_up_game
from gamelode.demo.afkj.install import write_install
from tests.afkj.loopback import Server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "www") as server:
        yield server


def with_login(server, login="Admin:hunter2"):
    return server.base.replace("//", f"//{login}@")


def assert_no_login(project, run):
    written = b"".join(path.read_bytes() for path in project.out.rglob("*") if path.is_file())
    for secret in ("Admin", "hunter2"):
        assert secret not in run.output
        assert secret.encode() not in written


def small_install(folder, **options):
    return write_install(made_up_game(heroes=1, languages=["en"]), folder / "install", **options)


def test_an_emptied_config_is_refused_and_the_held_back_hero_stays_out(project, tmp_path):
    source = write_install(made_up_game(heroes=2, languages=["en"]), tmp_path / "install")
    project.configure(holdBackHeroes=["marigold"])
    project.doit("feed", source=source)
    published = project.files("api")

    for content in (b"", b" \r\n", bytes(37), bytes(4096), b"\xef\xbb\xbf", "\n".encode("utf-16")):
        project.config.write_bytes(content)
        assert "config.json is empty" in project.doit("feed", source=source, ok=False).output
    assert project.files("api") == published


@pytest.mark.parametrize(
    "words",
    [
        "wiki_push wiki={url}api.php",
        "feed source={url}",
        "feed source=cdn cdn={url}",
        "feed source={bare}",
        "feed source={slashed}",
        "feed limit={url}",
        "ro client={url}",
        "feed wikki={url}",
        "wiki_push {url}",
        "wiki_push {url}?a=b",
        "list feed source={url}",
        "help {url}",
        "feed -n {url}",
        "feed -f {url}",
        "wiki_push wiki={url} wiki=x",
    ],
)
def test_a_login_on_the_command_line_is_not_repeated(project, server, words):
    url = with_login(server)
    typed = words.format(
        url=url, bare=url.removeprefix("http://"), slashed=with_login(server, "Admin:a/hunter2")
    )
    assert_no_login(project, project.doit(*typed.split(), ok=False))
    assert server.requests == []


@pytest.mark.parametrize(
    "text",
    [
        '{"wiki": URL}',
        '{"source": URL}',
        '{"cdn": [URL]}',
        '{"season": URL}',
        '{"slugOverrides": {URL: 1}}',
        '{"wiki": URL,}',
        "URL",
    ],
)
def test_a_login_in_the_config_is_not_repeated(project, server, tmp_path, text):
    project.config.write_text(text.replace("URL", json.dumps(with_login(server))))
    assert_no_login(project, project.doit("tables", source=tmp_path / "absent", ok=False))


def test_an_at_sign_in_a_path_is_no_login(project, tmp_path):
    project.configure(**{"$schema": "https://example.invalid:8443/gamelode@1.0/config.json"})
    project.doit("locales", source=small_install(tmp_path / "me@home"))


def test_a_users_own_variable_keeps_its_login_out_of_the_manifest(project, server, tmp_path):
    dodo = tmp_path / "mine.py"
    dodo.write_text(
        "from doit import get_var\n"
        "def task_send():\n"
        "    return {'actions': [lambda: 'hunter2' in get_var('to')], 'task_dep': ['locales']}\n"
    )
    run = project.doit("-f", str(dodo), "send", source=small_install(tmp_path), to=with_login(server))
    assert project.json("manifest.json")["options"]["to"] == server.base
    assert_no_login(project, run)


def test_a_login_from_the_game_or_a_redirect_is_not_repeated_and_no_redirect_is_followed(project, server):
    install = small_install(project.folder, cdn=with_login(server))
    write_cdn_of(install, server.root, 1000, "1.0.0")
    server.fault = lambda _: (302, {"Location": f"{with_login(server)}moved"})

    run = project.doit("locales", source=install, locales="cdn", ok=False)

    assert f"pointing to '{server.base}moved'" in run.output
    assert len(server.requests) == 1
    assert_no_login(project, run)


@pytest.mark.parametrize("proxy", ["gopher://Admin:hunter2@{host}", "http://Admin:hunter2/x@{host}"])
def test_a_proxys_login_is_not_repeated(project, server, monkeypatch, proxy):
    monkeypatch.setenv("https_proxy", proxy.format(host=server.base.removeprefix("http://")))
    monkeypatch.setenv("no_proxy", "")
    run = project.doit("locales", source=server.base.replace("http", "https"), ok=False)
    assert "not a valid proxy URL" in run.output
    assert_no_login(project, run)


def test_plain_http_is_refused_unless_it_names_loopback(project, server, tmp_path):
    """`127.1` is not loopback to the rule, yet would reach only our own server if let through."""
    base = server.base.replace("127.0.0.1", "127.1")
    listing = small_install(tmp_path, cdn=base)
    for variables in ({"source": base.upper()}, {"source": "cdn", "cdn": base}):
        assert "is plain HTTP" in project.doit("tables", **variables, ok=False).output
    assert "is plain HTTP" in project.doit("locales", source=listing, locales="cdn", ok=False).output
    assert server.requests == []
