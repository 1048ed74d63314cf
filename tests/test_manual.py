"""The manual's links and generated table. test_demo.py runs its commands."""

import re

import pytest

from chores import manual
from tests.project import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def anchors(page):
    """The ids that GitHub gives the page's headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = (page.parent / path).resolve() if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize(
    "page",
    PAGES,
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_every_relative_link_and_anchor_resolves(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))
    assert [link for link in links if not resolves(page, link)] == []


def test_a_link_to_a_missing_page_or_heading_is_noticed():
    readme = ROOT / "README.md"
    assert resolves(readme, "docs/feed.md#configjson")
    assert not resolves(readme, "docs/feed.md#no-such-heading")
    assert not resolves(readme, "docs/no-such-page.md")


def test_the_table_of_variables_is_current():
    assert manual.is_current(), "Run `doit manual`."


def test_an_outdated_table_of_variables_is_rewritten(tmp_path, monkeypatch):
    current = manual.PAGE.read_text("utf-8")
    monkeypatch.setattr(manual, "PAGE", tmp_path / "commands.md")
    manual.PAGE.write_text(current.replace("(default `gif`)", "(default `bmp`)"), "utf-8")
    assert not manual.is_current()
    manual.write_page()
    assert manual.PAGE.read_text("utf-8") == current
