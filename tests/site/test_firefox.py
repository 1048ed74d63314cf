"""The main jobs in Firefox, driven by Mozilla's Marionette: Playwright needs a build of its own."""

import shutil

import pytest

from tests.site.browsing import DEWDROP, pixels

marionette = pytest.importorskip("marionette_driver")


@pytest.fixture
def firefox(tmp_path):
    if not (program := shutil.which("firefox-esr")):
        pytest.skip("firefox-esr is not on PATH")
    saving = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path / "saved")}
    offline = {"network.dns.disabled": True, "network.proxy.type": 0}
    browser = marionette.marionette.Marionette(
        bin=program,
        port=0,
        headless=True,
        prefs=saving | offline,
        workspace=str(tmp_path),
        gecko_log=str(tmp_path / "log"),
    )
    browser.start_session()
    browser.timeout.implicit = 20
    yield browser
    browser.quit(in_app=False, clean=True)


def test_searching_reading_playing_and_saving(firefox, site_alone, built, tmp_path):
    def find(xpath):
        return firefox.find_element("xpath", xpath)

    def visit(address):
        firefox.navigate(f"{site_alone.as_uri()}/index.html#/{address}")

    def saved(label, name):
        find(f"//button[.='{label}']").click()
        path = tmp_path / "saved" / name
        marionette.Wait(firefox, timeout=20).until(lambda _: path.exists() and path.stat().st_size)
        return path.read_bytes()

    visit("")
    find("//input[@id='search']").send_keys("marigold", marionette.keys.Keys.ENTER)
    find("//h1[.='Marigold']")
    find("//option[@value='zh']").click()
    find(f"//h1[.='{built.json('api/zh/skills.json')['heroes']['marigold']['name']}']")
    assert firefox.get_url().endswith("#/heroes/marigold?lang=zh")
    firefox.go_back()
    find("//h1[.='Results for “marigold”']")

    visit(DEWDROP)
    find("//p[@class='readout'][contains(., 'frame 2 of')]")
    ours, theirs = (
        saved("Download sheet", "dewdrop-sheet.png"),
        built.out / "ragnarok" / DEWDROP / "sheet.png",
    )
    assert pixels(ours)[..., 3].sum() == pytest.approx(pixels(theirs.read_bytes())[..., 3].sum(), rel=1e-3)
    assert saved("Download GIF", "dewdrop-idle-s.gif").startswith(b"GIF89a")

    visit("maps/lodehaven")
    find("//canvas[@class='map']").click()
    find("//div[@aria-label='Picked'][contains(., 'Cell 5')]")
    scene = built.out / "ragnarok/maps/lodehaven/scene.glb"
    assert saved("Download glTF scene", "lodehaven.glb") == scene.read_bytes()
