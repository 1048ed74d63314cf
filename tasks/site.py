"""Wiring of `site`."""

from gamelode.build.context import Build
from gamelode.build.job import Job
from gamelode.build.step import Stage, Step


def site(build: Build) -> None:
    """Write site/index.html, which shows the patch notes."""
    build.make(Stage("site", [Step("", _front_page)]))


def _front_page(job: Job) -> None:
    job.write("site/index.html", job.read("build/diff.html") or b"<!doctype html><title>gamelode</title>")
