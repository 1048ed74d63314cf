"""`locales`, cold, against a `struct` loop and `json`."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from gamelode.afkj.formats.text import LANGUAGES

from .afkj_source import TEXTS, write_full_language
from .harness import Bench, Result
from .tables import require_same_json


def measure(bench: Bench) -> Iterator[Result]:
    source = bench.source("locales", partial(_write_languages, bench))
    ours, theirs = bench.fresh(), bench.fresh()
    timing = bench.gamelode("locales", source=source, out=ours)
    plain = bench.baseline("locales", source, theirs)
    languages = require_same_json(ours / "raw/locales", theirs)
    yield Result("locales, cold", timing, "a struct loop and json", plain, 3, f"{languages} languages")


def _write_languages(bench: Bench, root: Path) -> None:
    for code in LANGUAGES:
        write_full_language(code, {}, bench.scaled(TEXTS), root)
